"""Profiles: what differs between subtitles, articles and transcripts, as data."""

from functools import cache
from pathlib import Path
from typing import Literal

from diglot.core.base.errors import UsageError
from diglot.core.base.home import config_folder
from diglot.core.base.messages import _
from diglot.core.base.yamlfile import load_yaml, yaml_files
from diglot.core.config.settings import Positive, Segmenting, YamlSection
from diglot.core.domain.check_names import CheckName

Mark = Literal["top", "drop", "note", "speaker", "heading", "para"]
Reader = Literal["original", "article", "transcript"]

_BUILT_IN = Path(__file__).parent


class Profile(YamlSection, frozen=True):
    description: str = ""
    reader: Reader = "original"
    """`original` changes only the words. The others lay the text out afresh, by `template`."""
    template: str = ""
    rules: tuple[str, ...] = ()
    rules_when: dict[str, str] = {}
    """Further rules, each for documents or settings that have its trait."""
    marks: tuple[Mark, ...] = ()
    """The answer lines, beyond plain translations, that the model may use."""
    names: Literal["translate", "well-known"] = "translate"
    """Whether every person's name is translated, or only those with a settled rendering."""
    segments: Segmenting = "sentences"
    """What a new job cuts prose into."""
    chunk_unit: Literal["cues", "tokens"] = "tokens"
    chunk_size: Positive = 1400
    chunk_by_scenes: bool = False
    """Each chapter starts a chunk, and so does a scene unless the chunk before it is small."""
    context_before: int = 3
    context_after: int = 1
    context_pairs: bool = False
    """Context shows a translation beside its source, not in place of it."""
    checks: tuple[CheckName, ...] | Literal["all"] = ()
    """With `all`, each check decides whether it suits the profile. A list names the only ones."""
    skip_checks: tuple[CheckName, ...] = ()
    condenses: bool = False
    """Fillers are meant to go, so a short translation is no fault."""


def profile_files() -> dict[str, Path]:
    """Returns the profiles' files by name. A user's file hides a built-in one."""
    return _built_in_files() | yaml_files(config_folder() / "profiles")


@cache
def _built_in_files() -> dict[str, Path]:
    return yaml_files(_BUILT_IN)


def load_profile(name: str) -> Profile:
    files = profile_files()
    if name not in files:
        raise UsageError(
            _(
                "There is no profile {name!r}. Choose from: {names}.",
                name=name,
                names=", ".join(files),
            )
        )
    return load_yaml(files[name], Profile)
