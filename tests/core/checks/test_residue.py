"""Also covers verbatim.py and hanzi.py."""

import pytest

from diglot.core.checks.fixes import tidy
from diglot.core.domain.document import Author, Kind, Segment, Translation
from diglot.core.domain.terms import Term
from support.sheets import findings, make_sheet


def residue(languages, source, text=None, **options):
    language, to, *profile = languages.split()
    pair = source, source if text is None else text
    options["profile"] = profile[0] if profile else "document"
    return findings("residue", pair, source=language, to=to, **options)


@pytest.mark.parametrize(
    "case",
    [
        ("en zh", "kubectl get pods"),
        ("en zh", "./configure --prefix=/opt && make"),
        ("en de", "for item in items: print(item)"),
        ("en de", "SELECT name FROM users WHERE id = 1;"),
        ("en ja", "Visual Studio Code"),
        ("en fr", "#sundayfunday #nofilter @the_old_mill"),
        ("en fr", "Impossible !"),
        ("en de subtitles", "Taxi!"),
        ("es pt", "Nada de problemas, amigo."),
        ("en de", "C'est la vie, mon ami."),
        ("ja zh", "東京国際空港第三"),
        ("ko en", "ㅋㅋㅋㅋ"),
        ("ko en", "대박 ㅎㅎ", "Awesome ㅎㅎ"),
        ("ja en", r"知らない ¯\_(ツ)_/¯", r"No idea ¯\_(ツ)_/¯"),
        ("ja zh", "やった ヽ(´▽`)ノ", "太好了 ヽ(´▽`)ノ"),
        ("ja zh", "画面に Press any key to start と出た。", "屏幕上显示 Press any key to start。"),
        ("en zh subtitles", "Then run git push origin main.", "然后运行 git push origin main"),
        ("en ru", "So tired #this_is_fine lol", "Так устала #this_is_fine lol"),
        ("en zh", 'It prints "the file is in use" twice.', "它会打印两次“the file is in use”。"),
        (
            "en de",
            'It says "the disk is not ready" now.',
            "Jetzt steht da „the disk is not ready“.",
        ),
        ("en zh", "He plays rock and roll.", "他玩 rock and roll。"),
        ("en th", "We crossed the Great Basin.", "เราข้าม the Great Basin"),
        ("en cs", "Oh, it is still there, is it?", "Jo, a to tam teď opravdu ještě je, no ne?"),
        ("en zh", "Qianlong was famous.", "乾隆很著名。"),
        ("ja zh", "「澤」と書く。", "写作“澤”。"),
        ("ja en", "「海」という字だ。", "It is the character 海."),
        ("en zh subtitles", "I sold my $coin.", "我把 $coin 卖了"),
        ("en ru", "Names that start with on_ are hooks.", "Имена на on_ — это хуки."),
        ("en zh subtitles", "Zzz..."),
        ("en fi", "Um..."),
        ("en fr", "Ho-ho-ho-ho!"),
        ("en de subtitles", "Sorry."),
        ("en ru subtitles", "Ich habe keine Ahnung, mein Freund!"),
        ("en ja subtitles", "Velum torax, velum drakar..."),
        (
            "en ru",
            "He sang ich weiß nicht was soll es bedeuten all day.",
            "Он весь день пел ich weiß nicht was soll es bedeuten.",
        ),
    ],
)
def test_what_nobody_would_translate_does_not_block(case):
    assert [found for found in residue(*case) if found.blocking] == []


@pytest.mark.parametrize(
    "case",
    [
        ("en zh", "The ferry left before dawn."),
        ("en zh", "Introduction"),
        ("en zh", "make sure the door is shut"),
        ("en zh subtitles", "Mara!"),
        ("en de", "Nobody waved."),
        ("en de subtitles", "Thanks."),
        ("en zh subtitles", "Mara Voss!"),
        ("en zh", "Come with me.", "跟我 with 来。"),
        ("en fr", "so tired of this rain #monday"),
        ("es pt", "Ayer llovió mucho."),
        ("ru uk", "Вчера шёл сильный дождь."),
        ("zh ja", "我们明天早上出发。"),
        ("ja zh", "もう遅いよ"),
        ("ko en", "너무 늦었어 ㅠㅠ"),
        ("en zh", '"I will never go back there," she said.', "“I will never go back there,”她说。"),
        (
            "ja en",
            "「もう二度とあそこには戻らないよ、絶対に」と彼女は言った。",
            '"もう二度とあそこには戻らないよ、絶対に," she said.',
        ),
        ("en ru", "He waited. Nobody came to the door.", "Он ждал. Nobody came to the door."),
        (
            "en ru",
            "We will go there when it is light.",
            "Ми підемо туди, коли вже буде світло, але не зараз.",
        ),
    ],
)
def test_an_untranslated_sentence_blocks(case):
    assert any(found.blocking for found in residue(*case))


