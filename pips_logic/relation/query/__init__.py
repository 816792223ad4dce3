"""The `?-` prompt: a small, closed subset of Prolog, run as miniKanren goals.

To add a predicate, write one function that gives a stream of states, and put it in `PREDICATES`.

    terms       unification, and how terms cross to miniKanren's own goals
    lists       member/2, append/3 and the like
    arithmetic  is/2, comparisons and constraints
    puzzles     puzzle/5 and the goals that solve and draw
    program     the table of predicates, and the clauses that files add to it
    running     the search, and the goals that take goals
    residuals   the constraints that are left
    writing     answers as text and as JSON
"""
