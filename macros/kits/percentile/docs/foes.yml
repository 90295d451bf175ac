- name: Luggage Thief
  kind: human
  HP: 8
  Armour: 0
  Fright: None
  actions:
    - name: Cosh
      desc: 40% to hit, 1d6 damage.
- name: Flock of Umbrellas
  kind: article
  HP: 6
  Armour: 0
  Fright: Odd
  note: Roosts in the roof, and comes down when it rains.
  actions:
    - name: Ferrules
      desc: 55% to hit, 1d4 damage.
- name: Hungry Trunk
  kind: article
  HP: 12
  Armour: 2
  Fright: Odd
  actions:
    - name: Lid
      desc: 45% to hit, 1d8 damage.
- name: Empty Overcoat
  kind: article
  HP: 14
  Armour: 1
  Fright: Dreadful
  note: Is looking for someone of the right size.
  actions:
    - name: Sleeves
      desc: 60% to hit, 1d6+1 damage.
- name: The Last Passenger
  kind: owner
  HP: 26
  Armour: 2
  Fright: Unspeakable
  note: Leaves at once if it is given a receipt.
  actions:
    - name: Handshake
      desc: 70% to hit, 2d6 damage.
