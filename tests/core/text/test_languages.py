import subprocess
import sys

import pytest

from diglot.core.base.errors import UsageError
from diglot.core.text.languages import detect_language, resolve_language


@pytest.mark.parametrize(
    ("typed", "tag", "name", "script"),
    [
        ("zh-CN", "zh-CN", "Simplified Chinese", "Hans"),
        (" ZH_cn ", "zh-CN", "Simplified Chinese", "Hans"),
        ("zh", "zh", "Simplified Chinese", "Hans"),
        ("zh-hant", "zh-Hant", "Traditional Chinese", "Hant"),
        ("zh-HK", "zh-HK", "Traditional Chinese", "Hant"),
        ("Chinese", "zh-CN", "Simplified Chinese", "Hans"),
        ("中文", "zh-CN", "Simplified Chinese", "Hans"),
        ("Chinese (Traditional)", "zh-TW", "Traditional Chinese", "Hant"),
        ("German", "de", "German", "Latn"),
        ("Deutsch", "de", "German", "Latn"),
        ("ger", "de", "German", "Latn"),
        ("日本語", "ja", "Japanese", "Jpan"),
        ("pt_br", "pt-BR", "Portuguese (Brazil)", "Latn"),
        ("Brazilian Portuguese", "pt-BR", "Portuguese (Brazil)", "Latn"),
        ("sr-Latn", "sr-Latn", "Serbian (Latin)", "Latn"),
        ("Tamil", "ta", "Tamil", "Taml"),
        ("Lao", "lo", "Lao", "Laoo"),
        ("und", "und", "an unknown language", "Zyyy"),
    ],
)
def test_resolves(typed, tag, name, script):
    language = resolve_language(typed)
    assert (language.tag, language.name, language.script) == (tag, name, script)


@pytest.mark.parametrize("typed", ["", "nonsense", "xx", "de-Nope", "../de", "12", "x-mine"])
def test_nonsense_is_a_usage_error(typed):
    with pytest.raises(UsageError, match="not a language"):
        resolve_language(typed)


@pytest.mark.parametrize(
    ("tag", "limits"), [("zh-CN", (16, 2, 9)), ("en", (42, 2, 20)), ("en-GB", (42, 2, 20))]
)
def test_subtitle_limits(tag, limits):
    language = resolve_language(tag)
    assert (language.line_length, language.max_lines, language.reading_speed) == limits


def test_common_languages_load_no_big_library():
    script = (
        "import sys; from diglot.core.text.languages import resolve_language as resolve;"
        "resolve('zh-CN'), resolve('German');"
        "sys.exit(bool({'langcodes', 'chardet', 'regex'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


FINNISH = (
    "Lähdemme satamasta ennen aamunkoittoa, eikä kukaan tiedä minne olemme menossa. Kapteeni "
    "piilotti kartan vanhaan laatikkoon, koska hän pelkäsi miehistön varastavan sen yöllä. "
    "Myrskyn jälkeen meri oli täysin tyyni, ja kalastajat palasivat veneilleen korjaamaan "
    "verkkojaan. Kylän lapset juoksivat rannalle katsomaan, mitä aallot olivat tuoneet mukanaan."
)


@pytest.mark.parametrize(
    ("text", "tag"),
    [
        ("Where is the ledger? We sail before dawn.", "en"),
        ("Wo ist das Buch? Wir segeln vor der Dämmerung.", "de"),
        ("Où est le livre ? Nous partons avant l'aube.", "fr"),
        ("¿Dónde está el libro? Salimos antes del amanecer y no hay luz.", "es"),
        ("Где книга? Мы уходим, если он уже здесь.", "ru"),
        ("我们用 Python 写了这个程序。", "zh-CN"),
        ("我們天亮前出發，沒有人知道。", "zh-TW"),
        ("夜明け前に出発します。", "ja"),
        ("우리는 새벽 전에 떠난다.", "ko"),
        ("السفينة تبحر غدا.", "ar"),
        ("کشتی فردا حرکت می‌کند.", "fa"),
        ("Корабель відпливає завтра.", "uk"),
        ("Fergen går ved daggry. Ingen sa noe til kapteinen.", "nb"),
        ("THE SHIP SAILS TOMORROW, AND NOBODY KNOWS WHERE.", "en"),
        ("OK.", "und"),
        (FINNISH, "fi"),
        ("Titel und Vorspann. " + "We sail before dawn, and it is cold. " * 5000, "en"),
        ("Teodor!", "und"),
        ("12 34", "und"),
        ("", "und"),
    ],
    ids=lambda value: value[:20],
)
def test_detects(text, tag):
    assert detect_language(text).tag == tag


@pytest.mark.parametrize("space", ["\xa0", "\u202f"])
def test_no_break_spaces_part_words(space):
    assert detect_language("The café opens at nine. Come early.".replace(" ", space)).tag == "en"
