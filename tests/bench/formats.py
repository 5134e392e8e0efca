"""Times reading and writing each format: python tests/bench/formats.py"""

import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from diglot.core.domain.document import Translation
from diglot.core.formats import read_document
from support.format_contract import LAYOUT
from support.parallel import sentences, srt, times


def files(count):
    lines = [english for english, _ in sentences(count, 10)]
    subtitles = srt(zip(times(count), lines, strict=True))
    document = read_document(subtitles, ".srt")
    event = "Dialogue: 0,{0}.00,{0}.90,Default,,0,0,0,,{1}\n"
    clock = (time.strftime("%H:%M:%S", time.gmtime(second)) for second in range(count))
    prose = [
        f"{line} See *this* [link](/{n})." if n % 4 == 0 else line for n, line in enumerate(lines)
    ]
    yield ".srt", "original", document.render({}, LAYOUT)
    yield ".vtt", "original", "WEBVTT\n\n" + subtitles.replace(",", ".")
    yield ".ass", "original", "[Events]\n" + "".join(map(event.format, clock, lines))
    yield ".txt", "original", "\n\n".join(lines)
    yield ".md", "original", "\n\n".join(prose)
    yield ".md", "article", "\n\n".join(prose)
    yield ".srt", "transcript", subtitles


def timed(function, *arguments):
    start = time.process_time()
    return function(*arguments), time.process_time() - start


def inline_picture(megabytes):
    text = f"The harbour ![at dawn](data:image/png;base64,{'QUJD' * (megabytes << 18)}) is calm.\n"
    document = read_document(text, ".md")
    translations = {s.id: Translation(f"译{s.text}") for s in document.segments}
    document.verify(document.render(translations, LAYOUT), translations, LAYOUT)


def main():
    print("segments  format            read   write  verify (CPU seconds)")
    for count in (20, 2_000, 20_000):
        for suffix, reader, text in files(count):
            document, reading = timed(read_document, text, suffix, reader)
            translations = {s.id: Translation(f"译{s.text}") for s in document.segments}
            output, writing = timed(document.render, translations, LAYOUT)
            _, verifying = timed(document.verify, output, translations, LAYOUT)
            figures = f"{reading:6.2f} {writing:7.2f} {verifying:7.2f}"
            if count > 20:  # The first round only pays for the imports.
                print(f"{count:8}  {suffix:4} {reader:10} {figures}")
    print(f"all three, with an inline picture of 10 MB: {timed(inline_picture, 10)[1]:.2f}")


if __name__ == "__main__":
    main()
