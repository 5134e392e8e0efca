"""A job whose unchanged file an earlier release read otherwise."""

import sqlite3
from contextlib import closing

import pytest

from diglot.core.domain.document import Author, Revision, Translation
from diglot.core.domain.state import State
from diglot.core.formats.subtitles.syntax import ASS_SYNTAX, VTT_SYNTAX
from diglot.core.store.source_change import after_rereading

RUBY = "<ruby>港<rt>gǎng</rt></ruby>关了"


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
