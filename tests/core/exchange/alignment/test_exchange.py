import pytest
from translate.storage import tmx, xliff

from diglot.core.base.errors import DiglotError
from diglot.core.domain.document import Translation
from diglot.core.exchange.alignment import Leftover, Pair, align_existing
from diglot.core.formats import read_document
from diglot.core.formats.exports import ExportedLine, to_tmx, to_xliff
from diglot.core.text.languages import resolve_language
from support.format_contract import CHINESE

ENGLISH = resolve_language("en")
DOCUMENT = read_document(
    "See *[Mara](/m)* & `x<y`.\n\nRight.\n\nBuy soap.\n\nRight.\n\nGo. Now!", ".md"
)
TRANSLATIONS = {
    1: Translation("`x<y`  与\n*[玛拉](/m)*", top=True, note="注"),
    2: Translation("对。"),
    3: Translation(drop="advert"),
    4: Translation("右边。", speaker="泰奥", para=True),
}


def exported(write, translations=TRANSLATIONS):
    units = [ExportedLine(s, translations.get(s.id), s.id == 1) for s in DOCUMENT.segments]
    return write(units, DOCUMENT.syntax, ENGLISH, CHINESE, 'a "b".md')


@pytest.fixture
def imported(tmp_path):
    def align(text, name):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return align_existing(
            DOCUMENT, tmp_path / name, source_language=ENGLISH, target_language=CHINESE
        )

    return align


def test_translate_toolkit_reads_the_xliff():
    store = xliff.xlifffile.parsestring(exported(to_xliff).encode())
    assert [unit.source for unit in store.units] == [s.text for s in DOCUMENT.segments]
    assert store.units[0].target == TRANSLATIONS[1].text
    assert [unit.isapproved() for unit in store.units] == [True, False, False, False, False]


def test_translate_toolkit_reads_the_tmx():
    store = tmx.tmxfile.parsestring(exported(to_tmx).encode())
    assert [(unit.source, unit.target) for unit in store.units[1:]] == [
        ("Right.", "对。"),
        ("Right.", "右边。"),
    ]


def test_markup_has_the_same_number_on_both_sides():
    assert exported(to_xliff).count('<ph id="3">`x&lt;y`</ph>') == 2


def test_an_export_comes_back_as_it_left(imported):
    pairs = [Pair(id, translation) for id, translation in TRANSLATIONS.items()]
    assert imported(exported(to_xliff), "a.xlf").pairs == pairs
    assert imported(exported(to_tmx), "a.tmx").pairs == [p for p in pairs if p.segment != 3]


def test_control_characters_cannot_spoil_the_file(imported):
    [pair] = imported(exported(to_xliff, {2: Translation("a\x1bb")}), "a.xlf").pairs
    assert pair.translation.text == "a\ufffdb"


def memory(*units, language="ZH"):
    unit = '<tu><tuv lang="EN-US"><seg>{}</seg></tuv><tuv lang="{}"><seg>{}</seg></tuv></tu>'
    return f"<tmx><body>{''.join(unit.format(a, language, b) for a, b in units)}</body></tmx>"


def test_another_tools_memory_is_matched_by_the_sentence(imported):
    found = imported(memory(("Now!", "快！"), ("Gone.", "没了。"), ("Go.", "走。")), "a.TMX")
    assert found.pairs == [Pair(5, Translation("走。快！"))]
    assert found.unmatched == [Leftover(2, "没了。")]


def test_the_same_words_as_a_question_are_doubtful(imported):
    [pair] = imported(memory(("Buy soap?", "买肥皂吗？")), "a.tmx").pairs
    assert pair.doubt


def test_xliff_2_is_read(imported):
    text = """<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" trgLang="zh-Hans"><file>
      <unit id="a"><segment><source>Buy soap.</source><target>Buy soap.</target></segment></unit>
      <unit id="b"><segment><source>Go.</source><target>走。</target></segment>
      <ignorable><source> </source></ignorable>
      <segment><source>Now!</source><target>快！</target></segment></unit></file></xliff>"""
    assert imported(text, "a.xliff").pairs == [Pair(5, Translation("走。快！"))]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("<tmx>\n<body>", "line 2: not well-formed"),
        ("<html/>", "neither XLIFF nor TMX"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><tmx>&b;</tmx>', "defines XML entities"),
        (memory(("Go.", "Geh."), language="de"), "has EN-US, de, but no zh-CN"),
        (
            '<xliff><file target-language="de"><trans-unit/></file></xliff>',
            "has de, but no zh-CN",
        ),
    ],
)
def test_a_wrong_file_is_refused_with_the_cause(imported, text, cause):
    with pytest.raises(DiglotError, match=f"a.tmx: .*{cause}"):
        imported(text, "a.tmx")
