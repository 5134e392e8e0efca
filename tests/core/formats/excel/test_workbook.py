import io

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.table import Table

from diglot.core.formats.excel.formulas import renamed
from diglot.core.formats.excel.workbook import Workbook
from support.office import new_workbook, parts, recalculated, saved, translated, workbook

ROWS = [["Boat", "State", "Fare"], ["North ferry", "Delayed", 4], ["South ferry", "On time", 6]]


def texts(data):
    return [segment.text for segment in Workbook(data).segments]


def opened(data, **options):
    return openpyxl.load_workbook(io.BytesIO(data), **options)


def backwards(text):
    return f"{text[::-1]} ü"


def test_a_cell_is_sent_once_and_with_its_columns_heading():
    rows = [["Summer season"], [], *ROWS, ["North ferry", "Cancelled", 0]]
    notes = {each.text: each.note for each in Workbook(workbook(rows)).segments}
    assert notes == {
        "Summer season": "",
        **dict.fromkeys(ROWS[0], "A column's heading."),
        **dict.fromkeys(["North ferry", "South ferry"], "Its column: Boat"),
        **dict.fromkeys(["Delayed", "On time", "Cancelled"], "Its column: State"),
    }


@pytest.mark.parametrize(
    ("formula", "left"),
    [
        ("SUM(A1:C3)", []),
        ('COUNTIF(B1:B3,"delayed")', ["Delayed"]),
        ('COUNTIF(B2:B3,"<>Delayed")', ["Delayed"]),
        ('COUNTIF(A2:A3,"*ferry")', ["North ferry", "South ferry"]),
        ("SUMIF(B2:B3,B2,C2:C3)", []),
        ("VLOOKUP(A3,A2:C3,3,FALSE)", []),
        ("MATCH(A3,A2:A3)", ["North ferry", "South ferry"]),
        ("LEN(B2)", ["Delayed"]),
        ('A2&"!"', ["North ferry"]),
        ("LEN(States)", ["Delayed", "On time"]),
    ],
)
def test_text_stays_and_is_named_only_if_a_value_could_change_with_it(formula, left):
    book = new_workbook([*ROWS, [None, None, None, f"={formula}"]])
    book.defined_names["States"] = DefinedName("States", attr_text="'2026'!$B$2:$B$3")
    document = Workbook(saved(book))
    words = [cell for row in ROWS for cell in row if isinstance(cell, str)]
    assert [each for each in words if each not in {s.text for s in document.segments}] == left
    assert any(f"in {len(left)} places" in str(each) for each in document.notices) == bool(left)


def test_no_value_changes_when_libreoffice_works_it_out_again(tmp_path):
    book = new_workbook([*ROWS, ["Night ferry", "Delayed", 9]], "Boats")
    book.active.add_table(Table(displayName="Trips", ref="A1:C4"))
    (hidden := book.create_sheet("Rates")).append(["South ferry", 70])
    hidden.sheet_state = "hidden"
    book.defined_names["Fares"] = DefinedName("Fares", attr_text="Boats!$C$2:$C$4")
    formulas = [
        'COUNTIF(Boats!B:B,"Delayed")',
        "SUMIF(Trips[Boat],B1,Trips[Fare])",
        "VLOOKUP(Boats!A3,Rates!A1:B1,2,0)",
        "SUM(Trips[[#Data],[Fare]])+SUM(Fares)",
        "LEN(Boats!B3)",
    ]
    sums = book.create_sheet("Bob's sums")
    for formula in formulas:
        sums.append([f"={formula}", "Night ferry"])
    output, findings = translated(Workbook(saved(book)), backwards)

    before, after = recalculated(tmp_path, saved(book), output)
    values = [[row[0].value for row in each.worksheets[2].rows] for each in (before, after)]
    assert (findings, values[0], values[1]) == ([], [2, 9, 70, 38, 7], [2, 9, 70, 38, 7])
    assert after.sheetnames == ["staoB ü", "Rates", "smus s'boB ü"]
    assert [cell.value for cell in after.worksheets[0][1]] == ["taoB ü", "etatS ü", "eraF ü"]
    assert opened(output).worksheets[0].tables["Trips"].column_names == [
        "taoB ü",
        "etatS ü",
        "eraF ü",
    ]


@pytest.mark.parametrize(
    ("formula", "wanted"),
    [
        ("Boats!A1+'boats'!B2&\"Boats!A1\"", "'Bob''s'!A1+'Bob''s'!B2&\"Boats!A1\""),
        (
            "SUM(Boats:Last!A1)+[1]Boats!A1+MyBoats!A1",
            "SUM('Bob''s:Last'!A1)+[1]Boats!A1+MyBoats!A1",
        ),
        ("Trips[Fare]+Other[Fare]", "Trips[[Preis '[€']]]+Other[Fare]"),
        ("Trips[[#This Row],[Boat]:[Fare]]", "Trips[[#This Row],[Boat]:[Preis '[€']]]"),
    ],
)
def test_a_formula_follows_new_names(formula, wanted):
    assert renamed(formula, {"boats": "Bob's"}, {("trips", "fare"): "Preis [€]"}) == wanted


