from collections import Counter

from pips_logic.generator.dice import Dice


def test_the_rolls_of_a_seed_never_change():
    dice = Dice("seed")
    assert [dice.below(1000) for _ in range(3)] == [138, 236, 865]
    assert dice.shuffled("abcde") == list("baedc")


def test_options_come_up_by_their_weights():
    dice = Dice("weights")
    seen = Counter(dice.weighted({"never": 0, "seldom": 1, "often": 9}) for _ in range(2000))
    assert seen["never"] == 0
    assert 150 < seen["seldom"] < 250


def test_both_ends_of_a_range_come_up():
    dice = Dice("ends")
    assert {dice.between(-1, 1) for _ in range(100)} == {-1, 0, 1}
