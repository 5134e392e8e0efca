"""Finds words that are not in the target language.

A sentence blocks. What may be a name, jargon or a word of both languages is a note at most.
"""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cache
from itertools import groupby

from msgspec.structs import replace

from diglot.core.base.messages import Message, message
from diglot.core.checks.base import Fault, excerpt, row_check
from diglot.core.checks.hanzi import in_the_right_script, is_mostly_wrong, wrong_characters
from diglot.core.checks.verbatim import (
    is_a_reference,
    is_a_set_phrase,
    is_jargon,
    is_mentioned,
    is_technical,
    is_worldwide,
    may_be_jargon,
    without_citations,
    without_verbatim,
)
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Kind, Severity
from diglot.core.domain.terms import term_key
from diglot.core.glossary.inflection import grammar as grammar_of
from diglot.core.sheet.captions import without_fillers
from diglot.core.sheet.rows import Range, Row, Sheet, blanked
from diglot.core.sheet.vocabulary import vocabulary
from diglot.core.text.languages import (
    Language,
    language_of_words,
    lexicon,
    resolve_language,
    split_words,
)
from diglot.core.text.scripts import letters_of, pattern
from diglot.core.text.words import commonness, has_dictionary, is_ordinary, lemma

_TOKEN = r"[\p{L}\d][\p{L}\p{M}\d]*+(?:['’._/@+-][\p{L}\d][\p{L}\p{M}\d]*+)*+"
_CODE = r"[\d._/@+]|\p{Ll}\p{Lu}|\p{Lu}{2}\p{Ll}|^.$"
_HUMMED = r"(?i)\w?(\w\w??)(?:-?\1){2,}\w?"
_LONGEST_ACRONYM = 4
_LONGEST_NAME = 4
_WORDS_TO_TELL_A_LANGUAGE = 6
_BORROWED = 0.8
"""On the Zipf scale: how much rarer a word may be in a language that has taken it over."""


class _Verdict(IntEnum):
    PASS = 0
    NOTE = 1
    BLOCK = 2


def foreign_words(sheet: Sheet, row: Row) -> Iterator[Fault]:
    """Source language was left in, or the text is in the wrong language or script."""
    source, target = sheet.source_language, sheet.target_language
    if not row.is_shown or is_a_reference(sheet, row):
        return
    differs = source.code != target.code
    if differs and (_is_copied(row) or not _has_script(row.words, target)):
        if verdict := _untranslated(sheet, row):
            subject = term_key(" ".join(pattern(_TOKEN).findall(row.words)))
            words = message(
                "This is not translated into {language}.", language=Message(target.name)
            )
            yield Fault(words, subject, minor=verdict is _Verdict.NOTE)
        return
    if fault := _wrong_script(sheet, row):
        yield fault
    runs = list(_foreign_runs(sheet, row))
    if differs and source.script == target.script and row.is_translation:
        runs += _copied_runs(sheet, row)
    if not runs and (fault := _wrong_language(sheet, row)):
        yield fault
    phrases = {term_key(row.words[slice(*run[0])]): run for run in reversed(runs) if run[1]}
    for subject, (span, verdict) in reversed(phrases.items()):
        phrase = excerpt(row.words[slice(*span)])
        words = message("{text} is not {language}.", text=phrase, language=Message(target.name))
        yield Fault(words, subject, span, minor=verdict is _Verdict.NOTE)


residue = row_check(CheckName.RESIDUE, Severity.APPEALABLE, hidden_by=CheckName.JUNK)(foreign_words)


# A whole line


def _is_copied(row: Row) -> bool:
    """Returns whether the line is its source, but for spacing, punctuation and case."""
    if abs(len(row.words) - len(row.source_words)) > 4 + len(row.words) // 8:
        return False
    one, two = (pattern(r"\W+").sub("", text.lower()) for text in (row.words, row.source_words))
    return one == two


def _untranslated(sheet: Sheet, row: Row) -> _Verdict:
    """Judges a line that is a copy of its source, or has nothing in the target's script."""
    source, target = sheet.source_language, sheet.target_language
    text = _without_terms(sheet, without_verbatim(row))
    words = [word for word in pattern(_TOKEN).findall(text) if _is_language(word)]
    if not words:
        return _Verdict.PASS
    if not _has_script(text, source):
        # The source has it in a foreign script too, or the model chose a third language.
        return (
            _Verdict.PASS if _is_copied(row) or text.strip() in row.source_words else _Verdict.BLOCK
        )
    if any(word.lower() == word.upper() for word in words):
        return _caseless(words, source, target)
    judge = _in_a_shared_script if _has_script(text, target) else _in_another_script
    verdict = judge(sheet, row, words)
    if verdict is _Verdict.BLOCK and _is_copied(row):
        return _Verdict.NOTE if _may_stay(words, source, target) else verdict
    return verdict


