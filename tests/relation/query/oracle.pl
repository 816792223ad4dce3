% Reads a JSON list of queries. For each it writes the first answers, and the kind of error.
:- use_module(library(clpfd)).
:- use_module(library(http/json)).
:- consult(own).
:- dynamic found/1.

main :-
    json_read_dict(user_input, Texts),
    maplist(outcome, Texts, Outcomes),
    json_write_dict(user_output, Outcomes).

outcome(Text, [Answers, Kind]) :-
    catch((note_answers(Text), Kind = "none"), error(Error, _), kind(Error, Kind)),
    findall(Answer, retract(found(Answer)), Answers).

note_answers(Text) :-
    term_string(Goal, Text, [variable_names(Names)]),
    maplist(named(Names), ['X', 'Y', 'Z', 'L'], Shown),
    forall(limit(12, (Goal, can_hold(Shown))), (form(Shown, Form), assertz(found(Form)))).

named(Names, Name, Value) :- ignore(memberchk(Name = Value, Names)).

finite(X) :- fd_var(X), fd_size(X, Size), integer(Size).

can_hold(Term) :-
    term_attvars(Term, Variables),
    include(finite, Variables, Finite),
    \+ \+ label(Finite).

% Two answers are the same if their terms are, and if the same small values meet their constraints.
form(Shown, Form) :-
    term_variables(Shown, Open),
    findall(Open, (length(Open, N), N =< 4, maplist(small, Open)), Values),
    copy_term(Shown, Plain, _),
    numbervars(Plain, 0, _),
    format(string(Form), "~k ~w", [Plain, Values]).

small(X) :- member(X, [0, 1, 3]).

kind(instantiation_error, "instantiation").
kind(type_error(_, _), "type").
kind(domain_error(_, _), "type").
kind(existence_error(procedure, _), "unknown").
kind(evaluation_error(_), "evaluation").
kind(Other, Text) :- term_string(Other, Text).
