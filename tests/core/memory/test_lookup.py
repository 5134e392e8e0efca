import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

from diglot.core.base.errors import DiglotError
from diglot.core.memory.lookup import concordance, exact_match, near_matches
from diglot.core.memory.names import memory_file
from diglot.core.memory.store import MemoryStore, MemoryUnit
from diglot.core.text.languages import resolve_language
from support.jobs import chinese, sentences

ENGLISH, CHINESE = resolve_language("en"), resolve_language("zh-CN")
FERRY = "The ferry leaves the <i>old</i> harbours at noon."


@pytest.fixture
def store():
    with MemoryStore("acme") as opened:
        opened.add(
            [
                MemoryUnit("en-GB", "zh-CN", FERRY, "渡轮中午离开<i>老</i>港口"),
                MemoryUnit("en-GB", "zh-TW", FERRY, "渡輪中午離開老港口"),
                MemoryUnit("en", "pt-PT", FERRY, "O barco sai do porto ao meio-dia."),
                MemoryUnit("en", "hi", "The book is here.", "किताब यहाँ है।"),
                MemoryUnit(
                    "zh-CN", "en", "请在周五之前确认交货日期。", "Confirm the date by Friday."
                ),
            ]
        )
        yield opened


def translations(matches):
    return [match.unit.translation for match in matches]


def test_an_exact_match_is_the_newest_in_the_right_language(store):
    rewrapped = FERRY.replace(" the ", "\nthe ")
    assert (
        exact_match(store, rewrapped, ENGLISH, CHINESE).translation == "渡轮中午离开<i>老</i>港口"
    )
    store.add([MemoryUnit("en", "zh-Hans", FERRY, "新译")])
    assert exact_match(store, FERRY, ENGLISH, CHINESE).translation == "新译"
    assert exact_match(store, FERRY.lower(), ENGLISH, CHINESE) is None


def test_another_regions_variety_is_only_a_near_match(store):
    brazilian = resolve_language("pt-BR")
    assert exact_match(store, FERRY, ENGLISH, brazilian) is None
    assert [match.similarity for match in near_matches(store, FERRY, ENGLISH, brazilian)] == [100]


def test_a_near_match_is_found_among_lines_that_share_all_its_words(store):
    lines = sentences(2000)
    store.add(MemoryUnit("en", "zh-CN", line, chinese(line)) for line in lines)
    for line in lines[:20]:
        best = near_matches(store, f"So, {line}", ENGLISH, CHINESE)[0]
        assert best.unit.source == line
    assert near_matches(store, "Quite another matter.", ENGLISH, CHINESE) == []


def test_a_chinese_source_has_near_matches(store):
    found = near_matches(store, "请在周三之前确认交货日期。", CHINESE, ENGLISH)
    assert translations(found) == ["Confirm the date by Friday."]


@pytest.mark.parametrize(
    ("phrase", "count"),
    [
        *[
            ("OLD harbour", 3),
            ("港口", 2),
            ("离开老港", 1),
            ("渡", 2),
            ("किताब", 1),
            ("meio dia", 1),
        ],
        *[("口港", 0), ("noon 渡", 0), ("", 0), ('" OR * NEAR(', 0), ("%", 0)],
    ],
)
def test_the_concordance_finds_a_phrase_on_either_side(store, phrase, count):
    assert len(concordance(store, phrase)) == count


def test_only_its_owner_takes_a_pair_back(store):
    unit = MemoryUnit("en", "zh-CN", "Mind the gap.", "小心空隙")
    for owner in ("one", "two"):
        store.add([unit], owner)
    for owner, left in (("one", ["小心空隙"]), ("two", [])):
        store.withdraw([unit[2:4]], owner)
        assert translations(concordance(store, "空隙")) == left


def test_several_connections_write_at_once():
    def write(owner):
        for line in sentences(30):
            with MemoryStore("busy") as store:
                store.add([MemoryUnit("en", "zh-CN", line, chinese(line))], owner)

    with ThreadPoolExecutor() as pool:
        list(pool.map(write, "abc"))
    with MemoryStore("BUSY") as store:
        assert (store.count(), len(list(store.distinct_units()))) == (90, 30)


def test_a_newer_format_is_refused(store):
    other = sqlite3.connect(memory_file("acme"))
    other.execute("PRAGMA user_version = 99")
    other.close()
    with pytest.raises(DiglotError, match="newer diglot"):
        MemoryStore("acme")
