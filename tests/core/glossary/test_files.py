import csv

import pytest

from diglot.core.base.errors import DiglotError
from diglot.core.domain.terms import Term
from diglot.core.glossary import files
from diglot.core.glossary.files import export_glossary, read_glossary
from diglot.core.text.languages import resolve_language

TERMS = [Term("Mara", "玛拉", note="captain", confirmed=True), Term("no", "不", confirmed=True)]
TBX = """<?xml version="1.0" encoding="UTF-16"?>
<tbx xmlns="urn:iso:std:iso:30042:ed-2"><text><body><conceptEntry>
<descrip type="definition">captain</descrip>
<langSec xml:lang="en-GB"><termSec><term>Mara</term></termSec></langSec>
<langSec xml:lang="zh-TW"><termSec><term>瑪拉</term></termSec></langSec>
<langSec xml:lang="zh-CN">
<termSec><term>马拉</term><termNote>deprecatedTerm-admn-sts</termNote></termSec>
<termSec><term>小玛</term></termSec>
<termSec><term>玛拉</term><termNote>preferredTerm-admn-sts</termNote></termSec>
</langSec></conceptEntry></body></text></tbx>"""


@pytest.fixture
def read(tmp_path):
    def read(suffix, text, source="en", to="zh", encoding="utf-8"):
        path = tmp_path / f"terms.{suffix}"
        path.write_bytes(text.encode(encoding))
        return read_glossary(path, resolve_language(source), resolve_language(to))

    return read


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("csv", "Mara,玛拉,captain\nno,不"),
        ("csv", "```csv\nMara,玛拉,captain\nno,不\n```"),
        ("csv", "玛拉,Mara,captain\n不,no"),
        ("csv", "1,Mara,玛拉,captain\n2,no,不"),
        ("csv", "Names\n\nMara， 玛拉，captain\n，，\nno，不"),
        (
            "csv",
            "sep=;\r\nNames;;\r\nMade;today\r\nNOTE;Target;Source Term\r\n"
            '"captain";玛拉;Mara\r\n;不;no',
        ),
        (
            "CSV",
            "ID,English,German,Chinese (Simplified),Comment\n1,Mara,M,玛拉,captain\n2,no,nein,不",
        ),
        ("tsv", "原文\t译文\t备注\nMara\t玛拉\tcaptain\nno\t不\n"),
        ("tsv", "en-US\tzh_TW\tzh_CN\tnote\nMara\t瑪拉\t玛拉\tcaptain\nno\t否\t不\n"),
        ("txt", "# A glossary\nMara\t玛拉\tcaptain\n# More\nno\t不\n"),
        (
            "md",
            "# M\n\n编号|英文术语|中文翻译|备注\n-|-|-|-\n1|**Mara**|玛拉|captain\n\n"
            "# N\n编号|英文术语|中文翻译|备注\n2|no|不",
        ),
        ("yaml", "Mara: {target: 玛拉, note: captain}\nno: 不"),
        ("yml", "terms:\n- {en: Mara, zh: 玛拉, note: captain}\n- no: 不"),
    ],
)
def test_every_shape_gives_the_same_terms(read, suffix, text):
    assert read(suffix, text) == TERMS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_encodings(read, encoding):
    assert read("csv", "原文,译文,备注\nMara,玛拉,captain\nno,不", encoding=encoding) == TERMS


def test_languages_in_the_header_set_the_direction(read):
    [term] = read("csv", "英文术语,中文翻译\nMara,玛拉", source="zh", to="en")
    assert (term.source, term.target) == ("玛拉", "Mara")


def test_other_renderings_become_variants(read):
    text = 'pier\t码头/栈桥\nPier\t埠头\nGit\tGit\nI/O\t输入/输出\n"tide" chart\t潮汐（图）表'
    assert [(term.target, *term.variants) for term in read("txt", text)] == [
        ("码头", "栈桥", "埠头"),
        ("=",),
        ("输入/输出",),
        ("潮汐（图）表", "潮汐表"),
    ]


def test_tbx(read):
    expected = Term("Mara", "玛拉", (), ("小玛",), ("马拉",), "captain", confirmed=True)
    assert read("tbx", TBX, encoding="utf-16") == [expected]
    with pytest.raises(DiglotError, match="Its languages are: en-GB, zh-CN, zh-TW"):
        read("tbx", TBX, to="de")


@pytest.mark.parametrize(
    ("suffix", "text", "problem"),
    [
        ("csv", "", "no terms"),
        ("csv", "Mara\nQuill", "no terms"),
        ("csv", "Mara,玛拉\nQuill,", "line 2: 'Quill' has no translation"),
        ("csv", 'Mara,玛拉\n"Quill,奎尔\nno,不', "line 2: a quotation mark"),
        ("csv", "English,German\nMara,Mara", "line 1: .*none for Simplified Chinese"),
        ("yaml", "Mara: 玛拉\nQuill:", "line 2: 'Quill' has no translation"),
        ("yaml", "- {source: Mara, tagret: 玛拉}", "line 1: .*`target`"),
        ("yaml", "Mara", "line 1: should be"),
        ("tbx", "<tbx>\n<text>", "line 2: .*XML"),
        ("tbx", '<!DOCTYPE t [<!ENTITY a "b">]><t>&a;</t>', "entities"),
        ("xlsx", "PK", "damaged"),
        ("xls", "PK", "Save it as .xlsx or CSV"),
        ("tmx", '<?xml version="1.0"?><tmx/>', "cannot be a glossary"),
        ("csv", "Mara,玛拉\nBo,\x1b[32m波\x1b[0m", "line 2: contains a control"),
    ],
)
def test_problems_name_the_file_and_the_cause(read, suffix, text, problem):
    with pytest.raises(DiglotError, match=rf"terms\.{suffix}: .*{problem}"):
        read(suffix, text)


def test_the_limit(read, monkeypatch):
    monkeypatch.setattr(files, "MAX_TERMS", 1)
    with pytest.raises(DiglotError, match="limit of 1 terms"):
        read("csv", "Mara,玛拉\nno,不")


def test_exported_cells_are_no_formulas(tmp_path):
    path = tmp_path / "out.csv"
    export_glossary([Term("=1+1", "=", ("+a",), ("-b",), ("@c",), "\t=d")], path)
    with path.open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file))[1][:6] == ["'=1+1", "'=", "'+a", "'-b", "'@c", "'\t=d"]
    with pytest.raises(DiglotError, match=r"\.csv or \.tsv"):
        export_glossary([], tmp_path / "out.xlsx")
