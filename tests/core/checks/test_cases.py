"""For each check: lines that must pass, and lines that must not."""

import pytest

from diglot.core.checks.registry import CHECKS
from diglot.core.domain.document import Author, Kind, Segment, Translation
from diglot.core.domain.terms import Term
from diglot.core.formats.markdown.syntax import MarkdownSyntax
from support.sheets import findings

PROSE = {"profile": "document", "syntax": MarkdownSyntax()}
PERSON = {"author": Author.PERSON}
GERMAN = {"to": "de"}
FROM_CHINESE = {"source": "zh", "to": "en"}
SDH = {"keep_sdh": True}
TEODOR = {"terms": [Term("Teodor", "泰奥多", (), ("老泰",), ("特奥多尔",), confirmed=True)]}
HARBOUR = {"terms": [Term("harbour", "Hafen", confirmed=True)]}
LONG = (
    "The harbour master counted every crate twice before the tide turned, and wrote it all down. "
)
TWO_SECONDS = Segment(1, "We sail before dawn, whatever they say.", Kind.CUE, start=0, end=2000)

# By check: the source, a good translation, a bad one, and the sheet's options.
CASES = {
    "empty": [
        ("Hello.", "你好", " \u200b", {}),
        ("<i>Hello.</i>", "<i>你好</i>", "<i></i>", {}),
        ("[music]", Translation(drop="sound"), "", {}),
    ],
    "markup": [
        ("Ask *her*.", "问*她*", "问她", PROSE),
        ("Ask <i>her</i>.", "问<i>她</i>", "问<i></i>她", {}),
        ("Ask her.", "问她", "问<x1/>她", {}),
        ("Ask <i>her</i>.", "<b>问</b><i>她</i>", "问<i>她", PERSON),
        ("<i>Come</i>\n<i>here.</i>", "<i>过来</i>", "<i>过来", {}),
        ("<i>[sighs]</i> Fine, <b>go</b>.", "好，<b>去</b>吧", "好，<b>去吧", {}),
        ("Run `a` then `b`.", "`b` 之前运行 `a`。", "运行 `a`，再运行 `a`。", PROSE),
        ("See [this](http://a.test).", "见[这里](http://a.test)。", "见这里。", PROSE),
    ],
    "marks": [
        (
            "Time flies.",
            Translation("光阴似箭", note="flies 也指苍蝇"),
            Translation("光阴似箭", note="it is a pun"),
            {},
        ),
        (
            "Hello.",
            Translation("你好", speaker="Ada King"),
            Translation("你好", speaker="I do not know who it is"),
            {},
        ),
    ],
    "omission": [
        (
            "Buy it.",
            Translation(drop="advert"),
            Translation(drop="I cannot translate this"),
            {"profile": "transcript"},
        ),
    ],
    "addition": [
        (
            "Time flies.",
            Translation("光阴似箭", note="字" * 32),
            Translation("光阴似箭", note="字" * 33),
            {},
        ),
        (
            "Time flies.",
            Translation("光阴似箭", note="也指苍蝇"),
            Translation("光阴似箭", note="也指\n苍蝇"),
            {},
        ),
        (
            "Time flies.",
            Translation("光阴似箭", note="也指苍蝇"),
            Translation("光阴似箭", note="<g1>苍蝇"),
            {},
        ),
    ],
    "drop": [("[sighs] Go home.", "回家吧", Translation(drop="sound"), {})],
    "residue": [
        ("Where is Mara?", "Mara 在哪", "Where is Mara?", {}),
        ("STOP!", "停下！", "STOP!", {}),
        ("We sail after the storm.", "暴风雨后起航", "我们 after the storm 起航", {}),
        ("That is ridiculous.", "太荒唐了", "太 ridiculous 了", {}),
        ("He left Bank of America.", "他离开了 Bank of America", "He left 美国银行", {}),
        ("Use fast.ai or numpy here.", "这里用 fast.ai 或 numpy。", "用 fast.ai or numpy。", PROSE),
        (
            "It is transfer learning.",
            "是迁移学习（transfer learning）。",
            "It is 迁移学习。",
            PROSE,
        ),
        ('The word "the" is short.', "“the”这个词很短。", "“the”这个词 is short。", PROSE),
        ("We must talk about this.", "我们得谈谈这个", "我們得談談這個", {}),
        ("We must talk.", "我们得谈谈", "我们得 говорить", {}),
        ("We must talk.", "我们得谈谈", "话しましょう", {}),
        ("Where is the key?", "Wo ist der Schlüssel?", "Where is the key?", GERMAN),
        ("Run!", "Lauf!", "Run!", GERMAN),
        ("We sail after the storm.", "Wir segeln danach.", "Wir segeln after the storm.", GERMAN),
        (
            "I do not know where the key is.",
            "Ich weiß nicht, wo der Schlüssel ist.",
            "Je ne sais pas où est la clé.",
            GERMAN,
        ),
        (
            "钥匙在账本下面",
            "The key is under the ledger (账本).",
            "The key is under the 账本.",
            FROM_CHINESE,
        ),
        ("鍵はどこ", "钥匙在哪", "Where is the key", {"source": "ja"}),
    ],
    "term": [
        ("Ask Teodor.", "去问泰奥多", "去问他", TEODOR),
        ("Ask Teodor.", "去问老泰", "去问提奥多", TEODOR),
        ("Teodor? Teodor!", "泰奥多？", "泰奥多？特奥多尔！", TEODOR),
        ("the harbour", "des Hafens", "der Bucht", GERMAN | HARBOUR),
        ("Use Git now.", "现在用 Git", "现在用吉特", {"terms": [Term("Git", "=", confirmed=True)]}),
    ],
    "number": [
        ("It cost 350 crowns.", "花了三百五十克朗", "花了530克朗", {}),
        ("It cost 350 crowns.", "花了三百五", "花了三百零五", {}),
        ("It cost 1,200.", "花了１２００", "花了120", {}),
        ("About 1.5 million came.", "来了约150万人", "来了约1.5万人", {}),
        ("About 2 billion came.", "来了二十亿人", "来了2亿人", {}),
        ("We have 12,000.", "我们有1万2千", "我们有12万", {}),
        ("It is 3.14 long.", "长三点一四", "长3.41", {}),
        ("At 7.30, gate 1.5.", "7点30分，1.5号门", "7点30分，5.1号门", {}),
        ("In 2022.", "在二〇二二年", "在2020年", {}),
        ("At 7:30 pm.", "晚上七点半", "晚上九点半", {}),
        ("At 7 pm.", "Um 19 Uhr.", "Um 18 Uhr.", GERMAN),
        ("In the 1990s.", "在90年代", "在80年代", {}),
        ("It weighs 1,500.5 kg.", "Es wiegt 1.500,5 kg.", "Es wiegt 150,5 kg.", GERMAN),
        ("Take 3 keys.", "Nimm drei Schlüssel.", "Nimm vier Schlüssel.", GERMAN),
        ("Take 20 keys.", "Nimm zwanzig Schlüssel.", "Nimm 30 Schlüssel.", GERMAN),
        ("3 billion", "3 Milliarden", "3 Billionen", GERMAN),
        ("Get 1.2.3 now.", "现在下载 1.2.3", "现在下载 1.2", {}),
        ("3月卖了150万", "1.5 million sold in March", "150 million sold in March", FROM_CHINESE),
    ],
    "length": [
        (
            LONG * 3,
            "涨潮前，港务长把每只箱子都数了两遍，并且全都记了下来。" * 3,
            "港务长数了箱子。",
            PROSE,
        ),
        ("Go home.", "回家去吧", "请你现在马上回到自己家里，因为天已经很晚了，外面也不安全", {}),
        ("I never saw the ledger.", "没见过", "……", {}),
    ],
    "junk": [
        ("Go home.", "回家吧", "以下是中文翻译：回家吧", {}),
        ("Go home.", "回家吧", "回家吧```", {}),
        ("Go home.", "回家吧", "回家吧 42|好的", {}),
        ("Go home.", "抱歉，我不能留你", "抱歉，我无法翻译这段内容", {}),
        ("Go home.", "Geh heim.", "Let me translate this: Geh heim.", GERMAN),
        ("Go home.", "回家，回家吧", "回家" + "吧吧" * 20, {}),
        ("I cannot translate that.", "我无法翻译那个", "我无法\ufffd译那个", {}),
    ],
    "speaker": [
        ("MARA: Go home.", "回家吧", "玛拉：回家吧", {}),
        ("- MAN 2 (on phone): Go.\n- No.", "- 走\n- 不", "- 男子2：走\n- 不", {}),
        ("MARA: Listen: go.", "听着：走", "玛拉：听着：走", {}),
    ],
    "sound": [
        ("[laughs] Go home.", "回家吧", "（笑）回家吧", {}),
        ("Well (chuckles) go.", "好，走吧", "好（轻笑）走吧", {}),
        ("(door slams)", Translation(drop="sound"), "关门声", {}),
    ],
    "pun": [
        (
            "Time flies.",
            Translation("光阴似箭", note="flies 也指苍蝇"),
            Translation("光阴似箭", note="光阴似箭。"),
            {},
        ),
        (
            "Time flies.",
            Translation("光阴似箭", note="双关：苍蝇"),
            Translation("光阴似箭", note="此处无法直译"),
            {},
        ),
    ],
    "punctuation": [
        ("Yes, a.txt.", "是，文件.txt", "是,文件.txt", {}),
        ("Is it (really) so.", "（真的）如此。", "（真的如此。", PROSE),
        ("Who is it?", "Wer ist da?", "Wer ist da.", GERMAN),
    ],
    "spelling": [("The bill.", "Die Rechnung.", "Die Rechung.", GERMAN)],
    "style": [
        ("Go, now.", "走 快点", "走，快点。", {"style": "zh-hans-subtitles", "checks": ["style"]})
    ],
    "line-length": [
        ("Words.", "字" * 16, "字" * 17, {}),
        ("Words.", "<i>" + "字" * 14 + "ABCD</i>", "一\n二\n三", {}),
        ("Words.", "x" * 42, "x" * 43, GERMAN),
    ],
    "reading-speed": [(TWO_SECONDS, "字，" * 18, "字" * 19, {})],
}
ELSEWHERE = {"drift", "reveal", "consistency", "figure"}  # They need several lines.


