"""Box-drawing characters, chosen by the lines that meet in them."""

# A pen has one character for each set of lines, at index 8 up + 4 down + 2 left + 1 right.
THIN = " ╶╴─╷┌┐┬╵└┘┴│├┤┼"
ROUND = " ╶╴─╷╭╮┬╵╰╯┴│├┤┼"
DASHED = " ╶╴╌╷┌┐┬╵└┘┴╎├┤┼"
ASCII = " ---|+++|+++|+++"
ASCII_DOTTED = " ...:...::::::::"


def junction(up: bool, down: bool, left: bool, right: bool, pen: str = THIN) -> str:
    """The character from whose centre lines run in the given directions."""
    return pen[8 * up + 4 * down + 2 * left + right]
