"""Rewrites examples as people also type: in one case, as headlines, or as transcripts with no punctuation."""

import copy
import string
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, pairwise

from .chance import generator
from .examples import Candidate, Example, Predicate, length_of

TRANSCRIPT_SHARE = 0.05
# A transcript runs sentences together, up to this many word pieces.
MAX_TRANSCRIPT_PIECES = 72
UNCASED_SHARE = 0.07
NO_QUOTES_SHARE = 0.1
NO_FINAL_STOP_SHARE = 0.12
# Of the sentences that are short enough to be a headline.
HEADLINE_SHARE = 0.1
MAX_HEADLINE_TOKENS = 18
HIDDEN_PIECE_SHARE = 0.03

ARTICLES = ("a", "an", "the")
# Title case leaves these in lower case.
MINOR_WORDS = (*ARTICLES, "and", "or", "but", "of", "to", "in", "on", "at", "by", "for", "as", "with")


class Noise:
    def __init__(self, vocabulary: Sequence[str]) -> None:
        numbers = {piece: number for number, piece in enumerate(vocabulary)}

        def pieces_of(words: Iterable[str]) -> set[int]:
            return {numbers[word] for word in words if word in numbers}

        self.mask = numbers["[MASK]"]
        # "$" and "%" are spoken, so a transcript has them.
        self.punctuation = pieces_of(set(string.punctuation) - set("$%&"))
        self.quotes, self.stops = pieces_of('"'), pieces_of(".!")
        self.articles, self.minor_words = pieces_of(ARTICLES), pieces_of(MINOR_WORDS)

    def __call__(self, examples: Sequence[Example]) -> list[Example]:
        if "mentions" not in examples[0] and _happens(TRANSCRIPT_SHARE):
            noisy = _run_together([_uncased(_without(each, self.punctuation)) for each in examples])
        else:
            noisy = [self._retyped(example) for example in examples]
        return [self._with_hidden_pieces(example) for example in noisy]

    def _retyped(self, example: Example) -> Example:
        last = length_of(example) - 1
        if last < MAX_HEADLINE_TOKENS and _happens(HEADLINE_SHARE):
            headline = _without(example, self.stops | (self.articles if _happens(0.7) else set()))
            return self._in_title_case(headline) if _happens(0.7) else headline
        if _happens(NO_FINAL_STOP_SHARE):
            example = _without(example, self.stops, first=last)
        if _happens(NO_QUOTES_SHARE):
            example = _without(example, self.quotes)
        return _uncased(example) if _happens(UNCASED_SHARE) else example

    def _in_title_case(self, example: Example) -> Example:
        cases = list(example["cases"])
        for start, end in pairwise(example["bounds"]):
            is_minor = start > 1 and example["pieces"][start] in self.minor_words
            if not is_minor and example["pieces"][start] not in self.punctuation:
                cases[start:end] = [max(case, 1) for case in cases[start:end]]
        return {**example, "cases": cases}

    def _with_hidden_pieces(self, example: Example) -> Example:
        pieces = list(example["pieces"])
        for place in (generator().random(len(pieces) - 2) < HIDDEN_PIECE_SHARE).nonzero()[0]:
            pieces[place + 1] = self.mask
        return {**example, "pieces": pieces}


def _happens(share: float) -> bool:
    return generator().random() < share


def _uncased(example: Example) -> Example:
    return {**example, "cases": [0] * len(example["cases"])}


