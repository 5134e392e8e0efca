import pytest

from diglot.core.base.errors import DiglotError
from diglot.core.commands import commenting, editing
from diglot.core.commands import inbox as rulings
from diglot.core.commands.terms import TermChangePolicy, set_term
from diglot.core.commands.undo import undo
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.corrections import Correction
from diglot.core.domain.document import Finding, Severity, Translation
from diglot.core.domain.records import Unmatched
from diglot.core.domain.terms import Term
from diglot.core.store.inbox import Inbox, Topic
from support.jobs import running

LINES = ["We asked Alicia.", "They saw Alicia.", "Alicia left with Alicia.", "We lost the nets."]
TEXTS = {1: "我们问了爱莉西亚", 2: "他们看见了爱莉西亚", 3: "爱莉西亚走了", 4: "我们丢了渔网"}


def misspell_a_name(job):
    set_term(job.glossary, Term("Alicia", "艾莉西娅"), TermChangePolicy.FLAG)
    editing.edit(job, TEXTS)


def note(job, id, check, **fields):
    with job.work.transaction():
        job.change(id).find([Finding(id, check, Severity.NOTE, "Look at this.", **fields)])


async def test_everything_that_waits_is_listed_worst_first(talk):
    async with running(talk(LINES)) as session:
        (job,) = session.jobs
        inbox = Inbox([job])
        assert inbox.items() == []
        misspell_a_name(job)
        note(job, 4, CheckName.READING_SPEED)
        commenting.add(job, 1, "Who is she?")
        with job.work.transaction():
            job.keep_unmatched([Unmatched("old.srt", 9, "多出来的一句")])
            job.change(2).suggest([Translation("他们见到了她")])
            sent = job.state(4).translation
            job.change(4).receive(Correction(LINES[3], sent, Translation("渔网没了"), "Ann"))

        assert [(item.topic, [id for _job, id in item.places]) for item in inbox.items()] == [
            (Topic.FAULT, [1, 2, 3]),
            (Topic.CORRECTION, [4]),
            (Topic.UNMATCHED, []),
            (Topic.SUGGESTION, [2]),
            (Topic.COMMENT, [1]),
            (Topic.NOTE, [4]),
        ]
        while inbox.items():
            rulings.dismiss(inbox.items()[0])
        assert [item.first.about.text for item in inbox.resolved()] == ["Who is she?"]
        assert [job.state(id).translation.text for id in job.ids] == list(TEXTS.values())


@pytest.mark.parametrize(
    ("rule", "name"), [(rulings.fix, "艾莉西娅"), (rulings.dismiss, "爱莉西亚")]
)
async def test_one_ruling_settles_a_name_in_a_whole_season_and_one_undo_brings_it_back(
    talk, tmp_path, rule, name
):
    for number in (1, 2):
        talk([*LINES, f"It is day {number}."], f"show/Harbour.S01E0{number}.srt")
    async with running(tmp_path / "show") as session:
        for job in session.jobs:
            misspell_a_name(job)
        inbox = Inbox(session.jobs)
        (item,) = inbox.items()

        rule(item)
        assert inbox.items() == []
        assert [name in job.state(id).translation.text for job, id in item.places] == [True] * 6
        undo(session.jobs[0].work)
        assert [len(item.places) for item in inbox.items()] == [6]


async def test_findings_of_several_checks_join_a_named_group_which_has_one_fixer(talk, monkeypatch):
    async with running(talk(LINES)) as session:
        (job,) = session.jobs
        editing.edit(job, TEXTS)
        note(job, 1, CheckName.READING_SPEED, group="the source's timing")
        note(job, 3, CheckName.LINE_LENGTH, group="the source's timing")
        (item,) = Inbox([job]).items()
        monkeypatch.setattr(rulings, "FIXERS", {})
        with pytest.raises(DiglotError, match="no automatic fix"):
            rulings.fix(item)

        fixed = []
        fixers = {CheckName.READING_SPEED: lambda job, ids: fixed.append(ids)}
        monkeypatch.setattr(rulings, "FIXERS", fixers)
        rulings.fix(item)
        assert fixed == [[1, 3]]


async def test_the_same_number_in_two_lines_is_two_items(talk):
    async with running(talk(LINES)) as session:
        (job,) = session.jobs
        editing.edit(job, TEXTS)
        for id in (1, 2):
            note(job, id, CheckName.NUMBER, subject="3")

        assert len(Inbox([job]).items()) == 2
