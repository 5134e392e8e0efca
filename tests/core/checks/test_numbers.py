"""Also covers numerals.py, number_words.py and conversions.py, which only this check uses."""

import pytest

from diglot.core.domain.document import Severity
from support.sheets import findings


def number(languages, source, text, **options):
    language, to = languages.split()
    return findings("number", (source, text), source=language, to=to, profile="document", **options)


@pytest.mark.parametrize(
    ("languages", "source", "text"),
    [
        ("en zh", "All coats are 30% off.", "所有大衣七折"),
        ("en zh", "All coats are 15% off.", "所有大衣打八五折"),
        ("en zh", "He is 15, 16 at most.", "他最多十五六岁"),
        ("en zh", "Between 3 and 4 million.", "300万到400万之间"),
        ("en zh", "Back in the '60s.", "早在六十年代"),
        ("en ja", "It sold for £125m.", "1億2,500万ポンドで売れた。"),
        ("ja zh", "３割が反対した。", "30%的人反对。"),
        ("ja en", "25年の9月に開く。", "It opens in September 2025."),
        ("en ko", "It costs 42,000 won.", "4만 2천 원이에요."),
        ("en ko", "I have 3 dogs.", "개가 셋 있어요."),
        ("en de", "We land at 0730.", "Wir landen um 7:30 Uhr."),
        ("en de", "Come at 8.15 pm.", "Komm um 20:15 Uhr."),
        ("en de", "Come at 7:30.", "Komm um halb acht."),
        ("en de", "A 40-year-old man.", "Ein vierzigjähriger Mann."),
        ("en fr", "She is 71.", "Elle a soixante et onze ans."),
        ("en fr", "In the 17th century.", "Au XVIIe siècle."),
        ("en es", "It cost $2 billion.", "Costó 2 mil millones de dólares."),
        ("en ru", "With 500 men.", "С пятьюстами бойцами."),
        ("en fi", "I waited 25 years.", "Odotin kaksikymmentäviisi vuotta."),
        ("en hi", "1.5 million came.", "१५ लाख आए।"),
        ("en th", "I have 12 cats.", "ฉันมีแมวสิบสองตัว"),
        ("en sw", "It cost 5 million.", "Iligharimu milioni 5."),
        ("de en", "Am 30.09.2018.", "On September 30, 2018."),
        ("en ru", "Set it to .75 now.", "Поставь 0,75."),
        ("en ja", "A .38 pistol.", "38口径の拳銃。"),
        ("ja en", "26時に始まる。", "It starts at 2 a.m."),
        ("zh en", "月薪3w", "30,000 a month"),
        ("en is", "It cost 2,500,000.", "Það kostaði 2,5 milljónir."),
        ("en fr", "Ring 0123456789.", "Appelle le 01 23 45 67 89."),
    ],
)
def test_the_same_number_in_another_form_passes_even_in_a_contract(languages, source, text):
    assert number(languages, source, text, domain="legal") == []


@pytest.mark.parametrize(
    ("languages", "source", "text"),
    [
        ("en zh", "Somebody call 999!", "快叫救护车！"),
        ("en zh", "He did a 180.", "他态度大变"),
        ("en zh", "It is 90 degrees out.", "外面有32度"),
        ("en zh", "I'm 5 foot 10.", "我一米七八"),
        ("en de", "It is 25 miles away.", "Es ist 40 km entfernt."),
        ("en de", "Give me 48 hours.", "Gib mir zwei Tage."),
        ("en fr", "On the 3rd floor.", "Au 2e étage."),
        ("en fr", "It cost $100.", "Cela a coûté 92 euros."),
        ("en zh", "About 3/4 left.", "大约75%的人走了"),
        ("en sv", "At half past 3.", "Klockan halv fyra."),
        ("en th", "Born in 1990.", "เกิดในปี 2533"),
        ("ja en", "平成10年に生まれた。", "Born in 1998."),
        ("zh en", "他有160斤。", "He weighs 80 kilos."),
        ("en de", "She is 5'6\".", "Sie ist 1,68."),
        ("zh en", "他1米75", "He is 5 foot 9"),
        ("en ja", "It took 150 minutes.", "2時間半かかった。"),
        ("en de", "It took 1.5 hours.", "Es dauerte 1 Stunde 30 Minuten."),
        ("en de", "We leave at 6:40.", "Wir fahren um 20 vor 7."),
        ("en de", "We slowed to 20 mph from 50.", "Wir bremsten von 80 auf 32 km/h."),
        ("en ja", "I was in 9th grade.", "中学3年生だった。"),
        ("en de", "Call 911!", "Ruf die 112!"),
        ("en ja", "The XR-450 is light.", "2019年発売の軽い機種だ。"),
        ("en ja", "Open 24/7 for a week.", "1週間ずっと営業"),
    ],
)
def test_a_number_that_is_absent_or_converted_blocks_only_in_law_and_medicine(
    languages, source, text
):
    for domain, severity in (("tech", Severity.NOTE), ("medical", Severity.APPEALABLE)):
        assert {f.severity for f in number(languages, source, text, domain=domain)} == {severity}


