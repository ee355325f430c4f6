# By release: each correction to a shipped pack, with the lines of shipped/records.jsonl.gz that it changes.
1: {}
