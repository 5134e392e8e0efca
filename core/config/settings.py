"""Each setting, declared once. Its flag, its line in config.yaml and its manual follow."""

from collections.abc import Iterator
from types import NoneType
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin

from msgspec import Meta, Struct, field
from msgspec.structs import fields, replace

from diglot.core.base.messages import N_

Positive = Annotated[int, Meta(gt=0)]
Amount = Annotated[float, Meta(ge=0)]
Seconds = Annotated[float, Meta(gt=0)]
Quality = Literal["draft", "refined"]
Domain = Literal["legal", "medical", "tech", "literature"]
Segmenting = Literal["sentences", "paragraphs"]
AppealPolicy = Literal["hold", "accept", "reject"]
StageName = Literal[
    "brief",
    "terms",
    "draft",
    "repair",
    "review",
    "polish",
    "proofread",
    "introduction",
    "speakers",
    "curator",
]


class YamlSection(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Part of a YAML file that users write, where an unknown key is a typo."""


class StageSettings(YamlSection, frozen=True):
    model: str | None = None
    effort: str | None = None
    temperature: float | None = None


class Price(YamlSection, frozen=True):
    """Dollars per million tokens."""

    input: Amount
    output: Amount
    cache_read: Amount | None = None
    cache_write: Amount | None = None


class About(NamedTuple):
    """The description of a setting that its flag, `diglot config` and the manual show."""

    help: str
    metavar: str = ""
    unset: str = ""
    """What holds when it has no value."""
    lasting: bool = False
    """It shapes the text, so a job keeps it from one run to the next."""


def _about(help: str, metavar: str = "", unset: str = "", *, lasting: bool = False) -> Meta:
    return Meta(extra={"about": About(help, metavar, unset, lasting)})


_PRESET = N_("the provider's default")
_SAME_MODEL = N_("the same as `model`")


class Settings(YamlSection, frozen=True):
    to: Annotated[
        str, _about(N_("The target language, as a code or a name: `de`, `German`."), "LANGUAGE")
    ] = "zh-CN"
    source_language: Annotated[
        str | None,
        _about(N_("The source language."), "LANGUAGE", N_("detected"), lasting=True),
    ] = field(default=None, name="from")
    provider: Annotated[
        str | None,
        _about(
            N_("The model provider: a preset's name, `offline`, or `none` to translate by hand."),
            "NAME",
            N_("the first that has an API key"),
        ),
    ] = None
    model: Annotated[str | None, _about(N_("The model that translates."), "NAME", _PRESET)] = None
    glossary_model: Annotated[
        str | None, _about(N_("The model that cleans up the glossary."), "NAME", _SAME_MODEL)
    ] = None
    base_url: Annotated[
        str | None,
        _about(N_("The URL of another API server. Put its key in DIGLOT_API_KEY."), "URL", _PRESET),
    ] = None
    profile: Annotated[
        str | None,
        _about(
            N_("The type of text, such as `subtitles` or `document`."),
            "NAME",
            N_("chosen from the file"),
            lasting=True,
        ),
    ] = None
    segments: Annotated[
        Segmenting | None,
        _about(N_("How a new job splits prose into segments."), unset=N_("set by the profile")),
    ] = None
    style: Annotated[
        str | None,
        _about(
            N_("The house style: a name or a file."),
            "NAME",
            N_("chosen from the target language"),
            lasting=True,
        ),
    ] = None
    only: Annotated[
        str | None,
        _about(
            N_("Translate only these chapters, scenes or pages: `3-5,Preface`, or `all`."),
            "PARTS",
            lasting=True,
        ),
    ] = None
    skip: Annotated[
        str | None,
        _about(
            N_("Leave these parts untranslated, and never send them: `References`, or `none`."),
            "PARTS",
            lasting=True,
        ),
    ] = None
    quality: Annotated[
        Quality, _about(N_("`refined` has the model review and polish its draft."), lasting=True)
    ] = "draft"
    brief: Annotated[
        bool,
        _about(
            N_("Have the model read the text first, and write a brief on tone and characters."),
            lasting=True,
        ),
    ] = True
    pause_at_brief: Annotated[
        bool, _about(N_("At the desk, start translating only after you have read the brief."))
    ] = False
    proofread: Annotated[
        bool | None,
        _about(
            N_("Have a model mark errors of meaning."), unset=N_("on at the desk, otherwise off")
        ),
    ] = None
    proofread_model: Annotated[
        str | None, _about(N_("The model that proofreads."), "NAME", _SAME_MODEL)
    ] = None
    advisory: Annotated[
        bool,
        _about(N_("Treat the --glossary terms as advice, so that they never block the output.")),
    ] = False
    domain: Annotated[Domain | None, _about(N_("The subject area of the text."), lasting=True)] = (
        None
    )
    instructions: Annotated[
        str,
        _about(
            N_("Your own instructions for the model. Every request includes them."),
            "TEXT",
            lasting=True,
        ),
    ] = ""
    keep_sdh: Annotated[
        bool,
        _about(N_("Also translate speaker labels and sound descriptions (SDH)."), lasting=True),
    ] = False
    memory: Annotated[
        str | None,
        _about(N_("The name of a shared translation memory, or `none`."), "NAME", lasting=True),
    ] = None
    bilingual: Annotated[bool, _about(N_("Keep the source under each translation."))] = False
    flat_headings: Annotated[
        bool, _about(N_("Give all headings of an article the same level."))
    ] = False
    font: Annotated[
        str | None,
        _about(
            N_("The font family for a PDF, or for new ASS subtitles."),
            "NAME",
            N_("similar to the source's font"),
        ),
    ] = None
    chunk_size: Annotated[
        Positive | Literal["all"] | None,
        _about(
            N_("The size of a request: cues for subtitles, tokens for prose."),
            "N|all",
            N_("set by the profile"),
            lasting=True,
        ),
    ] = None
    concurrency: Annotated[
        Positive | None, _about(N_("How many requests to send at the same time."), "N", _PRESET)
    ] = None
    budget: Annotated[
        Amount | None, _about(N_("Pause before the cost goes over this amount."), "DOLLARS")
    ] = None
    encoding: Annotated[
        str | None,
        _about(
            N_("The source's encoding, such as utf-8 or gb18030."),
            "NAME",
            N_("detected"),
            lasting=True,
        ),
    ] = None
    semantic_model: Annotated[
        str | None,
        _about(
            N_("The model that compares meanings, with the `semantic` extra: a folder, or `none`."),
            "NAME",
            N_("downloaded from Hugging Face"),
            lasting=True,
        ),
    ] = None
    speech_model: Annotated[
        str, _about(N_("The Whisper model: a name on Hugging Face, or a folder."), "NAME")
    ] = "openai/whisper-large-v3-turbo"
    appeals: Annotated[
        AppealPolicy,
        _about(N_("What `run` does when the model appeals against a check. `hold` waits for you.")),
    ] = "hold"
    stall_seconds: Annotated[
        Seconds | None,
        _about(N_("How long to wait for a request that gets no response."), unset=_PRESET),
    ] = None
    context_tokens: Annotated[
        Positive | None,
        _about(
            N_("The context size of a local model. Requests are made to fit it."), unset=_PRESET
        ),
    ] = None
    workspace_id: Annotated[
        str | None, _about(N_("The Anthropic workspace, for a key that is not tied to one."))
    ] = None
    outage_seconds: Annotated[Amount, _about(N_("How long to wait for a server that is down."))] = (
        600
    )
    stages: Annotated[
        dict[StageName, StageSettings],
        _about(N_("`model`, `effort` and `temperature` for each stage.")),
    ] = {}
    prices: Annotated[
        dict[str, Price], _about(N_("Each model's price, in dollars per million tokens."))
    ] = {}
    author: Annotated[
        str | None, _about(N_("The name that your comments show."), unset=N_("your login name"))
    ] = None
    ui_language: Annotated[
        str | None,
        _about(
            N_("The interface language: `en` or `zh-CN`."),
            unset=N_("the system language"),
        ),
    ] = None
    context_pane: Annotated[bool, _about(N_("Start the desk with its context pane open."))] = False
    theme: Annotated[str, _about(N_("`diglot-dark`, `diglot-light`, or a Textual theme."))] = (
        "diglot-dark"
    )
    keys: Annotated[dict[str, str], _about(N_("Your own keys for the desk, by action ID."))] = {}

    def stage(self, name: StageName) -> StageSettings:
        """Returns a stage's settings. Two stages have a flag for their model, which wins."""
        stage = self.stages.get(name, StageSettings())
        flagged = {"curator": self.glossary_model, "proofread": self.proofread_model}
        return replace(stage, model=flagged.get(name) or stage.model)


class Setting(NamedTuple):
    name: str
    """As config.yaml has it."""
    attribute: str
    kind: Any
    default: object
    about: About

    @property
    def is_switch(self) -> bool:
        return self.kind in (bool, bool | None)

    @property
    def words(self) -> tuple[str, ...]:
        """Returns the values that it can take, if they are a fixed set."""
        kinds = (self.kind,) if get_origin(self.kind) is Literal else get_args(self.kind)
        fixed = all(get_origin(kind) is Literal or kind is NoneType for kind in kinds)
        return tuple(word for kind in kinds if fixed for word in get_args(kind))


def _declared() -> Iterator[Setting]:
    for each in fields(Settings):
        kind, meta = get_args(each.type)[0], get_args(each.type)[-1]
        if bounds := get_args(each.type)[1:-1]:  # Nested annotations are flattened into one.
            kind = Annotated[kind, *bounds]
        default = getattr(Settings(), each.name)
        yield Setting(each.encode_name, each.name, kind, default, meta.extra["about"])


SETTINGS = {setting.name: setting for setting in _declared()}
