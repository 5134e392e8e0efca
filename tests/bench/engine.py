"""Quick commands, growth with the input, and a change to a term in a large work.

python tests/bench/engine.py
"""

import asyncio
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from diglot.core.commands import terms as term_commands
from diglot.core.config.choices import Choices
from diglot.core.domain.terms import Term
from diglot.core.session.opening import Options
from diglot.core.session.session import Session
from support.server import ScriptedServer, to_chinese
from support.workload import DIGLOT, episode, names


def spawn(*arguments):
    """Wall seconds, CPU seconds and peak megabytes."""
    started = time.perf_counter()
    child = subprocess.Popen([DIGLOT, *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    assert os.waitstatus_to_exitcode(status) in (0, 3)
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def timed(action, *arguments):
    started = time.perf_counter()
    result = action(*arguments)
    return result, f"{1000 * (time.perf_counter() - started):.0f} ms"


def change_terms(path, cast):
    session = Session([path], Options(Choices({"provider": "none"})))
    glossary = session.jobs[0].glossary
    with glossary.work.transaction():
        for number, name in enumerate(cast):
            rendering = (
                to_chinese(name)
                if number < 40
                else "".join(chr(0x5000 + number + n) for n in range(3))
            )
            glossary.put(name.lower(), Term(name, rendering, confirmed=True))
    for name in (cast[30], cast[3], cast[0]):
        new = Term(name, "焕然一新" + to_chinese(name)[0])
        effects, shown = timed(term_commands.effects, glossary, new, glossary.terms[new.key])
        _, applied = timed(
            term_commands.set_term, glossary, new, term_commands.TermChangePolicy.REPLACE
        )
        print(f"a term in {len(effects)} lines: shown in {shown}, replaced in {applied}")
    asyncio.run(session.close())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, ScriptedServer() as server:
        os.environ["DIGLOT_HOME"] = folder
        cast = names(5000)
        for cues in (700, 2000, 20_000):
            (path := Path(folder) / f"talk of {cues}.srt").write_text(episode(cues, cast[:40]))
            _, seconds, megabytes = spawn("run", path, "--base-url", server.url, "--force")
            print(f"run, {cues:,} cues: {seconds:.1f} s of CPU, {megabytes:.0f} MB")
            for command in ("--help", "status") if cues != 2000 else ():
                print(f"  {command}: {sorted(spawn(command)[0] for _ in range(5))[2]:.2f} s")
        change_terms(path, cast)
