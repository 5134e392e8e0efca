"""Opens and writes long books, each in a process of its own: python tests/bench/books.py"""

import asyncio
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

PARAGRAPH_WORDS, CHAPTER_PARAGRAPHS = 60, 100


def paragraphs(words):
    """Each in three parts, of which the second is in italics."""
    from support.jobs import sentences

    text = " ".join(sentences(2000)).split()
    for number in range(words // PARAGRAPH_WORDS):
        start = number * 37 % (len(text) - PARAGRAPH_WORDS)
        own = text[start : start + PARAGRAPH_WORDS]
        yield f"{' '.join(own[:20])} ", own[20], f" {' '.join(own[21:])} {number}."


def files(words):
    from support.books import docx, epub, paragraph, run

    parts = list(paragraphs(words))
    html = ["<p>{}<i>{}</i>{}</p>".format(*each) for each in parts]
    chapters = {
        f"Chapter {n}": f"<h1>Chapter {n}</h1>{''.join(html[at : at + CHAPTER_PARAGRAPHS])}"
        for n, at in enumerate(range(0, len(html), CHAPTER_PARAGRAPHS), 1)
    }
    yield ".epub", epub(chapters)
    yield ".docx", docx("".join(paragraph(a, run(b, "<w:i/>"), c) for a, b, c in parts))
    yield ".html", "".join(chapters.values()).encode()


async def measure(path):
    """From the start of the process to a new job that is ready for the desk, then its output."""
    from diglot.core.domain.document import Translation
    from diglot.core.formats.base import Layout
    from diglot.core.session.opening import Options
    from diglot.core.session.session import Session

    async with Session([path], Options()) as session:
        [job] = session.jobs
        opened, memory = time.process_time(), peak_megabytes()
        translations = {s.id: Translation(f"译{s.text}") for s in job.document.segments}
        layout = Layout(job.target_language)
        assert not job.document.verify(
            job.document.render(translations, layout), translations, layout
        )
        print(f"{opened:7.2f} {memory:7.0f} {time.process_time() - opened:7.2f}")


def peak_megabytes():
    """`ru_maxrss` would count the parent's memory too, so Linux is asked first."""
    if (status := Path("/proc/self/status")).exists():
        return int(status.read_text().partition("VmHWM:")[2].split()[0]) / 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def main():
    print("    words  format  open s  open MB  write and verify s (CPU)")
    for words in (300_000, 1_500_000):
        for suffix, content in files(words):
            with tempfile.TemporaryDirectory() as folder:
                (path := Path(folder, f"book{suffix}")).write_bytes(content)
                print(f"{words:9,}  {suffix:6}", end="", flush=True)
                home = {"DIGLOT_HOME": f"{folder}/home"}
                subprocess.run([sys.executable, __file__, path], env=os.environ | home, check=True)


if __name__ == "__main__":
    asyncio.run(measure(Path(sys.argv[1]))) if sys.argv[1:] else main()
