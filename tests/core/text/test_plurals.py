import pytest

from diglot.core.text.languages import resolve_language
from diglot.core.text.plurals import examples_of


@pytest.mark.parametrize(
    ("form", "language", "told"),
    [
        ("few", "ru", "few (2, 3, 4, 22)"),
        ("msgstr[0]", "ru", "msgstr[0] (1, 21, 31, 41)"),
        ("msgstr[2]", "ru", "msgstr[2] (0, 5, 6, 7)"),
        ("msgstr[2]", "ar", "msgstr[2] (2)"),
        ("msgstr[1]", "fr", "msgstr[1] (2, 3, 4, 5)"),
        ("msgstr[1]", "zh-CN", "msgstr[1]"),
    ],
)
def test_a_form_is_named_with_numbers_that_take_it(form, language, told):
    assert examples_of(form, resolve_language(language)) == told
