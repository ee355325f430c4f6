# The SDC is that of the main body. Arms and legs have twice their MDC in the book.
type: armor
source: Rifts SDC Rules, Body Armor
entries:
  - {name: Slave Borg Armor, sdc: 140, pr: 6}
  - {name: Light Espionage Borg Armor, sdc: 270, pr: 8}
  - {name: Light Infantry Borg Armor, sdc: 540, pr: 8}
  - {name: Heavy Infantry Borg Armor, sdc: 840, pr: 8}
  - {name: Cyber-Armor, sdc: 100, pr: 7, ar: 16}
  - {name: Light Dead Boy, sdc: 100, pr: 7}
  - {name: Heavy Dead Boy, sdc: 160, pr: 8}
  - {name: Dog Pack Light Riot Armor, sdc: 100, pr: 6}
  - {name: Glitter Boy Personal Armor Suit, sdc: 50, pr: 5}
  - {name: The Gladiator, sdc: 140, pr: 7}
  - {name: The Crusader, sdc: 110, pr: 5}
  - {name: The Urban Warrior, sdc: 100, pr: 6}
  - {name: The Plastic Man, sdc: 70, pr: 5}
  - {name: Juicer Plate, sdc: 90, pr: 7, ar: 18}
  - {name: Juicer Plate with MOH helmet, from: Juicer Plate, ar: 19}
  - {name: The Huntsman, sdc: 80, pr: 6}
  - {name: The Bushman, sdc: 120, pr: 6}
  - {name: The Explorer, sdc: 140, pr: 7}
  - {name: NG-EX10 Gladius, sdc: 360, pr: 7}
  - {name: NE-C20 Camouflage Variable, sdc: 160, pr: 8}
  - {name: CAI-50 Challenger, sdc: 240, pr: 6}
  - {name: Titan Plate Armor, sdc: 390, pr: 8}
  - {name: Mega Juicer Combat Armor, sdc: 260, pr: 7}
  - {name: Spiked Armor, sdc: 90, pr: 6}
  - {name: Vibro Spiked Armor, sdc: 100, pr: 6}
  - {name: Man-Killer EBA, sdc: 220, pr: 8}
  - name: Super-Hide Armor
    aliases: [Super-Hide]
    note: "Give its sdc and its pr (6 to 8); both vary with the hide."
