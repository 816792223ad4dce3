"""Within the subset, the answers, their order and the kind of error are SWI-Prolog's."""

import random

import pytest

from tests.relation.query.asking import HERE, disagreements

# Each word in braces is replaced by one of its own forms. Deep down it is the first.
GRAMMAR = {
    "var": ["X", "Y", "Z"],
    "int": ["0", "1", "2", "3", "-1"],
    "term": [
        *["{var}", "{var}", "{int}", "{int}", "a", "nil", '"a"', "{list}"],
        *["f({term})", "({term})-({term})", "({term}, {term})"],
    ],
    "list": ["L", "[]", "[{term}]", "[{term}, {term}]", "[{term}, {term}, {term}]", "[{term}|L]"],
    "whole": ["[1, 2]", "[]", "[{term}, {term}]", "[{int}, {int}, {int}]"],
    "number": ["{int}", "{var}"],
    "sum": [
        *["{int}", "{int}", "{var}", "{sum} + {sum}", "{sum} - ({sum})", "{sum} * {sum}"],
        *["({sum}) // {int}", "{sum} mod {int}", "abs({sum})", "max({sum}, {sum})", "-({sum})"],
    ],
    "goal": [
        *["{var} = {term}", "{term} = {term}", "{term} \\= {term}", "{term} == {term}", "fail"],
        *["dif({term}, {term})", "member({term}, {whole})", "member({var}, {whole})"],
        *["between({int}, {number}, {number})", "append({list}, {list}, {whole})"],
        *["length({whole}, {number})", "length({list}, {int})", "nth1({number}, {whole}, {term})"],
        *["sort([{int}, a, f({int}), {int}, {var}], L)", "{var} is {sum}", "{sum} < {sum}"],
        *["{sum} =:= {sum}", "\\+ ({goal})", "({goal} ; {goal})", "({goal} -> {goal} ; {goal})"],
        *["({goal}, {goal})", "({goal} -> {goal})", "once(({goal}))", "forall({goal}, {goal})"],
        *["findall({term}, {goal}, L)", "distinct({var}, {goal})", "pick({term}, {whole}, {list})"],
        *["aggregate_all(count, {goal}, {number})", "path({number}, {number}, {list})"],
        "aggregate_all(sum({sum}), {goal}, {var})",
    ],
    "linear": ["{number}", "{var}", "{int} * {var}", "{linear} + {linear}", "{linear} - {number}"],
    "relation": ["#=", "#\\=", "#<", "#>", "#=<", "#>="],
    "constraint": [
        *["{linear} {relation} {linear}", "{linear} {relation} {linear}", "{var} = {number}"],
        *["dif({number}, {var})", "dif([{var}, {var}], [{number}, {int}])", "label([{var}])"],
        *["all_different([{var}, {number}, {number}])", "{var} in {int} .. {int} \\/ {int}"],
        *["sum([{var}, {number}], {relation}, {linear})", "({constraint} ; {constraint})"],
    ],
    "plain query": ["{goal}", "{goal}, {goal}", "member({var}, {whole}), {goal}, {goal}"],
    "constrained query": ["[X,Y,Z] ins -1..3, {constraint}, {constraint}, label([Y,X,Z])"],
}


class Phrases:
    def __init__(self, chance, depth=0):
        self.chance, self.depth = chance, depth

    def __getitem__(self, word):
        forms = GRAMMAR[word]
        form = self.chance.choice(forms if self.depth < 4 or word in ("var", "int") else forms[:1])
        return form.format_map(Phrases(self.chance, self.depth + 1))


def generated(kind, seeds):
    return [Phrases(random.Random(seed))[kind] for seed in seeds]


@pytest.mark.sweep
def test_a_table_of_queries():
    assert disagreements((HERE / "table.txt").read_text(encoding="utf-8").splitlines()) == []


@pytest.mark.sweep
@pytest.mark.parametrize(("kind", "number"), [("plain query", 2000), ("constrained query", 300)])
def test_generated_queries(kind, number):
    assert disagreements(generated(kind, range(number))) == []
