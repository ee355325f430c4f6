# By release: each correction to a shipped pack, with the lines of shipped/records.jsonl.gz that it changes.
1:
  The GM is told that an explosive which misses still goes off: [16, 57, 163, 319]
  A shell offers one blast, with the damage that was rolled: [294, 295, 296]
