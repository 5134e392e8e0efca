"""The first migration to format 3 fills in what release 0.1.0 left out of a job's record."""

import json
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import pytest
from msgspec import convert
from msgspec.structs import replace

from diglot.core.config.styles import Style, load_style
from diglot.core.store.store import Store
from diglot.core.text.languages import resolve_language

PATH = "/films/The Pier/Season 1/e01.srt"
TIMING_RULES = ("min_duration", "max_duration", "min_gap", "close_gaps_under", "shot_distance")
DROPPED = {"revision": {"translation": {"drop": "sound"}, "author": "model"}}


def migrated(work="w-0", state=None, **fields):
    record = {"key": "job", "path": PATH, "suffix": ".srt", "profile": "subtitles"}
    record |= {"source_language": "en", "target_language": "zh-CN", "fingerprint": "f", **fields}
    with closing(Store(Path(work), scratch=True, format=1)) as store:
        store.run("INSERT INTO jobs VALUES ('job', 'en.zh-CN', ?, 1)", json.dumps(record).encode())
        store.run(
            "INSERT INTO segments VALUES (1, 'job', 1, 'cue', '[bell]', 0, ?, 0, 1)",
            json.dumps(state or {}).encode(),
        )
        store.upgrade()
        return store.known_job("job")


@pytest.mark.parametrize("tag", ["zh-CN", "de"])
def test_its_style_is_the_plain_one(tag):
    style = convert(migrated(target_language=tag).style, Style)
    untimed = dict.fromkeys(TIMING_RULES, 0)
    assert style == replace(load_style("plain", resolve_language(tag)), **untimed)


@pytest.mark.parametrize(
    ("flags", "config", "state", "kept"),
    [
        ({}, "", None, False),
        ({"keep_sdh": True}, "", None, True),
        ({}, "keep_sdh: true", None, True),
        ({}, "keep_sdh: true", DROPPED, False),
        ({"keep_sdh": False}, "keep_sdh: true", None, False),
    ],
)
def test_whether_it_kept_sounds_is_worked_out(home, flags, config, state, kept):
    home.mkdir()
    (home / "config.yaml").write_text(config)
    assert migrated(state=state, flags=flags).keeps_sdh is kept


@pytest.mark.parametrize(
    ("title", "identity", "joined"),
    [
        ("e01", PATH, False),
        ("The-Pier", "/films/The Pier", False),
        ("The-Pier", "/films#the pier", False),
        ("the-pier", "named:the pier", True),
        ("Harbour", "/films/Harbour", True),
    ],
)
def test_a_work_that_its_path_does_not_name_was_chosen_by_the_person(title, identity, joined):
    assert migrated(f"{title}-{sha256(identity.encode()).hexdigest()[:10]}").joined is joined
