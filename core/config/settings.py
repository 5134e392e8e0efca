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


class Section(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Part of a YAML file that users write, where an unknown key is a typo."""


class StageSettings(Section, frozen=True):
    model: str | None = None
    effort: str | None = None
    temperature: float | None = None


class Price(Section, frozen=True):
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


_PRESET = N_("the preset's")


class Settings(Section, frozen=True):
    to: Annotated[str, _about(N_("The target language: a tag or a name."), "LANGUAGE")] = "zh-CN"
    source_language: Annotated[
        str | None,
        _about(N_("The source language."), "LANGUAGE", N_("detected"), lasting=True),
    ] = field(default=None, name="from")
    provider: Annotated[
        str | None,
        _about(N_("A preset, `offline`, or `none` to work by hand."), "NAME", N_("by the keys")),
    ] = None
    model: Annotated[str | None, _about(N_("The model."), "NAME", _PRESET)] = None
    glossary_model: Annotated[str | None, _about(N_("The curator's model."), "NAME", "`model`")] = (
        None
    )
    base_url: Annotated[
        str | None, _about(N_("Another endpoint. Its key is DIGLOT_API_KEY."), "URL", _PRESET)
    ] = None
    profile: Annotated[
        str | None,
        _about(N_("The kind of text: a profile's name."), "NAME", N_("by the file"), lasting=True),
    ] = None
    segments: Annotated[
        Segmenting | None,
        _about(N_("What a new job cuts prose into."), unset=N_("the profile's")),
    ] = None
    style: Annotated[
        str | None,
        _about(
            N_("A house style: its name or its file."),
            "NAME",
            N_("by the language"),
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
            N_("Keep these parts as they are, and never send them: `References`, or `none`."),
            "PARTS",
            lasting=True,
        ),
    ] = None
    quality: Annotated[
        Quality, _about(N_("`refined` adds a review and a polish."), lasting=True)
    ] = "draft"
    brief: Annotated[bool, _about(N_("Have the model read the work first."), lasting=True)] = True
    pause_at_brief: Annotated[
        bool, _about(N_("At the desk, wait until you have read the brief, and only then draft."))
    ] = False
    proofread: Annotated[
        bool | None,
        _about(N_("Have a model mark errors of meaning."), unset=N_("on at the desk, else off")),
    ] = None
    proofread_model: Annotated[str | None, _about(N_("The proofreader."), "NAME", "`model`")] = None
    advisory: Annotated[bool, _about(N_("Take --glossary as advice, which never blocks."))] = False
    domain: Annotated[Domain | None, _about(N_("The text's field."), lasting=True)] = None
    instructions: Annotated[
        str, _about(N_("Your own instructions, for every request."), "TEXT", lasting=True)
    ] = ""
    keep_sdh: Annotated[
        bool, _about(N_("Translate speaker labels and sounds too."), lasting=True)
    ] = False
    memory: Annotated[
        str | None,
        _about(N_("A translation memory that works share, or `none`."), "NAME", lasting=True),
    ] = None
    bilingual: Annotated[bool, _about(N_("Keep the source under each translation."))] = False
    flat_headings: Annotated[bool, _about(N_("Give all of an article's headings one depth."))] = (
        False
    )
    font: Annotated[
        str | None,
        _about(
            N_("The font family for a PDF, or for new ASS subtitles."),
            "NAME",
            N_("like the source's"),
        ),
    ] = None
    chunk_size: Annotated[
        Positive | Literal["all"] | None,
        _about(
            N_("Cues a request, or tokens in prose."),
            "N|all",
            N_("the profile's"),
            lasting=True,
        ),
    ] = None
    concurrency: Annotated[Positive | None, _about(N_("Requests at a time."), "N", _PRESET)] = None
    budget: Annotated[Amount | None, _about(N_("Pause before the jobs cost more."), "DOLLARS")] = (
        None
    )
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
            N_("The `semantic` extra's model: a folder, or `none`."),
            "NAME",
            N_("the hub's"),
            lasting=True,
        ),
    ] = None
    speech_model: Annotated[
        str, _about(N_("The Whisper model: a name on Hugging Face, or a folder."), "NAME")
    ] = "openai/whisper-large-v3-turbo"
    appeals: Annotated[AppealPolicy, _about(N_("What `diglot run` does with appeals."))] = "hold"
    stall_seconds: Annotated[
        Seconds | None,
        _about(N_("The silence after which a request is given up."), unset=_PRESET),
    ] = None
    context_tokens: Annotated[
        Positive | None,
        _about(N_("The size of a local model's context, which requests must fit."), unset=_PRESET),
    ] = None
    workspace_id: Annotated[
        str | None, _about(N_("The Anthropic workspace, for a key that is not tied to one."))
    ] = None
    outage_seconds: Annotated[Amount, _about(N_("How long to wait for a server that is down."))] = (
        600
    )
    stages: Annotated[
        dict[StageName, StageSettings],
        _about(N_("`model`, `effort` and `temperature`, by stage.")),
    ] = {}
    prices: Annotated[dict[str, Price], _about(N_("Dollars per million tokens, by model."))] = {}
    author: Annotated[
        str | None, _about(N_("Your name, on comments."), unset=N_("your login name"))
    ] = None
    ui_language: Annotated[
        str | None,
        _about(
            N_("The language of diglot's own words: `en` or `zh-CN`."),
            unset=N_("the system's"),
        ),
    ] = None
    context_pane: Annotated[bool, _about(N_("Start the desk with its context pane open."))] = False
    theme: Annotated[str, _about(N_("`diglot-dark`, `diglot-light`, or a Textual theme."))] = (
        "diglot-dark"
    )
    keys: Annotated[dict[str, str], _about(N_("The desk's keys, by the action's ID."))] = {}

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
