"""How fast and how well shot changes are found, in a made-up 1080p film.

python tests/bench/shots.py            # in 1080p: a grainy master, and a working copy
python tests/bench/shots.py --small 8  # accuracy alone, in so many more films at 320 by 180
"""

import argparse
import random
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from diglot.core.formats.video.footage import scan
from support.films import EVENTS, make_film


def measure(path, seed, **options):
    events = random.Random(seed).sample(EVENTS * 2, 2 * len(EVENTS))
    cuts = make_film(path, events, seed=seed, codec="libx264", preset="veryfast", **options)
    clock, processor = time.perf_counter(), time.process_time()
    footage = scan(path)
    clock, processor = time.perf_counter() - clock, time.process_time() - processor
    seconds = footage.length / 1000
    found = {footage.rate.frames(cut) for cut in footage.cuts}
    missed = [events[at : at + 2] for at, cut in enumerate(cuts) if cut not in found]
    false = [events[sum(cut <= frame for cut in cuts)] for frame in found.difference(cuts)]
    print(
        f"{seconds:.0f} s at {path.stat().st_size * 8e-6 / seconds:.1f} Mbit/s, "
        f"{seconds / clock:.1f} times real time, or {seconds / processor:.1f} for each core. "
        f"{len(cuts) - len(missed)} of {len(cuts)} cuts to the frame. "
        f"Missed: {missed}. False: {false}."
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--small", type=int, default=0, metavar="COUNT")
    parser.add_argument("--seed", type=int, default=100)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "film.mkv"
        if not options.small:
            measure(path, options.seed, size=(1920, 1080), grain=3, b="5M")
            measure(path, options.seed, size=(1920, 1080), b="2M")
        for number in range(1, options.small + 1):
            measure(path, options.seed + number, grain=2)


if __name__ == "__main__":
    main()
