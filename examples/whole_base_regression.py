"""For every fact: the stored solution holds, a fresh one is found, and that holds too."""

from kanren import run, var

from pips_logic import pips_solution, pips_solution_fast, puzzle

date, level, R, D, S, fresh = (var() for _ in range(6))
facts = run(0, (date, level, R, D, S), puzzle(date, level, R, D, S))

failed = [
    f"{day} {difficulty}"
    for day, difficulty, regions, dominoes, stored in facts
    if not run(
        1,
        True,
        pips_solution(regions, dominoes, stored),
        pips_solution_fast(regions, dominoes, fresh),
        pips_solution(regions, dominoes, fresh),
    )
]
print(f"{len(facts) - len(failed)} of {len(facts)} facts hold", *failed, sep="\n")
raise SystemExit(1 if failed else 0)
