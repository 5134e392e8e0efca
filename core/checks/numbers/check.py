"""Whether the source's numbers are in the translation.

A number that is missing counts as changed when the translation has one in its place that the
source cannot account for.
"""

import re
from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from diglot.core.base.messages import message
from diglot.core.checks.base import Fault, row_check
from diglot.core.checks.numbers.conversions import (
    as_time,
    is_converted,
    is_hour,
    is_minutes,
    is_month,
    is_restated,
)
from diglot.core.checks.numbers.numerals import (
    Figure,
    figures,
    is_negative,
    knows_scales,
    says_minus,
    with_decimal_points,
)
from diglot.core.checks.numbers.words import is_a_count, may_be_spelled, spelled_figures
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Severity
from diglot.core.sheet.rows import Row, Sheet
from diglot.core.sheet.sounds import spoken
from diglot.core.text.languages import Language
from diglot.core.text.scripts import pattern

EXACT_DOMAINS = ("legal", "medical")
"""Where a number may not be left out or converted."""

_DIGIT = re.compile(r"\d")
_NAME_BEFORE = r"(?<=\b([A-Z]{2,12})-?)"
_MOST_REPORTED = 3
_MOST_WEIGHED = 20
"""Each leftover number is held against every other, so a table of thousands is cut short."""

_Left = tuple[list[Figure], list[Figure]]
"""The source's numbers and the translation's, that have no partner so far."""


@row_check(CheckName.NUMBER, Severity.APPEALABLE, reach=1)
def number(sheet: Sheet, row: Row) -> Iterator[Fault]:
    """A number of the source is changed or missing."""
    if not row.is_translation or not _DIGIT.search(source := spoken(sheet, row)):
        return
    wanted = _figures_beside(source, sheet.source_language, row.words)
    given = _figures_beside(row.words, sheet.target_language, source)
    yield from _lost_signs(sheet, row, wanted, given)
    missing, surplus = _without_restated(sheet, row, wanted, given)
    missing, surplus = _without_moved(sheet, row, missing, surplus)
    if missing:
        left = _without_spelled(sheet, row, missing, surplus)
        # Where one number stands for another, words must account for both.
        if not (len(missing) == len(surplus) == 1 and any(left) and _is_swap(*missing, *surplus)):
            missing, surplus = left
        kept = [each for each in wanted[:_MOST_WEIGHED] if each not in missing]
        faults = {fault.subject: fault for fault in _faults(sheet, row, missing, surplus, kept)}
        blocking = [fault for fault in faults.values() if not fault.minor]
        yield from (blocking or list(faults.values()))[:_MOST_REPORTED]


def _figures_beside(text: str, language: Language, other_side: str) -> list[Figure]:
    return figures(with_decimal_points(text, language, other_side), language)


def _lost_signs(
    sheet: Sheet, row: Row, wanted: list[Figure], given: list[Figure]
) -> Iterator[Fault]:
    """Finds a negative number that has no sign here. Words may say it, so this is only a note."""
    if any(map(is_negative, given)) or says_minus(row.words):
        return
    for figure in filter(is_negative, wanted[:_MOST_WEIGHED]):
        if twin := next((each for each in given if each.values & figure.values), None):
            words = message("The source has {number}, with a minus sign.", number=figure.written)
            span = twin.start, twin.end
            yield Fault(words, f"-{figure.written}", span, minor=sheet.domain not in EXACT_DOMAINS)
            return


def _is_swap(wanted: Figure, given: Figure) -> bool:
    """Returns whether two numbers look alike enough to be each other's counterpart."""
    lengths = len(wanted.written), len(given.written)
    return given.written != "1" and max(lengths) - min(lengths) <= 1 and not is_month(given)


def _without_restated(sheet: Sheet, row: Row, wanted: list[Figure], given: list[Figure]) -> _Left:
    missing, surplus = _unequal(wanted, given)
    if not missing:
        return [], []
    missing, surplus = _unpaired(missing, surplus, lambda one, other: _is_same(sheet, one, other))
    if any(is_hour(part) for each in (*missing, *given[:_MOST_WEIGHED]) for part in as_time(each)):
        spelled = spelled_figures(row.words, sheet.target_language)
        missing = [f for f in missing if as_time(f) == [f] or _unequal([f], spelled)[0]]
        wanted, given = ([p for each in side for p in as_time(each)] for side in (missing, surplus))
        missing, surplus = _unpaired(wanted, given, is_restated)
    missing = [each for each in missing if not _is_respaced(each, row.words)]
    if any(map(is_minutes, missing)) and any(map(is_minutes, surplus)):
        return missing, surplus
    # The minutes of 7:00 may come and go.
    return [f for f in missing if f.written != "00"], [f for f in surplus if f.written != "00"]


def _without_spelled(sheet: Sheet, row: Row, missing: list[Figure], surplus: list[Figure]) -> _Left:
    """Removes the numbers that one side has in words."""
    source, target = sheet.source_language, sheet.target_language
    said = spelled_figures(row.source_words, source)
    surplus, said = _unequal(surplus, said)
    surplus = [
        each
        for each in surplus
        if not any(is_restated(each, other) for other in said)
        and not any(may_be_spelled(value, row.source_words, source) for value in each.values)
    ]
    spelled = spelled_figures(row.words, target)
    fresh, _unused = _unequal(spelled, said)
    # Beside digits that the source lacks, "one" is an article, and "two" renders its own "two".
    witnesses = [each for each in fresh if max(each.values) > 1] if surplus else spelled
    missing, _unused = _unpaired(missing, witnesses, is_restated)
    missing = [
        each
        for each in missing
        if not any(
            may_be_spelled(v, row.words, target) for v in each.values if v > 1 or not surplus
        )
    ]
    counts = (each for each in fresh if is_a_count(each, target))
    return missing, surplus + [
        each for each in counts if not _holds(row.source_words, source, each)
    ]


