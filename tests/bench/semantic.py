"""What the `semantic` extra catches, how often it cries wolf, and what it costs.

    python tests/bench/semantic.py SOURCE_LINES TRANSLATION_LINES FROM TO [--lines N] [--tries N]

Line n of one file translates line n of the other. Each figure is given without and with the model.
"""

import argparse
import random
import resource
import sys
import tempfile
from pathlib import Path
from time import process_time

sys.path.insert(0, str(Path(__file__).parents[1]))

from diglot.core.checks import recheck
from diglot.core.checks.fixes import tidy
from diglot.core.checks.shifts import all_shifted
from diglot.core.exchange.alignment import align_existing
from diglot.core.formats import read_document
from diglot.core.providers.local.embeddings import Embeddings
from diglot.core.text.languages import resolve_language
from support.sheets import make_sheet

RUN_LENGTHS = (1, 3, 5, 10)
AROUND = 15
LINES_A_PARAGRAPH = 3


def flagged(pairs, options, embeddings):
    sheet = make_sheet(pairs, source=options.source, to=options.to, keep_sdh=True)
    results = recheck(sheet, range(1, len(pairs) + 1), ["drift"])
    ids = {id_ for id_, found in results.items() if found["drift"]}
    return ids, ids | all_shifted(sheet, embeddings).keys()


def lost(texts):
    """The first line is lost, the rest move up, and the last is split to fill its place."""
    *moved, last = texts[1:]
    return [*moved, last[: len(last) // 2], last[len(last) // 2 :]]


def merged(texts):
    """The same, but the first line is joined to the second, so nothing is lost."""
    second, *rest = lost(texts)
    return [f"{texts[0]} {second}", *rest]


def shifts(pairs, options, embeddings):
    for spoil in (lost, merged):
        rng, cells = random.Random(7), []
        for length in RUN_LENGTHS:
            caught = [0, 0]
            for _ in range(options.tries):
                first = rng.randrange(AROUND, len(pairs) - length - AROUND)
                sources, texts = map(list, zip(*pairs[first - AROUND : first + length + AROUND]))  # noqa: B905
                run = slice(AROUND, AROUND + length + 1)
                texts[run] = spoil(texts[run])
                wrong = set(range(run.start + 1, run.stop + 1))
                both = flagged(list(zip(sources, texts, strict=True)), options, embeddings)
                caught = [n + bool(ids & wrong) for n, ids in zip(caught, both, strict=True)]
            cells.append("{}: {:.0%}, {:.0%}".format(length, *(n / options.tries for n in caught)))
        print(f"shifts caught, first line {spoil.__name__}:", *cells, sep="   ")


def alignment(pairs, options, embeddings, lines_a_paragraph):
    runs = (pairs[at : at + lines_a_paragraph] for at in range(0, len(pairs), lines_a_paragraph))
    paragraphs = [[" ".join(side) for side in zip(*run, strict=True)] for run in runs][:300]
    rng = random.Random(7)
    kept = [paragraph for paragraph in paragraphs if rng.random() >= 0.1]
    document = read_document("\n\n".join(source for source, _ in paragraphs), ".txt")
    truth = {tuple(paragraph) for paragraph in kept}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "existing.txt")
        path.write_text("\n\n".join(text for _, text in kept), encoding="utf-8")
        for reader in (None, embeddings):
            found = align_existing(
                document,
                path,
                source_language=resolve_language(options.source),
                target_language=resolve_language(options.to),
                embeddings=reader,
            ).pairs
            right = sum(
                (document.segments[p.segment - 1].text, p.translation.text) in truth for p in found
            )
            doubted = sum(bool(pair.doubt) for pair in found)
            print(
                f"paragraphs of {lines_a_paragraph}, a tenth missing: {right} of {len(kept)} right "
                f"({right / len(kept):.1%}), {doubted / len(kept):.1%} doubted"
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs=2, type=Path)
    parser.add_argument("source")
    parser.add_argument("to")
    parser.add_argument("--lines", type=int)
    parser.add_argument("--tries", type=int, default=100)
    parser.add_argument("--style", help="set the translation in this house style first")
    options = parser.parse_args()
    sides = (path.read_text("utf-8-sig").splitlines()[: options.lines] for path in options.files)
    pairs = [tuple(" ".join(text.split()) for text in pair) for pair in zip(*sides, strict=True)]
    if options.style:
        sheet = make_sheet(pairs, source=options.source, to=options.to, style=options.style)
        pairs = [(r.segment.text, tidy(sheet, r.segment, r.translation).text) for r in sheet.rows]
    embeddings = Embeddings(None, print)
    started = process_time()
    embeddings.vectors(["Ready."])
    print(f"loading: {process_time() - started:.1f} s of CPU")
    started = process_time()
    without, with_model = flagged(pairs, options, embeddings)
    print(
        f"false alarms in {len(pairs)} lines: {len(without)}, {len(with_model)} "
        f"({len(with_model) / len(pairs):.2%}), in {process_time() - started:.1f} s of CPU"
    )
    if options.tries:
        shifts(pairs, options, embeddings)
    for lines_a_paragraph in (1, LINES_A_PARAGRAPH):
        alignment(pairs, options, embeddings, lines_a_paragraph)
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main()
