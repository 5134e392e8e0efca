import pytest

from diglot.core.base.decoding import decode
from diglot.core.base.errors import DiglotError, MalformedError


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp874", "เรือออกก่อนรุ่งสาง อย่าลืมเอาแผนที่ไปด้วย"),
        ("cp1252", "It’s a naïve plan — the café shuts at five…"),
        ("cp1253", "Το πλοίο φεύγει πριν από την αυγή. Μην ξεχάσεις τον χάρτη."),
        ("cp1254", "Gemi yarın sabah kalkıyor. Haritayı da yanına al, çünkü yolu bilmiyoruz."),
        ("cp1255", "הספינה יוצאת לפני עלות השחר. אל תשכח את המפה."),
        ("cp1256", "تغادر السفينة قبل الفجر. لا تنس الخريطة."),
        ("koi8-r", "Корабль уходит до рассвета. Не забудь карту."),
        ("iso-8859-2", "Loď odplouvá před svítáním. Nezapomeň mapu, šťastnou cestu."),
        ("cp1250", "Statek odpływa przed świtem. Są tam mapy, weź je ze sobą."),
        ("euc-jp", "船は夜明け前に出ます。地図を忘れないでください。"),
        ("cp1257", "Laivas išplaukia prieš aušrą. Nepamiršk žemėlapio, ačiū."),
    ],
)
def test_a_legacy_code_page_is_recognised(encoding, text):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "line",
    [
        "It’s the café owner’s son.",
        "Корабль уходит до рассвета.",
        "تغادر السفينة قبل الفجر ولا أحد يعرف.",
        "船在天亮之前出发，别忘了带上地图。",
    ],
)
def test_one_stray_byte_does_not_garble_a_file_of_utf_8(line):
    data = f"Part one\r\n{line}\r\n{line}\r\n".encode() + b"Synced by Jos\xe9\r\n"
    with pytest.raises(MalformedError, match=r"as \S+:.*Retype line 4.*--encoding") as raised:
        decode(data)
    assert raised.value.line == 2


@pytest.mark.parametrize(
    ("encoding", "line"),
    [
        ("mac-roman", "We met at the café, and it’s “fine” now."),
        ("cp850", "Wir trafen uns später in München für ein Bier."),
        ("gb18030", "We ate 饺子 at the harbour and then took the ferry home."),
    ],
)
def test_a_wrong_guess_stops_until_the_encoding_is_named(encoding, line):
    text = f"Hello.\n{line}\n"
    with pytest.raises(MalformedError, match=r"line 2: garbled .* --encoding"):
        decode(text.encode(encoding))
    assert decode(text.encode(encoding), encoding) == text


def test_a_named_encoding_is_trusted_until_the_file_is_saved_as_utf_8():
    text = "Menu\nLe café ferme.\n"
    assert decode(text.encode() + b"Jos\xe9", "cp1252").endswith("José")
    with pytest.raises(MalformedError, match=r"line 2.*cp1252.*--encoding utf-8"):
        decode(text.encode(), "cp1252")


@pytest.mark.parametrize("damaged", ["Ã©", "\ufffd"])
def test_text_that_was_saved_garbled_is_taken_only_on_request(damaged):
    text = f"Menu\nLe caf{damaged} ferme.\nLe th{damaged} est froid.\nIl a mang{damaged}.\n"
    with pytest.raises(MalformedError, match=r"line 2.*--encoding utf-8"):
        decode(text.encode())
    assert decode(text.encode(), "utf-8") == text


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("utf-8", "A misread café shows as cafÃ©.\nIts area is 3 Å²."),
        ("utf-8", "Not `cafÃ©`.\nNot `thÃ©`.\nNot `naÃ¯ve`."),
        ("cp1252", "Ela gritou, e não sei porquê: “É A MINHA\nIRMÃ”\nAté amanhã, coração."),
        ("cp1251", "Ні.\nПором відходить на світанку, і ніхто не знає куди."),
        ("cp1252", "Is as Poblacht na hÉireann é.\n¿Qué?¡Ya!"),
        ("gb18030", "一\n联通\n船在天亮之前出发，别忘了带上地图。"),
    ],
)
def test_correct_text_is_never_taken_for_garbled(encoding, text):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"%PDF-1.4\n1 0 obj", r"a \.pdf file"),
        (b"\x89PNG\r\n\x1a\n" + bytes(50), r"a \.png file"),
        (b"{\\rtf1\\ansi Hello}", r"a \.rtf file"),
        (bytes(range(256)), "not a text file"),
    ],
)
def test_a_binary_file_is_named_for_what_it_is(data, said):
    with pytest.raises(DiglotError, match=said) as raised:
        decode(data)
    assert "--encoding" not in str(raised.value)
