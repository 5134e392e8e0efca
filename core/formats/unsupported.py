"""Kinds of file that diglot does not read, each with what a person can do about it."""

from collections.abc import Sequence

from diglot.core.base.messages import N_, _, shown

OTHER_VIDEOS = ".avi .wmv .flv .mpg .mpeg .m2ts .mts .ogv .3gp"

_ADVICE = {
    ".doc .dot": N_("an old Word file. Open it in Word or LibreOffice, and save it as .docx."),
    ".odt .fodt .ott": N_("an OpenDocument text. Open it in LibreOffice, and save it as .docx."),
    ".rtf": N_("a Rich Text file. Open it in Word or LibreOffice, and save it as .docx."),
    ".docm .dotx .dotm": N_("a Word template or macro file. Save it in Word as .docx."),
    ".pages": N_("a Pages document. In Pages, export it to Word."),
    ".ppt .pps": N_(
        "an old PowerPoint file. Open it in PowerPoint or LibreOffice, and save it as .pptx."
    ),
    ".odp .key .potx": N_(
        "a presentation in a format that diglot does not read. Save it as .pptx."
    ),
    ".xls": N_("an old Excel file. Open it in Excel or LibreOffice, and save it as .xlsx."),
    ".xlsb .xltx .ods .numbers .csv .tsv": N_(
        "a spreadsheet in a format that diglot does not translate. Save it as .xlsx."
    ),
    ".png .jpg .jpeg .gif .webp .tif .tiff .bmp .heic": N_(
        "a picture. Turn it into text with an OCR tool such as Tesseract, and translate that."
    ),
    ".mobi .azw .azw3 .fb2": N_("an e-book that is not EPUB. Convert it to .epub with Calibre."),
    ".stl .sbv .scc .smi .sub .lrc": N_(
        "subtitles in a format that diglot does not read. Convert them to SRT with Subtitle Edit."
    ),
    ".sup .idx": N_(
        "subtitles that are pictures of text. Turn them into SRT with Subtitle Edit's OCR."
    ),
    OTHER_VIDEOS: N_(
        "a video of a kind that diglot does not read. Give it the subtitle file. "
        "`diglot transcribe` can make one."
    ),
    ".zip .rar .7z .gz .tar .sdlppx .mqxlz": N_(
        "an archive. Unpack it, and give diglot the files that are in it."
    ),
    ".po .pot .strings .resx": N_(
        "software strings in a format that diglot does not read. Convert them to XLIFF."
    ),
    ".tmx": N_("a translation memory. To use it, see `diglot memory import --help`."),
}


def why_unsupported(suffix: str, supported: Sequence[str]) -> str:
    """Says what a file with this suffix is, and what to do. The caller puts its name in front."""
    for suffixes, advice in _ADVICE.items():
        if suffix.lower() in suffixes.split():
            return shown(advice)
    return _(
        "cannot read this kind of file. diglot reads {suffixes}.", suffixes=", ".join(supported)
    )
