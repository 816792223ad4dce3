"""The typed board: a grid of letters, a rule for each letter, and the tray.

1. `grammar` says what each line could be, judged alone, with the help of `rules` and `tray`.
2. `boards` cuts a file into boards, and `layout` proposes which lines of a board are its grid.
3. `drafting` reads a board by one proposal, as far as it can, and lists what is wrong.
4. `reader` accepts a board when exactly one proposal has nothing wrong with it.
"""
