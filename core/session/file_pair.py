"""Every check on any source and translation, whoever made it."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from diglot.core.base.files import blame
from diglot.core.base.messages import N_
from diglot.core.checks import check_all
from diglot.core.checks.drift import SHIFTED
from diglot.core.checks.punctuation import whole_house_style
from diglot.core.checks.shifts import all_shifted
from diglot.core.config.choices import Choices
from diglot.core.config.profiles import load_profile
from diglot.core.config.word_lists import own_words
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Finding, Revision, Severity
from diglot.core.domain.timeline import Timeline
from diglot.core.exchange.alignment import Alignment, align_existing
from diglot.core.exchange.status import Status, Words, finding_json
from diglot.core.formats import format_of, read_document
from diglot.core.formats.exports import has_entries
from diglot.core.formats.file_names import read_name
from diglot.core.glossary.files import read_glossary
from diglot.core.glossary.matching import Matcher
from diglot.core.library.discovery import load_source
from diglot.core.library.reading import cut_as_new, language_of
from diglot.core.providers.local.embeddings import Embeddings
from diglot.core.session.job_setup import first_style
from diglot.core.session.pair_timing import as_translated, check_times
from diglot.core.sheet.rows import Row, Sheet
from diglot.core.sheet.sounds import may_be_only_sound
from diglot.core.store import catalog
from diglot.core.text.languages import resolve_language


def check_pair(
    source: Path,
    translation: Path,
    glossary: Path | None,
    choices: Choices,
    notify: Callable[[str], None],
    words: Words = str,
    timeline: Timeline | None = None,
) -> Status:
    """Checks a translation against its source, and returns a status with the findings.

    With no `to`, the translation's file name gives the language, or else the source's job.
    """
    to = choices.named.get("to") or read_name(translation).tag
    settings = choices.amended({"to": to or catalog.only_target(catalog.under([source]))}).settings
    target = resolve_language(settings.to)
    loaded = load_source(source, encoding=settings.encoding)
    profile_name = settings.profile or format_of(loaded.suffix).profile
    profile = load_profile(profile_name)
    with blame(source):
        document = read_document(loaded.text, loaded.suffix, profile.reader, source.stem)
        document = cut_as_new(document, profile_name, settings)
    named = settings.source_language
    language = resolve_language(named) if named else language_of(document)
    terms = (
        read_glossary(glossary, language, target, advisory=settings.advisory) if glossary else []
    )
    matcher = Matcher(terms, language, target)

    own_words(target)  # The check itself would pass over a list that cannot be read.

    embeddings = Embeddings(settings.semantic_model, notify)
    alignment = align_existing(
        document,
        translation,
        source_language=language,
        target_language=target,
        embeddings=embeddings,
    )
    revisions = {pair.segment: pair.revision for pair in alignment.pairs}
    if has_entries(translation):  # Other tools leave figures out of a table or a memory.
        figures = (segment for segment in document.segments if segment.is_figure)
        revisions = {each.id: Revision.figure(each.text) for each in figures} | revisions
    sheet = Sheet(
        as_translated(document.segments, alignment),
        (revisions.get(segment.id) for segment in document.segments),
        syntax=document.syntax,
        source_language=language,
        target_language=target,
        profile=profile,
        style=first_style(document, target, choices),
        glossary=lambda: matcher,
        keep_sdh=settings.keep_sdh,
        domain=settings.domain,
    )
    findings = [*document.remarks, *_unpaired(sheet, alignment), *check_all(sheet)]
    if _is_converted(loaded.suffix, translation.suffix):
        findings = [finding for finding in findings if finding.check != CheckName.MARKUP]
    findings += check_times(sheet, alignment, timeline or Timeline())
    # A stranger's file is not held to a style that nobody asked for.
    if settings.style and (profile.checks == "all" or CheckName.STYLE not in profile.checks):
        findings += whole_house_style.run(sheet, sorted(revisions))
    findings += _shifted(sheet, embeddings, findings)
    usage = {"input_tokens": 0, "output_tokens": 0}
    if settings.proofread:
        from diglot.core.session.pair_proofreading import proofread_pair

        marks, usage = proofread_pair(source, loaded.text, document, profile_name, sheet, choices)
        findings += marks
    findings.sort(key=lambda finding: (finding.segment, not finding.blocking))
    return {
        "source": source.name,
        "translation": translation.name,
        "from": language.tag,
        "to": target.tag,
        "segments": len(document.segments),
        "translated": len(revisions),
        "approved": 0,
        "findings": [
            finding_json(finding, words) | {"line": sheet[finding.segment].segment.line}
            for finding in findings
        ],
        "appeals": [],
        "unmatched": [
            {"file": translation.name, "line": each.line, "text": each.text}
            for each in alignment.unmatched
        ],
        "usage": usage,
    }


def _is_converted(source_suffix: str, translation_suffix: str) -> bool:
    """Tells whether they are two subtitle formats, which cannot say all of each other's tags."""
    own, other = format_of(source_suffix), format_of(translation_suffix)
    return own.has_cues and other.has_cues and own.name != other.name


def _unpaired(sheet: Sheet, alignment: Alignment) -> Iterator[Finding]:
    for pair in alignment.pairs:
        if pair.doubt:
            yield Finding(pair.segment, CheckName.ALIGNMENT, Severity.APPEALABLE, pair.doubt)
    for row in sheet.rows:
        if row.revision is None and not _may_be_absent(sheet, row):
            missing = N_("It is missing from the translation, or still in the source language.")
            yield Finding(row.segment.id, CheckName.EMPTY, Severity.HARD, missing)


def _shifted(sheet: Sheet, embeddings: Embeddings, known: Sequence[Finding]) -> list[Finding]:
    """Returns what `drift` could not see without reading for meaning."""
    flagged = {finding.segment for finding in known if finding.check == CheckName.DRIFT}
    return [
        Finding(id, CheckName.DRIFT, Severity.APPEALABLE, SHIFTED[offset])
        for id, offset in all_shifted(sheet, embeddings).items()
        if id not in flagged
    ]


def _may_be_absent(sheet: Sheet, row: Row) -> bool:
    return "drop" in sheet.profile.marks and may_be_only_sound(sheet, row)