@pytest.mark.parametrize(
    ("languages", "source", "text", "marked"),
    [
        ("en zh", "Sales rose 18%.", "成交量上升了81%", "81"),
        ("en zh", "Take 3 pills.", "吃四片", "四"),
        ("en zh", "It is 30% off.", "打八折", "八"),
        ("en zh", "It is 40 miles.", "有400英里", "400"),
        ("en zh", "We had 300,000.", "我们有300", "300"),
        ("en de", "They won 1-0 in a storm.", "Sie siegten in einem Sturm 2:0.", "2"),
        ("en de", "It scored 5 out of 5.", "Es bekam 5 von 6.", "6"),
        ("en de", "At 9:00.", "Um 9:30 Uhr.", "30"),
        ("en es", "She is 45.", "Tiene cincuenta y cuatro años.", "cincuenta y cuatro"),
        ("en ru", "It cost 3 million.", "Это стоило 3 млрд.", "3 млрд"),
        ("en de", "Expect 2 to 3 storms.", "Es kommen 2 bis 4 Stürme.", "4"),
        ("en de", "Turn it by 120.", "Dreh es um 110.", "110"),
        ("en de", "It is .5 wide.", "Es ist 0,6 breit.", "0,6"),
        ("en zh", "Use the XR-450.", "用XR 45", "45"),
        ("de en", "Es sind 6.", "There are sixty.", "sixty"),
    ],
)
def test_a_changed_number_blocks_and_is_marked(languages, source, text, marked):
    [found] = number(languages, source, text)
    assert (found.blocking, text[slice(*found.span)]) == (True, marked)


def test_one_key_puts_the_sources_digits_back():
    [found] = number("en zh", "Gate <i>12</i>.", "<i>21</i>号门")
    assert found.message == "The source has 12, and this line has 21."
    assert found.fix.text == "<i>12</i>号门"


def test_a_number_from_the_next_cue_is_not_taken_for_a_changed_one():
    pairs = ("He did a 180", "他在5月"), ("in 5 weeks.", "态度大变")
    assert not any(found.blocking for found in findings("number", *pairs))


@pytest.mark.parametrize(
    ("source", "text", "blocks"),
    [
        ("It grew by 3.5 percent.", "۳/۵ درصد رشد کرد", False),
        ("It grew by 3.5 percent.", "۳/۶ درصد رشد کرد", True),
        ("Add 1/2 cup, 24/7.", "۱/۲ فنجان، ۲۴/۷", False),
    ],
)
def test_persian_writes_a_slash_for_the_decimal_point(source, text, blocks):
    assert any(f.blocking for f in findings("number", (source, text), to="fa")) == blocks


@pytest.mark.parametrize(
    ("source", "text", "to", "blocking"),
    [
        ("Take .5 mg.", "服用 5 毫克。", "zh", [True]),
        ("Take .25 mg.", "Nehmen Sie 25 mg.", "de", [True]),
        ("Take .5 mg.", "服用.5毫克。", "zh", []),
        ("He has a .45 here.", "他有一把45口径的枪。", "zh", []),
        ("It was –20 outside.", "外面是 20 度。", "zh", [False]),
        ("It was -20 outside.", "外面是零下 20 度。", "zh", []),
        ("It was -20 outside.", "Draußen waren es −20 Grad.", "de", []),
        ("-20 men?\n-No, F-16s, 3-5.", "20个人？\n不，F16，3到5架", "zh", []),
        ("Call 0800 555 111 or 101.", "اتصل على 111 555 0800 أو 101", "ar", []),
    ],
)
def test_a_point_and_a_minus_are_part_of_their_number(source, text, to, blocking):
    assert [f.blocking for f in findings("number", (source, text), to=to)] == blocking
