from collections import Counter

from pips_logic.generator.seeded import SeededRandom


def test_the_rolls_of_a_seed_never_change():
    rng = SeededRandom("seed")
    assert [rng.below(1000) for _ in range(3)] == [138, 236, 865]
    assert rng.shuffled("abcde") == list("baedc")


def test_options_come_up_by_their_weights():
    rng = SeededRandom("weights")
    seen = Counter(rng.weighted({"never": 0, "seldom": 1, "often": 9}) for _ in range(2000))
    assert seen["never"] == 0
    assert 150 < seen["seldom"] < 250


def test_both_ends_of_a_range_come_up():
    rng = SeededRandom("ends")
    assert {rng.between(-1, 1) for _ in range(100)} == {-1, 0, 1}
