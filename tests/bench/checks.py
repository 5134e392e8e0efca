"""How often the checks cry wolf, what they catch, and what they cost.

    python tests/bench/checks.py [--to TAG] [--show] TEXT...

    python tests/bench/checks.py --lines [--show] news.en.txt,news.de.txt ...

A TEXT is a correct translation from English: `SOURCE,TRANSLATION`, or one subtitle file whose
cues have the translation above the source. With --lines, line n translates line n, and the names
give the languages. With no TEXT, a term change and a check of 20,000 cues are timed.
"""

import argparse
import random
import re
import sys
from collections import Counter
from pathlib import Path
from time import process_time

from msgspec.structs import replace

sys.path.insert(0, str(Path(__file__).parents[1]))

from diglot.core.base.files import read_text
from diglot.core.checks import check_all, recheck
from diglot.core.checks.fixes import tidy
from diglot.core.domain.document import Author, Kind, Translation
from diglot.core.domain.terms import Term
from diglot.core.exchange.alignment import align_existing
from diglot.core.formats import read_document
from diglot.core.glossary.matching import Matcher
from diglot.core.text.languages import resolve_language
from diglot.core.text.markup import Syntax
from support.server import to_chinese
from support.sheets import make_sheet, revision

RUN_LENGTHS = (1, 2, 3, 5, 7, 10, 15, 25, 49)
TRIES = 100
BATCH = 20


def load(text, to):
    """The pairs of segment and translation, and their syntax. Doubtful matches are left out."""
    path, *other = map(Path, text.split(","))
    source = read_document(read_text(path), path.suffix)
    if other:
        languages = {
            "source_language": resolve_language("en"),
            "target_language": resolve_language(to),
        }
        aligned = align_existing(source, other[0], **languages).pairs
        pairs = [
            (source.segments[p.segment - 1], p.translation.text) for p in aligned if not p.doubt
        ]
    else:
        halves = ((cue, *cue.text.split("\n", 1)) for cue in source.segments)
        pairs = [(replace(cue, text=below), above) for cue, above, below in halves]
    print(f"{Path(text).name}: {len(pairs)} of {len(source.segments)} segments")
    return [(replace(s, id=id_), t) for id_, (s, t) in enumerate(pairs, 1)], source.syntax


def false_alarms(sheet, label, show, skip=""):
    """A person's changes to markup would be real faults in a model's answer, so `skip` them."""
    found = [finding for finding in check_all(sheet) if finding.blocking and finding.check != skip]
    flagged, total = len({finding.segment for finding in found}), len(sheet.rows)
    names = dict(Counter(finding.check for finding in found))
    print(f"  false alarms, {label}: {flagged}/{total} = {flagged / total:.1%} {names or ''}")
    for finding in found if show else ():
        row = sheet[finding.segment]
        print(
            f"    {finding.segment} {finding.message}", row.segment.text, row.words, sep="\n      "
        )
    return flagged


def untranslated(sheet, show):
    caught = tried = 0
    for row in list(sheet.rows):
        if not row.is_copy:
            segment = row.segment
            sheet.put(segment, revision(tidy(sheet, segment, Translation(segment.text))))
            found = recheck(sheet, [segment.id], ["residue"])[segment.id]["residue"]
            caught, tried = caught + bool(found), tried + 1
            if show and not found:
                print("    missed:", segment.text)
            sheet.put(segment, row.revision)
    print(f"  untranslated lines caught: {caught}/{tried}")


def shifts(sheet, padding):
    """Lines move up by one, and the last ID gets its own text again, or half of it."""
    rng, rows, cells = random.Random(1), list(sheet.rows), []
    for length in (length for length in RUN_LENGTHS if length < len(rows) - 1):
        caught = covered = spilled = 0
        for _ in range(TRIES):
            first = rng.randrange(len(rows) - length)
            run = rows[first : first + length + 1]
            texts = [row.translation.text for row in (*run[1:], run[-1])]
            if padding == "split":
                middle = len(texts[-1]) // 2
                texts[-2:] = texts[-1][:middle], texts[-1][middle:]
            for row, text in zip(run, texts, strict=True):
                sheet.put(row.segment, revision(text))
            results = recheck(sheet, [row.segment.id for row in run], ["drift"])
            flagged = {id_ for id_, found in results.items() if found["drift"]}
            wrong = {row.segment.id for row in run[:-1]}
            caught += bool(flagged & wrong)
            covered += wrong <= flagged
            spilled += len(flagged - wrong) if flagged & wrong else 0
            sheet.rows[:] = rows
        cells.append((length, caught / TRIES, covered / TRIES, spilled / max(1, caught)))
    print(f"  shifts, last line {padding}")
    labels = ("lines", "caught", "covered whole", "other lines flagged")
    for label, style, values in zip(labels, ("d", ".0%", ".0%", ".1f"), zip(*cells), strict=True):  # noqa: B905
        print(f"    {label:20}", *(f"{value:5{style}}" for value in values))


