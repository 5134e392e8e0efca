"""Where the chapters and scenes of a plain text begin."""

import re

_LONGEST_HEADING = 80
_NUMBER = (
    r"(?:\d+|[IVXLC]+|(?i:(?:the )?(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven"
    r"|twelve|first|second|third|last|premier|\w+(?:teen|ty|th))(?:[ -]\w+)?))"
)
_NAMED = (
    "chapter|book|part|act|stave|canto|letter|kapitel|teil|chapitre|livre|partie|capítulo|capitolo"
    "|parte|hoofdstuk|rozdział|глава|часть"
)
_HEADING = re.compile(
    rf"(?i:{_NAMED}) {_NUMBER}(?:$|[.:]| ?[—–-]| [^\Wa-zß-ÿа-я])"
    r"|(?i:prologue|epilogue|preface|foreword|afterword|prolog|epilog)(?:\.?$|:)"
    r"|(?:\d{1,3}|[IVXLC]+)\.?$|(?i:\w+es kapitel)"
    r"|第\s*[\d一二三四五六七八九十百千零〇两]+\s*[章回卷部節节話话](?:$|[\s：:、.])|(?:序章|终章|終章|楔子|尾声)$"
    r"|제\s*\d+\s*장"
)
_SCENE_BREAK = re.compile(r"[\s*＊⁂※#~•·◆◇❦❧§—–-]{1,80}")


def is_chapter_heading(text: str) -> bool:
    """Tells a chapter heading by its numbering, or by capitals with no sentence punctuation."""
    if len(text) > _LONGEST_HEADING:
        return False
    is_bare = text[0].isalpha() and text[-1].isalnum() and text.isupper() and " " in text
    return is_bare or bool(_HEADING.match(text))


def is_scene_break(text: str) -> bool:
    """Tells whether a line marks a new scene, as a row of stars does."""
    return bool(_SCENE_BREAK.fullmatch(text))
