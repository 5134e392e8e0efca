"""How many planted typos the spelling check notes, how many correct lines, and what it costs.

    python tests/bench/spelling.py [--show] [--force] news.en.txt,news.de.txt ...

Line n of the second file translates line n of the first, and the names give the languages. Each
line gets one slip inside a random word of five letters or more that its source lacks: a letter is
dropped, doubled, swapped with the next or replaced. --force measures a language that is off.
"""

import argparse
import random
import sys
from pathlib import Path
from time import process_time

import regex

sys.path.insert(0, str(Path(__file__).parents[1]))

from diglot.core.checks.spelling import spelling
from diglot.core.text import spelling as speller
from diglot.core.text.markup import Syntax
from support.sheets import make_sheet, revision


def with_typo(word, letters, rng):
    at = rng.randrange(1, len(word) - 1)
    start, letter, rest = word[:at], word[at], word[at + 1 :]
    slips = (rest, letter * 2 + rest, rest[0] + letter + rest[1:], rng.choice(letters) + rest)
    return start + rng.choice([slip for slip in slips if start + slip != word])


def measure(source, target, *, show, force):
    texts = (path.read_text(encoding="utf-8").splitlines() for path in (source, target))
    languages = {"source": source.suffixes[0][1:], "to": target.suffixes[0][1:]}
    pairs = list(zip(*texts, strict=True))
    sheet = make_sheet(pairs, profile="document", syntax=Syntax(), **languages)
    code = sheet.target_language.code
    if force:
        speller._orthographies()[code] = speller.Orthography()
    started = process_time()
    speller.load_speller(code)
    loaded = process_time()
    alarms = list(spelling.run(sheet, range(1, len(pairs) + 1)))
    checked = process_time()

    rng, planted, noted, mended = random.Random(1), 0, 0, 0
    for row in list(sheet.rows):
        text = row.translation.text
        words = regex.finditer(r"[\p{L}\p{M}]{5,}", text)
        if not (own := [word for word in words if word[0] not in row.segment.text]):
            continue
        word = rng.choice(own)
        typo = with_typo(word[0], regex.findall(r"\p{L}", text.lower()), rng)
        sheet.put(row.segment, revision(text[: word.start()] + typo + text[word.end() :]))
        found = [f for f in spelling.run(sheet, [row.segment.id]) if f.subject == typo.casefold()]
        planted, noted = planted + 1, noted + bool(found)
        mended += any(finding.fix and finding.fix.text == text for finding in found)
    print(
        f"{target.name}: typos noted {noted / planted:.1%} of {planted}, "
        f"fix right in {mended / max(1, noted):.0%} of those, "
        f"correct lines noted {len({f.segment for f in alarms}) / len(pairs):.1%} of {len(pairs)}, "
        f"CPU {loaded - started:.2f} s to load and {checked - loaded:.2f} s to check"
    )
    for finding in alarms if show else ():
        print(f"    {finding.segment} {finding.message}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("pairs", nargs="+")
    parser.add_argument("--show", action="store_true")
    parser.add_argument("--force", action="store_true")
    arguments = parser.parse_args()
    for pair in arguments.pairs:
        measure(*map(Path, pair.split(",")), show=arguments.show, force=arguments.force)
