"""Whether cues keep to the house's timing rules. Unlike a row's checks, it reads the whole file."""

from collections import defaultdict
from collections.abc import Sequence

from diglot.core.base.messages import N_, Message, message
from diglot.core.config.profiles import Profile
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Finding, Severity
from diglot.core.domain.frames import clock_time
from diglot.core.style.spots import OutputCue
from diglot.core.style.timing_rules import TimingFault, TimingFaultKind, TimingRules

INHERITED = N_("timing in the source")
"""The group of the faults that the source had already."""
_CHECKS = {
    TimingFaultKind.TOO_SHORT: CheckName.DURATION,
    TimingFaultKind.TOO_LONG: CheckName.DURATION,
    TimingFaultKind.OVERLAP: CheckName.OVERLAP,
    TimingFaultKind.NARROW_GAP: CheckName.GAP,
    TimingFaultKind.OPEN_GAP: CheckName.GAP,
    TimingFaultKind.START_NEAR_CUT: CheckName.SHOT,
    TimingFaultKind.END_NEAR_CUT: CheckName.SHOT,
    TimingFaultKind.AFTER_THE_FILM: CheckName.SHOT,
}


def timing_findings(
    spots: Sequence[OutputCue], filed: Sequence[OutputCue], rules: TimingRules, profile: Profile
) -> dict[int, list[Finding]]:
    """Returns the findings by segment. `filed` are the same cues at the source's times."""
    chosen = {*(_CHECKS.values() if profile.checks == "all" else profile.checks)}
    chosen -= {*profile.skip_checks}
    faults = [fault for fault in rules.faults(spots) if _CHECKS[fault.breach] in chosen]
    inherited = {
        _matter(fault): fault for fault in (faults if filed == spots else rules.faults(filed))
    }
    starts = {spot.ids[0]: spot.start for spot in filed if spot.ids}
    found: defaultdict[int, list[Finding]] = defaultdict(list)
    for fault in faults:
        if not (fault.spot.ids or (fault.following and fault.following.ids)):
            for finding in _of_wordless(fault, spots, rules):
                found[finding.segment].append(finding)
            continue
        old = inherited.get(_matter(fault))
        is_inherited = old is not None and not _is_worse(fault, old)
        # A fault between two cues is the earlier one's, unless a person moved the later one.
        later = fault.following
        was_moved = later and later.ids and starts.get(later.ids[0]) != later.start
        is_laters = not fault.spot.ids or (was_moved and not is_inherited)
        id = (later if later and is_laters else fault.spot).ids[0]
        wording = _wording(fault, rules, is_laters=bool(is_laters))
        group = INHERITED if is_inherited else ""
        found[id].append(Finding(id, _CHECKS[fault.breach], Severity.NOTE, wording, group=group))
    return dict(found)


def _of_wordless(
    fault: TimingFault, spots: Sequence[OutputCue], rules: TimingRules
) -> list[Finding]:
    """A cue with no words has no segment, so the nearest one carries its finding."""
    worded = [spot for spot in spots if spot.ids]
    if not worded:
        return []
    nearest = min(worded, key=lambda spot: abs(spot.start - fault.spot.start))
    wording = message(
        "The cue at {time} has no words, and moves only in the source. {fault}",
        time=clock_time(fault.spot.start, rules.rate if rules.has_frames else None),
        fault=_wording(fault, rules, is_laters=False),
    )
    return [Finding(nearest.ids[0], _CHECKS[fault.breach], Severity.NOTE, wording, group=INHERITED)]


def _matter(fault: TimingFault) -> tuple[object, ...]:
    """Returns what identifies a fault. Joined cues keep the source's faults at their outer ends."""
    later = fault.following.ids[:1] if fault.following else None
    own = (
        fault.spot.ids[:1]
        if fault.breach is TimingFaultKind.START_NEAR_CUT
        else fault.spot.ids[-1:]
    )
    return fault.breach, own, later


def _is_worse(fault: TimingFault, old: TimingFault) -> bool:
    if fault.breach is TimingFaultKind.TOO_LONG:
        return fault.amount > old.amount
    return (
        fault.breach in (TimingFaultKind.TOO_SHORT, TimingFaultKind.OVERLAP)
        and fault.amount < old.amount
    )


def _wording(fault: TimingFault, rules: TimingRules, *, is_laters: bool) -> Message:
    amount, frames = fault.amount, rules.rate.frames(fault.amount)
    match fault.breach:
        case TimingFaultKind.TOO_SHORT if amount <= 0:
            return message("It is never shown, because it does not end after it starts.")
        case TimingFaultKind.TOO_SHORT:
            return message(
                "It is shown for {seconds} s. The minimum is {least} s.",
                seconds=_seconds(amount),
                least=_seconds(rules.shortest),
            )
        case TimingFaultKind.TOO_LONG:
            return message(
                "It is shown for {seconds} s. The maximum is {most} s.",
                seconds=_seconds(amount),
                most=_seconds(rules.longest),
            )
        case TimingFaultKind.OVERLAP if is_laters:
            return message("It overlaps the previous cue by {seconds} s.", seconds=_seconds(amount))
        case TimingFaultKind.OVERLAP:
            return message("It overlaps the next cue by {seconds} s.", seconds=_seconds(amount))
        case TimingFaultKind.NARROW_GAP | TimingFaultKind.OPEN_GAP:
            rule = message("The minimum is {least}.", least=rules.gap)
            if fault.breach is TimingFaultKind.OPEN_GAP:
                rule = message(
                    "Reduce it to {least}, or leave {pause} or more.",
                    least=rules.gap,
                    pause=rules.pause,
                )
            if is_laters:
                return message(
                    "Frames in the gap before it: {count}. {rule}", count=frames, rule=rule
                )
            return message("Frames in the gap after it: {count}. {rule}", count=frames, rule=rule)
        case TimingFaultKind.START_NEAR_CUT:
            return message(
                "It starts near a shot change ({frames} frames). Start it on the cut, or "
                "{clear} frames away.",
                frames=f"{frames:+}",
                clear=rules.clearance,
            )
        case TimingFaultKind.END_NEAR_CUT:
            return message(
                "It ends near a shot change ({frames} frames). End it {lead} frames before the "
                "cut, or {clear} frames away.",
                frames=f"{frames:+}",
                lead=rules.gap,
                clear=rules.clearance,
            )
        case TimingFaultKind.AFTER_THE_FILM:
            return message(
                "It starts {seconds} s after the video ends. Shift the cues, or give their video.",
                seconds=_seconds(amount),
            )


def _seconds(time: int) -> str:
    return f"{round(abs(time) / 1000, 2 if abs(time) >= 10 else 3):g}"
