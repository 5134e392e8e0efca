"""A big shared memory: python tests/bench/memory.py [PAIRS] [--words N] [--quote WORDS]

Sentences are made up from words of Zipf's frequencies, each with a rendering of two characters.
"""

import argparse
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
from itertools import accumulate
from pathlib import Path
from statistics import median, quantiles
from time import process_time

from diglot.core.commands.memories import import_tmx
from diglot.core.formats.exports import TmxPair, tmx_lines
from diglot.core.memory.lookup import concordance, exact_match, near_matches, similarity
from diglot.core.memory.names import memory_file
from diglot.core.memory.store import MemoryStore
from diglot.core.text.languages import resolve_language

LANGUAGES = resolve_language("en"), resolve_language("zh-CN")
TRIES = 300


def made_up(count, size, seed=None):
    rng = random.Random(1)
    words = ["".join(rng.choices("etaoinshrdlucmfw", k=rng.randint(2, 9))) for _ in range(size)]
    rendering = {w: "".join(chr(0x4E00 + rng.randrange(3000)) for _ in "..") for w in words}
    weights = list(accumulate(1 / rank for rank in range(1, size + 1)))
    if seed:  # Other sentences, of the same words.
        rng.seed(seed)
    for _ in range(count):
        chosen = rng.choices(words, cum_weights=weights, k=rng.randint(5, 25))
        translation = "".join(map(rendering.get, chosen)) + "。"
        yield TmxPair("en", "zh-CN", " ".join(chosen).capitalize() + ".", translation)


def reworded(text, rng):
    """One word in six is another."""
    words = text.split()
    for at in rng.sample(range(len(words)), max(1, len(words) // 6)):
        words[at] = "other"
    return " ".join(words)


def timed(label, look_up, queries):
    times, found = [], 0
    for query, wanted in queries:
        started = process_time()
        with MemoryStore("bench") as store:
            found += look_up(store, query, wanted)
        times.append((process_time() - started) * 1000)
    print(
        f"{label}: median {median(times):.1f} ms, 95th percentile {quantiles(times, n=20)[-1]:.1f}"
        f" ms, found {found} of {len(queries)}"
    )


def has_near(store, text, original):
    """The original, or something better."""
    matches = near_matches(store, text, *LANGUAGES)
    return bool(matches) and matches[0].similarity >= similarity(text, original)


def has_phrase(store, phrase, _):
    return any(phrase in m.unit.source + m.unit.translation for m in concordance(store, phrase))


def time_a_quote(folder, words, known, vocabulary, rng):
    """A fifth of the sentences are in the memory, three tenths nearly, and half are new."""
    new = (pair.source for pair in made_up(words, vocabulary, seed=3))
    lines, count = [], 0
    while count < words:
        line, chance = next(new), rng.random()
        if chance < 0.5:
            line = next(known) if chance < 0.2 else reworded(next(known), rng).capitalize()
        lines.append(line if line.endswith(".") else f"{line}.")
        count += len(line.split())
    paragraphs = (" ".join(lines[at : at + 4]) for at in range(0, len(lines), 4))
    (path := Path(folder, "book.md")).write_text("\n\n".join(paragraphs), "utf-8")
    command = [Path(sys.executable).with_name("diglot"), "quote", path, "--from", "en", "--json"]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)  # A shell may have passed its own on.
    done = subprocess.run([*command, "--memory", "bench"], capture_output=True, check=True)
    quote, used = json.loads(done.stdout), resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = used.ru_utime + used.ru_stime - before.ru_utime - before.ru_stime
    print(
        f"quote of {quote['total']:,} words: {seconds:.0f} s of CPU, peak "
        f"{used.ru_maxrss // 1024} MB; {quote['bands']}"
    )


def main(folder):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", type=int, nargs="?", default=500_000)
    parser.add_argument("--words", type=int, default=30_000)
    parser.add_argument("--quote", type=int, default=100_000, help="The words of the quoted file.")
    options, rng = parser.parse_args(), random.Random(2)
    os.environ["DIGLOT_HOME"] = folder
    with (path := Path(folder, "big.tmx")).open("w", encoding="utf-8") as file:
        file.writelines(tmx_lines(made_up(options.pairs, options.words), ["en"]))
    started = process_time()
    new = import_tmx("bench", path, None, None).new
    print(
        f"import of {new:,} pairs: {process_time() - started:.0f} s of CPU, peak "
        f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB; "
        f"{memory_file('bench').stat().st_size >> 20} MB on disk"
    )
    with MemoryStore("bench") as store:
        units = store.units(rng.sample(range(1, new + 1), TRIES))
        others = store.units(rng.sample(range(1, new + 1), options.quote // 10))
    timed(
        "exact",
        lambda store, text, wanted: exact_match(store, text, *LANGUAGES).translation == wanted,
        [(unit.source, unit.translation) for unit in units],
    )
    near = [(reworded(unit.source, rng), unit.source) for unit in units]
    timed("near", has_near, [pair for pair in near if similarity(*pair) >= 70])
    timed("English phrase", has_phrase, [(" ".join(u.source.split()[1:3]), "") for u in units])
    timed("Chinese phrase", has_phrase, [(unit.translation[2:6], "") for unit in units])
    known = (unit.source for unit in others)
    time_a_quote(folder, options.quote, known, options.words, rng)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
