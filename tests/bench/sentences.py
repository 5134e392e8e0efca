"""Measures how often `check` finds one sentence cut from a paragraph of four.

    python tests/bench/sentences.py SOURCE_LINES TRANSLATION_LINES FROM TO [--skip N] [--all]

Line n of one file translates line n of the other. Lines that end as sentences do are joined in
fours. Each paragraph is checked once whole and once with a line cut from its translation, in
files of ten paragraphs, of which one is cut. No extra is used.
"""

import argparse
import random
import tempfile
import time
from collections import Counter
from pathlib import Path

from diglot.core import api
from diglot.core.text.sentences import ends_sentence, join_sentences

PARAGRAPHS_A_FILE = 10


def read_paragraphs(arguments):
    paths = arguments.source, arguments.translation
    sides = [path.read_text(encoding="utf-8-sig").splitlines()[arguments.skip :] for path in paths]
    pairs = [(one.strip(), other.strip()) for one, other in zip(*sides, strict=True)]
    pairs = [pair for pair in pairs if pair[1] and (arguments.all or ends_sentence(pair[0]))]
    return [pairs[at : at + 4] for at in range(0, len(pairs) - 3, 4)]


def blocked(paragraphs, arguments):
    """Gives the checks that block each paragraph, by its index."""
    with tempfile.TemporaryDirectory() as folder:
        paths = Path(folder, "source.txt"), Path(folder, "translation.txt")
        for side, path in enumerate(paths):
            texts = (join_sentences(pair[side] for pair in pairs) for pairs in paragraphs)
            path.write_text("\n\n".join(texts) + "\n", encoding="utf-8")
        result = api.check(
            *paths, source_language=arguments.from_, to=arguments.to, semantic_model="none"
        )
    found = {}
    for finding in result["findings"]:
        if finding["blocking"]:
            found.setdefault((finding["line"] - 1) // 2, set()).add(finding["check"])
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("source", type=Path)
    parser.add_argument("translation", type=Path)
    parser.add_argument("from_", metavar="from")
    parser.add_argument("to")
    parser.add_argument("--skip", type=int, default=1, help="leading lines to ignore")
    parser.add_argument("--all", action="store_true", help="keep headlines too, which have no stop")
    arguments = parser.parse_args()
    paragraphs, chance, start = read_paragraphs(arguments), random.Random(1), time.process_time()
    found, alarms, causes = 0, 0, Counter()
    for at in range(0, len(paragraphs), PARAGRAPHS_A_FILE):
        whole = paragraphs[at : at + PARAGRAPHS_A_FILE]
        for checks in blocked(whole, arguments).values():
            alarms += 1
            causes.update(checks)
        for index, pairs in enumerate(whole):
            gone = chance.randrange(4)
            cut = [(one, "" if n == gone else other) for n, (one, other) in enumerate(pairs)]
            found += index in blocked([*whole[:index], cut, *whole[index + 1 :]], arguments)
    count = len(paragraphs)
    print(
        f"{count} paragraphs: {found / count:.1%} of cuts found, {alarms / count:.1%} of whole "
        f"ones blocked {dict(causes)}, {time.process_time() - start:.0f} s"
    )


if __name__ == "__main__":
    main()