def _without(example: Example, unwanted: set[int], first: int = 0) -> Example:
    """Drops the tokens, from `first` on, that have only unwanted pieces. Targets and heads stay."""
    pieces, ranges = example["pieces"], list(pairwise(example["bounds"]))
    needed = {head for _, _, head, _ in example.get("tree", [])}
    needed |= {token for token, _ in example.get("happened", [])}
    needed |= {token for word in _words_of(example) if "gold" in word for token in word["tokens"]}
    is_kept = [
        token < first or token in needed or not unwanted.issuperset(pieces[start:end])
        for token, (start, end) in enumerate(ranges)
    ]
    if all(is_kept) or not any(is_kept):
        return example
    kept_ranges = [each for each, keep in zip(ranges, is_kept, strict=True) if keep]
    kept_pieces = [0, *(piece for start, end in kept_ranges for piece in range(start, end)), -1]
    shorter = _renumbered(example, list(accumulate(is_kept, initial=0)).__getitem__)
    shorter["pieces"] = [pieces[place] for place in kept_pieces]
    shorter["cases"] = [example["cases"][place] for place in kept_pieces]
    shorter["bounds"] = list(accumulate((end - start for start, end in kept_ranges), initial=1))
    return shorter


def _words_of(example: Example) -> list[Candidate | Predicate]:
    return [*example.get("candidates", []), *example.get("predicates", [])]


def _renumbered(example: Example, place_of: Callable[[int], int]) -> Example:
    """Moves every label to the new place of its tokens. A token with the place of the next one is gone."""

    def stays(token: int) -> bool:
        return place_of(token + 1) > place_of(token)

    moved = copy.deepcopy(example)
    if "candidates" in moved:
        moved["candidates"] = [word for word in moved["candidates"] if all(map(stays, word["tokens"]))]
    if "predicates" in moved:
        moved["predicates"] = [word for word in moved["predicates"] if all(map(stays, word["lasts"]))]
        for predicate in moved["predicates"]:
            predicate["lasts"] = [place_of(token) for token in predicate["lasts"]]
    for word in _words_of(moved):
        word["tokens"] = [place_of(token) for token in word["tokens"]]
        if "gold" in word:
            spans = [[role, place_of(start), place_of(end)] for role, start, end in word["gold"]["arguments"]]
            word["gold"]["arguments"] = [span for span in spans if span[1] < span[2]]
    if "tree" in moved:
        rows = [row for token, row in enumerate(moved["tree"]) if stays(token)]
        moved["tree"] = [[tag, rule, place_of(head), relation] for tag, rule, head, relation in rows]
    if "happened" in moved:
        moved["happened"] = [(place_of(token), share) for token, share in moved["happened"]]
    if "mentions" in moved:
        spans = [[place_of(start), place_of(end), *rest] for start, end, *rest in moved["mentions"]]
        moved["mentions"] = [span for span in spans if span[0] < span[1]]
    return moved


def _run_together(examples: Sequence[Example]) -> list[Example]:
    runs = [examples[0]]
    for example in examples[1:]:
        fits = len(runs[-1]["pieces"]) + len(example["pieces"]) <= MAX_TRANSCRIPT_PIECES
        if fits and ("tree" in example) == ("tree" in runs[-1]) and _happens(0.7):
            runs[-1] = _joined(runs[-1], example)
        else:
            runs.append(example)
    return runs


def _joined(first: Example, second: Example) -> Example:
    """One sentence of two. The second root goes under the first, by a relation that is not known."""
    second = _renumbered(second, lambda token: token + length_of(first))
    joined: Example = {
        "pieces": first["pieces"][:-1] + second["pieces"][1:],
        "cases": first["cases"][:-1] + second["cases"][1:],
        "bounds": first["bounds"] + [bound + first["bounds"][-1] - 1 for bound in second["bounds"][1:]],
        "candidates": first.get("candidates", []) + second.get("candidates", []),
        "predicates": first.get("predicates", []) + second.get("predicates", []),
        "happened": first.get("happened", []) + second.get("happened", []),
    }
    if "tree" in first:
        root = next(token for token, row in enumerate(first["tree"]) if row[2] == token)
        joined["tree"] = first["tree"] + [
            [*row[:2], root, -1] if row[2] == token else row
            for token, row in enumerate(second["tree"], length_of(first))
        ]
    return joined
