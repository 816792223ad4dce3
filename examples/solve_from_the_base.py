"""Generate a solution for each puzzle of one day, without looking at the stored ones."""

from kanren import run, var

from pips_logic import pips_solution, puzzle

level, R, D, S = var(), var(), var(), var()
for difficulty, regions, dominoes in run(0, (level, R, D), puzzle(20250101, level, R, D, var())):
    [placement] = run(1, S, pips_solution(regions, dominoes, S))
    print(difficulty)
    for (a, b), (first, second) in zip(dominoes, placement, strict=True):
        print(f"  {a}-{b} lies on {first} and {second}")
