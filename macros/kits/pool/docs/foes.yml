- name: Gasbag Rook
  kind: bird
  Wounds: 2
  Guard: 1
  note: Goes for the balloon first.
  actions:
    - name: Beak
      desc: 2d6 to hit, harm 1.
- name: Mail Pirate
  kind: human
  Wounds: 4
  Guard: 1
  actions:
    - name: Cutlass
      desc: 3d6 to hit, harm 2.
- name: Toll Sergeant
  kind: human
  Wounds: 5
  Guard: 2
  note: Would sooner be bribed.
  actions:
    - name: Truncheon
      desc: 4d6 to hit, harm 1.
- name: Ball Lightning
  kind: weather
  Wounds: 3
  Guard: 2
  actions:
    - name: Arc
      desc: 4d6 to hit, harm 2, and you are dazzled.
- name: Anvil Whale
  kind: weather
  Wounds: 14
  Guard: 2
  note: A thunderhead that has learned to feed.
  actions:
    - name: Fluke
      desc: 6d6 to hit, harm 3.
    - name: Spout
      desc: 5d6 to hit, harm 1, and you are frozen.
