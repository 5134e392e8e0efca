import pytest

from diglot.core.domain.terms import Term
from support.sheets import findings, make_sheet


def confirmed(*pairs, **fields):
    return [Term(source, target, confirmed=True, **fields) for source, target in pairs]


def blocked(*pairs, check="term", **options):
    return [found.segment for found in findings(check, *pairs, **options) if found.blocking]


def test_a_proposal_blocks_only_for_a_near_miss():
    pairs = ("Ask Teodor.", "去问他"), ("Ask Teodor again.", "再问提奥多")
    found = findings("term", *pairs, terms=[Term("Teodor", "泰奥多")], profile="document")
    assert [(each.segment, each.blocking) for each in found] == [(1, False), (2, True)]


def test_an_advisory_term_never_blocks():
    terms = confirmed(("ledger", "账本"), advisory=True, forbidden=("台账",))
    pairs = ("Get the ledger.", "把册子拿来"), ("The ledger is gone.", "台账不见了")
    found = findings("term", *pairs, terms=terms, profile="document")
    assert [each.blocking for each in found] == [False, False]


NAMES = confirmed(("Will", "威尔"), ("May", "梅"), ("Hope", "霍普"), ("Mark", "马克"))


@pytest.mark.parametrize(
    "source",
    [
        "Will anyone notice?",
        "Fine. Will do.",
        "- No.\n- May we sit down?",
        "It closed last May.",
        "On 5 May it rained.",
        "Hope it works.",
        "Mark my words.",
        "I hope you will mark it.",
        "I HOPE IT WILL RAIN.",
    ],
)
def test_a_name_that_is_a_word_is_not_asked_for_where_it_is_the_word(source):
    assert findings("term", (source, "别的话"), terms=NAMES) == []


@pytest.mark.parametrize(
    "source",
    [
        "Will took the boat.",
        "Will, is it you?",
        "Ask May.",
        "Hope is asleep.",
        "Mark's late.",
        "WILL!",
    ],
)
def test_where_it_is_the_name_it_is(source):
    assert blocked((source, "别的话"), terms=NAMES) == [1]


@pytest.mark.parametrize(
    ("to", "rendering", "good", "bad"),
    [
        ("zh", "港口", "两个港口", "两个码头"),
        ("fr", "Port", "deux ports", "deux quais"),
        ("ru", "Гавань", "две гавани", "два причала"),
    ],
)
def test_a_glossary_in_title_case_holds_in_running_text(to, rendering, good, bad):
    pairs = ("It has two harbours.", good), ("It has two harbours.", bad)
    terms = confirmed(("Harbour", rendering), ("Mara", "="))
    assert blocked(*pairs, terms=terms, to=to, profile="document") == [2]


@pytest.mark.parametrize(
    ("to", "rendering", "text"),
    [
        ("ru", "Пётр", "Скажи Петру."),
        ("ru", "Сергей", "Скажи Сергею."),
        ("ru", "рот", "У него во рту."),
        ("uk", "Олена", "Скажи Олені."),
        ("pl", "Marek", "Powiedz Markowi."),
        ("cs", "Petra", "Řekni to Petře."),
        ("fi", "Pekka", "Kerro Pekalle."),
        ("hu", "Anna", "Beszélj Annával."),
        ("tr", "kitap", "Kitabı getir."),
        ("tr", "Nora", "Nora'ya söyle."),
        ("ar", "مدرسة", "ذهبت لمدرستها."),
        ("he", "הספינה", "ראיתי אותו בספינה."),
        ("ko", "민수", "민수한테는 말해."),
        ("hi", "लड़का", "लड़कों को बताओ।"),
        ("de", "Buch", "In den Büchern."),
        ("it", "l'uomo", "Gli uomini."),
        ("es", "el capitán", "A los capitanes."),
        ("en", "child", "The children."),
    ],
)
def test_a_rendering_may_take_any_form(to, rendering, text):
    source = "港" if to == "en" else "Xaver" if rendering[0].isupper() and to != "de" else "thing"
    options = {
        "terms": confirmed((source, rendering)),
        "to": to,
        "source": "zh" if to == "en" else "en",
    }
    assert blocked((source + ".", text), **options) == []
    assert blocked((source + ".", "Zzz."), **options) == [1]


@pytest.mark.parametrize(
    ("language", "term", "text"),
    [
        ("en", "train", "The training was long."),
        ("es", "Mario", "Vino María."),
        ("ko", "배", "배우가 왔어요."),
        ("ja", "アン", "アンテナが折れた。"),
        ("zh", "马克", "他在读马克思。"),
    ],
)
def test_a_term_is_not_asked_for_inside_another_word(language, term, text):
    options = {"terms": confirmed((term, "Zzz")), "source": language, "to": "de"}
    assert findings("term", (text, "Etwas anderes."), **options) == []
    assert blocked((term + "!", "Etwas anderes."), **options) == [1]


