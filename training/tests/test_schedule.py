from itertools import groupby

from framespan_training.recipe import Part, interleave
from framespan_training.schedule import in_order_for

SENTENCES = [{"number": number} for number in range(30)]


def seen_in(stage):
    part = Part("exemplars", epochs=1 / 3, start=0, end=1)
    batches = interleave([part], lambda _: in_order_for(stage, 3, SENTENCES), lambda epoch: [epoch])
    return [example["number"] for batch in batches for example in batch]


def test_the_first_stage_takes_the_front_of_the_file():
    assert seen_in(1) == list(range(10))


def test_stages_that_share_an_epoch_see_each_example_once():
    for first in (2, 5):
        assert sorted(seen_in(first) + seen_in(first + 1) + seen_in(first + 2)) == list(range(30))
    assert set(seen_in(2)) != set(seen_in(5))


def test_a_document_keeps_its_sentences_together_and_in_order():
    examples = [{"document": number // 5, "number": number} for number in range(30)]
    ordered = in_order_for(3, 3, examples)
    runs = [list(run) for _, run in groupby(ordered, key=lambda example: example["document"])]
    assert ordered != examples
    assert sorted(runs, key=lambda run: run[0]["number"]) == [examples[at : at + 5] for at in range(0, 30, 5)]
