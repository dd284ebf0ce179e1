from itertools import pairwise

from framespan_training.chance import seed_this_thread
from framespan_training.noise import Noise

WORDS = ['"', "the", "mayor", ",", "sold", "it", "off", '"', "."]
VOCABULARY = ["[PAD]", "[CLS]", "[SEP]", "[MASK]", "##or", *dict.fromkeys(WORDS)]


def example():
    """The noun has two pieces, and its argument takes in the punctuation around it."""
    pieces = [[VOCABULARY.index(word), *([4] if word == "mayor" else [])] for word in WORDS]
    bounds = [1 + sum(map(len, pieces[:end])) for end in range(len(WORDS) + 1)]
    arguments = [[0, 0, 4], [1, 5, 6]]
    return {
        "pieces": [1, *(piece for own in pieces for piece in own), 2],
        "cases": [0] * (bounds[-1] + 1),
        "bounds": bounds,
        "tree": [[VOCABULARY.index(word), 0, 2 if word == "the" else 4, 1] for word in WORDS],
        "candidates": [{"tokens": [4, 6], "gold": {"arguments": arguments}}],
        "predicates": [{"tokens": [4], "lasts": [4, 6], "gold": {"arguments": arguments}}],
        "happened": [(4, 1.0)],
    }


def test_labels_stay_on_their_words_under_every_kind_of_noise():
    noise, batch, seen = Noise(VOCABULARY), [example() for _ in range(3)], set()
    for seed in range(300):
        seed_this_thread(seed)
        noisy = noise(batch)
        assert sum(len(each["happened"]) for each in noisy) == 3
        for each in noisy:
            # The tags say which word each token was.
            words = [VOCABULARY[row[0]] for row in each["tree"]]
            seen.add(" ".join(words))
            assert [end - start for start, end in pairwise(each["bounds"])] == [
                2 if word == "mayor" else 1 for word in words
            ]
            assert each["bounds"][-1] + 1 == len(each["pieces"]) == len(each["cases"])
            assert [words[head] for _, _, head, _ in each["tree"]] == [
                "mayor" if word == "the" else "sold" for word in words
            ]
            assert sum(row[2] == token for token, row in enumerate(each["tree"])) == 1
            for target, predicate in zip(each["candidates"], each["predicates"], strict=True):
                assert [words[token] for token in target["tokens"]] == ["sold", "off"]
                assert predicate["lasts"] == target["tokens"]
                seller, goods = (words[start:end] for _, start, end in predicate["gold"]["arguments"])
                assert "mayor" in seller
                assert "sold" not in seller
                assert goods == ["it"]
    assert {
        '" mayor , sold it off "',
        "the mayor , sold it off .",
        "the mayor sold it off the mayor sold it off",
    } <= seen
    assert batch == [example()] * 3
