import pytest
from msgspec.structs import replace

from diglot.core.checks import check_all
from diglot.core.checks.fixes import tidy
from diglot.core.domain.document import Kind, Segment, Translation
from diglot.core.domain.terms import Term
from diglot.core.formats.subtitles.syntax import ASS_SYNTAX
from diglot.core.style.cue import bilingual_sources
from support.sheets import findings, make_sheet

HOUSE = "zh-hans-subtitles"


def styled(source, answer, style=HOUSE, top=False, **options):
    """It also checks that a second pass changes nothing, since a model may repeat a draft."""
    sheet = make_sheet([(source, None)], style=style, **options)
    once = tidy(sheet, sheet[1].segment, Translation(answer, top=top))
    assert tidy(sheet, sheet[1].segment, once) == once
    return once


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("涨潮了。不，退潮了。", "涨潮了 不 退潮了"),
        ("好, 走吧.", "好 走吧"),
        ("慢着...谁?", "慢着…谁？"),
        ("你是说……", "你是说…"),
        ("可你只要——", "可你只要…"),
        ("她去了NASA.", "她去了NASA"),
        ("她在U.S.", "她在U.S."),
        ("你好，Mara，快点！", "你好 Mara 快点！"),
        ("NASA 有 3 艘船。", "NASA有3艘船"),
        ("离这里 40 海里", "离这里40海里"),
        ("共1,200.5克，对吧", "共1,200.5克 对吧"),
        ('他说"走吧。"', "他说“走吧”"),
        ("我看过《你好，大海》。", "我看过《你好，大海》"),
        ("绳子、焦油、", "绳子、焦油"),
        ("玛拉•奎因", "玛拉·奎因"),
        ("<i>走吧，</i>快点", "走吧 快点"),
        ("<b>走吧，</b>快点。", "<b>走吧</b> 快点"),
        ("♪ 啊，大海。 ♪", "♪ 啊 大海 ♪"),
        ("-5度", "-5度"),
    ],
)
def test_chinese_marks(answer, expected):
    assert styled("Well, words.", answer).text == expected


def test_a_space_beside_latin_letters_is_a_pause_only_if_the_source_has_one():
    assert styled("Ask NASA first", "先问 NASA").text == "先问NASA"
    assert styled("OK, go.", "OK 走吧").text == "OK 走吧"


@pytest.mark.parametrize(
    ("source", "answer", "expected"),
    [
        ("We sailed,\nthey sank.", "我们出海了，\n他们沉了。", "我们出海了 他们沉了"),
        ("We sailed,\nthey sank.", "我们出海了\n他们沉了", "我们出海了 他们沉了"),
        ("We sail\nat dawn.", "我们天亮\n就出海", "我们天亮就出海"),
        ("Go?\nOr stay?", "走？\n还是留？", "走？还是留？"),
        ("♪ Up ♪\n♪ Down ♪", "♪ 涨潮 ♪\n♪ 退潮 ♪", "♪ 涨潮 ♪\n♪ 退潮 ♪"),
        (
            "A.",
            "如果他们今晚把账本烧了，我们就再也回不去了。",
            "如果他们今晚把账本烧了\n我们就再也回不去了",
        ),
        (
            "A.",
            "我们必须在天亮之前把所有的货物都搬到船上去",
            "我们必须在天亮之前\n把所有的货物都搬到船上去",
        ),
        (
            "A.",
            "我们必须在天亮之前把所有的货\n物都搬到船上去",
            "我们必须在天亮之前\n把所有的货物都搬到船上去",
        ),
        (
            "A.",
            "<b>我从来没见过那本账本。</b>你去问问船长吧",
            "<b>我从来没见过那本账本</b>\n你去问问船长吧",
        ),
    ],
)
def test_one_line_unless_it_is_too_long(source, answer, expected):
    assert styled(source, answer).text == expected


@pytest.mark.parametrize(
    ("answer", "whole"),
    [
        ("昨天晚上我见到亚历山德拉·科瓦连科和她的律师", "亚历山德拉·科瓦连科"),
        ("这个模型可以用Transformers来加载和训练起来", "Transformers"),
        ("他们去年一共从这里运走了12500吨上好的木材", "12500吨"),
    ],
)
def test_a_name_or_a_number_is_not_cut(answer, whole):
    lines = styled("Words.", answer).text.split("\n")
    assert len(lines) == 2
    assert any(whole in line for line in lines)


