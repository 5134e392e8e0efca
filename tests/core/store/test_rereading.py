"""A job whose unchanged file an earlier release read otherwise."""

import re
import sqlite3
from contextlib import closing

import pytest

from diglot.core.commands import editing
from diglot.core.domain.document import Author, Revision, Translation
from diglot.core.domain.state import State
from diglot.core.formats import text as plain_text
from diglot.core.formats.markdown import pictures
from diglot.core.formats.markdown.syntax import MarkdownSyntax
from diglot.core.formats.subtitles.syntax import ASS_SYNTAX, VTT_SYNTAX
from diglot.core.formats.trees.tags import TagSyntax
from diglot.core.store.rereading import after_rereading
from support.jobs import running
from support.server import to_chinese

RUBY = "<ruby>港<rt>gǎng</rt></ruby>关了"
TAGS = TagSyntax()


def translated(text, author):
    return State(Revision(Translation(text), author), approved=author is Author.PERSON)


@pytest.mark.parametrize("author", [Author.MODEL, Author.PERSON])
@pytest.mark.parametrize(
    ("syntax", "old", "new", "before", "after"),
    [
        (ASS_SYNTAX, "Go,\nnow", "Go, now", "走\n快", "走\n快"),
        (ASS_SYNTAX, r"Tom{\r} ran", r"{\fs9}Tom{\r} ran", r"汤{\r}跑", r"{\fs9}汤{\r}跑"),
        (ASS_SYNTAX, r"A {\fs9}wave", r"A {\fs9}wave{\r}", r"一{\fs9}浪", r"一{\fs9}浪{\r}"),
        (
            VTT_SYNTAX,
            "<i>So</i> <c.x>cold</c>",
            "<i>So</i> cold",
            "<i>真</i><c.x>冷</c>",
            "<i>真</i>冷",
        ),
        (VTT_SYNTAX, "<ruby>Port<rt>p</rt></ruby> shut", "Port shut", RUBY, RUBY),
        (TAGS, "甲<blank/>方", "甲方", "Party<blank/> A", "Party A"),
        (TAGS, "Article %1", "Article <keep>%1</keep>", "第%1条", "第<keep>%1</keep>条"),
        (
            TAGS,
            "<span>II</span> up",
            "<plain>II</plain> up",
            "上<span>二</span>",
            "上<plain>二</plain>",
        ),
        (TAGS, "Pay <span>our margin</span>", "Pay", "付<span>利润</span>款", "付款"),
        (
            TAGS,
            'Pay <span class="a">less</span> <span class="b">by</span> May',
            'Pay <span class="b">by</span> May',
            'Zahle <span class="b">bis</span> Mai <span class="a">weniger</span>',
            'Zahle <span class="b">bis</span> Mai',
        ),
        (
            TAGS,
            "<b>Pay <i>less</i> now</b> or",
            "<b>Pay now</b> or",
            "<b>付<i>少</i></b>或",
            "<b>付</b>或",
        ),
    ],
)
def test_the_translation_stands_and_its_tags_follow(syntax, old, new, before, after, author):
    assert after_rereading(translated(before, author), old, new, syntax) == translated(
        after, author
    )


def test_other_words_are_still_a_change():
    state = translated("走", Author.PERSON)
    assert after_rereading(state, "Go", "Go home", ASS_SYNTAX).outdated.source == "Go"
    assert not after_rereading(translated("走", Author.MODEL), "Go", "Go home", ASS_SYNTAX).revision


def test_nothing_is_paid_for_again(talk, run, server, home, output):
    path = talk(["We carried the nets, and you sold them."])
    run(path)
    written, paid = output.read_bytes(), len(server.requests)
    with closing(sqlite3.connect(next(home.rglob("work.db")))) as store, store:
        store.execute("UPDATE segments SET text = replace(text, ', ', ',' || char(10))")

    assert run(path).code == 0
    assert (output.read_bytes(), len(server.requests)) == (written, paid)


