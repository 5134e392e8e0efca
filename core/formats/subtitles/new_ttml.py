"""Makes an IMSC 1 document of cues from another format."""

from collections.abc import Sequence
from fractions import Fraction
from xml.etree import ElementTree

from ttconv import model
from ttconv import style_properties as styles
from ttconv.imsc import writer
from ttconv.imsc.namespaces import TTML, TTP
from ttconv.style_properties import StyleProperties
from ttconv.utils import parse_color

from diglot.core.formats.base import Layout
from diglot.core.formats.subtitles.looks import SOURCE_SIZE, StyledCue, StyledRun
from diglot.core.formats.subtitles.ttml_styles import XML_ID
from diglot.core.formats.subtitles.ttml_text import xml_safe
from diglot.core.formats.trees.scripts import is_right_to_left

_PROFILE = "http://www.w3.org/ns/ttml/profile/imsc1/text"
_METADATA = f"{TTML}#metadata"


def to_ttml(cues: Sequence[StyledCue], layout: Layout) -> str:
    document = model.ContentDocument()
    document.set_lang(layout.language.tag)
    # A bilingual cue has lines of both directions, which its unseen marks set.
    is_mirrored = is_right_to_left(layout.language) and not layout.bilingual
    regions = {top: _region(document, top=top) for top in (False, True)}
    body, division = model.Body(document), model.Div(document)
    document.set_body(body)
    body.push_child(division)
    for number, cue in enumerate(cues, 1):
        paragraph = model.P(document)
        paragraph.set_id(f"cue{number}")
        paragraph.set_begin(Fraction(cue.start, 1000))
        paragraph.set_end(Fraction(cue.end, 1000))
        paragraph.set_region(regions[cue.top])
        if cue.side:
            is_start = cue.side == ("right" if is_mirrored else "left")
            align = styles.TextAlignType.start if is_start else styles.TextAlignType.end
            paragraph.set_style(StyleProperties.TextAlign, align)
        if is_mirrored:
            paragraph.set_style(StyleProperties.Direction, styles.DirectionType.rtl)
        _add_runs(paragraph, cue.runs, is_source=False)
        if cue.source:
            paragraph.push_child(model.Br(document))
            _add_runs(paragraph, cue.source, is_source=True)
        division.push_child(paragraph)
    root = writer.from_model(document).getroot()
    root.set(f"{{{TTP}}}profile", _PROFILE)
    _name_speakers(root, [xml_safe(cue.speaker) for cue in cues])
    _indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'


def _percent(value: int) -> styles.LengthType:
    return styles.LengthType(value, styles.LengthType.Units.pct)


def _region(document: model.ContentDocument, *, top: bool) -> model.Region:
    """Makes a region of half the safe area, since IMSC allows no two regions to overlap."""
    region = model.Region("top" if top else "bottom", document)
    white, black = styles.NamedColors.white.value, styles.NamedColors.black.value
    align = styles.DisplayAlignType.before if top else styles.DisplayAlignType.after
    for name, value in {
        StyleProperties.Origin: styles.CoordinateType(_percent(10), _percent(10 if top else 50)),
        StyleProperties.Extent: styles.ExtentType(height=_percent(40), width=_percent(80)),
        StyleProperties.DisplayAlign: align,
        StyleProperties.TextAlign: styles.TextAlignType.center,
        StyleProperties.FontFamily: (styles.GenericFontFamilyType.proportionalSansSerif,),
        StyleProperties.FontSize: _percent(80),
        StyleProperties.LineHeight: _percent(125),
        StyleProperties.Color: white,
        StyleProperties.TextOutline: styles.TextOutlineType(_percent(5), black),
    }.items():
        region.set_style(name, value)
    document.put_region(region)
    return region


def _add_runs(paragraph: model.P, runs: Sequence[StyledRun], *, is_source: bool) -> None:
    document = paragraph.get_doc()
    for text, look in runs:
        span = model.Span(document)
        if look.italic:
            span.set_style(StyleProperties.FontStyle, styles.FontStyleType.italic)
        if look.bold:
            span.set_style(StyleProperties.FontWeight, styles.FontWeightType.bold)
        if look.underline:
            underline = styles.TextDecorationType(underline=True)
            span.set_style(StyleProperties.TextDecoration, underline)
        if look.colour:
            span.set_style(StyleProperties.Color, parse_color(look.colour))
        if is_source:
            span.set_style(StyleProperties.FontSize, _percent(round(100 * SOURCE_SIZE)))
        for number, line in enumerate(xml_safe(text).split("\n")):
            if number:
                span.push_child(model.Br(document))
            span.push_child(model.Text(document, line))
        paragraph.push_child(span)


def _name_speakers(root: ElementTree.Element, speakers: Sequence[str]) -> None:
    """Adds the speakers to the XML, since ttconv's model has no place for them."""
    ids = {name: f"speaker{n}" for n, name in enumerate(dict.fromkeys(filter(None, speakers)), 1)}
    if not ids:
        return
    ElementTree.register_namespace("ttm", _METADATA)
    metadata = ElementTree.Element(f"{{{TTML}}}metadata")
    root[0].insert(0, metadata)
    for name, id in ids.items():
        agent = ElementTree.SubElement(metadata, f"{{{_METADATA}}}agent", {XML_ID: id})
        agent.set("type", "character")
        ElementTree.SubElement(agent, f"{{{_METADATA}}}name", type="alias").text = name
    for paragraph, name in zip(root.iter(f"{{{TTML}}}p"), speakers, strict=True):
        if name:
            paragraph.set(f"{{{_METADATA}}}agent", ids[name])


def _indent(element: ElementTree.Element, margin: str = "\n") -> None:
    """Indents the tree, except inside a paragraph, where an indent would show as a space."""
    if len(element) and element.tag != f"{{{TTML}}}p":
        element.text = margin + "  "
        for child in element:
            _indent(child, margin + "  ")
            child.tail = margin + "  "
        element[-1].tail = margin
