"""Every check, in the order in which findings are shown. A new one is one line here."""

from diglot.core.checks import (
    consistency,
    cues,
    drift,
    figures,
    junk,
    length,
    marks,
    punctuation,
    residue,
    sdh,
    spelling,
    structure,
    terms,
)
from diglot.core.checks.numbers.check import number

CHECKS = {
    check.name: check
    for check in (
        structure.empty,
        structure.markup,
        structure.addition,
        structure.drop,
        drift.drift,
        junk.junk,
        residue.residue,
        terms.term,
        number,
        length.length,
        sdh.speaker,
        sdh.sound,
        terms.reveal,
        cues.pun,
        marks.marks,
        marks.omission,
        consistency.consistency,
        figures.figure,
        spelling.spelling,
        punctuation.punctuation,
        punctuation.house_style,
        cues.line_length,
        cues.speed,
    )
}
