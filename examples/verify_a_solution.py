"""Ask the relation whether a placement is right, and the checker why another is wrong."""

from kanren import run, var

from pips_logic import Puzzle, check, pips_solution, puzzle

R, D, S = var(), var(), var()
[(regions, dominoes, proposed)] = run(1, (R, D, S), puzzle(20250101, "easy", R, D, S))
print("The stored placement:", run(1, "right", pips_solution(regions, dominoes, proposed)))

turned = [(second, first) for first, second in proposed]
print("With every domino turned:", run(1, "right", pips_solution(regions, dominoes, turned)))
for violation in check(Puzzle(regions, dominoes), turned):
    print(" ", violation.message)
