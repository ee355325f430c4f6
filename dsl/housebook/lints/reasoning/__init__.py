"""Whether conditions can hold together.

`formulas` and `prover` may overrate what is possible, so "never" from them is certain. `witness` believes
only what the engine confirms, so a case from it is real. Whatever lies between goes unreported.
"""
