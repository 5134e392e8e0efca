"""Brackets hold places, dates and thoughts as well as sounds."""

import pytest

from diglot.core.checks.fixes import tidy
from diglot.core.domain.document import Translation
from support.sheets import findings, make_sheet

DROPPED = Translation(drop="sound")
TEXTS = ["[LONDON, 1944]", "(I never loved him.)", "(Three years later)", "[After the crash]"]
TEXTS += ["*Where are you?*", "[10:45]", "(Run!)"]
PLACES = ["[BANGKOK]", "[TICKET OFFICE]", "[Music Hall]", "(Yellowstone)", "[THE RING]"]
SOUNDS = ["[door slams]", "(TYRES SCREECHING)", "[Music]", "[man laughs in the hall]", "[♪♪]"]


@pytest.mark.parametrize("source", TEXTS + PLACES)
def test_what_may_be_text_is_never_ordered_dropped(source):
    assert findings("sound", (source, "（伦敦）"), (f"{source}\nGo.", "（伦敦）\n走")) == []


@pytest.mark.parametrize("source", TEXTS + PLACES)
def test_dropping_text_blocks_and_dropping_a_name_is_noted(source):
    [finding] = findings("drop", (source, DROPPED))
    assert finding.blocking == (source in TEXTS)


@pytest.mark.parametrize("source", SOUNDS)
def test_a_certain_sound_has_to_go(source):
    assert findings("sound", (source, "（关门声）"))[0].fix.drop
    assert findings("drop", (source, DROPPED)) == []


def test_an_unknown_sound_may_go_or_stay():
    assert findings("sound", ("[kettle boils]", "（水开了）")) == []
    assert findings("drop", ("[kettle boils]", DROPPED)) == []


@pytest.mark.parametrize(
    ("language", "source"), [("zh", "（三年后）"), ("de", "(Drei Jahre später)")]
)
def test_a_title_card_is_text_in_other_languages(language, source):
    assert findings("drop", (source, DROPPED), source=language, to="en")[0].blocking


def test_a_name_in_brackets_is_a_label_once_it_has_spoken_often():
    cue = ("[Nora] Come here.", "[诺拉] 过来")
    assert findings("sound", cue) == []
    assert len(findings("sound", cue, cue, cue)) == 3


def test_a_place_before_a_year_is_no_speaker():
    sheet = make_sheet([("LONDON: 1944", None)], style="zh-hans-subtitles")
    assert tidy(sheet, sheet[1].segment, Translation("伦敦：1944年")).text == "伦敦：1944年"
