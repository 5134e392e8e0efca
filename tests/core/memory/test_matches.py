"""What a memory gives a job: exact, context and near matches, with their tags."""

import re
import sqlite3
from contextlib import closing

import pytest

from diglot.core.base.database import Database
from diglot.core.commands import approving, editing, undo
from diglot.core.formats import read_document
from diglot.core.memory.lookup import exact_match
from diglot.core.memory.migrations import MIGRATIONS
from diglot.core.memory.names import memory_file
from diglot.core.memory.store import MemoryStore
from diglot.core.memory.words import fingerprint
from diglot.core.text.languages import resolve_language
from support.jobs import asked, idle, is_translation, running, sentences

LANGUAGES = resolve_language("en"), resolve_language("zh-CN")
MARKDOWN = read_document("Words.", ".md", None, "a").syntax
FERRY, TICKETS = "The ferry leaves the north pier at dawn.", "Tickets are sold at the old gate."
DOGS = "Dogs must be kept on a lead at all times."
BOLD = '<bpt i="1" x="1">{\\b</bpt>%s<ept i="1">}</ept>'


@pytest.fixture
def remember(diglot, tmp_path):
    def import_pairs(*pairs):
        units = "".join(
            f'<tu><tuv xml:lang="en"><seg>{source}</seg></tuv>'
            f'<tuv xml:lang="zh-CN"><seg>{translation}</seg></tuv></tu>'
            for source, translation in pairs
        )
        text = f'<tmx version="1.4"><header srclang="en"/><body>{units}</body></tmx>'
        (path := tmp_path / "theirs.tmx").write_text(text, "utf-8")
        assert diglot("memory", "import", "acme", path).code == 0

    return import_pairs


@pytest.fixture
def page(tmp_path):
    def write(*paragraphs, name="page.md"):
        (path := tmp_path / name).write_text("\n\n".join(paragraphs) + "\n", "utf-8")
        return path

    return write


def looked_up(text, name="acme", syntax=MARKDOWN):
    with MemoryStore(name) as store:
        match = exact_match(store, text, *LANGUAGES, syntax)
    return match and match.translation


@pytest.mark.parametrize(
    ("source", "translation", "text", "expected"),
    [
        (
            f"Press {BOLD % 'Start'} now.",
            f"请按{BOLD % '开始'}。",
            "Press *Start* now.",
            "请按*开始*。",
        ),
        (
            f"Press {BOLD % 'Start'} now.",
            f"请按{BOLD % '开始'}。",
            "Press Start now.",
            "请按开始。",
        ),
        (
            'Copy <ph x="1"/> to <ph x="2"/> now.',
            '向 <ph x="2"/> 复制 <ph x="1"/>。',
            "Copy `a` to `b` now.",
            "向 `b` 复制 `a`。",
        ),
        (
            "Copy <ph>%1</ph> to <ph>%2</ph> now.",
            "向 <ph>%2</ph> 复制 <ph>%1</ph>。",
            "Copy `a` to `b` now.",
            "向 `b` 复制 `a`。",
        ),
        ("See <hi>this</hi>.", "见<hi>此</hi>。", "See [this](b.md).", "见[此](b.md)。"),
        ("Call len() first.", "先调用 len()。", "Call `len()` first.", "先调用 `len()`。"),
        ("Mind the gap.", "小心空隙。", "*Mind the gap.*", "*小心空隙。*"),
        ("Mind the gap.", "小心空隙。", "Mind the *gap*.", None),
        ('You have <ph x="1"/> messages.', '你有<ph x="1"/>条消息。', "You have messages.", None),
        (f"{BOLD % 'Press'} Start.", f"{BOLD % '按'}开始。", "Press *Start*.", None),
    ],
)
def test_a_match_takes_the_texts_own_tags(
    remember, diglot, tmp_path, source, translation, text, expected
):
    remember((source, translation))
    assert looked_up(text) == expected
    diglot("memory", "export", "acme", out := tmp_path / "ours.tmx")
    diglot("memory", "import", "copy", out)
    assert looked_up(text, "copy") == expected


async def test_an_approved_line_matches_in_another_format(page):
    path = page("<p>Read <a href='a.html'>the <b>rules</b></a> first.</p>", name="a.html")
    async with running(path, memory="acme") as session:
        (job,) = session.jobs
        link = re.search("<a[^>]*>", job.segment(1).text)[0]
        editing.edit(job, {1: f"请先读{link}这些<b>规则</b></a>。"})
        approving.approve(job, job.progress.chunks[0])
    assert looked_up("Read [the **rules**](b.md) first.") == "请先读[这些**规则**](b.md)。"


async def test_the_neighbours_choose_among_translations_and_let_a_short_line_in(remember, talk):
    remember(
        (FERRY, "渡轮"), ("Right.", "好的"), (TICKETS, "船票"), ("Right.", "右边"), (DOGS, "狗")
    )
    lines = [FERRY, "Right.", TICKETS, "Left.", "Right."]
    async with running(talk(lines), memory="acme") as session:
        found = [
            (s.translation.text, s.revision and s.revision.cause) for s in session.jobs[0].states
        ]
    assert found == [
        *[("渡轮", "context"), ("好的", "context"), ("船票", "memory")],
        *[("", None), ("", None)],
    ]


