# The recipes of the editor's picker and of docs/recipes.md. After a change, run tools/recipes_page.py.
# Those of one game must also pass their examples when they are all in one pack.

- name: fumbles
  wish: A natural 1 is a fumble
  topic: Striking
  games: [palladium, rifts-sdc]
  note: A `table` turns a roll into a result. Add rows and use a bigger die for more mishaps.
  text: |
    table mishaps(result: whole from 1 to 6) gives text
      "What goes wrong on a fumble, by a D6."
      row 1 to 3 gives "stumbles"
      row 4 to 5 gives "falls flat"
      row 6 gives "drops whatever they hold"

    in attack

    rule fumbling
      "A natural 1 calls for a roll on the table of mishaps."
      when natural_strike is 1
      roll mishap_roll = 1D6
      say "{attacker.name} fumbles, and {mishaps(mishap_roll)}."

    example "A wild swing"
      given weapon.type = punch, target = "Sample soldier"
      dice strike_roll = 1, mishap_roll = 4
      expect to say "falls flat"

- name: advantage
  wish: Roll two dice to strike, and keep the better
  topic: Striking
  games: [palladium, rifts-sdc]
  note: An `input` appears in the attack dialog by itself. `replace` changes the roll for every rule that reads it.
  text: |
    choices edge = none, advantage, disadvantage

    in attack

    input edge: edge = none
      "Whether the situation favors the attacker."
      marked usual

    replace shared roll strike_roll = if edge is advantage then 2D20 keeping highest 1
        else if edge is disadvantage then 2D20 keeping lowest 1 else D20
      "With advantage, roll two D20s to strike and keep the higher; with disadvantage, the lower."

    example "The 14 is kept"
      given weapon.type = punch, target = "Sample soldier", edge = advantage
      dice strike_roll = [3, 14]
      expect natural_strike is 14

- name: cover
  wish: Cover makes a target harder to hit
  topic: Striking
  games: [palladium, rifts-sdc]
  note: An input that is marked `per_target` can differ for each target of one attack.
  text: |
    choices shelter = none, light, heavy

    in attack

    input shelter: shelter = none
      "What the target is hiding behind."
      marked per_target

    rule taking_cover
      "Light cover is -2 to strike, and heavy cover -5."
      when shelter is not none
      subtract if shelter is light then 2 else 5 from strike_total

    example "A wall spoils a 9"
      given weapon.type = punch, target = "Sample soldier", shelter = heavy
      dice strike_roll = 9
      expect strike_total is 4 and not hit

- name: wound-penalty
  wish: The badly wounded fight worse
  topic: Striking
  games: [palladium, rifts-sdc]
  note: It applies to those whose `max_hp` is filled in. `exists` makes sure of that before it is used.
  text: |
    in attack

    rule fighting_wounded
      "At half their hit points or fewer, attackers are at -3 to strike."
      when attacker.max_hp exists and attacker.hp <= attacker.max_hp / 2
      subtract 3 from strike_bonus

    example "Ten hit points of twenty"
      given weapon.type = punch, attacker.hp = 10, attacker.max_hp = 20, target = "Sample soldier"
      dice strike_roll = 12
      expect strike_total is 9

- name: luck
  wish: Spend luck after a miss
  topic: Striking
  games: [palladium, rifts-sdc]
  note: >-
    `so far` is the value without this rule, and `actor_choice` has the attacker's player asked once the die is
    rolled. Give a character some `luck` in the stat window.
  text: |
    extend record combatant
      field luck: whole from 0 = 0
        "Points of luck left."

    in attack

    input push_luck: yes/no = no
      "Spend a point of luck to add 1D6?"
      marked actor_choice
      shown when attacker.luck > 0 and not on_target so far

    shared roll luck_roll = 1D6

    rule pushing_luck
      "After a strike falls short, a point of luck adds 1D6 to it."
      when push_luck and attacker.luck > 0 and not on_target so far
      add luck_roll to strike_total
      subtract 1 from attacker.luck

    example "Luck turns a 3 into a hit"
      given weapon.type = punch, attacker.luck = 2, push_luck = yes, target = "Sample soldier"
      dice strike_roll = 3, luck_roll = 4
      expect hit and attacker.luck afterwards is 1

- name: sweeping
  wish: Each further target is harder to hit
  topic: Striking
  games: [palladium, rifts-sdc]
  note: >-
    `place_of(target)` is 1 for the first target, 2 for the second, and so on.
  text: |
    in attack

    rule sweeping
      "In melee, each target after the first is at a further -2 to strike."
      when mode is melee and place_of(target) > 1
      subtract 2 * (place_of(target) - 1) from strike_total

    example "A 6 hits only the first"
      given weapon.type = punch, target@1 = "Sample soldier", target@2 = "Sample soldier"
      dice strike_roll = 6
      expect hit@1 and not hit@2

