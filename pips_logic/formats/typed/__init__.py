"""The typed board: a grid of letters, a rule for each letter, and the tray."""