def test_a_line_keeps_its_translation_when_most_of_it_turns_out_to_be_hidden(
    tmp_path, run, server, monkeypatch
):
    hidden = "Do not show the client our margin, which is very large this year."
    path = tmp_path / "offer.html"
    path.write_text(f"<p hidden>Our costs are low.<p>We pay. <i hidden>{hidden}</i><p>You sign.")
    with monkeypatch.context() as earlier:
        earlier.setattr("diglot.core.formats.html.page.hidden_elements", lambda *_: set())
        assert run(path).code == 0
    paid = len(server.requests)

    assert run(path).code == 0
    assert len(server.requests) == paid
    output = (tmp_path / "offer.zh-CN.html").read_text()
    assert f"<p hidden>Our costs are low.<p>{to_chinese('We pay')}。 <i hidden>{hidden}" in output


def test_a_comment_that_was_translated_leaves_the_translation():
    state = translated("码头%% 利润 %%关了", Author.MODEL)
    kept = after_rereading(state, "Pier %% margin %% shut", "Pier shut", MarkdownSyntax())
    assert kept.translation.text == "码头关了"


def test_a_paragraph_that_is_now_several_lines_is_not_paid_for_again(
    run, server, tmp_path, monkeypatch
):
    (path := tmp_path / "a.txt").write_text("The boat has gone.\nThe pier is empty.\n")
    with monkeypatch.context() as earlier:
        earlier.setattr(plain_text, "wrapped_lines", lambda lines: [True] * (len(lines) - 1))
        run(path, "--no-brief", "--segments", "paragraphs")
    output = tmp_path / "a.zh-CN.txt"
    before = output.read_text("utf-8")
    assert run(path, "--no-brief").code == 0
    assert (len(server.requests), output.read_text("utf-8")) == (1, before)


def test_a_paragraph_that_was_cut_at_a_picture_is_not_paid_for_again(
    run, server, tmp_path, monkeypatch
):
    picture = f"![the boat](data:image/png;base64,{'QUJD' * 2000})"
    (path := tmp_path / "a.md").write_text(f"Look at {picture} beside the pier.\n")
    with monkeypatch.context() as earlier:
        earlier.setattr(pictures, "_DATA", re.compile("(?!)"))
        run(path, "--no-brief")
    assert sum(len(request.records) for request in server.requests) == 3
    server.requests.clear()
    assert (run(path, "--no-brief").code, server.requests) == (0, [])
    assert "QUJD" * 2000 in (tmp_path / "a.zh-CN.md").read_text("utf-8")


async def test_a_persons_line_does_not_go_to_newly_read_text_in_its_place(tmp_path, home):
    (path := tmp_path / "a.md").write_text("Hello.\n\nWe pay.\n\nA small boat\n\nGoodbye.\n")
    async with running(path, provider="none") as session:
        editing.edit(session.jobs[0], {3: "我们付款。<!-- but not before the spring -->"})
    with closing(sqlite3.connect(next(home.rglob("work.db")))) as store, store:
        read_before = {
            "We pay.": "%% Our costs are low. %%",
            "A small boat": "We pay.<!-- but not before the spring -->",
        }
        for now, before in read_before.items():
            store.execute("UPDATE segments SET text = ? WHERE text = ?", (before, now))

    async with running(path, provider="none") as session:
        (job,) = session.jobs
        assert [state.translation.text for state in job.states] == ["", "我们付款。", "", ""]
        assert job.record.unmatched == ()


def test_an_xliff_whose_markup_was_cut_otherwise_brings_no_correction(
    tmp_path, run, diglot, status
):
    (path := tmp_path / "a.md").write_text("Call `go()` at [the pier](pier.md).\n")
    run(path)
    diglot("export", path, "--format", "xliff")
    sent = tmp_path / "a.zh-CN.xlf"
    text = sent.read_text("utf-8")
    earlier = re.sub(r'(<ph id="\d">)`go\(\)`</ph>', r"`\1go()</ph>`", text)
    assert earlier != text
    sent.write_text(earlier, "utf-8")

    assert diglot("import", path, sent).code == 0
    assert (status(path)["corrections"], status(path)["unmatched"]) == ([], [])
