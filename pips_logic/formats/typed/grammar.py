"""What one line of a typed board could be, judged alone: a row, rules, dominoes or a detail.

A line may fit several roles: "A 3" could be a rule, or a row with a region named 3. `roles_of`
lists them. Below it are the readers of rules and of dominoes.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from pips_logic.core.limits import MAX_DOMINOES
from pips_logic.core.wording import quoted
from pips_logic.formats import spellings
from pips_logic.formats.draft import DraftDomino
from pips_logic.formats.lines import MAY_BE_A_CORRECTION, Line, is_divider, is_empty_row
from pips_logic.formats.spellings import HALF_JOINERS, LOOKALIKE_DIGITS, Rule, meaning
from pips_logic.rules import PIPS

NOT_OF_A_ROW = re.compile(r"[^-\w\s.*?,;|\[\]]")
_NOT_OF_A_TRAY = re.compile(r"[^-\d?\s|/:×_+*\\.,;&()\[\]{}]")
_HEADING = re.compile(
    r"""(?ix) [\s*_|\[.=-]*+ (?:(?:the|my|available|\d+)\ )? (?P<word>[a-z]++)  # "the dominoes"
    (?:\ (?:list|set|available|are))?
    (?:\ ?\(\d+(?:\ [a-z]+|x\d+)?\)(?=[*_]*(?::|$)) | \ \d+(?=:\ ))?  # "(6)", or "1:"
    [*_\]]*+ (?P<colon>\ *+[:=][*_]*+ | \ +-\ | (?=[\s,;|]|$))
    """
)
# Language shows in a capitalised word, a word next to another, a numbered title, or a year.
_LANGUAGE = re.compile(
    r"\b[A-Z][a-z]{2}|[a-z]{3},? +\w|\w +[a-z]{3}|[A-Z][a-z]\.? +\d|\b20[23]\d(?:\b|\d{4}\b)"
)
_OPEN_DOMINOES = r"\?[-|/][\d?]\]?[,;]? +\[?[\d?][-|/][\d?]"  # "?-? ?-?" is no row of free cells.


class Statement(NamedTuple):
    """A region's name, and all that follows it: "A" and ": <3"."""

    name: str
    phrase: str

    @property
    def bare_phrase(self) -> str:
        return _PUNCTUATION.sub("", self.phrase).strip()


class Roles(NamedTuple):
    """A line, and each role that it could play."""

    line: Line  # It has lost its heading, if more followed that.
    heading: str | None = None  # "grid", "rules" or "tray"
    detail: tuple[str, str] | None = None  # Such as ("date", "2025-01-01").
    rules: tuple[Statement, ...] = ()
    tray: bool = False
    row: bool = False
    filler: bool = False  # A divider, or an empty row of a spreadsheet.

    @property
    def text(self) -> str:
        return self.line.text

    @property
    def is_row_or_remark(self) -> bool:
        return not (self.rules or self.tray or self.heading or self.filler or self.detail)

    @property
    def is_only_tray(self) -> bool:
        return self.tray and not self.rules


def roles_of(line: Line) -> Iterator[Roles]:
    """The roles of a line, or of each part where it holds several, as "AB/AB" does."""
    text = line.text
    if is_empty_row(text.strip("[](){}")) or is_divider(text):
        yield Roles(line, filler=True)
    elif label := re.match(r"(?i) *row \d+:", text):
        yield from _split_at_slashes(line, text[label.end() :])
    elif detail := _detail_in(line):
        yield Roles(line, detail=detail)
    elif tray := re.search(r"(?i)(?<=[^\s;,|])[;,|] ?(?:dominoe?s|tray|tiles): ?", text):
        yield from roles_of(line._replace(text=text[: tray.start()]))
        yield Roles(line._replace(text=text[tray.end() :], after_blank=False), "tray", tray=True)
    elif (found := _HEADING.match(text)) and found["word"].lower() in spellings.HEADINGS:
        yield from _with_heading(line, found)
    elif dominoes := _dominoes_after_any_word(text):
        yield Roles(line._replace(text=dominoes), "tray", tray=True)
    else:
        yield from _split_at_slashes(line, text)


def roles_of_part(line: Line, text: str) -> Roles:
    """The roles of `text`, a part of `line` that has no heading and holds one thing."""
    tray = _looks_like_dominoes(text)
    row = not (NOT_OF_A_ROW.search(text) or (tray and re.search(_OPEN_DOMINOES, text)))
    return Roles(line._replace(text=text), rules=statements(text), tray=tray, row=row)


def reads_as_words(text: str) -> bool:
    """Whether a line that is made of a grid's symbols looks more like language."""
    return spellings.has_title_word(text) or bool(_LANGUAGE.search(text))


