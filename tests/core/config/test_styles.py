import pytest
import yaml

from diglot.core.base.errors import DiglotError
from diglot.core.config.styles import choose_style, load_style, style_files
from diglot.core.text.languages import resolve_language

CHINESE = resolve_language("zh-CN")


@pytest.fixture
def own(home):
    def write(text, name="house"):
        (home / "styles").mkdir(parents=True, exist_ok=True)
        (home / "styles" / f"{name}.yaml").write_text(text, "utf-8")

    return write


@pytest.mark.parametrize("name", style_files())
def test_every_built_in_style_loads(name):
    assert load_style(name, CHINESE).description


@pytest.mark.parametrize("path", style_files().values(), ids=style_files())
def test_a_built_in_style_gives_languages_by_their_own_tags(path):
    file = yaml.safe_load(path.read_text("utf-8"))
    tags = [*file.get("languages", ()), *file.get("by_language", ())]
    assert [resolve_language(tag).tag for tag in tags] == tags


@pytest.mark.parametrize(
    ("to", "kind", "name"),
    [
        ("zh-CN", "subtitles", "zh-hans-subtitles"),
        ("zh-HK", "prose", "zh-hant-prose"),
        ("de-AT", "subtitles", "de-subtitles"),
        ("de", "prose", "prose"),
        ("sw", "subtitles", "subtitles"),
    ],
)
def test_the_default_goes_by_language_and_kind(to, kind, name):
    assert choose_style(resolve_language(to), kind).name == name


def test_a_style_extends_another_and_adds_to_its_rules(own):
    own("Extends: ZH-Hans-Subtitles\nline length: 20\nitalics: keep\nrules: [No slang.]")
    style, parent = load_style("House", CHINESE), load_style("zh-hans-subtitles", CHINESE)
    assert (style.line_length, style.italics, style.pauses) == (20, "keep", parent.pauses)
    assert style.rules == (*parent.rules, "No slang.")


def test_a_users_file_may_extend_the_default_that_it_hides(own):
    own("extends: zh-hans-subtitles\nmax_lines: 1", "zh-hans-subtitles")
    style = choose_style(CHINESE, "subtitles")
    assert (style.max_lines, style.italics) == (1, "drop")


def test_a_style_is_only_used_where_it_suits():
    german = resolve_language("de")
    assert choose_style(german, "subtitles", preferred="ja-subtitles").name == "de-subtitles"
    with pytest.raises(DiglotError, match="not for prose in Simplified Chinese"):
        choose_style(CHINESE, "prose", named="zh-hans-subtitles")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("italic: drop", "line 1: unknown key 'italic'. Did you mean italics"),
        ("\nline_length: 0", "line 2: line_length should be a whole number above 0"),
        ("italics: no", "line 1: italics should be drop or keep"),
        ("quotes: [“]", "line 1: quotes"),
        ("by_language:\n  de: {italic: drop}", "line 2: unknown key 'italic'"),
        ("speaker_dash: hyphen", "line 1: speaker_dash should be a few punctuation marks"),
        ("extends: netflix", "There is no style 'netflix'.*plain"),
        ("extends: house", "`extends` leads back to house"),
        ("languages: [Elvish!]", "'Elvish!' is not a language"),
    ],
)
def test_a_fault_in_a_style_is_named(own, text, cause):
    own(text)
    with pytest.raises(DiglotError, match=f"house.yaml: {cause}"):
        load_style("house", CHINESE)
