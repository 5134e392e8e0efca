"""What only a real process shows: kills, signals, a full disk, imports and completion."""

import os
import random
import resource
import signal
import subprocess
import sys
import threading

import pytest

from support.jobs import answer, asked, chinese, cues, is_translation, sentences
from support.server import Reply

DIGLOT = [
    sys.executable,
    "-c",
    "import sys; from diglot.tui.cli.main import main; sys.exit(main())",
]


def start(path, server, **more):
    command = [*DIGLOT, "run", path, "--base-url", server.url, "--chunk-size", "7"]
    return subprocess.Popen(
        command, text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **more
    )


def test_killed_at_random_points_it_ends_as_an_unbroken_run_does(talk, server, status, output):
    lines, dice = sentences(400), random.Random(1)
    path = talk(lines)

    for _ in range(10):
        fuse, lit = iter(range(dice.randrange(6))), threading.Event()

        def script(request, fuse=fuse, lit=lit):
            text = answer(request)
            if next(fuse, None) is not None or not is_translation(request):
                return text
            lit.set()
            return Reply([text[: dice.randrange(len(text))], threading.Event()])

        server.script = script
        with start(path, server) as process:
            assert lit.wait(120)
            threading.Event().wait(dice.random() / 10)
            process.kill()

    saved = status(path)["translated"]
    server.script, server.requests = answer, []
    with start(path, server) as process:
        assert process.wait() == 0
    assert cues(output) == [chinese(line) for line in lines]
    assert 0 < sum(map(len, asked(server))) == len(lines) - saved < len(lines)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGHUP, signal.SIGTERM])
def test_a_signal_ends_it_tidily(talk, server, status, number):
    path = talk(3)
    arrived = threading.Event()

    def script(request):
        arrived.set()
        return Reply([answer(request).partition("3|")[0], threading.Event()])

    server.script = script
    with start(path, server, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)) as process:
        assert arrived.wait(120)
        while status(path)["translated"] < 2:
            assert process.poll() is None
        process.send_signal(number)
        _, complaint = process.communicate()

    assert (process.returncode, complaint.strip().count("\n")) == (130, 0)
    assert status(path)["translated"] == 2


def test_a_full_disk_gives_one_message_and_loses_nothing(talk, server, status, run, output):
    def shrink_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (600_000, 600_000))

    lines = sentences(400)
    with start(path := talk(lines), server, preexec_fn=shrink_disk) as process:
        _, complaint = process.communicate()

    assert (process.returncode, complaint.count("Error:"), "Traceback" in complaint) == (
        1,
        1,
        False,
    )
    assert "free space" in complaint
    assert status(path)["translated"] > 0
    assert (run(path).code, cues(output)) == (0, [chinese(line) for line in lines])


@pytest.mark.parametrize("command", ["--help", "status"])
def test_quick_commands_load_no_heavy_library(talk, run, command):
    run(talk())
    traced = [DIGLOT[0], "-X", "importtime", *DIGLOT[1:], command]
    trace = subprocess.run(traced, capture_output=True, text=True, check=True).stderr

    loaded = {line.rpartition("|")[2].strip() for line in trace.splitlines()}
    assert "click" in loaded
    assert not loaded & {"anthropic", "textual", "rich", "markdown_it", "chardet", "asyncio"}


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("diglot st", "plain,status"),
        ("diglot run x --provider ol", "plain,ollama"),
        ("diglot --chunk", "plain,--chunk-size"),
        ("diglot talk.srt --quality r", "plain,refined"),
        ("diglot ./ta", "file,./ta"),
    ],
)
def test_shell_completion(typed, offered):
    words = {"COMP_WORDS": typed, "COMP_CWORD": str(typed.count(" "))}
    environment = os.environ | words | {"_DIGLOT_COMPLETE": "bash_complete"}

    assert subprocess.run(
        DIGLOT, env=environment, capture_output=True, text=True
    ).stdout.split() == [offered]