@pytest.mark.parametrize(
    ("to", "text", "fixed"),
    [
        ("zh", "马克在读马克思", "马可在读马克思"),
        ("zh", "马克思的书是马克的", "马克思的书是马可的"),
        ("zh", "他在读马克思", None),
    ],
)
def test_the_fix_for_an_old_rendering_leaves_longer_words_alone(to, text, fixed):
    terms = confirmed(("Mark", "马可"), forbidden=("马克",))
    [found] = findings("term", ("Mark reads Marx.", text), terms=terms, to=to)
    assert (found.fix and found.fix.text) == fixed


TEODOR = {"check": "reveal", "terms": confirmed(("Teodor", "泰奥多"))}


def test_a_name_may_not_come_before_the_sentence_that_brings_it():
    early = ("I know who did it.", "我知道是泰奥多干的"), ("It was Teodor.", "就是他")
    assert blocked(*early, **TEODOR) == [1]
    known = ("Teodor is out.", "泰奥多不在")
    assert blocked(known, *[("Yes.", "对")] * 30, *early, **TEODOR) == []
    assert blocked(known, ("It was...", "是泰奥多"), early[1], **TEODOR) == [2]


def test_word_order_within_a_sentence_gives_nothing_away():
    assert blocked(("I sailed there with", "我和泰奥多"), ("Teodor.", "一起去的"), **TEODOR) == []


def verdicts(languages, term, source, text):
    language, to = languages.split()
    options = {"source": language, "to": to, "terms": confirmed(term.split("="))}
    return [found.blocking for found in findings("term", (source, text), **options)]


@pytest.mark.parametrize(
    ("languages", "term", "source", "as_a_word", "as_another_name"),
    [
        (
            "ru en",
            "Вера=Vera",
            "Вера творит чудеса.",
            "Faith works wonders.",
            "Ivan works wonders.",
        ),
        ("es zh", "Luz=露丝", "Luz hay de sobra.", "光线很充足", "彼得有的是"),
        ("tr en", "Deniz=Deniz", "Deniz bugün sakin.", "The sea is calm.", "Peter is calm."),
        ("de en", "Koch=Koch", "Der Koch ist weg.", "The cook has gone.", "Peter has gone."),
        ("ja en", "光=Hikari", "光が見えた。", "I saw a light.", "I saw Peter."),
        ("zh en", "小雨=Xiaoyu", "小雨停了", "The drizzle has stopped.", "Peter has stopped."),
        ("ko en", "검=Blade", "검은 어디에도 없어.", "No black anywhere.", "Peter is nowhere."),
    ],
)
def test_a_name_that_may_be_a_word_blocks_only_for_another_name(
    languages, term, source, as_a_word, as_another_name
):
    assert verdicts(languages, term, source, as_a_word) == [False]
    assert verdicts(languages, term, source, as_another_name) == [True]


@pytest.mark.parametrize(
    ("languages", "term", "source"),
    [
        ("ru en", "Вера=Vera", "Я видел Веру вчера."),
        ("ru en", "Иван=Ivan", "Иван взял лодку."),
        ("es en", "Luz=Luz", "Luz, ven aquí."),
        ("de en", "Koch=Koch", "Frag Koch danach."),
        ("de ja", "Hafen=港", "Der Hafen ist zu."),
        ("ja en", "光=Hikari", "光ちゃんが来た。"),
        ("ko en", "검=Blade", "검을 가져와."),
        ("ko en", "지훈=Jihun", "지훈이네 집이었잖아."),
        ("ko en", "민수=Minsu", "민수였거든요, 정말."),
        ("th en", "ดาบ=sword", "ดาบอยู่ที่ไหน"),
    ],
)
def test_where_it_can_only_be_the_term_its_absence_blocks(languages, term, source):
    text = "それだ。" if languages.endswith("ja") else "That is how it is."
    assert verdicts(languages, term, source, text) == [True]


@pytest.mark.parametrize(
    ("languages", "term", "source"),
    [
        ("th en", "กา=crow", "อากาศร้อน"),
        ("th en", "ตา=eye", "ต้นไม้ตายแล้ว"),
        ("th en", "มา=Ma", "แมวกินมาก"),
        ("ja en", "光=Hikari", "観光は楽しい。"),
        ("ja en", "あい=Ai", "あいさつをした。"),
    ],
)
def test_a_term_is_not_asked_for_inside_an_unspaced_word(languages, term, source):
    assert verdicts(languages, term, source, "Something else.") == []


