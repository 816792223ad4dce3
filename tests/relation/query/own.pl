% Clauses that both Prologs consult.
:- use_module(library(clpfd)).
:- dynamic empty/1.

colour(red).
colour(green).
colour("blue").

edge(1, 2).  edge(2, 3).  edge(1, 3).  edge(3, 4).
path(A, A, [A]).
path(A, C, [A|Rest]) :- edge(A, B), path(B, C, Rest).

size([], 0).
size([_|Rest], N) :- size(Rest, M), N is M + 1.

pick(X, [X|Rest], Rest).
pick(X, [Y|Rest], [Y|Others]) :- pick(X, Rest, Others).

twice(X, X, X-X).
sign(N, S) :- ( N < 0 -> S = minus ; N =:= 0 -> S = zero ; S = plus ).
rising([_]).
rising([A, B|Rest]) :- A #< B, rising([B|Rest]).
holds(Goal) :- Goal.
calls_nothing(X) :- X = 1 ; missing(X).
