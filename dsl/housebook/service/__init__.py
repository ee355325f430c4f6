"""Every question that a front end may ask: a `RuleSet` and data in, data out. Nothing here prints.

The bridge and the commands import the module of each topic that they need, so none waits for the others
to load. A user's mistake raises HousebookError.
"""
