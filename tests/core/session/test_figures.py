"""A price or a date that stands alone is a segment, which costs no request."""

import pytest

from diglot.core.commands import approving, editing, inbox
from diglot.core.formats import read_document
from diglot.core.store.inbox import Inbox
from support.books import docx, edited, epub, paragraph
from support.books import run as word_run
from support.jobs import asked, running

TEXTS = ["The yearly service", "£1,249.50", "The first visit", "25/03/2024"]
MAKERS = {
    ".docx": lambda texts: docx("".join(paragraph(word_run(text)) for text in texts)),
    ".html": lambda texts: ("<table><tr>" + "".join(f"<td>{t}</td>" for t in texts)).encode(),
    ".epub": lambda texts: epub({"Prices": "".join(f"<p>{text}</p>" for text in texts)}),
    ".md": lambda texts: "| {} | {} |\n|---|---|\n| {} | {} |\n".format(*texts).encode(),
    ".txt": lambda texts: "\n\n".join(texts).encode(),
}


def source(folder, suffix=".md", texts=TEXTS):
    (path := folder / f"prices{suffix}").write_bytes(MAKERS[suffix](texts))
    return path


def figures(job):
    return [job.state(s.id).translation.text for s in job.document.segments if s.is_figure]


def figures_in(path):
    segments = read_document(path.read_bytes(), path.suffix).segments
    return [segment.text for segment in segments if segment.is_figure]


@pytest.mark.parametrize("suffix", MAKERS)
def test_it_is_not_sent_and_a_correction_of_it_stays(suffix, tmp_path, run, diglot, server):
    path, output = source(tmp_path, suffix), tmp_path / f"prices.zh-CN{suffix}"
    assert run(path).code == 0
    segments = read_document(path.read_bytes(), suffix).segments
    sent = [id for ids in asked(server) for id in ids]
    assert sent == [each.id for each in segments if not each.is_figure]
    assert figures_in(output) == ["£1,249.50", "25/03/2024"]
    assert "empty" not in diglot("check", path, output).out

    data, is_package = output.read_bytes(), suffix in (".docx", ".epub")
    change = ("1,249.50", "1.249,50")
    output.write_bytes(
        edited(data, *change) if is_package else data.decode().replace(*change).encode()
    )
    assert diglot("export", path, "--take-edits").code == 0
    assert diglot("export", path, "-o", again := tmp_path / f"again{suffix}").code == 0
    assert figures_in(again) == ["£1.249,50", "25/03/2024"]


async def test_one_fix_converts_them_all(tmp_path):
    async with running(source(tmp_path), to="de", **{"from": "en"}) as session:
        (job,) = session.jobs
        (item,) = (each for each in Inbox([job]).items() if each.finding.check == "figure")
        assert figures(job) == ["£1,249.50", "25/03/2024"]
        inbox.fix(item)
        assert figures(job) == ["1.249,50\xa0£", "25.03.2024"]
        assert job.findings(2) == job.findings(4) == []


async def test_a_changed_figure_follows_its_source_unless_a_person_wrote_it(tmp_path):
    async with running(source(tmp_path), to="de") as session:
        approving.confirm(session.jobs[0], 2)
        editing.edit(session.jobs[0], {4: "25. März 2024"})
    changed = [TEXTS[0], "£1,300.00", TEXTS[2], "26/03/2024"]
    async with running(source(tmp_path, texts=changed), to="de") as session:
        (job,) = session.jobs
        assert figures(job) == ["£1,300.00", "25. März 2024"]
        assert (job.state(2).approved, job.blocking(2)) == (False, [])
        assert [finding.check for finding in job.blocking(4)] == ["changed"]
        assert not any(state.order for state in job.states)


async def test_a_corrected_source_needs_no_model(tmp_path):
    async with running(source(tmp_path), to="de") as session:
        editing.correct_source(job := session.jobs[0], 2, "£1,294.50")
        assert (figures(job)[0], job.state(2).order) == ("£1,294.50", None)
        assert job.findings(2)[0].fix.text == "1.294,50\xa0£"


async def test_a_finished_job_from_before_gains_them_and_stays_finished(tmp_path, monkeypatch):
    path = source(tmp_path)
    with monkeypatch.context() as earlier:
        earlier.setattr("diglot.core.formats.markdown.body.is_figure", lambda *_: False)
        async with running(path) as session:
            editing.edit(job := session.jobs[0], {1: "年度保养", 2: "首次上门"})
            approving.approve_clean(job)
    async with running(path) as session:
        (job,) = session.jobs
        assert [state.translation.text for state in job.states] == [
            *("年度保养", "£1,249.50", "首次上门", "25/03/2024")
        ]
        assert job.progress.tally().settled