@pytest.mark.parametrize(
    ("to", "text", "fixed", "blocking"),
    [
        ("zh-TW", "头发在后面", "頭髮在後面", True),
        ("zh-TW", "几点？", "幾點？", True),
        ("zh-TW", "這個问題在台北", "這個問題在台北", False),
        ("zh-CN", "<i>誰</i>？", "<i>谁</i>？", True),
    ],
)
def test_the_wrong_script_has_a_fix(to, text, fixed, blocking):
    [found] = residue(f"en {to} subtitles", "Words.", text)
    assert (found.fix.text, found.blocking) == (fixed, blocking)


def test_one_small_word_in_a_persons_text_is_taken_to_be_meant():
    [found] = residue("en zh", "Use a with block.", "使用 with 语句。", author=Author.IMPORT)
    assert not found.blocking


def test_a_models_answer_is_converted_unasked():
    sheet = make_sheet([("Where is the car?", None)], to="zh-TW")
    assert tidy(sheet, sheet[1].segment, Translation("车在哪里？")).text == "車在哪裡？"


def test_the_glossarys_own_characters_stay():
    [found] = residue("en zh-CN", "Sawa came.", "澤來了", terms=[Term("Sawa", "澤")])
    assert found.fix.text == "澤来了"


def test_software_jargon_stays_in_chinese_speech_and_other_words_do_not():
    talk = [("Fix the bug in the repo.", "修一下 repo 里的 bug"), ("Use git.", "用 git")]
    push, harbour = ("Then push it.", "然后 push 上去"), ("To the harbour.", "去 harbour")

    assert [(f.segment, f.blocking) for f in findings("residue", *talk, push, harbour)] == [
        (4, True)
    ]
    assert [f.blocking for f in findings("residue", push)] == [False]


@pytest.mark.parametrize("to", ["de", "zh"])
@pytest.mark.parametrize(
    "reference",
    [
        "Berg, A. K., & Moss, T. (1998). On the tides of the north. Oslo: Fjord.",
        "Berg AK, Moss T. On the tides of the north. Ocean Res. 1998;12:3-9.",
        '[4] A. Berg and T. Moss, "On the tides of the north," in Proc. Ocean, 1998.',
    ],
)
def test_a_reference_may_stay_in_its_language(to, reference):
    assert residue(f"en {to}", reference) == []


def test_a_reference_that_is_cut_into_sentences_may_stay_whole():
    texts = ["Ek, A. (1998).", "The state of the old piers.", "We have read all of these."]
    segments = [
        Segment(id, text, Kind.PARAGRAPH, block=block)
        for id, (text, block) in enumerate(zip(texts, (1, 1, 3), strict=True), 1)
    ]

    found = findings("residue", *zip(segments, texts, strict=True), profile="document")

    assert [finding.segment for finding in found] == [3]


def test_under_the_heading_of_a_bibliography_a_year_is_enough():
    entry, prose = "Harbour Board. The state of the piers. 1998.", "We have read all of these."
    texts = ["References", entry, prose, "Afterword", entry]
    kinds = [Kind.HEADING, Kind.ITEM, Kind.PARAGRAPH, Kind.HEADING, Kind.ITEM]
    written = ["参考文献", entry, prose, "后记", entry]
    segments = [Segment(id, *each) for id, each in enumerate(zip(texts, kinds, strict=True), 1)]

    found = findings("residue", *zip(segments, written, strict=True), profile="document")

    assert [finding.segment for finding in found] == [3, 5]


@pytest.mark.parametrize(("author", "blocks"), [(Author.IMPORT, False), (Author.MODEL, True)])
def test_a_person_may_keep_an_example_in_a_technical_talk(author, blocks):
    source = "The tokenizer makes a token tensor of the cat sat down."
    [finding] = findings("residue", (source, "把 the cat sat down 变成张量"), author=author)
    assert finding.blocking == blocks
