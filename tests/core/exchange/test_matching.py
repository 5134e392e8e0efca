from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from diglot.core.domain.delivery import SentLine
from diglot.core.domain.document import Translation
from diglot.core.domain.terms import Term
from diglot.core.exchange.matching import OutputMatcher
from diglot.core.formats import read_document
from diglot.core.formats.base import Layout
from diglot.core.formats.exports.returned import ReturnedFile
from diglot.core.formats.readback import describe_output
from support.format_contract import CHINESE, LAYOUT
from support.parallel import srt

BILINGUAL = Layout(CHINESE, bilingual=True)
CUES = [
    ((n * 3000, n * 3000 + 2000), text)
    for n, text in enumerate(["Right.", "[rain]", "Right.", "Go on."])
]
EPISODE = read_document(srt(CUES), ".srt")
DRAFT = {
    1: Translation("对", note="双关"),
    2: Translation(drop="sound"),
    3: Translation("对", top=True),
}


def compared(document, translations, old, new, layout=LAYOUT, suffix=".md"):
    """What the matcher makes of an output in which one text was replaced by another."""
    text = document.render(translations, layout)
    assert old in text
    lines = [
        SentLine(s.id, s.text, translations.get(s.id, Translation())) for s in document.segments
    ]
    delivery = describe_output(text, "", suffix, CHINESE, document.segments, lines)
    record = SimpleNamespace(suffix=suffix)
    job = SimpleNamespace(document=document, target_language=CHINESE, key_of=int, record=record)
    with TemporaryDirectory() as folder:
        (path := Path(folder, f"output{suffix}")).write_text(text.replace(old, new), "utf-8")
        return OutputMatcher(job, ReturnedFile(path), "").match([delivery], in_place=True).alignment


def edits(*arguments, **options):
    pairs = compared(*arguments, **options).pairs
    return {p.segment: p.translation for p in pairs if p.translation != p.sent.translation}


@pytest.mark.parametrize("layout", [LAYOUT, BILINGUAL])
@pytest.mark.parametrize(
    ("old", "new", "found"),
    [
        ("}对", "}向右转", {3: Translation("向右转", top=True)}),
        ("}对", "}对！", {3: Translation("对！", top=True)}),
        ("双关", "谐音", {1: Translation("对", note="谐音")}),
        ("Go on.", "继续", {4: Translation("继续")}),
        ("00:00:08,000", "00:00:08,500", {}),
    ],
)
def test_an_edited_cue_is_found(layout, old, new, found):
    assert edits(EPISODE, DRAFT, old, new, layout, ".srt") == found


def test_a_deleted_cue_comes_back_dropped():
    cue = "3\n00:00:06,000 --> 00:00:08,000\n{\\an8}对\n\n"
    [(id, translation)] = edits(EPISODE, DRAFT, cue, "", suffix=".srt").items()
    assert (id, replace(translation, drop="")) == (3, DRAFT[3])
    assert translation.drop


@pytest.mark.parametrize("layout", [LAYOUT, BILINGUAL])
@pytest.mark.parametrize(
    ("old", "new", "found"),
    [
        ("潮汐", "潮水", {1: "潮水"}),
        ("*上涨*", "**涨了**", {2: "海水**涨了**。"}),
        ("两次", "每天两次", {3: "每天两次"}),
        ("上涨*。\n", "上涨*。\n\n加的一段。\n", {2: "海水*上涨*。\n加的一段。"}),
    ],
)
def test_edited_markdown_is_found(layout, old, new, found):
    document = read_document("# Tides\n\nThe sea *rises*.\n\n- Twice\n", ".md")
    draft = dict(enumerate(map(Translation, ["潮汐", "海水*上涨*。", "两次"]), 1))
    changed = edits(document, draft, old, new, layout)
    assert {id: translation.text for id, translation in changed.items()} == found


@pytest.mark.parametrize(
    ("old", "new", "found"),
    [
        ("# 海", "# 大海", {1: Translation("大海")}),
        ("涨潮篇", "开篇", {2: Translation("潮来了。", heading="开篇")}),
        ("快走", "赶快离开", {3: Translation("赶快离开。")}),
        ("来了", "到了", {2: Translation("潮（tide）到了。", heading="涨潮篇")}),
        ("**Mara：**", "**玛拉：**", {}),
    ],
)
def test_each_sentence_of_a_transcript_takes_its_own_edit(old, new, found):
    document = read_document("**Mara:** The tide is in. Go now.", ".md", "transcript", "Sea")
    texts = Translation("海"), Translation("潮来了。", heading="涨潮篇"), Translation("快走。")
    layout = Layout(CHINESE, terms=(Term("tide", "潮", confirmed=True),))
    assert edits(document, dict(enumerate(texts, 1)), old, new, layout) == found


SIGNS = read_document(
    srt([((0, 2000), "{\\an8}Right."), ((3000, 5000), "1998"), ((6000, 8000), "Go on.")]), ".srt"
)
MANUAL = read_document(
    "The sea.\n\n```\n  x = 1\n42\n```\n\n- Twice\n- Daily\n\n---\n\nEnd.\n", ".md"
)


@pytest.mark.parametrize(
    ("document", "old", "new", "has_more"),
    [
        (SIGNS, "1998", "1999", True),
        (SIGNS, "2\n00:00:03,000 --> 00:00:05,000\n1998\n\n", "", True),
        (SIGNS, "{\\an8}", "", True),
        (SIGNS, "{\\an8}甲", "丁", True),
        (SIGNS, "00:00:08,000", "00:00:08,500", True),
        (SIGNS, "甲", "丁", False),
        (SIGNS, "1\n00:00:00,000 --> 00:00:02,000\n{\\an8}甲\n\n", "", False),
        (SIGNS, "\n\n", "\n\n\n", False),
        (MANUAL, "```\n  x = 1\n42\n```\n\n", "", True),
        (MANUAL, "甲\n\n```\n  x = 1\n42\n```\n\n", "", True),
        (MANUAL, "42\n```\n\n- 乙", "43\n```\n\n- 戊", True),
        (MANUAL, "甲\n\n```\n  x", "戊\n\n```\n    x", True),
        (MANUAL, "---\n\n丁", "戊", True),
        (MANUAL, "- 乙\n", "", False),
        (MANUAL, "甲", "戊", False),
    ],
)
def test_a_change_that_cannot_be_taken_in_is_noticed(document, old, new, has_more):
    draft = {
        s.id: Translation(text) for s, text in zip(document.segments, "甲乙丙丁", strict=False)
    }
    suffix = ".srt" if document is SIGNS else ".md"
    assert compared(document, draft, old, new, suffix=suffix).has_more_than_words == has_more


def test_an_edit_to_the_source_half_of_a_bilingual_cue_is_noticed():
    change = EPISODE, DRAFT, "}对\nRight.", "}好\nAlright.", BILINGUAL, ".srt"
    assert edits(*change) == {3: Translation("好", top=True)}
    assert (compared(*change).has_more, compared(*change).unmatched) == (True, [])