@pytest.mark.parametrize(
    ("words", "problem"),
    [
        ({"North ferry": "Fähre", "South ferry": "fähre"}, "same translation"),
        ({"South ferry": "North ferry"}, "same translation"),
        ({"South ferry": "Fähre*"}, "would misread"),
        ({"Boats": "Ein viel zu langer Name für ein Blatt"}, "at most 31"),
    ],
)
def test_a_translation_that_would_change_a_value_blocks_and_is_not_written(words, problem):
    book = new_workbook([*ROWS, [None, None, "=SUMIF(A2:A3,A2,C2:C3)"]], "Boats")
    output, (finding,) = translated(Workbook(saved(book)), words)
    assert (finding.blocking, problem in finding.message) == (True, True)
    assert opened(output)["Boats"]["A3"].value == "South ferry"


def test_a_sheet_that_a_formula_names_in_text_keeps_its_name():
    book = new_workbook([["Fare", '=INDIRECT("Boats!A1")']], "Boats")
    assert "Boats" not in texts(saved(book))


def test_a_sheet_keeps_its_name_if_a_defined_name_builds_references():
    book = new_workbook([["Fare", "=fare"]], "Boats 1")
    book.defined_names["fare"] = DefinedName("fare", attr_text='INDIRECT("\'Boats "&1&"\'!A1")')
    assert "Boats 1" not in texts(saved(book))


def test_hidden_text_and_comments_are_named_and_are_no_segments():
    book = new_workbook([["Fares", "Margin"], ["Layoffs"]])
    book.active.column_dimensions["B"].hidden = book.active.row_dimensions[2].hidden = True
    book.active["A1"].comment = Comment("Too high", "A reviewer")
    (secret := book.create_sheet("Secret")).append(["Bids"])
    secret.sheet_state = "veryHidden"
    document = Workbook(saved(book))
    assert [each.text for each in document.segments] == ["Fares"]
    assert [str(each).split()[1] for each in document.notices] == ["sheets,", "comments"]


def test_rich_text_messages_headers_and_charts_are_translated():
    book = new_workbook([[CellRichText("Pay ", TextBlock(InlineFont(b=True), "now")), 3]], "Boats")
    sheet = book.active
    sheet.oddFooter.center.text = "Page &P of &N"
    sheet.add_data_validation(DataValidation("list", '"Yes,No"', prompt="Choose one", sqref="C1"))
    (chart := BarChart()).add_data(Reference(sheet, 2, 1))
    chart.title = "Takings"
    sheet.add_chart(chart)
    words = {
        "Boats": "Boote",
        "Pay <b>now</b>": "<b>Jetzt</b> zahlen",
        "Choose one": "Bitte wählen",
        "Page <keep>page</keep> of <keep>pages</keep>": "S. <keep>page</keep> & <keep>pages</keep>",
        "Takings": "Einnahmen",
    }
    output, findings = translated(Workbook(saved(book)), words)
    sheet = opened(output, rich_text=True)["Boote"]
    assert findings == []
    assert (sheet["A1"].value[0].text, sheet["A1"].value[0].font.b) == ("Jetzt", True)
    assert sheet.oddFooter.center.text == "S. &P && &N"
    (rule,) = sheet.data_validations.dataValidation
    assert (rule.prompt, rule.formula1) == ("Bitte wählen", '"Yes,No"')
    assert all(
        each in parts(output)["xl/charts/chart1.xml"] for each in (b"Einnahmen", b"'Boote'!")
    )


def test_a_translation_stays_text_and_parts_with_no_words_stay_the_same():
    source = workbook([["Total", 4]])
    output, _findings = translated(Workbook(source), {"Total": "=1+1 _x0041_"})
    cell = opened(output).active["A1"]
    assert (cell.data_type, cell.value[:4]) == ("s", "=1+1")
    assert texts(output) == ["=1+1 _x0041_"]
    assert len([name for name, data in parts(source).items() if parts(output)[name] != data]) == 1


@pytest.mark.parametrize(
    ("options", "wanted"),
    [
        (("--only", "State"), ["State", "Delayed", "On time"]),
        (("--only", "Notes"), ["Delayed", "Notes", "Call ahead"]),
        (("--skip", "Boats!A,B,2"), ["Boats", "Fare"]),
        (("--skip", "Boats"), ["Delayed", "Notes", "Call ahead"]),
    ],
)
def test_sheets_and_columns_can_be_chosen(tmp_path, run, server, options, wanted):
    book = new_workbook(ROWS, "Boats")
    notes = book.create_sheet("Notes")
    notes["D1"], notes["D2"] = "Call ahead", "Delayed"
    (path := tmp_path / "boats.xlsx").write_bytes(saved(book))
    assert run(path, "--no-brief", *options).code == 0
    assert sorted(text for each in server.requests for text in each.records.values()) == sorted(
        wanted
    )


def test_a_glossary_in_a_workbook_may_have_a_title_and_is_no_source(tmp_path, run, server):
    (folder := tmp_path / "texts").mkdir()
    (folder / "notice.txt").write_text("The ferry leaves at dawn.")
    terms = workbook([["Harbour terms"], [], ["Source", "Target"], ["ferry", "渡轮"]])
    (folder / "terms.xlsx").write_bytes(terms)
    run(folder, "--glossary", folder / "terms.xlsx", "--force")
    assert "渡轮" in str(server.requests[0].body)
    assert [path.name for path in folder.glob("*.zh-CN.*")] == ["notice.zh-CN.txt"]
