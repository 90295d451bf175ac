- name: Bramblekin
  kind: nuisance
  Pluck: 3
  Hide: 0
  note: Wants the path back.
  actions:
    - name: Scratch
      desc: 1d3 harm.
- name: The Extra Sheep
  kind: impostor
  Pluck: 6
  Hide: 1
  note: Wants to be counted.
  actions:
    - name: Far too many teeth
      desc: 1d4 harm, and you are weary.
- name: Walking Scarecrow
  kind: servant
  Pluck: 9
  Hide: 0
  note: Wants eleven years' wages.
  actions:
    - name: Rake
      desc: 1d6 harm.
- name: Lane Hound
  kind: omen
  Pluck: 8
  Hide: 1
  note: Wants someone to follow it.
  actions:
    - name: Bite
      desc: 1d6 harm.
    - name: Howl
      desc: 1d3 harm, and you are mazed.
- name: The Landlady
  kind: power
  Pluck: 16
  Hide: 2
  note: Owns the ground under the village, and has the papers.
  actions:
    - name: A hard word
      desc: 2d4 harm, and you are bitter.