def test_every_check_has_cases():
    assert CASES.keys() | ELSEWHERE == CHECKS.keys()


@pytest.mark.parametrize(
    ("check", "source", "good", "bad", "options"),
    [(check, *case) for check, cases in CASES.items() for case in cases],
)
def test_the_good_passes_and_the_bad_does_not(check, source, good, bad, options):
    assert findings(check, (source, good), **options) == []
    found = findings(check, (source, bad), **options)
    assert {finding.severity for finding in found} == {CHECKS[check].severity}
    for finding in found:
        if finding.fix:
            assert findings(check, (source, finding.fix), **options) == []


@pytest.mark.parametrize(
    ("check", "source", "translation", "options"),
    [
        ("drop", "- [gasps]\n- MARA: (sighs) ♪", Translation(drop="sound"), {}),
        ("drop", "Go home.", Translation(drop="not needed"), PERSON),
        ("speaker", "MARA: Go home.", "玛拉：回家吧", SDH),
        ("speaker", "Look: a boat.", "看：一条船", {}),
        ("speaker", "DANGER: Keep out", Translation("危险：禁止入内", top=True), {}),
        ("sound", "[laughs] Go.", "[笑] 走", SDH),
        ("sound", "Language tools (NLP) use x[0].", "语言工具（NLP）用 x[0]", {}),
        ("term", "TEODOR: Go home.", "回家吧", TEODOR),
        ("number", "MAN 2: Go home.", "回家吧", {}),
        ("residue", "PyTorch", "PyTorch", PROSE),
        ("residue", "GPU", "GPU", PROSE),
        ("residue", "OK.", "OK", {}),
        ("residue", "No.", "No.", {"to": "es"}),
        ("residue", "Git", "Git", {"terms": [Term("Git", "=")]}),
        ("residue", "As in He et al. we scale.", "Wie in He et al. skalieren wir.", GERMAN),
        ("junk", "Ha ha ha!", "哈" * 12, {}),
        (
            "length",
            "Um, so, you know, like, I mean, we, we sail.",
            "我们起航。",
            {"profile": "transcript"},
        ),
    ],
)
def test_what_only_looks_wrong_passes(check, source, translation, options):
    assert findings(check, (source, translation), **options) == []


