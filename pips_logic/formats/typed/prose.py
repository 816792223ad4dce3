"""Titles, headings and remarks: lines that can be passed over with nothing lost."""

import re
from collections.abc import Container

from pips_logic.formats.lines import Line
from pips_logic.formats.typed.rule_lines import bare, first_unreadable
from pips_logic.formats.typed.rule_phrases import RULES_THAT_EXIST, has_rule_words, meaning
from pips_logic.wording import quoted

_TITLE_WORDS = (
    "pips puzzle puzzles nyt game today todays yesterday daily easy medium hard board grid "
    "region regions rule rules domino dominoes thanks help please end "
    "monday tuesday wednesday thursday friday saturday sunday "
    "january february march april may june july august september october november december"
)
# A capitalised word, a word next to another, a numbered title, or a year.
_LANGUAGE = re.compile(
    r"\b[A-Z][a-z]{2}|[a-z]{3},? +\w|\w +[a-z]{3}|[A-Z][a-z]\.? +\d|\b20[23]\d(?:\b|\d{4}\b)"
)
# Numbers and signs that are about something else: "20 minutes", "10:42", "2025", "* = free".
_NOT_OF_A_RULE = (
    r"(?i)\d+ ?(?:min(?:ute)?s|h(?:ou)?rs?|days?|times|tries|cells|dominoe?s)\b"
    r"|\b\d\d?:\d\d\b|\b20[23]\d(?:-\d\d-\d\d)?\b|(?<!\w)[*.] ?= ?(?=[a-z])"
)


def has_title_word(text: str) -> bool:
    return any(f" {word} " in f" {_TITLE_WORDS} " for word in re.findall("[a-z]+", text.lower()))


def reads_as_words(text: str) -> bool:
    """Whether a line that is made of a grid's symbols looks more like language."""
    return has_title_word(text) or bool(_LANGUAGE.search(text))


def require_harmless(
    line: Line, names: Container[str], ruled: Container[str], is_title: bool
) -> None:
    """Refuse a line that is no part of the board, if it could have been meant as one.

    `names` are the regions and `ruled` those that have a rule, both in lower case. A title, which
    is anything above the board, may say what it likes unless it has the shape of a rule.
    """
    legend = re.fullmatch(r"\s*[*.]\s*(?:[:=\t,;]|is|means)(.*)", line.text)
    if legend and not _could_be_a_rule(legend[1]):
        return
    if re.fullmatch(r"(?i)\s*[xo0] ?(?:[:=]|is|means) ?(?:a )?(?:gap|hole|no cell)s?", line.text):
        return
    if line.text.lstrip().startswith(("http://", "https://")):
        return
    if statement := first_unreadable(line.text):
        name, phrase = statement.name.lower(), bare(statement.phrase)
        if name in names:
            is_rule = name not in ruled or ":" in statement.phrase or " " not in phrase
        else:
            is_rule = len(name) == 1 and statement.phrase.lstrip().startswith(":")
            is_rule &= phrase.count(" ") < 3  # "Q: can anyone solve this?"
        if is_rule and not statement.phrase[:1].isalpha():
            raise line.error(_unknown_rule(statement.name, phrase))
    if legend or (not is_title and _could_be_a_rule(line.text)):
        raise line.error(
            f"{quoted(line.as_typed.strip())} is not a row of the grid, a rule (A: <3) or a list "
            "of dominoes (0-4 2-4); put # before a remark"
        )


def _could_be_a_rule(text: str) -> bool:
    return has_rule_words(re.sub(_NOT_OF_A_RULE, "", text))


def _unknown_rule(name: str, phrase: str) -> str:
    if not phrase:
        return f"region {name} has no rule after its name; write '{name}: any' if it has none"
    if re.search(r"\d{10}", phrase):
        return f"the number in the rule for {name} is too long"
    if meaning(re.sub(r"(?i)\b(?:all|each|every)\b(?: the)?(?: same| equal)?", "", phrase)):
        return f"{quoted(phrase)} is not a rule: a number always stands for a region's total"
    return f"{quoted(phrase)} is not a rule for region {name}; the rules are {RULES_THAT_EXIST}"