- name: helpless
  wish: Nobody misses the helpless on a 1
  topic: Striking
  games: [palladium, rifts-sdc]
  note: >-
    `disable rule ... when` makes an exception to any rule. Without `when`, it turns the rule off.
  text: |
    disable rule natural_1_misses
      "A natural 1 can still hit someone who is in a coma."
      when target.condition is coma

    in attack

    example "A 1 with +4 hits the fallen"
      given weapon.type = punch, attacker.strike_bonus = 4, target = "Sample soldier", target.condition = coma
      dice strike_roll = 1
      expect hit

- name: triple-critical
  wish: A critical does triple
  topic: Damage
  games: [palladium, rifts-sdc]
  note: >-
    `replace rule` takes the old rule's place. A new rule that multiplied by 3 would make it six times. In Rifts,
    a Kill Shot still takes the place of a critical.
  text: |
    in attack

    replace rule critical_strike
      "A critical does triple damage, bonuses included."
      when critical
      multiply damage by 3

    example "A natural 20 with a fist"
      given weapon.type = punch, target = "Sample soldier"
      dice strike_roll = 20, damage_roll = 4
      expect damage is 12

- name: wider-criticals
  wish: A 19 is a critical too
  topic: Damage
  games: [palladium, rifts-sdc]
  note: A cap leaves alone those who already have a critical on less, where `set` would not.
  text: |
    in attack

    rule criticals_on_19
      "Everyone has a critical on a natural 19 or 20."
      keep critical_number at most 19

    example "A natural 19"
      given weapon.type = punch, target = "Sample soldier"
      dice strike_roll = 19
      expect critical

- name: brutal
  wish: Roll damage twice, and keep the better
  topic: Damage
  games: [palladium, rifts-sdc]
  note: A new field appears in the stat window by itself. Tick it for those who have the knack.
  text: |
    extend record combatant
      field brutal: yes/no = no
        "Rolls melee damage twice."

    in attack

    replace shared roll damage_roll =
        if attacker.brutal and mode is melee then best_of(damage_dice, damage_dice) else damage_dice
      "A brutal fighter rolls melee damage twice, and keeps the better."

    example "A 1 and a 4"
      given weapon.type = punch, attacker.brutal = yes, target = "Sample soldier"
      dice strike_roll = 12, damage_roll = [1, 4]
      expect damage is 4

- name: resistances
  wish: Some creatures resist fire or cold
  topic: Damage
  games: [palladium, rifts-sdc]
  note: >-
    A field `for each` has a value for every choice, so a new element is one more word. `finally` comes after
    all other rules.
  text: |
    choices element = fire, cold, acid

    extend record weapon
      field element: optional element
        "What it harms with, if not plain force."

    extend record combatant
      field resists: yes/no for each element = no
        "The elements from which it takes half damage."

    in attack

    rule resisting_elements
      "A target takes half damage from an element that it resists."
      when weapon.element exists and target.resists[weapon.element]
      finally divide damage by 2

    example "A burning fist"
      given weapon.type = punch, weapon.element = fire, target = "Sample soldier", target.resists[fire] = yes
      dice strike_roll = 12, damage_roll = 3
      expect damage is 1

- name: last-hit
  wish: Armor soaks its last hit
  topic: Armor and weapons
  games: [palladium]
  note: Whatever the armor cannot take would otherwise go on to its wearer.
  text: |
    in attack

    rule last_hit_is_soaked
      "Armor takes the whole of the hit that destroys it."
      when armor_hit
      keep incoming_damage at most target.armor.sdc

    example "One point of armor stops a punch"
      given weapon.type = punch, target = "Sample soldier", target.armor.sdc = 1
      dice strike_roll = 12, damage_roll = 4
      expect target.armor.sdc afterwards is 0 and target.sdc afterwards is 20

- name: last-hit-unless-penetrated
  wish: Armor soaks its last hit, unless it is penetrated
  topic: Armor and weapons
  games: [rifts-sdc]
  note: The wearer still feels a quarter of what the armor takes from a kinetic hit.
  text: |
    in attack

    rule last_hit_is_soaked
      "Armor takes the whole of the hit that destroys it, unless that hit gets through."
      when armor_hit and not penetrated and not kill_shot
      keep incoming_damage at most target.armor.sdc

    example "One point of armor stops a laser"
      given weapon = "Sample laser rifle", target = "Sample soldier"
      given target.armor = "Light Dead Boy", target.armor.sdc = 1
      dice strike_roll = 12, penetration_roll = 100, damage_roll = 10
      expect target.armor.sdc afterwards is 0 and target.sdc afterwards is 20