async def test_a_short_label_is_filled_unless_the_memory_has_two_for_it(remember, page):
    remember(("Scope", "范围"), ("Open", "打开"), ("Yes.", "是。"), ("Open", "营业中"))
    async with running(page("# Open", DOGS, "# Scope", FERRY, "Yes."), memory="acme") as session:
        assert [state.translation.text for state in session.jobs[0].states] == [
            "",
            "",
            "范围",
            "",
            "",
        ]


async def test_a_pair_of_paragraphs_fills_a_job_of_sentences(remember, page, server):
    remember((f"{FERRY} {TICKETS}", "渡轮黎明离开北码头，船票在旧门出售。"), (FERRY, "渡轮"))
    path = page(f"{FERRY} {TICKETS}", f"{DOGS} {FERRY} {TICKETS}")
    async with running(path, server, memory="acme") as session:
        await idle(session)
        (job,) = session.jobs
        assert (job.rows, asked(server)) == ([1, 3, 4], [[3]])
        assert job.state(1).translation.text == job.state(4).translation.text != "渡轮"


async def test_a_near_match_is_sent_with_its_differences(remember, page, server):
    remember((TICKETS.replace(" old", " " + BOLD % "old"), f"船票在{BOLD % '旧'}门出售。"))
    path = page(f"*Dogs* must wait. {TICKETS.replace('old gate', '*old* bridge')}")
    async with running(path, server, memory="acme") as session:
        await idle(session)
    request = next(filter(is_translation, server.requests))
    assert (
        "<memory>\n(2) Tickets are sold at the <g2>old</g2> gate. => 船票在<g2>旧</g2>门出售。\n"
        "(2) differs: [-gate-]{+bridge+}\n</memory>"
    ) in request.user


async def test_a_paragraph_that_is_nearly_the_same_is_sent_for_all_its_sentences(
    remember, page, server
):
    remember((f"{FERRY} {TICKETS} {DOGS}", "整段的译文。"))
    path = page(f"{FERRY} {TICKETS.replace('old gate', 'new gate')} {DOGS}")
    async with running(path, server, memory="acme") as session:
        await idle(session)
    request = next(filter(is_translation, server.requests))
    assert "=> 整段的译文。\n(1 to 3) differs: [-old-]{+new+}\n" in request.user


@pytest.mark.parametrize(
    ("line", "recap", "language"),
    [
        (FERRY, FERRY.replace(" north", "\nnorth"), "en"),
        ("渡轮每天早上\n从北码头出发", "渡轮每天早上从北\n码头出发", "zh-CN"),
    ],
)
async def test_a_recap_has_the_approved_line_however_it_is_broken(talk, line, recap, language):
    settings = {"from": language, "to": "de"}
    async with running(talk([line], "show/e01.srt"), **settings) as session:
        (job,) = session.jobs
        editing.edit(job, {1: "Die Fähre legt ab."})
        approving.approve(job, job.progress.chunks[0])
    async with running(talk([recap], "show/e02.srt").parent, **settings) as session:
        first, second = session.jobs
        assert second.state(1).translation.text == "Die Fähre legt ab."
        undo.undo(first.work)
        assert second.state(1).revision is None


async def test_a_later_episode_is_shown_a_few_approved_lines(talk, server):
    lines = sentences(20)
    async with running(talk(lines[:12], "show/e01.srt"), server) as session:
        await idle(session)
        (job,) = session.jobs
        editing.edit(job, {9: "这是我自己的口气"})
        approving.approve(job, job.progress.chunks[0])
    assert not any("<approved>" in request.user for request in server.requests)
    async with running(talk(lines[12:], "show/e02.srt"), server) as session:
        await idle(session)
    request = list(filter(is_translation, server.requests))[-1]
    shown = request.user.partition("<approved>\n")[2].partition("\n</approved>")[0].split("\n")
    assert (shown[0], len(shown)) == (f"{lines[8]} => 这是我自己的口气", 5)


def test_a_memory_of_format_1_keeps_its_pairs_and_gains_contexts_and_tags(remember):
    pairs = [
        (FERRY, "渡轮"),
        ("Press Start now.", "请按开始。"),
        ("Mind the **gap**.", "小心**空隙**。"),
    ]
    Database(memory_file("acme"), MIGRATIONS[:1]).close()
    with closing(sqlite3.connect(memory_file("acme"))) as db, db:
        db.execute("INSERT INTO languages VALUES (1, 'en', 'zh-CN')")
        rows = [(fingerprint(source), source, translation) for source, translation in pairs]
        db.executemany("INSERT INTO units VALUES (NULL, 1, ?, ?, ?, 'theirs.tmx', '')", rows)
    assert [looked_up(source) for source, _ in pairs] == [translation for _, translation in pairs]
    with MemoryStore("acme") as store:
        match = exact_match(store, pairs[1][0], *LANGUAGES, MARKDOWN, (FERRY, pairs[2][0]))
        assert match.in_context
    remember((f"Press {BOLD % 'Start'} now.", f"请按{BOLD % '开始'}。"))
    assert looked_up("Press *Start* now.") == "请按*开始*。"
    with MemoryStore("acme") as store:
        assert store.count() == 3