@pytest.mark.parametrize(
    ("source", "answer", "expected"),
    [
        ("- Why?\n- Because.", "- 为什么？\n- 不为什么。", "-为什么？\n-不为什么"),
        ("- Why?\n- Because.", "- 为什么？- 不为什么。", "-为什么？\n-不为什么"),
        ("- Why?\n- Because.", "为什么？\n不为什么。", "-为什么？\n-不为什么"),
        ("Why?\n- Because.", "为什么？\n— 不为什么", "-为什么？\n-不为什么"),
        ("MARA: Why?\nTEO: Because.", "玛拉：为什么？\n特奥：不为什么", "-为什么？\n-不为什么"),
        (">> Why?\n>> Because.", ">> 为什么？\n>> 不为什么", "-为什么？\n-不为什么"),
        ("- [horn]\n- Duck.", "- 低头", "低头"),
        ("- [horn]\n- Duck.", "-\n- 低头", "低头"),
        ("- Duck.\n- [horn]", "- 低头\n-", "低头"),
        ("[horn]\nMARA: Duck.", "低头", "低头"),
        ("MARA:\nDuck.", "玛拉：\n低头", "低头"),
        (">> Duck.", ">> 低头", "低头"),
        ("woman: Duck!", "女人：低头！", "低头！"),
        ("Old Man 2: duck!", "老人2: 低头！", "低头！"),
        ("Mara: We sail at 5:30.", "玛拉：我们5:30出海", "我们5:30出海"),
        ("<i>Teo (on radio): Duck.</i>", "<i>特奥（无线电）：低头</i>", "低头"),
        ("MARA: Listen: duck.", "听着：低头", "听着：低头"),
        ("MARA: He said go.", "他说：“走”", "他说：“走”"),
        ("Warning: Keep out.", "警告：禁止入内", "警告：禁止入内"),
        ("Rule One: Never run.", "第一条：不要跑", "第一条：不要跑"),
        ("Sea Wolf: The Return", "海狼：归来", "海狼：归来"),
        ("I said: Go.", "我说：走", "我说：走"),
    ],
)
def test_speakers_and_what_sdh_leaves(source, answer, expected):
    assert styled(source, answer).text == expected


def test_with_sdh_kept_its_labels_stay():
    assert styled("MARA: Duck.", "玛拉：低头。", keep_sdh=True).text == "玛拉：低头"


def test_music_signs_for_a_sound_are_a_drop():
    assert styled("♪ [drums] ♪", "♪ ♪").drop == "sound"


@pytest.mark.parametrize(
    ("source", "top"),
    [
        ("♪ Blow the man down ♪", True),
        ("<i>♫ Blow the man\ndown</i>", True),
        ("# Blow the man down #", True),
        ("♪ ♪\nGet down!", False),
        ("- ♪ Blow the man down ♪\n- Stop it.", False),
        ("#1 in the charts", False),
    ],
)
def test_lyrics_go_to_the_top(source, top):
    assert styled(source, "吹倒他").top is top
    assert not styled(source, "吹倒他", "plain").top


@pytest.mark.parametrize(
    ("first", "second", "gap", "expected"),
    [
        ("I wanted...", "...to go.", 100, ["我本想…", "…出海"]),
        ("I wanted...", "to go.", 100, ["我本想…", "出海"]),
        ("I wanted", "to go.", 100, ["我本想", "出海"]),
        ("I wanted...", "...to go.", 3000, ["我本想…", "…出海"]),
        ("I wanted...", "To go.", 100, ["我本想…", "…出海"]),
    ],
)
def test_the_model_may_keep_an_ellipsis_but_not_add_one_where_a_sentence_runs_on(
    first, second, gap, expected
):
    cues = [
        Segment(1, first, Kind.CUE, 0, 0, 900),
        Segment(2, second, Kind.CUE, 0, 900 + gap, 9000),
    ]
    sheet = make_sheet([(cue, None) for cue in cues], style=HOUSE)
    answers = zip(cues, ["我本想……", "……出海。"], strict=True)
    assert [tidy(sheet, cue, Translation(text)).text for cue, text in answers] == expected


def test_a_sign_keeps_its_lines():
    sign = Segment(1, "Rope\nTar\nNets", Kind.CUE, pinned=True)
    assert styled(sign, "绳子，\n焦油\n渔网", syntax=ASS_SYNTAX).text == "绳子\n焦油\n渔网"
    assert not findings("line-length", (sign, "绳子\n焦油\n渔网"))
    assert styled("PORT\n1998", "港口\n1998年", top=True).text == "港口\n1998年"


def test_a_name_that_the_model_broke_is_joined():
    terms = [Term("Mara Quinn", "玛拉·奎因")]
    assert styled("Ask Mara\nQuinn.", "去问玛拉·\n奎因", terms=terms).text == "去问玛拉·奎因"


