# Every code that rulecheck gives, for `--explain` and docs/diagnostics.md.
# A sample is the text of house.rules, or texts by file. Its pack extends the one under `game`.
# The tests check that each bad sample gives its code, at the line marked `# <--`, and each good one nothing.

game:
  game.rules: |
    choices kind = sling, bomb

    option gritty: yes/no = no

    record weapon
      field name: text = "a weapon"
      field kind: kind = sling
      field force: whole = 4
      field shots: optional whole from 0
        shown when kind is sling

    action attack
      results hit, damage

    input weapon: weapon = "Sling"
    input distance: whole from 0 = 10
      marked several

    shared roll aim_roll = D20

    fact hit = aim_roll >= 10
    fact damage = weapon.force

    rule point_blank
      when distance < 2 and not gritty
      set hit = yes

    rule direct_hits
      when distance is 0
      multiply damage by 2

    rule falling_shots
      when distance > 200
      add 1 to damage

    rule empty
      when weapon.shots is 0
      refuse "{weapon.name} has no shots."

    record runner
      field wind: whole = 5

    action race
      results tripped, pace

    input runner: runner
      marked target

    shared roll stride_roll = D20

    fact natural = stride_roll
    fact pace = natural + 3
    fact tripped = pace < 8

    rule falling_flat
      when natural is 1
      subtract 2 from runner.wind
  catalog/weapons.yaml: |
    type: weapon
    entries:
      - {name: Sling}

