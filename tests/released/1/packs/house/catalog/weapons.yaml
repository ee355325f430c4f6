type: weapon
entries:
  - {amend: Sling, shots: 20}

