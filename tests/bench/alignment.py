"""Measures alignment on made-up pairs whose answer is known: python tests/bench/alignment.py

Given SOURCE and TRANSLATION (English and Chinese), it prints their pairs for reading instead.
"""

import random
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from diglot.core.base.files import read_text
from diglot.core.exchange.alignment import align_existing
from diglot.core.formats import read_document
from diglot.core.text.languages import resolve_language
from support.parallel import sentences, srt, times

LANGUAGES = {
    "source_language": resolve_language("en"),
    "target_language": resolve_language("zh-CN"),
}


def with_gaps(count):
    """The indexes that are translated: runs of 20 to 60, with gaps of 1 to 15 between."""
    rng, kept, at = random.Random(0), [], 0
    while at < count:
        kept += range(at, at := min(count, at + rng.randint(20, 60)))
        at += rng.randint(1, 15)
    return kept


def measure(suffix, count, shape, kept):
    english, chinese = zip(*sentences(count, 8 if suffix == ".srt" else 70), strict=True)
    source, existing = "\n\n".join(english), "\n\n".join(chinese[n] for n in kept)
    if suffix == ".srt":
        cues = times(count)
        source = srt(zip(cues, english, strict=True))
        existing = srt(((cues[n][0] + 4321, cues[n][1] + 4321), chinese[n]) for n in kept)
    document = read_document(source, suffix)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"existing{suffix}")
        path.write_text(existing, encoding="utf-8")
        start = time.process_time()
        pairs = align_existing(document, path, **LANGUAGES).pairs
        seconds = time.process_time() - start
    wrong = [pair for pair in pairs if pair.translation.text != chinese[pair.segment - 1]]
    print(
        f"{suffix:4} {count:6} {shape:8} {len(pairs) - len(wrong):6} of {len(kept):6} right, "
        f"{sum(bool(pair.doubt) for pair in pairs):4} doubted, "
        f"{sum(not pair.doubt for pair in wrong):3} wrong and not doubted, {seconds:5.1f} s"
    )


def show(source, translation):
    document = read_document(read_text(source), source.suffix)
    alignment = align_existing(document, translation, **LANGUAGES)
    for pair in alignment.pairs:
        text = document.segments[pair.segment - 1].text
        print(f"{pair.segment} {pair.doubt}\n  {text!r}\n  {pair.translation.text!r}")
    print(*alignment.unmatched, sep="\n")


def main():
    for suffix in (".srt", ".md"):
        for count in (500, 5_000):
            measure(suffix, count, "half", range(count // 2))
            measure(suffix, count, "gaps", with_gaps(count))


if __name__ == "__main__":
    show(*map(Path, sys.argv[1:])) if sys.argv[1:] else main()
