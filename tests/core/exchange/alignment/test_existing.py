import json

import pytest

from diglot.core.base.errors import DiglotError
from diglot.core.domain.document import Translation
from diglot.core.domain.terms import Term
from diglot.core.exchange.alignment import Leftover, align_existing
from diglot.core.formats import read_document
from diglot.core.formats.base import Layout
from diglot.core.text.languages import resolve_language
from support.format_contract import CHINESE
from support.parallel import sentences, srt, times

ENGLISH = resolve_language("en")
TIMES = times(50)
LINES, CHINESE_LINES = zip(*sentences(50, 8), strict=True)
EPISODE = read_document(srt(zip(TIMES, LINES, strict=True)), ".srt")
PARAGRAPHS, CHINESE_PARAGRAPHS = zip(*sentences(60, 70), strict=True)
ESSAY = read_document("\n\n".join(PARAGRAPHS), ".md")


@pytest.fixture
def align(tmp_path):
    def aligned(document, text, suffix, target=CHINESE):
        path = tmp_path / f"existing{suffix}"
        path.write_text(text, encoding="utf-8")
        return align_existing(document, path, source_language=ENGLISH, target_language=target)

    return aligned


def texts(alignment):
    return {pair.segment: pair.translation.text for pair in alignment.pairs}


def doubted(alignment):
    return [pair.segment for pair in alignment.pairs if pair.doubt]


@pytest.mark.parametrize(
    ("offset", "rate"), [(0, 1), (400, 1), (-12_345, 1), (600_000, 1), (50, 23.976 / 25)]
)
def test_cues_align_through_gaps_renumbering_and_another_clock(align, offset, rate):
    kept = [n for n in range(50) if n % 5 > 1]
    cues = [([round(t * rate) + offset for t in TIMES[n]], CHINESE_LINES[n]) for n in kept]
    found = align(EPISODE, srt(cues), ".srt")
    assert texts(found) == {n + 1: CHINESE_LINES[n] for n in kept}
    assert (doubted(found), found.unmatched) == ([], [])


def test_evenly_timed_cues_follow_the_first_cue(align):
    grid = [(3000 * n, 3000 * n + 2000) for n in range(20)]
    document = read_document(srt(zip(grid, LINES, strict=False)), ".srt")
    late = [(start + 1500, end + 1500) for start, end in grid[:12]]
    found = align(document, srt(zip(late, CHINESE_LINES, strict=False)), ".srt")
    assert texts(found) == dict(enumerate(CHINESE_LINES[:12], 1))


