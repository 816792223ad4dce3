"""Every sign and word that typed text may use. What is not in these tables is refused.

A rule is boiled down to a few stock words, and must then match one of the listed forms exactly.
So "all 4" or "not all equal", which are close to rules of the game but are not, match nothing.
"""

import re
from functools import lru_cache

Rule = tuple[str | None, int | None]  # A kind and a target. In a draft, either may be unknown.


def _by_spelling(table: dict[str, str]) -> dict[str, str]:
    return {spelling: plain for plain, row in table.items() for spelling in row.split()}


_SIGNS = {
    "-": "‐ ‒ – — ― − ─ ┌ ┬ ┐ ├ ┼ ┤ └ ┴ ┘",
    ".": "· • ∙ ⋅ ・ 。",
    "*": "∗ ✱ ★ ☆",
    "|": "│ ¦",
    ",": "、",
    "=": "🟰",
    "<=": "≤ ⩽ ≦",
    ">=": "≥ ⩾ ≧",
    "<3": "❤ ♥",  # Chat programs turn <3 into a heart.
    "": "\" ' ` “ ” „ ‘ ’ \ufe0f \u20e3",
    **{str(pips): die for pips, die in enumerate("⚀⚁⚂⚃⚄⚅", 1)},
    **{f"[{n // 7}|{n % 7}]": f"{chr(ord('🀱') + n)} {chr(ord('🁣') + n)}" for n in range(49)},
}
PLAIN_SIGNS = str.maketrans(_by_spelling(_SIGNS))
LOOKALIKE_DIGITS = str.maketrans("OoIil", "00111")
GAP_MARKS = frozenset("._-")
LETTERS_FOR_GAPS = frozenset("xXoO0")  # In a typed board, where they have no rule.
HOLLOW_MARKS = frozenset("0oO~□▢⬜○◯⚪░")  # Gaps in a drawn shape whose cells have another mark.
HALF_JOINERS = frozenset([*"-|/:×_+*\\", "--"])  # One stands between the halves of a domino.

HEADINGS = _by_spelling(
    {
        "tray": "dominoes dominos domino tray tiles pieces bones stones hand",
        "rules": "rules constraints conditions clues regions",
        "grid": "grid board layout map",
    }
)
DETAILS = _by_spelling(
    {
        "date": "date",
        "difficulty": "difficulty level",
        "constructor": "constructor constructors author",
        "solution": "solution",
        "name": "title",
        "remark": "name editor source url note notes",
    }
)
_TITLE_WORDS = (
    "pips puzzle puzzles nyt game today todays yesterday daily easy medium hard board grid "
    "region regions rule rules domino dominoes thanks help please end "
    "monday tuesday wednesday thursday friday saturday sunday "
    "january february march april may june july august september october november december"
)
_COLOURS = (
    "red orange yellow green teal blue navy purple pink grey gray beige brown black white violet "
    "magenta cyan turquoise olive gold lilac maroon lime aqua indigo lavender peach coral salmon "
    "tan cream silver crimson amber mint rose mauve fuchsia"
)
_NUMBERS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)
_STOCK_WORDS = _by_spelling(
    {
        "less": "< less fewer under below lt smaller lower",
        "more": "> more greater over above gt larger bigger higher exceeds exceed",
        "max": "<= =< max maximum most le lte",
        "min": ">= => min minimum least ge gte",
        "equal": "= == === equal equals eq",
        "same": "same identical match matching alike",
        "different": "!= !== =/= /= <> ≠ =! ~= \\= =\\= different differ diff unequal distinct "
        "unique ne neq alldiff",
        "sum": "sum sums summing total totals totalling totaling add adds σ ∑ exactly",
        "any": "any anything nothing free empty blank wild wildcard open unconstrained "
        "unrestricted nil null * -",
        "all": "all each every",
        "not": "not no non",
        "none": "none",
        "rule": "rule rules constraint constraints condition conditions restriction restrictions",
        "repeats": "repeat repeats duplicate duplicates",
        "or": "or",
        "+": "+",
        "N": "? " + _NUMBERS,
        "": "than then the to of from at must should be is are has have in strictly goes "
        "pip pips dots cell cells value values number numbers halves sign",
    }
)
_IDIOMS = {
    **dict.fromkeys(["adds up", "add up", "sums up", "sum up"], "sum"),
    "up to": "max",
    "each other": "",
    "no two": "none",
    "n/a": "any",
    "! =": "!=",
}
# Each rule's forms, with N for its number, and what to add to N to get a strict target.
_FORMS_BY_RULE = {
    ("empty", 0): "any, none, not rule, any rule",
    ("equals", 0): "equal, same, all equal, all same",
    ("unequal", 0): "different, all different, not equal, not same, all not equal, none equal, "
    "none same, not repeats",
    ("sum", 0): "N, equal N, equal sum N, N sum",
    ("less", 0): "less N",
    ("greater", 0): "more N",
    ("less", 1): "max N, N max, N or less, not more N, less or equal N",
    ("greater", -1): "min N, N min, N or more, not less N, more or equal N, N +",
}
_FORMS = {form: rule for rule, forms in _FORMS_BY_RULE.items() for form in forms.split(", ")}
# A note beside a rule, a domino or a row may use these words and the colours, and no others.
_NOTE_WORDS = (
    "top bottom upper lower left right middle centre center corner edge side end first second last "
    "row column line cell cells square squares region area shape shaped domino dominoes tile tiles "
    "rule rules tray board grid big small long tall wide single light dark pale colour color "
    "coloured colored dashed hard easy tricky placed used done ok okay fine correct checked "
    "sure unsure maybe probably think guess hm hmm stuck start started help thanks please note "
    "a an the this that these it its i im am my me is are looks seems in on at of to from with and "
    "here there near next very really see read screenshot picture"
)
_NOTE_PHRASES = (
    r"\b(?:not (?:sure|certain)|no idea|(?<=\w )ones?|(?:row|column|col) \d+|\d+ in all"
    r"|(?:\d+|one|two|three|four|five|six)[ -](?:cell|square)s?|[a-z][ -]shaped?)\b"
)
_TOKEN = re.compile(r"(\d{1,9})(?!\d)(?:\.0+(?!\d))?|[^\W\d_]+|[<>=!/\\~]+|\d+|[^\s_:()\[\]]")


