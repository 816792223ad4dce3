"""The typed board: a grid of letters, a rule for each letter, and the tray.

A line alone can mean several things, so `reader` settles them in steps:

1. `faces` lists what each line could be, with `rule_lines`, `rule_phrases` and `tray`.
2. `boards` cuts a file into boards.
3. `grid_lines` proposes which lines are the grid, and `grid` reads them.
4. `sections` sorts the other lines, and `prose` refuses a leftover that could matter.

A board is accepted when exactly one proposal gives each region one rule and each cell one half.
If none does, `layout` takes out row numbers and the like, and the steps are tried once more.
"""