def _caseless(words: Sequence[str], source: Language, target: Language) -> _Verdict:
    """Judges untranslated words of a script with no case. Chinese and Japanese share many."""
    text = "".join(words)
    if pattern(rf"[\p{{L}}--{letters_of(target.script)}--\p{{Common}}]").search(text):
        return _Verdict.BLOCK
    if len(text) <= _LONGEST_NAME:
        return _Verdict.PASS
    # A sentence would have letters that the target lacks, if its script has any.
    return _Verdict.NOTE if source.script == "Jpan" else _Verdict.BLOCK


def _in_another_script(sheet: Sheet, row: Row, words: Sequence[str]) -> _Verdict:
    source, usage = sheet.source_language, vocabulary(sheet)
    if any(word.lower() in lexicon(source.code).common for word in words):
        named = _is_a_name(row, words) and len(words) > 2 and usage.is_name(words[-1])
        return _Verdict.NOTE if named else _Verdict.BLOCK
    if all(word.isupper() and len(word) <= _LONGEST_ACRONYM for word in words):
        shouted = row.is_cue and any(_is_known(word, source) for word in words)
        said = shouted or any(word.lower() in usage.ordinary for word in words)
        return _Verdict.BLOCK if said else _Verdict.PASS
    is_sentence = bool(pattern(r"[.!?…]").search(row.words))
    if is_sentence and sheet.profile.names == "translate":
        return _Verdict.BLOCK
    if _is_a_name(row, words) and any(map(usage.is_name, words)):
        return _Verdict.NOTE if sheet.profile.names == "translate" else _Verdict.PASS
    if _is_a_name(row, words) and len(words) > 1 and row.segment.kind is not Kind.HEADING:
        return _Verdict.NOTE
    known = sum(_is_known(word, source) for word in words)
    return _Verdict.BLOCK if 3 * known >= 2 * len(words) else _Verdict.NOTE


def _in_a_shared_script(sheet: Sheet, row: Row, words: Sequence[str]) -> _Verdict:
    source, target, usage = sheet.source_language, sheet.target_language, vocabulary(sheet)
    ours = lexicon(target.code).common
    words = [word for word in words if word.lower() not in ours and not usage.is_name(word)]
    if any(word.lower() in lexicon(source.code).common for word in words):
        return _Verdict.NOTE if _is_a_name(row, words) and len(words) > 2 else _Verdict.BLOCK
    own = [word for word in words if _is_known(word, source) and not _is_shared(word, target)]
    if not own:
        return _Verdict.NOTE if len(words) > _LONGEST_NAME else _Verdict.PASS
    if _is_a_name(row, words) and len(words) > 1 and row.segment.kind is not Kind.HEADING:
        return _Verdict.NOTE
    return _Verdict.BLOCK if 2 * len(own) >= len(words) else _Verdict.NOTE


def _is_a_name(row: Row, words: Sequence[str]) -> bool:
    """Returns whether the line looks like a name: a few capitalised words, and no full stop."""
    titled = all(word.istitle() for word in (words[0], words[-1]))
    return titled and len(words) <= _LONGEST_NAME and not pattern(r"[.!?…:]").search(row.words)


def _may_stay(words: Sequence[str], source: Language, target: Language) -> bool:
    """Returns whether a copied line is a noise such as "Uh", a loan, or a third language."""
    said = [word for word in words if not pattern(_HUMMED).fullmatch(word)]
    said = without_fillers(" ".join(said), source).split()
    if source.script == target.script and len(said) <= _LONGEST_NAME:
        said = [word for word in said if not _is_borrowed(word, source, target)]
    return not said or _is_a_third_language(words, source)


def _is_a_third_language(words: Sequence[str], source: Language) -> bool:
    """Tells whether the words are foreign in the source too, so that they may stay as they are."""
    lower = [word.lower() for word in words]
    unknown = [word for word in words if not lemma(word.lower(), source.code)]
    if not has_dictionary(source.code) or 2 * len(unknown) < len(words):
        return False
    if lexicon(source.code).common.isdisjoint(lower):
        return len(words) > 1 and bool(_plain(unknown))  # Capitalised ones may be names.
    return language_of_words(lower) not in (None, source.code)