codes:
  syntax:
    reason: >-
      The text is not in the rule language. The rest of that declaration is skipped, and all the others are
      still checked. Names that the skipped text may have declared are not reported as unknown.
    bad: |
      in attack
      rule bombs
        if weapon.kind = bomb  # <--
        add 2 to damage
    good: |
      in attack
      rule bombs
        when weapon.kind is bomb
        add 2 to damage

  no-action:
    reason: >-
      Inputs, facts, rolls, rules and most examples belong to an action. Each file says which, with an `in` or
      `action` line above them.
    bad: |
      rule harder  # <--
        add 2 to damage
    good: |
      in attack
      rule harder
        add 2 to damage

  unknown-name:
    reason: >-
      No input, fact, roll or option of this action has that name. It may be misspelt, belong to another
      action, or be private to another pack. `housebook explain` lists the names.
    bad: |
      in attack
      rule harder
        add 2 to damge  # <--
    good: |
      in attack
      rule harder
        add 2 to damage

  unknown-field:
    reason: The record has no field of that name, or the table no such column. `extend record` adds a field.
    bad: |
      in attack
      rule bombs
        when weapon.type is bomb  # <--
        add 2 to damage
    good: |
      in attack
      rule bombs
        when weapon.kind is bomb
        add 2 to damage

  unknown-choice:
    reason: The word is not in the list of choices that is wanted here. `extend choices` adds one.
    bad: |
      in attack
      rule darts
        when weapon.kind is dart  # <--
        subtract 1 from damage
    good: |
      extend choices kind with dart
      in attack
      rule darts
        when weapon.kind is dart
        subtract 1 from damage

  unknown-option:
    reason: No pack beneath declares an option of that name, so setting it would change nothing.
    bad:
      pack.yaml: |
        name: house
        extends: [game]
        options: {grity: yes}  # <--
    good:
      pack.yaml: |
        name: house
        extends: [game]
        options: {gritty: yes}

  unknown-entry:
    reason: The catalogue has no entry of that name and type. `housebook catalog` searches it.
    bad: |
      in attack
      example "A sling does 4"
        given weapon = "Slnig"  # <--
        expect damage is 4
    good: |
      in attack
      example "A sling does 4"
        given weapon = "Sling"
        expect damage is 4

  unknown-pack:
    reason: A pack is looked for beside this one, then among the shipped packs, then among plugins.
    bad:
      pack.yaml: |
        name: house
        extends: [gaem]  # <--
    good:
      pack.yaml: |
        name: house
        extends: [game]

  unknown-rule:
    reason: >-
      `overrides`, `replace rule` and `disable rule` name a rule of this pack or of one beneath it. The steps
      of any resolved action show the rules' names.
    bad: |
      disable rule pointblank  # <--
    good: |
      disable rule point_blank

  unknown-action:
    reason: "`in`, `extend action` and `offer` name an action that exists. `action` declares a new one."
    bad: |
      in atack  # <--
      rule harder
        add 2 to damage
    good: |
      in attack
      rule harder
        add 2 to damage

  unknown-input:
    reason: >-
      `given` and `offer ... with` fill in an action's inputs. A fact cannot be given: give what it is worked
      out from. Rolls go after `dice`, and options after `using`.
    bad: |
      in attack
      example "A 10 hits"
        given aim_roll = 10  # <--
        expect hit
    good: |
      in attack
      example "A 10 hits"
        dice aim_roll = 10
        expect hit

  unknown-roll:
    reason: "`dice` gives the rolls of the example's action, by their names."
    bad: |
      in attack
      example "A 10 hits"
        dice aim = 10  # <--
        expect hit
    good: |
      in attack
      example "A 10 hits"
        dice aim_roll = 10
        expect hit

  unknown-function:
    reason: No table, function, built-in function or installed plugin has that name.
    bad: |
      in attack
      rule falloff
        subtract floor(distance / 20) from damage  # <--
    good: |
      in attack
      rule falloff
        subtract round_down(distance / 20) from damage

  unknown-type:
    reason: A type is `whole`, `number`, `yes/no`, `text`, `dice`, a list of choices or a record.
    bad: |
      extend record weapon
        field weight: integer = 1  # <--
    good: |
      extend record weapon
        field weight: whole = 1

  unknown-mark:
    reason: Each kind of declaration takes a few fixed marks, which the language reference lists.
    bad: |
      extend record weapon
        field jammed: yes/no = no
          marked state  # <--
    good: |
      extend record weapon
        field jammed: yes/no = no
          marked status

  unknown-key:
    reason: A manifest or catalogue file has a key that means nothing there, so it would be ignored.
    bad:
      pack.yaml: |
        name: house
        extend: [game]  # <--
    good:
      pack.yaml: |
        name: house
        extends: [game]

  wrong-type:
    reason: >-
      A value of one kind stands where another is needed. Most often these are dice where a number is wanted:
      dice are rolled under a name, so that real dice can be typed in for them.
    bad: |
      in attack
      rule harder
        add 1D6 to damage  # <--
    good: |
      in attack
      rule harder
        roll extra_roll = 1D6
        add extra_roll to damage

  wrong-kind:
    reason: >-
      The name exists, but this cannot be done to it. Rules change facts and the fields of inputs, and never a
      roll, an option or a whole input.
    bad: |
      in attack
      rule easy
        set aim_roll = 20  # <--
    good: |
      in attack
      replace shared roll aim_roll = 2D10

  wrong-arguments:
    reason: A call or a row has more or fewer values than its table or function takes.
    bad: |
      in attack
      rule falloff
        subtract round_down(distance, 20) from damage  # <--
    good: |
      in attack
      rule falloff
        subtract round_down(distance / 20) from damage

  maybe-absent:
    reason: >-
      An optional value may be `nothing`, which has no fields and cannot be counted with. Test it first, or
      give a stand-in with `or else`.
    bad: |
      in attack
      rule volleys
        add weapon.shots to damage  # <--
    good: |
      in attack
      rule volleys
        when weapon.shots exists
        add weapon.shots to damage

  unrounded-fraction:
    reason: >-
      Arithmetic is exact, and no rounding is ever assumed. Where a fraction can reach a whole number, say
      which way it goes.
    bad: |
      in attack
      rule softer
        divide damage by 3  # <--
    good: |
      in attack
      extend fact damage
        round down
      rule softer
        divide damage by 3

  out-of-range:
    reason: A value is outside the range that its type declares. Nothing is clamped in silence.
    bad: |
      in attack
      example "Close up"
        given distance = -1  # <--
        expect hit
    good: |
      in attack
      example "Close up"
        given distance = 0
        expect hit

  division-by-zero:
    reason: Nothing can be divided by 0.
    bad: |
      function share(amount: whole) = amount / 0  # <--
    good: |
      function share(amount: whole) = amount / 10

  bad-dice:
    reason: >-
      Dice are read whole or not at all, since a part left out would give a wrong number that looks right.
    bad: |
      in attack
      replace shared roll aim_roll = "3-18"  # <--
    good: |
      in attack
      replace shared roll aim_roll = 3D6

  cycle:
    reason: >-
      Something depends on itself: a fact, a function, an `overrides`, a catalogue entry or a pack. A fact has
      one value, so a rule cannot read the fact that it changes.
    bad: |
      in attack
      rule doubling
        set damage = damage * 2  # <--
    good: |
      in attack
      rule doubling
        multiply damage by 2

  duplicate-name:
    reason: One pack, or two packs of which neither extends the other, declare the same name twice.
    bad: |
      in attack
      rule harder
        add 1 to damage
      rule harder  # <--
        add 2 to damage
    good: |
      in attack
      rule harder
        add 3 to damage

  duplicate-key:
    reason: One value is given twice, and there is no telling which is meant.
    bad: |
      in attack
      example "Close up"
        given distance = 1
        given distance = 0  # <--
        expect hit
    good: |
      in attack
      example "Close up"
        given distance = 1
        expect hit

  conflict:
    reason: >-
      Two rules of one pack, or of packs of which neither extends the other, set the same value at once. The
      order of rules never picks a winner. The message gives values for which both were seen to apply. Where
      no such values are found, an action that meets the conflict fails and names both rules. Two such packs
      that set an option differently conflict too.
    bad: |
      in attack
      rule bombs
        when weapon.kind is bomb
        set damage = 8
      rule far
        when distance > 50
        set damage = 1  # <--
    good: |
      in attack
      rule bombs
        when weapon.kind is bomb
        overrides far
        set damage = 8
      rule far
        when distance > 50
        set damage = 1

  overlapping-rows:
    reason: >-
      Two rows of a table match the same key, and the order of rows means nothing. Rows that a pack adds to
      the table of a pack beneath it may overlap that pack's rows, and win.
    bad: |
      table falloff(yards: whole) gives whole
        row up to 20 gives 0
        row 20 or more gives 2  # <--
    good: |
      table falloff(yards: whole) gives whole
        row up to 20 gives 0
        row 21 or more gives 2

  shared-roll:
    reason: A shared roll is made once for all targets, so its dice cannot depend on the target.
    bad: |
      in attack
      replace shared roll aim_roll = D20 - distance  # <--
    good: |
      in attack
      replace named roll aim_roll = D20 - distance

  refusal-reads-dice:
    reason: An action is refused before any die is rolled, so that a refusal costs nothing and reveals nothing.
    bad: |
      in attack
      rule jams
        when aim_roll is 1
        refuse "The weapon jams."  # <--
    good: |
      in attack
      rule jams
        when aim_roll is 1
        say "The weapon jams."

  failed-example:
    reason: >-
      The rules do not give what the example expects, or it needs a roll or a value that it does not give. The
      message has both values, and the steps that led to the actual one.
    bad: |
      in attack
      example "A 9 misses"
        dice aim_roll = 9
        expect hit  # <--
    good: |
      in attack
      example "A 9 misses"
        dice aim_roll = 9
        expect not hit

  bad-manifest:
    reason: The pack.yaml has a name that cannot be used, or asks for a version of the language that is not installed.
    bad:
      pack.yaml: |
        name: house/rules  # <--
    good:
      pack.yaml: |
        name: house-rules

  bad-yaml:
    reason: A manifest or catalogue file is not YAML. Look for a missing bracket, quote or colon, or uneven indentation.
    bad:
      pack.yaml: |
        name: house
        description: House rules: our own  # <--
    good:
      pack.yaml: |
        name: house
        description: "House rules: our own"

  empty-value:
    reason: >-
      A key in a YAML file has nothing after it. Between braces, a comma inside a number or a name ends the
      value early and leaves such a key behind.
    bad:
      catalog/weapons.yaml: |
        type: weapon
        entries:
          - {name: Repeater, shots: 1,000}  # <--
    good:
      catalog/weapons.yaml: |
        type: weapon
        entries:
          - {name: Repeater, shots: 1000}

  missing-value:
    reason: A manifest needs `name`, a catalogue file `type`, and each entry `name` or `amend`.
    bad:
      catalog/weapons.yaml: |
        type: weapon
        entries:
          - {kind: bomb}  # <--
    good:
      catalog/weapons.yaml: |
        type: weapon
        entries:
          - {name: Petard, kind: bomb}

  not-utf8:
    reason: Files are read as UTF-8, and no other encoding is guessed at. Save As, in any editor, can change it.
    bad:
      house.rules, saved as UTF-16: |
        disable rule point_blank  # <--
    good:
      house.rules, saved as UTF-8: |
        disable rule point_blank

  unreadable-file:
    reason: >-
      A file cannot be opened, or is a link that leads out of the pack's folder. A pack from a stranger must
      not be able to read your other files.
    bad:
      house.rules, a link to a file elsewhere: |
        disable rule point_blank  # <--
    good: |
      disable rule point_blank

  limit:
    reason: Something is larger, longer or deeper than Housebook allows. The bounds are far above real use.
    bad: |
      in attack
      replace shared roll aim_roll = 5000D20  # <--
    good: |
      in attack
      replace shared roll aim_roll = 5D20

  plugin:
    reason: >-
      An installed plugin failed to load, or offers a function without the annotations that calls are checked
      against. The message names the package.
    bad:
      plugin.py, installed: |
        def twice(amount):
            return 2 * amount
      house.rules: |
        function four_times(amount: whole) = 2 * twice(amount)  # <--
    good:
      plugin.py, installed: |
        def twice(amount: int) -> int:
            return 2 * amount
      house.rules: |
        function four_times(amount: whole) = 2 * twice(amount)

  never-applies:
    reason: >-
      No request can make the rule apply. Its condition contradicts itself or the facts that it reads, or
      holds only when the action is refused, or only where a fact's `only when` keeps rules out. An option
      that is switched off does not count, since it can be switched on.
    bad: |
      in attack
      rule missiles
        when weapon.kind is sling and weapon.kind is bomb  # <--
        add 1 to damage
    good: |
      in attack
      rule missiles
        when weapon.kind is sling or weapon.kind is bomb
        add 1 to damage

  always-overridden:
    reason: Whenever this rule would set the value, another wins. Usually the `overrides` is on the wrong rule.
    bad: |
      in attack
      rule far
        when distance > 50
        overrides very_far
        set damage = 2
      rule very_far
        when distance > 100
        set damage = 1  # <--
    good: |
      in attack
      rule far
        when distance > 50
        set damage = 2
      rule very_far
        when distance > 100
        overrides far
        set damage = 1

  hidden-exception:
    reason: >-
      A house rule's `set` beats every `set` beneath it, also those made for special cases. This is reported
      when the rule beneath would give a different value, and it overrides another rule, forces a yes or a no,
      sets the value's usual formula aside, or is narrower than yours. If that is what you want, say so with
      `overrides`.
    bad: |
      in attack
      rule harder_to_hit
        set hit = aim_roll >= 12  # <--
    good: |
      in attack
      replace fact hit = aim_roll >= 12

  set-then-changed:
    reason: >-
      A `set` is the first step in working a value out, so sums, floors and caps from the packs beneath still
      land on it. `finally set` is the last word. This is reported for a `set` to 0, and for any fixed number
      that a field is set to, or that takes the place of a formula on the outcome of the dice.
    bad: |
      in attack
      rule duds
        when weapon.kind is bomb and distance > 100
        set damage = 0  # <--
    good: |
      in attack
      rule duds
        when weapon.kind is bomb and distance > 100
        finally set damage = 0

  counted-twice:
    reason: >-
      Factors and sums never replace each other. A pack beneath already has one for this occasion, so yours
      comes on top: three times and twice make six times. Use `replace rule`, or `disable rule ... when` for
      a part of its cases. A bonus or a factor for a new occasion is not reported.
    bad: |
      in attack
      rule triple_damage
        when distance is 0
        multiply damage by 3  # <--
    good: |
      in attack
      replace rule direct_hits
        when distance is 0
        multiply damage by 3

  backward-bound:
    reason: >-
      `keep` bounds where a field ends, whatever it started at. A floor that is meant to limit a loss also
      lifts a field that was beneath it already, even on a miss, and a cap lowers one that was above it. Let
      the bound give way to the field's own value.
    bad: |
      in attack
      rule double_shots
        when aim_roll >= 10 and weapon.shots exists
        subtract 2 from weapon.shots
      rule keeping_a_reserve
        when weapon.shots exists
        keep weapon.shots at least 3  # <--
    good: |
      in attack
      rule double_shots
        when aim_roll >= 10 and weapon.shots exists
        subtract 2 from weapon.shots
      rule keeping_a_reserve
        when weapon.shots exists
        keep weapon.shots at least min(3, weapon.shots)

  past-the-range:
    reason: >-
      A field that ends outside its range stops the action. The game's own rules allow for that, and a rule of yours
      that takes more away, or adds more, must too. Stop the field at the edge, or test it in the `when`.
    bad: |
      in attack
      rule wasted_shots
        when aim_roll is 1 and weapon.shots exists
        subtract 2 from weapon.shots  # <--
    good: |
      in attack
      rule wasted_shots
        when aim_roll is 1 and weapon.shots exists
        subtract 2 from weapon.shots
        keep weapon.shots at least 0

  missing-total:
    reason: >-
      With several targets, a rule is worked out for each, but a field of any other input changes only once.
      Amounts that are equal then count once, and amounts that differ stop the action. `total of` adds them up.
    bad: |
      extend record weapon
        field wear: whole = 0
      in attack
      rule long_throws
        add distance to weapon.wear  # <--
    good: |
      extend record weapon
        field wear: whole = 0
      in attack
      rule long_throws
        add total of distance to weapon.wear

  unearned-change:
    reason: >-
      A field has no `only when`, so a rule that takes something from the target does so on a miss too, unless
      its `when` says otherwise. This is reported where the packs beneath make the same change only as the dice
      fall, and your rule reads neither the dice nor the target's choice.
    bad: |
      in race
      rule mud
        when gritty
        subtract 1 from runner.wind  # <--
    good: |
      in race
      rule mud
        when gritty and tripped
        subtract 1 from runner.wind

  shifted-face:
    reason: >-
      This fact holds what the dice show, and rules beneath look for a face in it, such as a natural 1. A bonus
      on it moves those too. Put the bonus on the fact that adds to it.
    bad: |
      in race
      rule mud
        when gritty
        subtract 2 from natural  # <--
    good: |
      in race
      rule mud
        when gritty
        subtract 2 from pace

  and-or:
    reason: >-
      `and` joins before `or`, as multiplying comes before adding, but in speech it is often the other way
      round. Brackets say which is meant.
    bad: |
      in attack
      rule lucky
        when aim_roll is 19 and weapon.kind is bomb or distance < 5  # <--
        add 2 to damage
    good: |
      in attack
      rule lucky
        when aim_roll is 19 and (weapon.kind is bomb or distance < 5)
        add 2 to damage

  not-a-die:
    reason: >-
      `highest` and `lowest` give the most and the least that dice can total, and roll nothing. Given a roll,
      which is one number, they give it back. To pick among dice, use `keeping highest 1` or `dropping lowest 1`
      where the roll is declared, or read `highest die of` the roll.
    bad: |
      in attack
      replace shared roll aim_roll = highest(2D10)  # <--
    good: |
      in attack
      replace shared roll aim_roll = 2D20 keeping highest 1

  idle-dice-clause:
    reason: >-
      A clause keeps or drops all of the dice, or looks for a face that none of them shows, or that all do.
    bad: |
      in attack
      replace shared roll aim_roll = 2D20 keeping highest 5  # <--
    good: |
      in attack
      replace shared roll aim_roll = 2D20 keeping highest 1

  unusable-entry:
    reason: >-
      The game's main action refuses this catalogue entry whoever uses it, or stops for a field that it lacks.
      That action is the largest which takes such a record, among those marked `usual` if any are. A missing
      field that the entry's `note` names is not reported. If a `maker` action takes such records, only a
      missing field is, in an entry that has no `note` and that the maker cannot use either.
    bad:
      catalog/weapons.yaml: |
        type: weapon
        entries:
          - {name: Staff sling, shots: 0}  # <--
    good:
      catalog/weapons.yaml: |
        type: weapon
        entries:
          - {name: Staff sling, shots: 10}

  stray-figure:
    reason: >-
      An entry fills an optional field whose `shown when` does not hold for it. Forms hide such a figure, and the
      rules are likely to pass it over. Often it is another field, such as the entry's kind, that is wrong.
    bad:
      catalog/weapons.yaml: |
        type: weapon
        entries:
          - {name: Staff sling, kind: bomb, shots: 10}  # <--
    good:
      catalog/weapons.yaml: |
        type: weapon
        entries:
          - {name: Staff sling, kind: sling, shots: 10}

  idle-override:
    reason: >-
      `overrides` only decides between two rules that `set` the same value at once. It does not stop the other
      rule's sums, factors, messages or refusals.
    bad: |
      in attack
      rule harder
        add 2 to damage
      rule bombs
        when weapon.kind is bomb
        overrides harder  # <--
        add 4 to damage
    good: |
      in attack
      rule harder
        when weapon.kind is not bomb
        add 2 to damage
      rule bombs
        when weapon.kind is bomb
        add 4 to damage

  unreachable-roll:
    reason: >-
      A roll, or one of its dice, is compared with a number that it cannot give, so the test always comes out
      the same. `1D6!` never totals 6, as a six is rolled again and added to: ask whether it is `> 6`.
    bad: |
      in attack
      rule lucky
        when aim_roll >= 95  # <--
        add 4 to damage
    good: |
      in attack
      rule lucky
        when aim_roll >= 19
        add 4 to damage

  table-gap:
    reason: >-
      Looking up a key that has no row stops the action. Rows are wanted for every choice, for the numbers
      between other rows, and past the last row as far as a declared range or a roll goes. A choice that you
      add needs a row in the tables beneath too.
    bad: |
      table falloff(yards: whole) gives whole  # <--
        row up to 20 gives 0
        row 30 or more gives 2
    good: |
      table falloff(yards: whole) gives whole
        row up to 20 gives 0
        row 21 to 29 gives 1
        row 30 or more gives 2

  lasting-change:
    reason: >-
      Changing a field alters the character, and the action under way still reads the old value. That suits
      points that are lost, but not a bonus, which belongs on the fact that starts from the field. Fields that
      the packs beneath change themselves, and your own fields, are not reported.
    bad: |
      in attack
      rule bombs
        when weapon.kind is bomb
        add 2 to weapon.force  # <--
    good: |
      in attack
      rule bombs
        when weapon.kind is bomb
        add 2 to damage

  misspelt-entry:
    reason: >-
      A request may name an entry loosely, but the record then carries the entry's own name, and a rule compares
      that as it is spelt.
    bad: |
      in attack
      rule slings
        when weapon.name is "The sling"  # <--
        add 2 to damage
    good: |
      in attack
      rule slings
        when weapon.name is "Sling"
        add 2 to damage

  unused-fact:
    reason: >-
      A fact is worked out only when something needs it, so one that nothing reads does nothing, and nor do
      the rules that change it. A result or an `announced` fact counts as used. So does a fact that is not
      private and that one of the pack's examples reads: it is there for other packs, or for odds.
    bad: |
      in attack
      fact far = distance > 50  # <--
    good: |
      in attack
      fact far = distance > 50
      rule falloff
        when far
        subtract 1 from damage

  unused-roll:
    reason: A roll is made only when something reads it.
    bad: |
      in attack
      rule harder
        roll extra_roll = 1D6  # <--
        add 3 to damage
    good: |
      in attack
      rule harder
        roll extra_roll = 1D6
        add extra_roll to damage

  unused-option:
    reason: Setting an option that nothing reads would seem to work, and change nothing.
    bad: |
      option bonus: whole = 2  # <--
      in attack
      rule harder
        add 2 to damage
    good: |
      option bonus: whole = 2
      in attack
      rule harder
        add bonus to damage

  shadowed-name:
    reason: >-
      A pack beneath already has this name. Yours is a second, separate thing, and the rules beneath go on
      using their own. To change theirs, use `replace`, `extend`, `change field` or `amend`.
    bad: |
      in attack
      rule point_blank  # <--
        when distance < 5
        add 2 to damage
    good: |
      in attack
      replace rule point_blank
        when distance < 5
        add 2 to damage

  misnamed-file:
    reason: >-
      Only files that end in .rules, .yaml files under catalog, and their `rows` are read. This one seems meant as rules or
      a catalogue, but has another name or place. Notepad adds .txt, and Windows then hides it. A linked
      folder, or one that cannot be opened, is not read either. To set a file aside, add .off to its name.
    bad:
      house.rules.txt: |
        disable rule point_blank  # <--
    good: |
      disable rule point_blank

  skipped-row:
    reason: >-
      A row of a spreadsheet has one cell filled, as a heading or a footnote has, so it gives no entry. Start
      it with # to say that this is meant.
    bad:
      catalog/more.yaml: |
        type: weapon
        rows: more.csv
      catalog/more.csv: |
        Name,Force
        Heavy ones  # <--
        Catapult,9
    good:
      catalog/more.yaml: |
        type: weapon
        rows: more.csv
      catalog/more.csv: |
        Name,Force
        # Heavy ones
        Catapult,9

  stuck-turns:
    reason: >-
      A round ends when nobody is acting, and the next gives the turns back. So an action must change something
      that `acting while` reads, and so must the action that the turns are `opened by`.
    bad: |
      record racer
        field moves_left: whole = 0
      turns of racer
        opened by ready
        standing while yes
        acting while moves_left > 0  # <--
      action ready
      input target: racer marked target
      rule fresh_legs set target.moves_left = 2
    good: |
      record racer
        field moves_left: whole = 0
      turns of racer
        opened by ready
        standing while yes
        acting while moves_left > 0
      action ready
      input target: racer marked target
      rule fresh_legs set target.moves_left = 2
      action dash
      input actor: racer marked actor
      rule effort subtract 1 from actor.moves_left

  uncovered-rule:
    reason: >-
      Reported with `--coverage`. No example of this pack makes the rule apply, so nothing would show if it
      were wrong. A `set` must win, and a `keep` must change the value.
    bad: |
      in attack
      rule harder  # <--
        add 2 to damage
    good: |
      in attack
      rule harder
        add 2 to damage
      example "Every blow does 6"
        expect damage is 6

  bad-allow:
    reason: A `# rulecheck:` comment names no warning, so it silences nothing. Errors cannot be silenced.
    bad: |
      # rulecheck: allow unused  # <--
      function half(amount: whole) = amount / 2
    good: |
      # rulecheck: allow unused-option
      option for_later: yes/no = no
