"""What a rule means, in signs or in words.

A phrase is boiled down to a few stock words, and must then match one of the listed forms exactly.
So "all 4" or "not all equal", which are close to rules of the game but are not, match nothing.
"""

import re
from functools import lru_cache

Rule = tuple[str, int | None]

RULES_THAT_EXIST = (
    "a total (4), less than (<3), more than (>8), = (all equal), != (all different) and any"
)

_SYNONYMS = {
    "less": "< less fewer under below lt smaller lower",
    "more": "> more greater over above gt larger bigger higher exceeds exceed",
    "max": "<= =< max maximum most le lte",
    "min": ">= => min minimum least ge gte",
    "equal": "= == === equal equals eq",
    "same": "same identical match matching alike",
    "different": "!= !== =/= /= <> ≠ =! ~= \\= =\\= different differ diff unequal distinct unique "
    "ne neq alldiff",
    "sum": "sum sums summing total totals totalling totaling add adds σ ∑ exactly",
    "any": "any anything nothing free empty blank wild wildcard open unconstrained unrestricted "
    "nil null * -",
    "all": "all each every",
    "not": "not no non",
    "none": "none",
    "rule": "rule rules constraint constraints condition conditions restriction restrictions",
    "repeats": "repeat repeats duplicate duplicates",
    "or": "or",
    "+": "+",
    "": "than then the to of from at must should be is are has have in strictly goes "
    "pip pips dots cell cells value values number numbers halves sign",
}
_STOCK_WORDS = {word: stock for stock, words in _SYNONYMS.items() for word in words.split()}
_COUNTING = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)
_NUMBER_WORDS = {word: number for number, word in enumerate(_COUNTING.split())}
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

_TOKEN = re.compile(r"(\d{1,9})(?!\d)(?:\.0+(?!\d))?|[^\W\d_]+|[<>=!/\\~]+|\d+|[^\s_:()\[\]]")


@lru_cache(maxsize=1024)  # Cutting a line into rules asks about the same phrases many times.
def meaning(phrase: str) -> Rule | None:
    """The rule that `phrase` states, or None if it states none, or not just one."""
    phrase = phrase.lower().strip()
    # "= (all equal)" says one thing twice.
    if "(" in phrase and (twice := re.fullmatch(r"([^()]+)\(([^()]+)\)", phrase)):
        rule = _meaning(twice[1])
        if rule and rule == _meaning(twice[2]):
            return rule
    return _meaning(phrase)


def is_vocabulary(word: str) -> bool:
    return word.lower() in _STOCK_WORDS or word.lower() in _NUMBER_WORDS


def has_rule_words(text: str) -> bool:
    """Whether `text` could be part of a rule, so that passing over it might lose something."""
    telling = {"less", "more", "max", "min", "equal", "same", "different", "sum"}
    tokens = (token[0] for token in _TOKEN.finditer(text.lower()))
    return any(token.isdigit() or _STOCK_WORDS.get(token) in telling for token in tokens)


def _meaning(phrase: str) -> Rule | None:
    for idiom, plain in _IDIOMS.items():
        phrase = phrase.replace(idiom, plain)
    if "-" in phrase:
        phrase = re.sub(r"(?<=[a-z])-(?=[a-z])", " ", phrase)
    # A spreadsheet may have one column for the kind of rule and another for its number.
    phrase = re.sub(r"(less|more|greater|than|sum|total|[<>]) *[,;|] *(?=\d)", r"\1 ", phrase)
    words, number = [], None
    for token in _TOKEN.finditer(phrase):
        if token[1] or token[0] in _NUMBER_WORDS:
            number = int(token[1]) if token[1] else _NUMBER_WORDS[token[0]]
            words.append("N")
        elif token[0] not in _STOCK_WORDS:
            return None
        elif stock := _STOCK_WORDS[token[0]]:
            words.append(stock)
    while number is not None and words[0] == "sum":
        del words[0]
    kind, shift = _FORMS.get(" ".join(words), (None, 0))
    if kind is None:
        return None
    if number is None:
        return kind, None
    # "At least 0" holds for any pips.
    return ("empty", None) if number + shift < 0 else (kind, number + shift)