- name: jams
  wish: Guns jam on a 1
  topic: Armor and weapons
  games: [palladium, rifts-sdc]
  note: A field remembers the jam, `refuse` stops the next shot, and `offer` puts a button on the card.
  text: |
    extend record weapon
      field jammed: yes/no = no
        "Cannot fire until it is cleared."

    in attack

    rule jamming
      "A firearm jams on a natural 1."
      when weapon.type is firearm and natural_strike is 1
      set weapon.jammed = yes
      offer clear_jam "Clear the jam in {weapon.name}" with actor = attacker, weapon = weapon

    rule firing_a_jammed_gun
      "A jammed gun must be cleared before it fires again."
      when weapon.jammed
      refuse "{weapon.name} is jammed."

    example "A jammed gun does not fire"
      given weapon.type = firearm, weapon.damage = 4D6, weapon.jammed = yes
      expect to refuse "is jammed"

    action clear_jam
      "Makes a jammed gun work again."

    input actor: combatant = new combatant()
      marked actor
    input weapon: weapon
      marked gear, usual

    rule clearing_a_jam
      "Clearing a jam always works."
      set weapon.jammed = no
      say "{actor.name} clears {weapon.name}."

- name: dazed
  wish: -2 to strike for three rounds
  topic: Lasting effects
  games: [palladium, rifts-sdc]
  note: >-
    `for 3 rounds` has the combat tracker end it, and `status` shows it on the token.
  text: |
    extend record combatant
      field dazed: yes/no = no
        "Is reeling from a critical."
        marked status

    in attack

    rule dazing
      "A critical dazes a living target for three rounds."
      when hit and critical and living
      set target.dazed = yes for 3 rounds

    rule fighting_dazed
      "The dazed are at -2 to strike."
      when attacker.dazed
      subtract 2 from strike_bonus

    example "A dazed fighter lands a critical"
      given weapon.type = punch, attacker.dazed = yes, target = "Sample soldier"
      dice strike_roll = 20
      expect strike_total is 18 and target.dazed afterwards

- name: all-out-attack
  wish: Attack all out, and stay open until your next turn
  topic: Lasting effects
  games: [palladium, rifts-sdc]
  note: >-
    `until attacker acts` ends as that combatant's next turn starts.
  text: |
    extend record combatant
      field wide_open: yes/no = no
        "Has dropped its guard."
        marked status

    in attack

    input all_out: yes/no = no
      "Strike at +4, and give up defending."
      shown when mode is melee

    rule attacking_all_out
      "An all-out blow is at +4, and leaves the attacker wide open until their next turn."
      when all_out and mode is melee
      add 4 to strike_bonus
      set attacker.wide_open = yes until attacker acts

    rule caught_wide_open
      "Whoever is wide open cannot dodge or parry."
      when target.wide_open
      set can_defend = no

    example "Both have dropped their guard"
      given weapon.type = punch, all_out = yes, target = "Sample soldier", target.wide_open = yes, defense = parry
      dice strike_roll = 2
      expect hit and attacker.wide_open afterwards

- name: poison
  wish: Poison hurts every round
  topic: Lasting effects
  games: [palladium, rifts-sdc]
  note: >-
    The combat tracker runs an action that `repeats`. A round ends durations before it repeats anything, so
    4 rounds give three doses.
  text: |
    extend record weapon
      field venomous: yes/no = no
        "Poisons whoever it wounds."

    extend record combatant
      field poisoned: yes/no = no
        "Loses hit points each round."
        marked status

    in attack

    rule poisoning
      "A venomous weapon poisons the living when it wounds them."
      when weapon.venomous and living and damage_to_body > 0
      set target.poisoned = yes for 4 rounds

    example "A bite"
      given weapon.type = punch, weapon.venomous = yes, target = "Sample soldier"
      dice strike_roll = 12, damage_roll = 3
      expect target.poisoned afterwards

    action suffer_poison
      "Poison does its work."
      repeats every 1 round while target.poisoned

    input target: combatant
      marked target

    rule poison_weakens
      "Poison takes 1D4 hit points a round for three rounds, but never the last one."
      when target.poisoned and target.hp > 1
      roll poison_roll = 1D4
      subtract poison_roll from target.hp
      keep target.hp at least 1

    example "It weakens, and does not kill"
      given target.hp = 3, target.poisoned = yes
      dice poison_roll = 4
      expect target.hp afterwards is 1

