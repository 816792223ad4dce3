% Clauses for the lab in docs/query.md. A position is two cells, and a cell is [Row, Column].

flat([[Row, _], [Row, _]]).

% flat_count(Placement, N): N of its dominoes lie flat.
flat_count([], 0).
flat_count([Position|Others], N) :-
    flat_count(Others, M),
    ( flat(Position) -> N is M + 1 ; N = M ).