def _wrong_script(sheet: Sheet, row: Row) -> Fault | None:
    if not (wrong := wrong_characters(sheet, row)):
        return None
    if sheet.target_language.script == "Hans":
        words = message("This has Traditional characters, such as {one}.", one=row.words[wrong[0]])
    else:
        words = message("This has Simplified characters, such as {one}.", one=row.words[wrong[0]])
    fix = replace(row.translation, text=in_the_right_script(sheet, row))
    minor = not is_mostly_wrong(sheet, row, wrong)
    return Fault(words, span=(wrong[0], wrong[0] + 1), fix=fix, minor=minor)


def _wrong_language(sheet: Sheet, row: Row) -> Fault | None:
    target = sheet.target_language
    if not (common := lexicon(target.code).common):
        return None
    words = split_words(row.words)
    if len(words) < _WORDS_TO_TELL_A_LANGUAGE or 8 * sum(w in common for w in words) > len(words):
        return None
    code = language_of_words([word for word in words if word not in common])
    if code is None or resolve_language(code).script != target.script:
        return None
    # Short words are alike in many languages. The dictionaries have the last word.
    copied = set(split_words(row.source_words))
    fresh = [word for word in words if word not in copied and len(word) > 3]
    theirs, ours = (sum(bool(lemma(word, c)) for word in fresh) for c in (code, target.code))
    if has_dictionary(code) and theirs <= ours:
        return None
    other = Message(resolve_language(code).name)
    return Fault(
        message(
            "This reads as {other}, not {language}.", other=other, language=Message(target.name)
        )
    )


# Part of a line


def _foreign_runs(sheet: Sheet, row: Row) -> Iterator[tuple[Range, _Verdict]]:
    """Yields the stretches in a script that the target language does not use."""
    runs = pattern(_run_pattern(sheet.target_language.script))
    if not runs.search(row.words):
        return
    for run in runs.finditer(_own_words(sheet, row)):
        in_source_script = _has_script(run[0], sheet.source_language)
        if not in_source_script and (len(run[0]) == 1 or run[0] in row.source_words):
            continue
        if pattern(r"\p{Latin}").search(run[0]):
            yield run.span(), _latin_run(sheet, row, pattern(_TOKEN).findall(run[0]))
        else:
            mentioned = is_mentioned(run[0], row.source_words)
            yield run.span(), _Verdict.NOTE if mentioned else _Verdict.BLOCK


@cache
def _run_pattern(script: str) -> str:
    letter = rf"[\p{{L}}--{letters_of(script)}--\p{{Common}}]"
    word = rf"{letter}(?:{letter}|[\p{{M}}\d_]|['’./@+-](?={letter}|\d))*+"
    return rf"(?<![\d_]){word}(?:,?[ \n]{word})*+"


def _latin_run(sheet: Sheet, row: Row, words: Sequence[str]) -> _Verdict:
    """Judges Latin words in another script's text, which may be a name or jargon."""
    source = sheet.source_language
    language = (
        source
        if source.script == "Latn" and lexicon(source.code).common
        else resolve_language("en")
    )
    common = lexicon(language.code).common
    grammar = [word for word in words if word.lower() in common and not word.isupper()]
    content = [word for word in _plain(words) if word not in common]
    if len(words) == 1 and _plain(grammar) and not row.by_model:
        return _Verdict.NOTE  # A person who leaves one "with" is speaking of the word.
    if not content:
        if len(words) > 2 and all(word.isupper() for word in words):  # Shouted, or acronyms.
            return _Verdict.BLOCK if any(w.lower() in common for w in words) else _Verdict.PASS
        if words[-1].lower() not in common and (words[0][0].isupper() or len(grammar) == 1):
            return _Verdict.PASS  # Bank of America, or the Great Basin.
        if len(grammar) < len(words) and words[0][0].isupper():
            return _Verdict.NOTE
        return (
            _Verdict.BLOCK if len("".join(_plain(words))) > 2 or len(grammar) > 1 else _Verdict.PASS
        )
    if any(len(word) > 1 for word in grammar) or len(content) > _LONGEST_NAME:
        quoted = " ".join(words[:2]) in row.source_words and _is_a_third_language(words, language)
        # One who translates a talk on software keeps its example inputs on purpose.
        is_copied = " ".join(words) in row.source_words
        is_example = is_copied and not row.by_model and is_technical(sheet)
        return _Verdict.NOTE if quoted or is_example or is_a_set_phrase(words) else _Verdict.BLOCK
    content = [word for word in content if not is_jargon(sheet, word)]
    if not content:
        return _Verdict.PASS
    # Other speech has little jargon, and a model leaves a word that it could not place.
    exposed = row.by_model and row.is_cue and sheet.domain != "tech"
    if not (exposed or len(content) > 2) or not all(_is_known(w, language) for w in content):
        return _Verdict.PASS
    is_left = exposed and len("".join(content)) > 2 and not all(map(may_be_jargon, content))
    return _Verdict.BLOCK if is_left else _Verdict.NOTE