def test_merged_split_and_extra_cues_are_shown(align):
    (a, _), (_, b), (c, d) = TIMES[:3]
    cues = [
        ((0, 900), "字幕组"),
        ((a, b), "合并"),
        ((c, (c + d) // 2), "前"),
        (((c + d) // 2, d), "后"),
    ]
    cues += [(TIMES[3], "{\\an8}歌"), (TIMES[4], "<i>话</i>"), (TIMES[4], "{\\an8}注")]
    found = align(EPISODE, srt(cues), ".srt")
    assert texts(found) == {1: "合并", 2: "合并", 3: "前\n后", 4: "歌", 5: "<i>话</i>"}
    assert doubted(found) == []
    assert [pair.segment for pair in found.pairs if pair.joined] == [2]
    assert found.pairs[3].translation.top
    assert [leftover.text for leftover in found.unmatched] == ["字幕组", "注"]


def test_cues_that_show_together_keep_their_order(align):
    document = read_document(srt([(TIMES[0], "One"), (TIMES[0], "Two")]), ".srt")
    assert texts(align(document, srt([(TIMES[0], "一"), (TIMES[0], "二")]), ".srt")) == {
        1: "一",
        2: "二",
    }


@pytest.mark.parametrize("shape", ["{0}", "{0}\n{1}", "{1}\n{0}"])
def test_the_sources_words_are_not_imported(align, shape):
    lines = [shape.format(*pair) for pair in zip(CHINESE_LINES[:30], LINES, strict=False)]
    found = align(EPISODE, srt(zip(TIMES, [*lines, *LINES[30:]], strict=True)), ".srt")
    assert (texts(found), found.unmatched) == (dict(enumerate(CHINESE_LINES[:30], 1)), [])


def test_a_line_of_latin_letters_stays_in_a_file_that_is_not_bilingual(align):
    lines = ["这里是\nHugging Face", "OK", *CHINESE_LINES[2:]]
    found = texts(align(EPISODE, srt(zip(TIMES, lines, strict=True)), ".srt"))
    assert [found[1], found[2]] == lines[:2]


def test_languages_of_one_script_are_told_apart(align):
    cues = [
        (TIMES[0], "Where is the boat?"),
        (TIMES[1], "Hello, Mara."),
        (TIMES[2], "It is not here."),
    ]
    half = srt([(TIMES[0], "Wo ist das Boot?"), (TIMES[1], "Hallo, Mara."), cues[2]])
    found = align(read_document(srt(cues), ".srt"), half, ".srt", resolve_language("de"))
    assert texts(found) == {1: "Wo ist das Boot?", 2: "Hallo, Mara."}


@pytest.mark.parametrize(
    "kept", [range(60), range(25), [*range(15), *range(35, 60)], range(30, 60)]
)
def test_prose_aligns_by_length_and_what_is_wrong_is_doubted(align, kept):
    found = align(ESSAY, "\n\n".join(CHINESE_PARAGRAPHS[n] for n in kept), ".md")
    right = [id for id, text in texts(found).items() if text == CHINESE_PARAGRAPHS[id - 1]]
    assert len(right) >= len(kept) - 2
    assert set(texts(found)) - set(right) <= set(doubted(found))
    assert len(doubted(found)) <= 5


@pytest.mark.parametrize("is_whole", [True, False])
def test_a_list_of_labels_is_doubted_only_if_one_is_missing(align, is_whole):
    labels = {"Qty": "订购数量", "Undo": "撤销操作", "Properties": "属性", "ZIP": "邮政编码"}
    source = "".join(f"- {label}\n" for label in labels) + f"\n{PARAGRAPHS[0]}"
    kept = list(labels.values())[0 if is_whole else 1 :]
    existing = "".join(f"- {label}\n" for label in kept) + f"\n{CHINESE_PARAGRAPHS[0]}"
    found = align(read_document(source, ".md"), existing, ".md")
    assert bool(doubted(found)) is not is_whole


def test_paragraphs_left_in_the_source_language_get_no_pair(align):
    mixed = [(PARAGRAPHS if n % 3 else CHINESE_PARAGRAPHS)[n] for n in range(60)]
    found = align(ESSAY, "\n\n".join(mixed), ".txt")
    assert texts(found) == {n + 1: CHINESE_PARAGRAPHS[n] for n in range(0, 60, 3)}


@pytest.mark.parametrize("order", [1, -1])
def test_bilingual_prose_in_either_order(align, order):
    pairs = zip(PARAGRAPHS, CHINESE_PARAGRAPHS, strict=True)
    found = align(ESSAY, "\n\n".join(text for pair in pairs for text in pair[::order]), ".md")
    assert texts(found) == dict(enumerate(CHINESE_PARAGRAPHS, 1))


def test_diglots_own_bilingual_markdown_comes_back(align):
    document = read_document("# Tides\n\nThe sea rises.\n\n- Twice\n\n| Hour |\n|---|\n", ".md")
    wanted = {1: "潮汐", 2: "海水上涨。", 3: "两次", 4: "时刻"}
    output = document.render(
        {id: Translation(t) for id, t in wanted.items()}, Layout(CHINESE, bilingual=True)
    )
    assert texts(align(document, output, ".md")) == wanted


def test_structure_and_links_decide_where_length_cannot(align):
    document = read_document(
        "## Tides\n\nSee [this](/a) now.\n\nSee [that](/b) now.\n\n## Winds", ".md"
    )
    found = align(document, "## 潮汐\n\n请看[那个](/b)。\n\n## 风向\n\n" + "译者附记，" * 20, ".md")
    assert texts(found) == {1: "潮汐", 3: "请看[那个](/b)。", 4: "风向"}
    assert found.unmatched == [Leftover(7, "译者附记，" * 20)]


def checkpoints(document, folder, *chunks):
    for index, (source, translation) in enumerate(chunks):
        fields = {"index": index, "source_text": source, "translation": translation}
        text = json.dumps(fields | {"glossary": {"tide": f"潮{index}"}})
        (folder / f"chunk-{index:02}-translated.json").write_text(text)
    return align_existing(document, folder, source_language=ENGLISH, target_language=CHINESE)


def test_checkpoints_are_placed_by_their_source_text(tmp_path):
    parts = [slice(0, 5), slice(40, 44)]
    chunks = [
        ("\n\n".join(PARAGRAPHS[part]), "\r\n\r\n".join(CHINESE_PARAGRAPHS[part])) for part in parts
    ]
    found = checkpoints(ESSAY, tmp_path, *chunks, (PARAGRAPHS[50], None), ("Cut since.", "已删。"))
    assert texts(found) == {n + 1: CHINESE_PARAGRAPHS[n] for n in [*range(5), *range(40, 44)]}
    assert [leftover.text for leftover in found.unmatched] == ["已删。"]
    assert found.terms == [Term("tide", "潮0")]


def test_checkpoints_may_hold_cues_or_their_lines(tmp_path):
    as_cues = [srt(zip(TIMES[:3], lines, strict=False)) for lines in (LINES, CHINESE_LINES)]
    found = checkpoints(
        EPISODE, tmp_path, as_cues, ("\n".join(LINES[3:6]), "\n".join(CHINESE_LINES[3:6]))
    )
    assert texts(found) == dict(enumerate(CHINESE_LINES[:6], 1))


def test_a_folder_without_sound_checkpoints_is_refused(tmp_path):
    with pytest.raises(DiglotError, match="no files named chunk-"):
        checkpoints(ESSAY, tmp_path)
    (tmp_path / "chunk-07-translated.json").write_text('{"index": 7}')
    with pytest.raises(DiglotError, match=r"chunk-07-translated\.json: .*source_text"):
        checkpoints(ESSAY, tmp_path)