def test_plain_leaves_speakers_and_lines_alone():
    assert (
        styled("- Why?\n- So.", "为什么？\n不为什么，真的。", "plain").text
        == "为什么？\n不为什么，真的"
    )


def test_a_line_in_a_colour_of_its_own_stays_a_line():
    answer = '<font color="red">走</font>\n<font color="blue">不</font>'
    assert styled("Go.\nNo.", answer).text == answer


def test_a_note_is_set_like_a_cue():
    sheet = make_sheet([("Hooked.", None)], style=HOUSE)
    translation = tidy(sheet, sheet[1].segment, Translation("上钩了", note="双关，也指上瘾。"))
    assert translation.note == "双关 也指上瘾"


def test_a_term_keeps_its_own_marks():
    terms = [Term("Hello Sea", "你好，大海")]
    assert styled("Hello Sea, yes.", "你好，大海，对。", terms=terms).text == "你好，大海 对"


@pytest.mark.parametrize(
    ("to", "source", "answer", "expected"),
    [
        ("zh-TW", "A.", "漲潮了。他說“走”，好。", "漲潮了，他說「走」，好"),
        ("ja", "A.", "はい、そう。行く?行こう。", "はい そう\u3000行く？\u3000行こう"),
        ("ko", "A.", "<i>네. 3.5초예요.</i>", "네, 3.5초예요"),
        ("ko", "- A?\n- B.", "-왜요?\n-글쎄요...", "- 왜요?\n- 글쎄요…"),
        ("en", "- A?\n- B.", "- Why do—\n- Well...", "-Why do--\n-Well…"),
        ("de", "A\nb.", 'Sie sagte\n<i>"nein"</i>.', "Sie sagte <i>„nein“</i>."),
        ("fr", "- A?\n- B!", "-Quoi?\n-À 5:30 !", "- Quoi\xa0?\n- À 5:30 !"),
        ("es", "- A?\n- B.", "-¿Qué?\n-Nada.", "- ¿Qué?\n- Nada."),
    ],
)
def test_other_languages(to, source, answer, expected):
    name = {"zh-TW": "zh-hant"}.get(to, to)
    assert styled(source, answer, f"{name}-subtitles", to=to).text == expected


def test_japanese_is_broken_between_phrases():
    text = styled("A.", "最後に弟さんに会ったのはいつですか", "ja-subtitles", to="ja").text
    assert text == "最後に弟さんに\n会ったのはいつですか"


def test_only_the_second_speaker_may_have_a_dash():
    assert styled("- A?\n- B.", "- Wat?\n- Niets.", "subtitles", to="nl").text == "Wat?\n-Niets."


def test_lost_italics_never_block():
    pair = "I said <i>no</i>.", "我说了不行"
    assert not findings("markup", pair, style=HOUSE)
    assert [found.blocking for found in findings("markup", pair)] == [False]


def test_a_bilingual_source_is_one_clean_line():
    sources = {
        "[horn]\nMARA: <i>We sail\nat dawn.</i>": "We sail at dawn.",
        "- Why?\n- [sighs] Because.": "- Why? - Because.",
        "MARA: Why?\nTEO: Because.": "- Why? - Because.",
        "- <b>[horn]</b>\n- Duck.": "Duck.",
    }
    pairs = [(source, "好") for source in sources]
    assert list(bilingual_sources(make_sheet(pairs, style=HOUSE)).values()) == [*sources.values()]
    assert not bilingual_sources(make_sheet(pairs))


def test_a_style_that_drops_run_on_ellipses_drops_the_sources_too():
    cues = [
        Segment(1, "I want...", Kind.CUE, 0, 0, 900),
        Segment(2, "...to.", Kind.CUE, 0, 990, 2000),
    ]
    sheet = make_sheet([(cue, None) for cue in cues], style=HOUSE)
    sheet.style = replace(sheet.style, run_on_ellipsis="drop")
    answers = zip(cues, ["我本想……", "……出海。"], strict=True)
    assert [tidy(sheet, cue, Translation(text)).text for cue, text in answers] == ["我本想", "出海"]


def test_a_style_without_pun_notes_takes_none_from_the_model_and_flags_any_other():
    noted = Translation("光阴似箭", note="flies 也指苍蝇")
    sheet = make_sheet([("Time flies.", noted)], style=HOUSE)
    assert tidy(sheet, sheet[1].segment, noted).note
    assert not check_all(sheet)
    sheet.style = replace(sheet.style, pun_notes=False)
    assert tidy(sheet, sheet[1].segment, noted) == Translation("光阴似箭")
    assert [(f.check, f.fix) for f in check_all(sheet)] == [("pun", Translation("光阴似箭"))]