def _faults(
    sheet: Sheet, row: Row, missing: list[Figure], surplus: list[Figure], kept: list[Figure]
) -> Iterator[Fault]:
    unconverted, surplus = _unpaired(missing, surplus, lambda a, b: is_converted(a, b, kept))
    for figure in missing:
        rivals = [each for each in surplus if _may_replace(each, figure, sheet.target_language)]
        if rivals and figure in unconverted:
            surplus.remove(rivals[0])
            yield _changed(row, figure, rivals[0], fixable=len(missing) == len(rivals) == 1)
        elif not (is_month(figure) or any(figure.values & each.values for each in kept)):
            words = message("The number {number} is not in the translation.", number=figure.written)
            yield Fault(words, figure.written, minor=sheet.domain not in EXACT_DOMAINS)


def _changed(row: Row, figure: Figure, rival: Figure, *, fixable: bool) -> Fault:
    words = message(
        "The source has {number}, and this line has {other}.",
        number=figure.written,
        other=rival.written,
    )
    fix = None
    if fixable and figure.written.isdecimal() and rival.written.isdecimal():
        text = row.translation.text
        fix = replace(
            row.translation, text=text[: rival.start] + figure.written + text[rival.end :]
        )
    return Fault(words, figure.written, (rival.start, rival.end), fix)


def _unequal(ones: list[Figure], others: list[Figure]) -> _Left:
    """Returns what is left of both lists, once equal numbers are paired one for one."""
    places: dict[object, list[int]] = {}
    for at in reversed(range(len(others))):
        for value in others[at].values:
            places.setdefault(value, []).append(at)
    left, taken = [], set[int]()
    for one in ones:
        for stack in (places.get(value, []) for value in sorted(one.values, reverse=True)):
            while stack and stack[-1] in taken:
                stack.pop()
            if stack:
                taken.add(stack.pop())
                break
        else:
            left.append(one)
    spare = [other for at, other in enumerate(others) if at not in taken]
    return left[:_MOST_WEIGHED], spare[:_MOST_WEIGHED]


def _unpaired(
    ones: Sequence[Figure], others: Sequence[Figure], alike: Callable[[Figure, Figure], bool]
) -> _Left:
    """Returns the numbers of each list that are like none of the other."""
    pairs = [(one, other) for one in ones for other in others if alike(one, other)]
    paired = {figure for pair in pairs for figure in pair}
    return [f for f in ones if f not in paired], [f for f in others if f not in paired]


def _is_same(sheet: Sheet, wanted: Figure, given: Figure) -> bool:
    if is_restated(wanted, given):
        return True
    # Where a word such as "million" cannot be read, the digits have to do.
    sides = (wanted, sheet.source_language), (given, sheet.target_language)
    unread = any(not (figure.is_scaled or knows_scales(language)) for figure, language in sides)
    digits = ({value.normalize().as_tuple().digits for value in f.bare} for f in (wanted, given))
    return unread and wanted.is_scaled != given.is_scaled and bool(set.intersection(*digits))


def _is_respaced(figure: Figure, words: str) -> bool:
    """Returns whether the number's digits are there in other groups, as in a telephone number."""
    groups = re.findall(r"\d+", figure.written)
    if figure.is_scaled or len(figure.written) > 40 or (len(groups) < 2 and len(groups[0]) < 5):
        return False
    parted = r"\D{1,3}".join(groups)
    if " " in figure.written and pattern(r"[\p{Arabic}\p{Hebrew}]").search(words):
        parted += "|" + " ".join(reversed(groups))  # It is typed backwards, to show forwards.
    if len(groups) != 2:
        parted += "|" + r"[ /-]?".join("".join(groups))
    found = re.finditer(rf"(?<!\d)(?:{parted})(?!\d)", words)
    return any(each[0] != figure.written for each in found)


def _without_moved(sheet: Sheet, row: Row, missing: list[Figure], surplus: list[Figure]) -> _Left:
    """Removes the numbers that went to the next or the last cue, or came from there."""

    def gain(other: Row, figure: Figure) -> int:
        written = _holds(other.words, sheet.target_language, figure)
        return written - _holds(other.source_words, sheet.source_language, figure)

    near = sheet.beside(row, 1)
    return (
        [each for each in missing if not any(gain(other, each) > 0 for other in near)],
        [each for each in surplus if not any(gain(other, each) < 0 for other in near)],
    )


def _holds(text: str, language: Language, figure: Figure) -> bool:
    found = (*figures(text, language), *spelled_figures(text, language))
    return any(is_restated(each, figure) for each in found)


def _may_replace(rival: Figure, figure: Figure, language: Language) -> bool:
    """Tells whether `rival` may be a wrong translation of the figure.

    The 9 of 9月 may be September, and a small word may be part of a large number.
    """
    if is_month(rival) != is_month(figure):
        return False
    # The 160 of ARX-160 goes where the name goes, and no year was made from it.
    name, other = (pattern(_NAME_BEFORE).match(each.text, each.start) for each in (figure, rival))
    if name and not other and name[1].lower() not in rival.text.lower():
        return len(rival.written) == len(figure.written)
    return rival.in_digits or not language.spaced or min(figure.bare) < 100