- name: fire
  wish: Fire burns each round, and can kill
  topic: Lasting effects
  games: [palladium, rifts-sdc]
  note: >-
    A new action has none of the rules of `attack`, so it says for itself what follows from the last hit point.
  text: |
    extend record combatant
      field burning: yes/no = no
        marked status

    action burn
      "A round on fire."
      repeats every 1 round while target.burning and target.condition is not dead

    input target: combatant
      marked target

    rule nothing_to_burn
      "The tracker waits for a fire, but anyone can run the action by hand."
      when not target.burning or target.condition is dead
      refuse "{target.name} is not burning, or is dead."

    rule flames
      "Fire takes 1D6 hit points a round."
      roll flame_roll = 1D6
      subtract flame_roll from target.hp

    rule burnt_down
      "It brings coma and death, as any wound does."
      when target.hp afterwards <= 0
      set target.condition = if is_dead(target.hp afterwards, target.pe) then dead else coma

    example "The last hit points"
      given target.hp = 2, target.burning = yes
      dice flame_roll = 6
      expect target.condition afterwards is coma

    example "Nobody burns without a fire"
      given target.hp = 2
      expect to refuse "not burning"

- name: plot-armor
  wish: A hero survives one killing blow
  topic: Wounds
  games: [palladium, rifts-sdc]
  note: >-
    `so far` sees what the attack would do without this rule, and `finally` has the last word over the others.
  text: |
    extend record combatant
      field second_chance: yes/no = no
        "Survives the next attack that would drop them."

    in attack

    rule cheating_death
      "Once, an attack that would drop a hero leaves them with 1 hit point."
      when target.second_chance and living and target.hp > 0 and damage_to_hp so far >= target.hp
      finally keep damage_to_hp at most target.hp - 1
      set target.second_chance = no
      say "{target.name} refuses to fall."

    example "Still standing"
      given weapon.type = punch, target.hp = 2, target.sdc = 0, target.second_chance = yes
      dice strike_roll = 12, damage_roll = 4
      expect target.hp afterwards is 1 and target.condition afterwards is ok
      expect not target.second_chance afterwards

- name: no-kill-shots
  wish: No Kill Shots on player characters
  topic: Wounds
  games: [rifts-sdc]
  note: Your `set` beats the game's own. The natural 20 is then an ordinary critical.
  text: |
    extend record combatant
      field protagonist: yes/no = no
        "Is spared Kill Shots."

    in attack

    rule sparing_protagonists
      "A protagonist never suffers a Kill Shot."
      when target.protagonist
      set kill_shot = no

    example "A natural 20 on a protagonist"
      given weapon = "Colt .45", target = "Sample soldier", target.protagonist = yes
      dice strike_roll = 20
      expect not kill_shot and critical

- name: weaker-mooks
  wish: Mooks go down more easily
  topic: Wounds
  games: [feng-shui, riftshui]
  note: Subtracting keeps the differences that other rules make between one mook and another.
  text: |
    in attack

    rule flimsy_mooks
      "It takes an Outcome of 2 less to put an unnamed character out."
      subtract 2 from takedown_outcome

    example "Outcome 3 is enough"
      given attacker.skill = 11, weapon.damage = 10, target.rank = mook, target.skill = 8
      dice positive_roll = 3, negative_roll = 3
      expect outcome is 3 and target.condition afterwards is out

- name: every-hit-wounds
  wish: Every hit does at least 1 wound
  topic: Damage
  games: [feng-shui, riftshui]
  note: A fact keeps its `only when`, so a miss still does nothing.
  text: |
    in attack

    rule every_hit_wounds
      "A hit on a named character does at least 1 Wound Point."
      keep wounds_dealt at least 1

    example "A pistol against Toughness 12"
      given attacker.skill = 12, weapon.damage = 8, target.skill = 12, target.toughness = 12
      dice positive_roll = 3, negative_roll = 3
      expect wounds_dealt is 1

- name: boxcars
  wish: A hit on boxcars does double wounds
  topic: Damage
  games: [feng-shui, riftshui]
  note: >-
    Factors come after sums, so this doubles what is left once Toughness is taken off.
  text: |
    in attack

    rule spectacular_hits
      "A hit on boxcars does double wounds."
      when boxcars
      multiply wounds_dealt by 2

    example "Two sixes"
      given attacker.skill = 12, weapon.damage = 10, target.skill = 12, target.toughness = 8
      dice positive_roll = [6, 2], negative_roll = [6, 1]
      expect wounds_dealt is 6

- name: rattled
  wish: A fumble costs -2 for two sequences
  topic: Lasting effects
  games: [feng-shui, riftshui]
  note: A round of the combat tracker is a sequence.
  text: |
    extend record combatant
      field rattled: yes/no = no
        "Has fumbled lately."
        marked status

    in attack

    rule getting_rattled
      "A fumble rattles the attacker for this sequence and the next."
      when fumble
      set attacker.rattled = yes for 2 rounds

    rule attacking_rattled
      "The rattled attack at -2 AV."
      when attacker.rattled
      subtract 2 from action_value

    example "From bad to worse"
      given attacker.skill = 5, attacker.rattled = yes, weapon.damage = 10, target.skill = 12
      dice positive_roll = 1, negative_roll = 5
      expect action_value is 3 and attacker.rattled afterwards