@pytest.mark.parametrize("source", ["Go (now) home.", "♪ Row your boat ♪", "(sighs) 42"])
def test_a_cue_with_words_may_not_be_dropped(source):
    assert findings("drop", (source, Translation(drop="sound")))


def test_with_sdh_kept_a_sound_may_not_be_dropped():
    assert findings("drop", ("[music]", Translation(drop="sound")), **SDH)


def test_emphasis_that_a_person_left_out_is_a_note():
    [found] = findings("markup", ("Ask <i>her</i>.", "问她"), **PERSON)
    assert (found.blocking, found.message) == (False, "Missing: “<i>her</i>”.")


def test_a_name_alone_passes_where_the_source_shows_it_to_be_one():
    pairs = ("Ask Mara.", "Frag Mara."), ("Mara!", "Mara!"), ("Wait!", "Wait!")
    assert [found.segment for found in findings("residue", *pairs, **GERMAN)] == [3]


def test_residue_names_its_phrase():
    [found] = findings("residue", ("Go after the Storm.", "在 after the Storm 走"))
    assert (found.subject, found.span) == ("after the storm", (2, 17))


def test_a_near_miss_is_marked_and_fixed():
    [found] = findings("term", ("Ask <i>Teodor</i>.", "去问<i>提奥多</i>"), **TEODOR)
    assert found.message == "Teodor is 泰奥多 in the glossary; this line has 提奥多."
    assert (found.subject, found.span, found.fix.text) == ("teodor", (5, 8), "去问<i>泰奥多</i>")