def cost(sheet):
    """As in a run: tidied and landed one by one, and rechecked in batches."""
    rows = list(sheet.rows)
    for row in rows:
        sheet.put(row.segment, None)
    started = process_time()
    for at in range(0, len(rows), BATCH):
        batch = rows[at : at + BATCH]
        for row in batch:
            sheet.put(row.segment, revision(tidy(sheet, row.segment, row.translation)))
        recheck(sheet, [row.segment.id for row in batch])
    print(f"  CPU a segment: {(process_time() - started) / len(rows) * 1000:.2f} ms")


def by_lines(texts, show):
    """Lines blocked in correct translations, and then in the same lines spoiled."""
    rng, tried, blocked = random.Random(1), Counter(), Counter()
    for text in texts:
        paths = [Path(name) for name in text.split(",")]
        source, to = (path.suffixes[-2][1:] for path in paths)
        sides = (read_text(path).removesuffix("\n").split("\n") for path in paths)
        pairs = list(zip(*sides, strict=True))
        options = {"source": source, "to": to, "profile": "document", "syntax": Syntax()}
        sheet = make_sheet(pairs, author=Author.IMPORT, **options)
        tried["correct"] += len(pairs)
        blocked["correct"] += false_alarms(sheet, paths[1].name, show)
        for label, check, spoil in SPOILERS:
            spoiled = [(said, bad) for said, good in pairs if (bad := spoil(said, good, rng))]
            results = recheck(make_sheet(spoiled, **options), range(1, len(spoiled) + 1), [check])
            tried[label] += len(spoiled)
            blocked[label] += sum(any(f.blocking for f in r[check]) for r in results.values())
    for label, count in tried.items():
        print(f"{label}: {blocked[label]}/{count} blocked = {blocked[label] / max(1, count):.2%}")


def with_a_digit_changed(source, text, rng):
    shared = [n for n in re.finditer("[0-9]+", text) if n[0] in re.findall("[0-9]+", source)]
    if not shared:
        return None
    at = rng.randrange(*rng.choice(shared).span())
    return text[:at] + rng.choice([d for d in "123456789" if d != text[at]]) + text[at + 1 :]


SPOILERS = (
    ("a digit changed", "number", with_a_digit_changed),
    ("left untranslated", "residue", lambda source, text, _: source != text and source),
    ("cut to a quarter", "length", lambda _, text, __: text[: len(text) // 4]),
)


def many_cues():
    rng = random.Random(1)
    terms = [Term(name, to_chinese(name)) for name in ("Mara", "Will", "Teodor", "harbour")]
    cues = ((rng.choice(terms), rng.randrange(2, 9999)) for _ in range(20_000))
    lines = [(f"{t.source} owes me {n} crowns.", f"{t.target}欠我{n}克朗") for t, n in cues]
    sheet, started = make_sheet(lines, terms=terms), process_time()
    found = check_all(sheet)
    print(f"20,000 cues, every check, {len(found)} findings: {process_time() - started:.1f} s")


def term_change():
    rng = random.Random(1)
    names = list({"".join(rng.choices("abcdefghiklmnoprstu", k=8)).title() for _ in range(5000)})
    terms = [Term(name, to_chinese(f"{name} {name[::-1]}")) for name in names]
    for uses in (20, 200, 2000):
        cast = [
            terms[0] if n % (20_000 // uses) == 0 else rng.choice(terms[1:]) for n in range(20_000)
        ]
        lines = [(f"Ask {t.source} for the key.", f"去找{t.target}要钥匙") for t in cast]
        sheet = make_sheet(lines, terms=terms)
        for state in ("just opened", "changed again"):
            recheck(sheet, [1])
            started = process_time()
            languages = sheet.source_language, sheet.target_language
            matcher = Matcher([replace(terms[0], target=to_chinese(state)), *terms[1:]], *languages)
            sheet.glossary = lambda matcher=matcher: matcher
            ids = [at + 1 for at in matcher.mentions(terms[0], [source for source, _ in lines])]
            results = recheck(sheet, ids, ["term", "reveal"])
            flagged = sum(bool(found.get("term")) for found in results.values())
            milliseconds = (process_time() - started) * 1000
            print(f"5,000 terms, 20,000 cues, {flagged} flagged, {state}: {milliseconds:.0f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", nargs="*")
    parser.add_argument("--to", default="zh-CN")
    parser.add_argument("--show", action="store_true", help="print each alarm and each miss")
    parser.add_argument("--lines", action="store_true", help="the files pair line by line")
    options = parser.parse_args()
    if options.lines:
        by_lines(options.texts, options.show)
        return
    for text in options.texts:
        pairs, syntax = load(text, options.to)
        if not pairs:
            continue
        profile = "subtitles" if pairs[0][0].kind is Kind.CUE else "document"
        setting = {"to": options.to, "profile": profile, "syntax": syntax}
        sheet = make_sheet(pairs, author=Author.IMPORT, **setting)
        false_alarms(sheet, "as a person's", options.show)
        sheet = make_sheet(pairs, **setting)
        cost(sheet)
        false_alarms(sheet, "as a model's, markup aside", options.show, skip="markup")
        untranslated(sheet, options.show)
        for padding in ("repeated", "split"):
            shifts(sheet, padding)
    if not options.texts:
        term_change()
        many_cues()


if __name__ == "__main__":
    main()
