"""What people note beside a rule or a domino, and which changes neither."""

import re

_COLOUR = (
    r"(?:(?:light|dark) )?(?:red|orange|yellow|green|teal|blue|navy|purple|pink|gr[ae]y|beige)"
)
_WORD = (
    rf"(?:{_COLOUR}|top|bottom|upper|lower|left|right|middle|centre|center|corner|the|one"
    r"|i think|not sure|placed|thanks|(?:\d+|one|two|three|four) (?:cells?|squares?|in all))"
)
_NOTE = rf"(?!one\b){_WORD}(?:[ ,-]+{_WORD}){{0,5}}"
_ASIDE = (
    rf"(?i) ?\({_NOTE}\)"  # "(purple, 2 cells)"
    rf"|(?<=[^\s:])(?<!^.)(?:, | - | )(?!\d){_NOTE}!?$"  # "- the top one"
    rf"|(?<=[^\s,;]) {_COLOUR}\b|\b{_COLOUR} (?=(?:region )?[a-z]\b)"  # "A purple", "purple A"
)


def without_asides(text: str) -> str:
    # The pattern is slow to compile, and a plainly typed board has no use for it.
    is_phrase = " " in text or "(" in text
    return re.sub(_ASIDE, "", text) if is_phrase and re.search("[A-Za-z]{3}", text) else text