def test_a_name_or_a_number_may_move_to_the_next_cue():
    pairs = ("Teodor paid 40 crowns", "昨天在码头"), ("at the pier yesterday.", "泰奥多付了40克朗")
    assert findings("term", *pairs, **TEODOR) + findings("number", *pairs) == []
    assert findings("term", *pairs, **TEODOR, profile="document")


def test_a_neighbours_own_name_is_no_excuse():
    pairs = ("Ask Teodor.", "去问他"), ("Teodor is out.", "泰奥多不在")
    assert [found.segment for found in findings("term", *pairs, **TEODOR)] == [1]


def test_a_label_in_title_case_counts_once_it_recurs():
    pairs = [("Mara: Go home.", "玛拉：回家吧")] * 3
    assert [found.fix.text for found in findings("speaker", *pairs)] == ["回家吧"] * 3


def test_one_source_translated_two_ways_is_noted():
    line = "We sail before dawn."
    pairs = (
        (line, "天亮前起航"),
        (line, "天亮前起航。"),
        (line, "黎明出发"),
        ("Right.", "对"),
        ("Right.", "右"),
    )
    [found] = findings("consistency", *pairs)
    assert (found.segment, found.fix.text) == (3, "天亮前起航。")


def test_one_syllable_may_take_a_sentence_to_render():
    found = findings("length", ("え？", "What on earth do you mean by that?"), source="ja", to="en")
    assert [each.blocking for each in found] == [False]


def test_sources_that_differ_in_a_word_may_share_a_translation():
    same = "Das soll der Kapitän entscheiden."
    pairs = [(f"We {verb} leave that to the captain.", same) for verb in ("will", "shall")]
    assert findings("drift", *pairs, to="de") == []
