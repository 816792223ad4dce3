% Pips in CLP(FD), as a peer for the benchmark.
% Usage: swipl clpfd.pl FACTS SOLUTIONS SECONDS. For each puzzle/5 fact it looks for up to SOLUTIONS
% solutions (0 for all), and prints [CPU seconds, number found or -1 for out of time, the first].

:- use_module(library(clpfd)).
:- initialization(main, main).

% Cells are numbered. Each domino chooses two adjacent numbers, and those cells show its pips.
solution(Regions, Dominoes, Placement) :-
    findall(Cell, (member(region(_, _, Cells), Regions), member(Cell, Cells)), Board),
    same_length(Board, Pips),
    Pips ins 0..6,
    findall([I, J], (nth1(I, Board, A), nth1(J, Board, B), adjacent(A, B)), Edges),
    maplist(lies(Edges, Pips), Dominoes, Positions),
    append(Positions, Covered),
    all_distinct(Covered),
    append(Dominoes, Halves),
    findall(V-N, (between(0, 6, V), aggregate_all(count, member(V, Halves), N)), Supply),
    global_cardinality(Pips, Supply),
    maplist(holds(Board, Pips), Regions),
    twins_in_order(Dominoes, Positions),
    labeling([ff], Covered),
    maplist(maplist({Board}/[I, Cell]>>nth1(I, Board, Cell)), Positions, Placement).

adjacent([R1, C1], [R2, C2]) :- abs(R1 - R2) + abs(C1 - C2) =:= 1.

lies(Edges, Pips, [A, B], [I, J]) :-
    tuples_in([[I, J]], Edges),
    element(I, Pips, A),
    element(J, Pips, B),
    ( A =:= B -> I #< J ; true ).

twins_in_order([], []).
twins_in_order([Domino|Dominoes], [Position|Positions]) :-
    maplist(before_its_twin(Domino, Position), Dominoes, Positions),
    twins_in_order(Dominoes, Positions).

before_its_twin([A, B], [I, J], Other, [K, L]) :-
    ( msort([A, B], Kind), msort(Other, Kind) -> min(I, J) #< min(K, L) ; true ).

holds(Board, Pips, region(Kind, Target, Cells)) :-
    maplist(shows(Board, Pips), Cells, Shown),
    rule(Kind, Target, Shown).

shows(Board, Pips, Cell, Shown) :- once(nth1(I, Board, Cell)), nth1(I, Pips, Shown).

rule(empty, _, _).
rule(equals, _, [First|Rest]) :- maplist(=(First), Rest).
rule(unequal, _, Shown) :- all_distinct(Shown).
rule(sum, Target, Shown) :- sum(Shown, #=, Target).
rule(less, Target, Shown) :- sum(Shown, #<, Target).
rule(greater, Target, Shown) :- sum(Shown, #>, Target).

main([Facts, Solutions, Seconds]) :-
    consult(Facts),
    atom_number(Solutions, Wanted),
    atom_number(Seconds, Limit),
    forall(puzzle(_, _, Regions, Dominoes, _), report(Regions, Dominoes, Wanted, Limit)).

report(Regions, Dominoes, Wanted, Limit) :-
    Goal = solution(Regions, Dominoes, Placement),
    ( Wanted =:= 0 -> Search = Goal ; Search = limit(Wanted, Goal) ),
    Start is cputime,
    catch(
        ( call_with_time_limit(Limit, findall(Placement, Search, Found)), length(Found, Count) ),
        time_limit_exceeded,
        ( Found = [], Count = -1 )),
    Spent is cputime - Start,
    ( Found = [First|_] -> true ; First = [] ),
    format("[~f, ~d, ~w]~n", [Spent, Count, First]).