def _detail_in(line: Line) -> tuple[str, str] | None:
    found = re.match(r"[-\s*|]*([A-Za-z]{3,})\**\s{0,9}?([:=\t,;|])(?:\*+\s)?(.*)", line.text)
    if not found or not (key := spellings.DETAILS.get(found[1].lower())):
        return None
    if key not in ("constructor", "name"):
        return key, found[3].strip(" *\t,;|")
    # A name keeps its own signs, but not the quotes or the bar of a table's field.
    typed = re.search(rf"{found[1]}\W*?[:：=\t,;|](?:\*+\s)?(.*)", line.as_typed)
    name = (typed[1] if typed else found[3]).strip(" \t,;" + found[2].strip(":=")).strip()
    is_quoted = found[2] in "\t,;" and re.fullmatch('".*"', name)
    return key, name[1:-1].replace('""', '"') if is_quoted else name


def _with_heading(line: Line, found: re.Match[str]) -> Iterator[Roles]:
    heading, rest = spellings.HEADINGS[found["word"].lower()], line.text[found.end() :]
    could_be_row = not NOT_OF_A_ROW.search(line.text)  # A large board's letters may spell a word.
    if is_empty_row(rest.strip("[({=- ")):
        yield Roles(line, heading, row=could_be_row)
    elif heading == "tray" and (found["colon"] or _looks_like_dominoes(rest)):
        yield Roles(line._replace(text=rest), heading, tray=True)
    elif heading == "rules" and (rules := statements(rest)):
        yield Roles(line._replace(text=rest), heading, rules=rules)
    elif found["colon"]:
        yield from _split_at_slashes(line, rest)
    else:
        yield Roles(line, row=could_be_row)


def _dominoes_after_any_word(text: str) -> str:
    """The list after a heading that is misspelt or foreign, if it has three dominoes or more."""
    words, _, after = re.sub(r"^I (?:have|got) (?=\W?\d)", "tray:", text).partition(":")
    is_list = words.replace(" ", "").isalpha() and sum(map(str.isdigit, after)) > 4
    return after if is_list and are_dominoes(after) else ""


def _split_at_slashes(line: Line, text: str) -> Iterator[Roles]:
    whole = roles_of_part(line, text)
    if "/" in text and whole.is_row_or_remark and re.fullmatch(r"[A-Za-z.* /]+", text):
        for row in text.strip("/").split("/"):
            yield Roles(line._replace(text=row.strip()), row=True)
            line = line._replace(after_blank=False)
    else:
        yield whole


# Rules: "A: <3", "B =", "C=4, D != E>8", "F, G: any", "4 for H".

_LONGEST_PHRASE = 80
_NAMES = re.compile(
    r"""(?ix) (?:the\ )? (?:(?:region|area|zone|cage|group|rule(?:\ for)?)\ +|sum(?=\())? [(\[]?
    ( [^\W\d_] (?: (?:\ *[,&]\ *|\ and\ |\ ) [^\W\d_] ){1,30} (?=\ *:)  # several, before a colon
    | [^\W_]{1,3} (?=\ *:)
    | [^\W\d_]{1,3} (?![^\W\d_])
    | (?:0|[1-9]\d{0,2}) (?!\d)
    ) [)\]]? (?:\ region\b)?"""
)
_RULE_FIRST = r"(?i)([^*.?].*?)(?: *[:\t,;] *| +(?:(?:->?|→|for|in|on) +)?)(?:region )?([a-z])"
_BREAK = re.compile(r"[\s,;|]+(?:(?:and|/) +)?|$")
_PUNCTUATION = re.compile(r"^ *(?::=(?= *[^\s=/])|[:,;|\t.])[\s,;|]*")
# These part a name from its rule too, but each could also be the start of the rule.
_DOUBTFUL_SEPARATORS = ("->", "=>", "→", "-", "=")


def statements(text: str) -> tuple[Statement, ...]:
    """The statements that make up the whole of a line, if it can be cut into them in one way."""
    for form in _forms(text):
        if len(ways := _cuts(form).get(len(form), [])) == 1:
            return ways[0]
    may_end_in_name = len(form) <= _LONGEST_PHRASE and form[-1:].isalpha()
    found = may_end_in_name and not form[-2:].isalpha() and re.fullmatch(_RULE_FIRST, form)
    if found and found[1].strip("-_ ") and meaning(found[1]):
        return (Statement(found[2], f": {found[1]}"),)
    return ()


