"""Drafts made from finished puzzles."""

from pips_logic.formats.draft import Draft, DraftRegion


def opened(p, rng, *, share_of_rules=1 / 3, dominoes=1):
    """`p` with a ? for some of its rules and dominoes."""
    draft = Draft.of(p)
    ruled = [region for region in draft.regions if region.kind != "empty"]
    chosen = rng.sample(ruled, round(share_of_rules * len(ruled)))
    blank = rng.sample(range(len(p.dominoes)), min(dominoes, len(p.dominoes)))
    return Draft(
        tuple(r._replace(kind=None, target=None) if r in chosen else r for r in draft.regions),
        tuple((None, None) if i in blank else domino for i, domino in enumerate(p.dominoes)),
    )


def shape_and_tray(p):
    return Draft(tuple(DraftRegion("*", "empty", None, (cell,)) for cell in p.cells), p.dominoes)