@pytest.mark.parametrize(
    ("to", "rendering", "form", "other"),
    [
        ("pl", "Marta", "Marcie", "Marii"),
        ("pl", "Gerard", "Gerardzie", "Gerwazy"),
        ("cs", "Jitka", "Jitčino", "Jiřina"),
        ("cs", "Olomouc", "Olomouce", "Ostrava"),
        ("sk", "Viktor", "Viktorovým", "Vincent"),
        ("ru", "Норвуд", "норвудских", "норвежских"),
        ("uk", "Оленка", "Оленці", "Олексі"),
        ("sr", "Марек", "Мареков", "Мирко"),
        ("hu", "Kim", "Kimnek", "Kittinek"),
        ("is", "Anna", "Önnu", "Unni"),
        ("el", "Νίκος", "ΝΙΚΟ", "ΝΤΙΝΟ"),
        ("tr", "ışık", "Işık", "Aşık"),
        ("he", "מלך", "ומהמלכים", "המלחים"),
        ("hi", "काग़ज़", "कागज", "काजल"),
        ("ko", "톰", "톰이어야만", "톰슨"),
        ("ko", "검은 탑", "검은탑이거든요", "검은 집"),
    ],
)
def test_a_rendering_passes_in_its_forms_and_no_other_word_does(to, rendering, form, other):
    assert verdicts(f"en {to}", f"Zed={rendering}", "Ask Zed.", form) == []
    assert verdicts(f"en {to}", f"Zed={rendering}", "Ask Zed.", other) == [True]


@pytest.mark.parametrize(
    ("to", "term", "right", "wrong"),
    [
        ("ko", "save=저장하다", "파일을 저장해야 합니다", "파일을 보관해야 합니다"),
        ("ko", "cold=차갑다", "물이 차가워요", "물이 시원해요"),
        ("ko", "use=쓰다", "이것을 써요", "이것을 이용해요"),
        ("ja", "save=保存する", "ファイルを保存します", "ファイルをセーブします"),
        ("ja", "write=書く", "手紙を書いた", "手紙を記した"),
        ("ar", "key=مفتاح", "أين المفاتيح", "أين الأزرار"),
        ("ar", "ship=سفينة", "غادرت سفنهم", "غادرت القوارب"),
        ("he", "school=בית ספר", "בתי הספר סגורים", "המכללות סגורות"),
        ("he", "lawyer=עורך דין", "עורכי־הדין הגיעו", "הפרקליטים הגיעו"),
        ("fa", "software=نرم افزار", "نرم\u200cافزارها را نصب کنید", "برنامه را نصب کنید"),
        ("fa", "website=وب\u200cسایت", "وبسایت را ببینید", "تارنما را ببینید"),
        ("fa", "save=ذخیره کردن", "فایل را ذخیره کنید", "فایل را نگه دارید"),
        ("de", "register=anmelden", "Melden Sie sich an", "Tragen Sie sich ein"),
        ("tr", "save=kaydetmek", "Dosyayı kaydedin", "Dosyayı saklayın"),
        ("hi", "write=लिखना", "उसने पत्र लिखा", "उसने पत्र भेजा"),
    ],
)
def test_an_inflected_term_never_blocks_and_another_word_does(to, term, right, wrong):
    source, rendering = term.split("=")
    options = {"to": to, "terms": confirmed((source, rendering)), "profile": "document"}
    pairs = (f"The {source} is here.", right), (f"The {source} is there.", wrong)
    assert blocked(*pairs, **options) == [2]


@pytest.mark.parametrize(
    ("to", "text", "old", "new"),
    [
        ("de", "Der Vertrag gilt.", "Vertrag", "Vereinbarung"),
        ("fr", "Le contrat est signé.", "contrat", "convention"),
        ("ru", "Новый договор подписан.", "договор", "соглашение"),
        ("ko", "계약이 끝났다", "계약", "합의서"),
        ("en-GB", "It is a contract.", "contract", "agreement"),
    ],
)
def test_a_term_that_other_words_agree_with_blocks_and_is_not_swapped(to, text, old, new):
    terms = confirmed(("contract", new), forbidden=(old,), replaced=(old,))
    pair = "The contract holds.", text
    sheet = make_sheet([pair], to=to, terms=terms)
    [finding] = findings("term", pair, to=to, terms=terms)

    assert sheet.glossary().enforce(*pair, sheet.syntax) == text
    assert (finding.blocking, finding.fix) == (True, None)
