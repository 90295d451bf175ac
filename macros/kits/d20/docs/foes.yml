- name: Hatchet Crab
  kind: beast
  HP: 5
  Defence: 13
  actions:
    - name: Claw
      desc: +2 to hit, 1d4 damage.
- name: Claim Jumper
  kind: human
  HP: 8
  Defence: 11
  note: Runs once a friend falls.
  actions:
    - name: Shovel
      desc: +3 to hit, 1d6 damage.
- name: Lantern Eel
  kind: beast
  HP: 14
  Defence: 12
  actions:
    - name: Bite
      desc: +4 to hit, 1d8 damage.
    - name: Flash
      desc: +4 to hit, 1d4 damage, and you are dazed.
- name: Drowned Verger
  kind: dead
  HP: 22
  Defence: 12
  note: Never leaves its chapel.
  actions:
    - name: Cold hand
      desc: +4 to hit, 1d8 damage, and you are chilled.
- name: The Stranded Tide
  kind: wonder
  HP: 45
  Defence: 14
  note: One wave that was left behind. It attacks twice in a turn.
  actions:
    - name: Break
      desc: +5 to hit, 2d6 damage.
    - name: Undertow
      desc: +5 to hit, 1d6 damage, and you are mired.
