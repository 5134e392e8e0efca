"""What a random sample of lines says about the errors in those that no person has read."""

from bisect import bisect_left
from math import exp, lgamma

from diglot.core.base.value import Value

_TAIL = 0.025
"""The chance, on each side, that the truth lies outside the range."""


class SpotVerdict(Value, frozen=True):
    """The person's verdict on a line that was drawn at random."""

    is_wrong: bool
    """Whether its meaning had to be changed."""
    among: int
    """How many lines were translated then. It says nothing of those that came later."""


def errors_left(wrong: int, drawn: int, unread: int) -> tuple[int, int]:
    """Returns the fewest and the most of the unread lines that may be wrong, at 95% confidence.

    The range holds every count under which such a sample is not rare. It inverts the
    hypergeometric distribution exactly, since the usual approximations fail for a small sample.
    """

    def chance(left: int, found: range) -> float:
        """Returns the chance that a sample holds any of these counts of errors."""
        bad, good = left + wrong, unread - left + drawn - wrong
        possible = (count for count in found if count <= bad and drawn - count <= good)
        ways = (_log_choose(bad, count) + _log_choose(good, drawn - count) for count in possible)
        return sum(exp(each - _log_choose(bad + good, drawn)) for each in ways)

    counts, as_many, as_few = range(unread + 1), range(wrong, drawn + 1), range(wrong + 1)
    fewest = bisect_left(counts, True, key=lambda left: chance(left, as_many) > _TAIL)
    too_many = bisect_left(counts, True, key=lambda left: chance(left, as_few) <= _TAIL)
    return fewest, too_many - 1


def _log_choose(whole: int, part: int) -> float:
    return lgamma(whole + 1) - lgamma(part + 1) - lgamma(whole - part + 1)