@lru_cache(maxsize=1024)  # Cutting a line into rules asks about the same phrases many times.
def meaning(phrase: str) -> Rule | None:
    """The rule that `phrase` states, or None if it states none, or not just one."""
    phrase = phrase.lower().strip()
    if phrase == "?":
        return None, None
    twice = "(" in phrase and re.fullmatch(r"([^()]+)\(([^()]+)\)", phrase)
    if twice and meaning(twice[1]) and meaning(twice[1]) == meaning(twice[2]):
        return meaning(twice[1])  # "= (all equal)" says one thing twice.
    if len(phrase) > 4 and re.search(r"\d (?:cell|halves|numbers|values)|^(?:from|than) ", phrase):
        return None  # "2 cells" and "from 2" are no totals.
    for idiom, plain in _IDIOMS.items():
        phrase = phrase.replace(idiom, plain)
    # A spreadsheet may have one column for the kind of rule and another for its number.
    joint = r"(less|more|greater|than|sum|total|[<>]) *[,;|] *(?=[\d?])|(?<=[a-z])-(?=[a-z])"
    words, number = [], None
    for token in _TOKEN.finditer(re.sub(joint, r"\1 ", phrase)):
        stock = "N" if token[1] else _STOCK_WORDS.get(token[0], "unknown")
        if stock == "N" and token[0] != "?":
            number = int(token[1]) if token[1] else _NUMBERS.split().index(token[0])
        words += stock.split()
    while "N" in words and words[0] == "sum":
        del words[0]
    kind, shift = _FORMS.get(" ".join(words), (None, 0))
    if kind is None or number is None:
        return (kind, None) if kind else None
    return ("empty", None) if number + shift < 0 else (kind, number + shift)  # "At least 0".


def has_title_word(text: str) -> bool:
    return not set(re.findall("[a-z]+", text.lower())).isdisjoint(_TITLE_WORDS.split())


def is_rule_word(word: str) -> bool:
    return word.lower() in _STOCK_WORDS


def could_be_a_rule(text: str) -> bool:
    """Whether a remark on a line of its own has a number, or a word that tells a rule's kind."""
    telling = {"less", "more", "max", "min", "equal", "same", "different", "sum"}
    tokens = (token[0] for token in _TOKEN.finditer(text.lower()))
    return any(token.isdigit() or _STOCK_WORDS.get(token) in telling for token in tokens)


def is_harmless(note: str) -> bool:
    """Whether a note only tells of a colour, a place, a size or a doubt."""
    words = re.findall(r"[^\s,.!?()-]+", re.sub(_NOTE_PHRASES, "", note.lower()))
    return set(words) <= set(f"{_NOTE_WORDS} {_COLOURS}".split())


def without_notes(text: str) -> str:
    """A rule or a tray without "(purple)", "- the top one", ", I think" or a bare colour."""
    if not (re.search("[ (]", text) and re.search("[A-Za-z]{3}", text)):
        return text  # The patterns are slow to compile, and a plain board has no use for them.
    note = r" ?\((?![A-Z]+\))([^()]{2,60})\)|(?<=[^\s:])(?<!^.)(?:,| -) (\D{2,60})$"
    text = re.sub(note, lambda found: "" if is_harmless(found[1] or found[2]) else found[0], text)
    colour = rf"(?:(?:light|dark) )?(?:{_COLOURS.replace(' ', '|')})"
    return re.sub(rf"(?i)(?<=[^\s,;]) {colour}\b|\b{colour} (?=(?:region )?[a-z]\b)", "", text)
