"""Sheets for the checks to read."""

from msgspec.structs import replace

from diglot.core.checks import check_all
from diglot.core.config.profiles import load_profile
from diglot.core.config.styles import load_style
from diglot.core.domain.document import Author, Kind, Revision, Segment, Translation
from diglot.core.formats.subtitles.syntax import SRT_SYNTAX
from diglot.core.glossary.matching import Matcher
from diglot.core.sheet.rows import Sheet
from diglot.core.text.languages import resolve_language


def make_sheet(
    pairs,
    *,
    source="en",
    to="zh-CN",
    profile="subtitles",
    style="plain",
    checks=(),
    terms=(),
    author=Author.MODEL,
    syntax=SRT_SYNTAX,
    keep_sdh=False,
    domain=None,
):
    """Each pair is a text or a Segment, and then a text, a Translation or None."""
    kind = {"subtitles": Kind.CUE, "transcript": Kind.SPEECH}.get(profile, Kind.PARAGRAPH)
    languages = resolve_language(source), resolve_language(to)
    matcher = Matcher(terms, *languages)
    return Sheet(
        [
            Segment(id_, text, kind) if isinstance(text, str) else text
            for id_, (text, _) in enumerate(pairs, 1)
        ],
        [revision(translation, author) for _, translation in pairs],
        syntax=syntax,
        source_language=languages[0],
        target_language=languages[1],
        profile=replace(load_profile(profile), checks=checks) if checks else load_profile(profile),
        style=load_style(style, languages[1]),
        glossary=lambda: matcher,
        keep_sdh=keep_sdh,
        domain=domain,
    )


def revision(translation, author=Author.MODEL):
    if isinstance(translation, str):
        translation = Translation(translation)
    return None if translation is None else Revision(translation, author)


def findings(check, *pairs, **options):
    return [found for found in check_all(make_sheet(pairs, **options)) if found.check == check]
