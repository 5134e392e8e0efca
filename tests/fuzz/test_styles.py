"""Any style file gives a style or a clear refusal, and no style loses a word."""

import tempfile
from pathlib import Path

import yaml
from hypothesis import given
from hypothesis import strategies as st

from diglot.core.base.errors import DiglotError
from diglot.core.config.styles import Style, load_style, style_files
from diglot.core.formats.markdown.syntax import MarkdownSyntax
from diglot.core.style.applying import styled
from diglot.core.text.languages import resolve_language
from diglot.core.text.markup import protected_spans, words_of
from support.sheets import make_sheet

KEYS = st.sampled_from([*Style.__struct_fields__, "extends", "by_language", "zh", "，"])
MARKS = st.text("，。.,]^\\-&|~ \n“”…", max_size=3)
WORDS = ["keep", "drop", "none", "space", "plain", "zh-hans-subtitles", "house.yaml", "zh", "prose"]
VALUES = st.recursive(
    st.one_of(
        MARKS, st.sampled_from(WORDS), st.booleans(), st.integers(-1, 20), st.text(max_size=4)
    ),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=4,
)
FILES = st.dictionaries(KEYS, VALUES, max_size=2).map(yaml.safe_dump) | st.text(max_size=30)
PARTS = [
    *"，。、？！：,.?!:;\"'“”‘’«»「」()《》…—- \n♪",
    *(
        "我们",
        "天亮之前",
        "出海",
        "Ruff",
        "12",
        "...",
        "--",
        "<i>",
        "</i>",
        "<b>",
        "</b>",
        "**",
        "`x`",
    ),
]
ANSWERS = st.lists(st.sampled_from(PARTS), max_size=20).map("".join)


def letters(text, syntax):
    return [letter for letter in words_of(text, syntax) if letter.isalnum()]


def refusal(path):
    try:
        load_style(str(path), resolve_language("zh-CN"))
    except DiglotError as error:
        return str(error)
    return ""


@given(FILES)
def test_a_file_is_a_style_or_is_refused_by_name(text):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "house.yaml")
        path.write_text(text, "utf-8")
        if problem := refusal(path):
            assert Path(folder).name in problem
            return
        sheet = make_sheet([("- A\n- b.", "- 走吧，“船长”。\n- 好...")], style=str(path))
        assert "船长" in styled(sheet, sheet[1])


@given(ANSWERS, st.data(), st.sampled_from(["zh-CN", "ja", "ko", "fr", "de"]), st.booleans())
def test_a_style_changes_marks_and_spaces_but_no_letter(answer, data, to, is_cue):
    style = data.draw(st.sampled_from(sorted(style_files())))
    options = {} if is_cue else {"profile": "document", "syntax": MarkdownSyntax()}
    source = data.draw(st.sampled_from(["We sail.", "- Why?\n- So."]))
    sheet = make_sheet([(source, answer)], style=style, to=to, **options)

    text = styled(sheet, sheet[1])
    assert letters(text, sheet.syntax) == letters(answer, sheet.syntax)
    if not is_cue:
        before, after = (protected_spans(each, sheet.syntax) for each in (answer, text))
        assert [span.key for span in before] == [span.key for span in after]
