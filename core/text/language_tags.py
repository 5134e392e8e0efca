"""Compares the language tags in other tools' files with the language that is wanted."""

from enum import IntEnum
from functools import lru_cache

from diglot.core.text.languages import Language

# Windows had these before BCP 47, and old memories still do.
_OLD_TAGS = {"zh-chs": "zh-Hans", "zh-cht": "zh-Hant"}


class TagMatch(IntEnum):
    NONE = 0
    """Another language, or the same one in another script."""
    OTHER_REGION = 1
    UNSPECIFIC = 2
    """The language alone, such as `zh`."""
    SAME = 3


@lru_cache(maxsize=1024)
def likeness(tag: str, language: Language) -> TagMatch:
    import langcodes

    tag = tag.strip().replace("_", "-").lower()
    if tag == language.tag.lower():
        return TagMatch.SAME
    try:
        theirs = langcodes.get(_OLD_TAGS.get(tag, tag)).prefer_macrolanguage()
    except ValueError:  # Such as `EN-US-01`, of which the language is still plain.
        return TagMatch.UNSPECIFIC if tag.partition("-")[0] == language.code else TagMatch.NONE
    ours = langcodes.get(language.tag).prefer_macrolanguage()
    if not theirs.language or theirs.language != ours.language:
        return TagMatch.NONE
    if not (theirs.script or theirs.territory):
        return TagMatch.UNSPECIFIC
    theirs, ours = theirs.maximize(), ours.maximize()
    if theirs.script != ours.script:
        return TagMatch.NONE
    return TagMatch.SAME if theirs.territory == ours.territory else TagMatch.OTHER_REGION


@lru_cache(maxsize=1024)
def plain_tag(tag: str) -> str:
    """Spells a tag in the usual way: `ZH_cn` becomes `zh-CN`."""
    code, *rest = tag.strip().replace("_", "-").split("-")
    return "-".join([code.lower(), *(p.upper() if len(p) == 2 else p.title() for p in rest)])