def first_unreadable(text: str) -> Statement | None:
    """In a line that is not all statements, the name and the phrase at which it goes wrong."""
    form = _forms(text)[-1]
    for start in sorted(_cuts(form), reverse=True):
        names = _names_at(form, start)
        # After a statement, a short word is more likely the rest of its phrase than a new name.
        if names and (start == 0 or len(names[1]) == 1 or form.startswith(":", names.end())):
            return Statement(names[1], form[names.end() :])
    return None


def rule_of(statement: Statement, others: Sequence[Statement]) -> Rule | None:
    """What a statement means, unless that is unclear. The others settle "A=<3" and "E->8"."""
    rules = _meanings(statement.phrase)
    if re.match(r" *(?:(?:=<|=>) *|->)\d", statement.phrase):
        rules = {
            mark: rule
            for mark, rule in rules.items()
            if mark and all(o.phrase.strip() == mark or mark in _meanings(o.phrase) for o in others)
        }
    elif "->" in rules or rules.get("=") == (None, None):
        return rules.get("->") or rules["="]
    return next(iter(rules.values())) if len(set(rules.values())) == 1 else None


def _forms(text: str) -> list[str]:
    """The line without emphasis, notes and borders, and then without its bullet if it has one."""
    text = re.sub(r"(?<!\d)\*\*|\*\*(?!\d)", "", text)
    form = spellings.without_notes(text.strip(" \t,;|{}").removesuffix("."))
    digits = form.translate(LOOKALIKE_DIGITS)
    if digits != form and (number := re.search(r"[A-Za-z] *: *[<>]? *([\dOolI]{1,2})$", form)):
        form = form[: number.start(1)] + digits[number.start(1) :]
    bullet = re.match(r"(?:[-*+.]|\(?\d+[.)]) +(?=[^\W\d_]|[<>=!≠]|\d+:? [^\W\d_])", form)
    return [form, form[bullet.end() :]] if bullet else [form]


def _cuts(text: str) -> dict[int, list[tuple[Statement, ...]]]:
    """For each offset that statements reach from the start, up to two ways to get there."""
    reached: dict[int, list[tuple[Statement, ...]]] = {0: [()]}
    for start in range(len(text)):
        names = start in reached and _names_at(text, start)
        if not names or len(reached[start][0]) > 2 * MAX_DOMINOES:
            continue
        for gap in _BREAK.finditer(text, names.end()):
            phrase = text[names.end() : gap.start()]
            if len(phrase) > _LONGEST_PHRASE:
                break
            if _meanings(phrase):
                new = [Statement(name, phrase) for name in re.split(r" and |[ ,&]+", names[1])]
                ways = [*reached.get(gap.end(), []), *((*way, *new) for way in reached[start])]
                reached[gap.end()] = ways[:2]
    return reached


def _names_at(text: str, start: int) -> re.Match[str] | None:
    names = _NAMES.match(text, start)
    if names and len(names[1]) > 1 and spellings.is_rule_word(names[1]):
        # A word such as "sum" is a name only in front of a colon, and in capitals.
        return names if names[1].isupper() and text.startswith(":", names.end()) else None
    return names


def _meanings(phrase: str) -> dict[str, Rule]:
    """What the phrase means with each separator that it could start with, or with none."""
    if not phrase.strip("*?-._"):
        return {}  # "A*" and "A.-" are rows of a grid.
    bare = Statement("", phrase).bare_phrase
    marks = [""] if _PUNCTUATION.match(phrase) else ["", *_DOUBTFUL_SEPARATORS]
    phrases = {mark: bare.removeprefix(mark) for mark in marks if bare.startswith(mark)}
    return {mark: rule for mark, rest in phrases.items() if (rule := meaning(rest))}


# Dominoes: "0-4 2-4", "[0|4], [2|4]", "(0, 4) (2, 4)", "04 24", "0 4 2 4".


def _looks_like_dominoes(text: str) -> bool:
    """Whether a line is made of halves and punctuation, and is neither a date nor a rule."""
    text = _plain_tray(text)
    # A ? is also a cell of the grid, so it counts as a half only where it is joined to another.
    half = r"[\d?] ?[-|/] ?\?|\?[-|/]\d|\([\d?], ?[\d?]\)" if "?" in text else r"\d"
    is_date_or_rule = r"\d{4}|^\d+: |^\d\d?([./])\d\d(\1\d\d)?$"
    is_other = _NOT_OF_A_TRAY.search(text) or re.search(is_date_or_rule, text)
    return bool(re.search(half, text)) and not is_other


def are_dominoes(text: str) -> bool:
    found = list(dominoes_in(text))
    return bool(found) and not any(isinstance(item, str) for item in found)