def _copied_runs(sheet: Sheet, row: Row) -> Iterator[tuple[Range, _Verdict]]:
    """Yields each run of three or more of the source's words, in a script that both share."""
    triples = set(_triples(pattern(_TOKEN).findall(row.source_words)))
    if triples.isdisjoint(_triples(pattern(_TOKEN).findall(row.words))):
        return
    tokens = list(pattern(_TOKEN).finditer(_own_words(sheet, row)))
    starts = enumerate(_triples([token[0] for token in tokens]))
    copied = {at + step for at, triple in starts if triple in triples for step in range(3)}
    for is_copied, places in groupby(range(len(tokens)), copied.__contains__):
        if is_copied and (run := [tokens[at] for at in places]):
            yield (run[0].start(), run[-1].end()), _copied_run(sheet, [each[0] for each in run])


def _copied_run(sheet: Sheet, words: Sequence[str]) -> _Verdict:
    source, target, plain = sheet.source_language, sheet.target_language, _plain(words)
    ours = lexicon(target.code).common
    theirs = lexicon(source.code).common - ours
    content = set(plain) - theirs - ours
    grammar = theirs.intersection(word.lower() for word in words)
    if 2 * len(plain) < len(words) or not (len(plain) > _LONGEST_NAME or (grammar and content)):
        return _Verdict.PASS
    known = [word for word in content if _is_known(word, source)]
    own = 2 * len(known) >= len(content) and not all(_is_shared(word, target) for word in known)
    if (own or len(grammar) > 1) and not is_a_set_phrase(words):
        return _Verdict.BLOCK
    return _Verdict.NOTE if grammar else _Verdict.PASS


def _triples(words: Sequence[str]) -> Iterator[tuple[str, str, str]]:
    lower = [word.lower() for word in words]
    return zip(lower, lower[1:], lower[2:], strict=False)


# Words


def _has_script(text: str, language: Language) -> bool:
    return bool(pattern(letters_of(language.script)).search(text))


def _is_language(word: str) -> bool:
    caseless = word.lower() == word.upper() and not word.isascii() and not word[0].isdecimal()
    return caseless or not (is_worldwide(word) or pattern(_CODE).search(word))


def _plain(words: Sequence[str]) -> list[str]:
    """Returns the words that are neither names nor code."""
    return [word for word in words if word.islower() and _is_language(word)]


def _is_known(word: str, language: Language) -> bool:
    """Returns whether the word is an ordinary one. With no dictionary, any may be."""
    if not has_dictionary(language.code):
        return True
    word = pattern("['’-]").split(word.lower())[0]
    nouns = grammar_of(language.code).capital_nouns
    return bool(lemma(word, language.code)) if nouns else is_ordinary(word, language.code)


def _is_shared(word: str, target: Language) -> bool:
    return bool(lemma(word.lower(), target.code))


def _is_borrowed(word: str, source: Language, target: Language) -> bool:
    """Dictionaries lag behind speech: Germans say "sorry" nearly as often as the English do."""
    theirs, ours = commonness(word, source), commonness(word, target)
    return bool(theirs and ours and theirs - ours <= _BORROWED)


def _own_words(sheet: Sheet, row: Row) -> str:
    """Returns those of the translation's words that ought to be in its language."""
    return _without_terms(sheet, without_citations(without_verbatim(row), row.source_words))


def _without_terms(sheet: Sheet, words: str) -> str:
    """Blanks out the glossary's renderings, which are right in any script."""
    matcher = sheet.glossary()
    hits = matcher.find_rendered(words) if matcher.terms else ()
    return blanked(words, ((hit.start, hit.end) for hit in hits))
