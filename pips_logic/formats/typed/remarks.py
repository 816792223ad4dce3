"""A line that is no part of the board is passed over, unless it could have been meant as one."""

import re
from collections.abc import Container

from pips_logic.core.wording import quoted
from pips_logic.formats.lines import MAY_BE_A_CORRECTION, Line
from pips_logic.formats.spellings import could_be_a_rule, is_harmless, meaning
from pips_logic.formats.typed.rules import first_unreadable

# These numbers and signs are about something else: "20 minutes", "10:42", "2025", "* = free".
_NOT_OF_A_RULE = (
    r"(?i)\d+ ?(?:min(?:ute)?s|h(?:ou)?rs?|days?|times|tries|cells|dominoe?s)\b"
    r"|\b\d\d?:\d\d\b|\b20[23]\d(?:-\d\d-\d\d)?\b|(?<!\w)[*.] ?= ?(?=[a-z])|^\s*https?://.*"
    r"|^\s*[xo0] ?(?:[:=]|is|means) ?(?:a )?(?:gap|hole|no cell)s?$"
)
_ABOUT_A_REGION = r"\b([A-HJ-Z]) ((?:is|are|was|has|needs|must|should)\b.*)"


def objection(line: Line, names: Container[str], ruled: Container[str], is_title: bool) -> str:
    """Why a remark cannot be passed over, if it cannot.

    `names` are the regions and `ruled` those that have a rule, both in lower case. A title, which
    is anything above the board, may say what it likes unless it has the shape of a rule.
    """
    legend = re.fullmatch(r"\s*[*.]\s*(?:[:=\t,;]|is|means)(.*)", line.text)
    telling = re.sub(_NOT_OF_A_RULE, "", legend[1] if legend else line.text)
    if telling and (statement := first_unreadable(line.text)):
        name, phrase = statement.name.lower(), statement.bare_phrase
        if name in names:
            is_rule = name not in ruled or ":" in statement.phrase or " " not in phrase
        else:
            is_rule = len(name) == 1 and statement.phrase.lstrip().startswith(":")
            is_rule &= phrase.count(" ") < 3  # "Q: can anyone solve this?" is no rule.
        if is_rule and not statement.phrase[:1].isalpha():
            return _why_no_rule(statement.name, phrase)
    if (legend or not is_title) and could_be_a_rule(telling):
        return (
            f"{quoted(line.as_typed.strip())} is not a row of the grid, a rule (A: <3) or a list "
            "of dominoes (0-4 2-4); put # before a remark"
        )
    if is_title:
        return ""
    about = re.search(_ABOUT_A_REGION, telling)
    if about and about[1].lower() in names and not is_harmless(about[2]):
        return f"{quoted(line.text.strip())} {MAY_BE_A_CORRECTION}"
    return line.fault


def _why_no_rule(name: str, phrase: str) -> str:
    if not phrase:
        return f"region {name} has no rule after its name; write '{name}: any' if it has none"
    if re.search(r"\d{10}", phrase):
        return f"the number in the rule for {name} is too long"
    if meaning(re.sub(r"(?i)\b(?:all|each|every)\b(?: the)?(?: same| equal)?", "", phrase)):
        return f"{quoted(phrase)} is not a rule: a number always stands for a region's total"
    if (noted := re.fullmatch(r"(.+?)(?= ?\(| - |, )[ ,-]*(.+)", phrase)) and meaning(noted[1]):
        return f"{quoted(phrase)} is not a rule: {quoted(noted[2])} {MAY_BE_A_CORRECTION}"
    return (
        f"{quoted(phrase)} is not a rule for region {name}; the rules are a total (4), "
        "less than (<3), more than (>8), = (all equal), != (all different) and any"
    )