def dominoes_in(text: str) -> Iterator[DraftDomino | str]:
    """Each domino of a line or, in the place of one that cannot be read, what is wrong."""
    text = _plain_tray(text)
    if odd := _NOT_OF_A_TRAY.search(text):
        note = re.search(r"\([^()]*[a-z]{2}[^()]*\)", text)
        yield f"{quoted(note[0])} {MAY_BE_A_CORRECTION}" if note else _no_domino(text, odd.start())
    numbers = list(re.finditer(r"[\d?]+", text))
    if len(numbers) == 1 and len(numbers[0][0]) % 2 == 0:
        numbers = list(re.finditer(r"[\d?]{2}", text))
    between = [text[a.end() : b.start()] for a, b in pairwise(numbers)]
    # Where nothing but spaces and commas part the numbers, halves pair up in their order.
    in_order = all(len(number[0]) == 1 for number in numbers) and _is_regular(between)
    index = 0
    while index < len(numbers):
        first, *rest = numbers[index : index + 2]
        is_joined = bool(rest) and between[index].strip() in HALF_JOINERS
        # "10-2" and "10-12" are bad dominoes, but "04|24|01" is three good ones.
        is_half = is_joined and (len(rest[0][0]) != 2 or between[index] == "-")
        if len(first[0]) == 2 and not is_half:
            halves, index = list(first[0]), index + 1
        elif rest and (is_joined or in_order):
            halves, index = [first[0], rest[0][0]], index + 2
        else:
            halves, index = [], index + 1
        start, end = first.start(), numbers[index - 1].end()
        # A dash may make the first half negative, or tie the second to a third, as in "2-4-0 1".
        is_tied = re.search(r"(?:^|\W)-$", text[max(start - 2, 0) : start])
        if not halves or is_tied or re.match(r"-[\d?]", text[end : end + 2]):
            yield _no_domino(text, start)
        elif all(half == "?" or (len(half) == 1 and int(half) in PIPS) for half in halves):
            a, b = (None if half == "?" else int(half) for half in halves)
            yield a, b
        else:
            yield f"{quoted(text[start:end])} is not a domino: pips run from 0 to 6"


def may_stand_upright(texts: Sequence[str]) -> bool:
    """Two even rows of lone digits may be dominoes side by side, or dominoes standing up."""
    rows = [re.split(r"[\s,;|]+", _plain_tray(text)) for text in texts]
    if not (len(rows) == 2 and len(rows[0]) == len(rows[1]) > 2):
        return False
    separators = set(re.findall(r"\D+", _plain_tray(texts[0])))
    return len(separators) == 1 and all(len(half) == 1 for row in rows for half in row)


def _plain_tray(text: str) -> str:
    """The line less its bullet, with "[1][2]", "blank", "l-O", "1-2 x2" and "double 6" redone."""
    text = re.sub(r"^\s*(?:[-*+.]|\d+[.)])\s+(?=\W*\d\D*\d|[\d?][-|/][\d?])", "", text.lower())
    if "][" in text:
        text = re.sub(r"\[([\d?])\]\[([\d?])\]", r"[\1|\2]", text)
    if re.search("[a-z×]", text):
        text = re.sub(r"\bblank\b", "0", re.sub(r"\band\b", "&", spellings.without_notes(text)))
        if re.search(r"\d[-|/]\d", text):  # Alone, "O-4" would be the rule of region O.
            slip = r"\b[\doil][-|/][\doil]\b"
            text = re.sub(slip, lambda found: found[0].translate(LOOKALIKE_DIGITS), text)
        copies = r"([\d?][-|/][\d?]) ?\(?[x×] ?([1-9]\d?)\b\)?(?![-|/])"
        text = re.sub(copies, lambda m: " ".join([m[1]] * int(m[2])), text, count=MAX_DOMINOES)
        text = re.sub(r"\bdouble[ -](\d+)", r"\1-\1", re.sub(r"(?<=\d) ?x ?(?=\d)", "×", text))
    return text.strip(" \t,;|.")


def _is_regular(separators: list[str]) -> bool:
    """Whether the punctuation agrees with pairing the numbers in their order."""
    inside = {separator.strip() for separator in separators[::2]}
    outside = {separator.strip() for separator in separators[1::2]}
    if any(set(separator) & set("()[]{}") for separator in inside):
        return False
    if inside == {""}:
        return not any(separator in HALF_JOINERS for separator in separators[1::2])
    return len(inside) == 1 or (len(inside - HALF_JOINERS) <= 1 and not outside & HALF_JOINERS)


def _no_domino(text: str, offset: int) -> str:
    word = text[text.rfind(" ", 0, offset) + 1 :].split(maxsplit=1)[0].strip(",;")
    return f"{quoted(word)} is not a domino; write each as its two halves, like 0-4"
