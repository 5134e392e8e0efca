import pytest

from diglot.core.formats.detect import detect_profile

SENTENCE = "The ferry leaves at dawn, and nobody has told the captain."
TALK = "\n\n".join(f"**{name}:** {SENTENCE}" for name in ("Mara", "Teo") * 2)


def timed(*times):
    return "\n\n".join(f"{time} {SENTENCE}" for time in times)


@pytest.mark.parametrize(
    ("text", "profile"),
    [
        ("# Notes\n\nText", "document"),
        ("---\nsource: a friend\n---\nText", "document"),
        ("---\nsource: https://example.com/a\n---\nText", "article"),
        ("---\nsource: https://m.youtube.com/watch?v=a\n---\nText", "transcript"),
        ("---\nurl: https://example.com/a\ntags: [clippings]\n---\nText", "article"),
        ("---\nlink: https://example.com/a\n---\nText", "document"),
        ("---\nsource: https://example.com/a\nlayout: post\n---\nText", "document"),
        (timed("**0:00**", "0:04", "\\[00:00:09\\]"), "transcript"),
        (timed(*(f"(0:{seconds:02})" for seconds in range(7, 57, 4))), "transcript"),
        ("# Transcript of the call\n\n" + timed("14:02", "14:10", "14:45"), "transcript"),
        ("# Transcript\n\n" + TALK, "transcript"),
        (TALK + "\n\n**Mara:** [0:06] e [0:09] f [0:12] g", "transcript"),
        (timed("0:00", "0:04"), "document"),
        (timed("09:00", "09:30", "10:45"), "document"),
        (timed("**14:02**", "**14:10**", "**14:13**"), "document"),
        (timed("**00:04**", "**00:11**", "**00:13**"), "document"),
        (timed("0:00", "0:10", "0:25"), "document"),
        (timed(*(f"1:{verse}" for verse in range(10, 30))), "document"),
        ("0:00 Overture\n3:12 The harbour\n7:41 Storm", "document"),
        ("We met at 9:30, ate (12:15) and left by 17:45. See John 3:16.", "document"),
        ("```\n0:00\n0:01\n0:02\n```\nUse `a[0:10]`, `a[1:20]` or `a[2:30]`.", "document"),
        (TALK, "document"),
    ],
)
def test_the_profile_follows_from_the_text(text, profile):
    assert detect_profile(text, ".md") == profile


def test_subtitles_are_told_by_their_suffix():
    assert detect_profile("0:00\n0:01\n0:02", ".SRT") == "subtitles"
