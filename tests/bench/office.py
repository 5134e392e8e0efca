"""Reads, writes and verifies growing workbooks and decks: python tests/bench/office.py"""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from diglot.core.formats import format_of
from support.jobs import sentences
from support.office import new_deck, saved, slide_in, translated, workbook


def cells(count):
    """Each row has two texts, one of which repeats, two numbers and a formula."""
    rows = range(2, count // 5 + 1)
    body = ([f"Boat {n}", f"Pier {n % 50}", n, 2 * n, f"=C{n}+D{n}"] for n in rows)
    return workbook([["Boat", "Pier", "Adults", "Children", "All"], *body])


def slides(count):
    presentation, lines = new_deck(), sentences(5 * count)
    for start in range(0, len(lines), 5):
        slide_in(presentation, *lines[start : start + 5])
    return saved(presentation)


def measure(suffix, data):
    start = time.process_time()
    document = format_of(suffix).read(data)
    reading = time.process_time() - start
    translated(document, lambda text: f"{text} mehr")
    writing = time.process_time() - start - reading
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    return f"{reading:.1f} s to read, {writing:.1f} s to write and verify, {megabytes} MB"


def apart(function, *arguments):
    with ProcessPoolExecutor(1) as process:
        return process.submit(function, *arguments).result()


if __name__ == "__main__":
    for make, suffix, counts in ((cells, ".xlsx", (10_000, 100_000)), (slides, ".pptx", (50, 500))):
        for count in counts:
            print(f"{count:,} {make.__name__}: {apart(measure, suffix, apart(make, count))}")
