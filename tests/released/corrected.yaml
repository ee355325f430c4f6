# By release: each correction since, with the lines of shipped/records.jsonl.gz that it changes.
1:
  # These show in the release's own packs.
  language:
    Arithmetic on dice keeps their unit: [277, 296, 375, 376, 378, 388, 389, 390, 391, 392, 400]
  # These show in today's packs.
  packs:
    The GM is told that an explosive which misses still goes off: [16, 57, 163, 319]
    A shell offers one blast, with the damage that was rolled: [294, 295, 296]
