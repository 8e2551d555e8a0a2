"""Decks that were saved as xlsx."""

import zipfile

import openpyxl
import pytest
from parts import cards_in

from voicegame.problem import Problem

HEADINGS = ["Karte", "Stufe", "Frage"]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


@pytest.fixture
def path(tmp_path):
    return tmp_path / "oma.xlsx"


def cards(book, path):
    book.save(path)
    return [(card.level, *card.questions) for card in cards_in(path)]


def replace_in_sheet(path, old, new):
    with zipfile.ZipFile(path) as packed:
        parts = {name: packed.read(name) for name in packed.namelist()}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in parts.items():
            packed.writestr(name, content.replace(old, new) if "sheet1" in name else content)


def test_a_merged_level_holds_for_all_the_cards_beside_it(path):
    rows = [["Omas Fragen"], HEADINGS, [1, "Kind", "A?"], [None, None, "B?"], [2, None, "C?"]]
    book = workbook(Oma=[*rows, [3, None, "D?"]])
    for cells in ("A1:C1", "A3:A4", "B3:B5"):
        book.active.merge_cells(cells)
    assert cards(book, path) == [("child", "A?", "B?"), ("child", "C?"), ("any", "D?")]


def test_each_visible_sheet_of_cards_is_read_and_its_name_may_be_a_level(path):
    book = workbook(
        Notizen=[["Für Weihnachten"]],
        Kinder=[HEADINGS, [1, None, "A?"]],
        Alt=[HEADINGS, [1, None, "Weg?"]],
        Erwachsene=[["B?"], ["C?"], [], ["D?"], ["E?"]],
        Leer=[],
    )
    book["Alt"].sheet_state = "hidden"
    assert cards(book, path) == [("child", "A?"), ("adult", "B?", "C?"), ("adult", "D?", "E?")]


def test_a_sheet_of_questions_without_headings_is_not_passed_over(path):
    book = workbook(Eins=[HEADINGS, [1, None, "A?"]], Zwei=[[2, "Kind", "B?"], [2, "Kind", "C?"]])
    with pytest.raises(Problem, match='sheet "Zwei", row 1: no column is headed'):
        cards(book, path)


def test_a_formula_counts_once_a_spreadsheet_has_worked_it_out(path):
    book = workbook(Oma=[HEADINGS, [1, "Kind", "A?"], ["=A2+1", None, "B?"]])
    with pytest.raises(Problem, match=r"row 3: .* a formula that has no result"):
        cards(book, path)
    for empty in (b"<v />", b"<v/>", b"<v></v>"):
        replace_in_sheet(path, empty, b"<v>2</v>")
    assert [card.questions for card in cards_in(path)] == [("A?",), ("B?",)]


def test_an_error_matters_only_in_a_column_that_is_read(path):
    assert cards(workbook(Oma=[[*HEADINGS, "Notiz"], [1, None, "A?", "#REF!"]]), path)
    with pytest.raises(Problem, match="row 3: a cell holds #REF!"):
        cards(workbook(Oma=[HEADINGS, [1, None, "A?"], [1, None, "#REF!"]]), path)


def test_a_stray_cell_in_the_far_corner_is_named(path):
    book = workbook(Oma=[HEADINGS, [1, None, "A?"]])
    book.active["XFD90000"] = "x"
    with pytest.raises(Problem, match="reach to row 90,000 and column 16,384"):
        cards(book, path)


def test_a_small_file_that_unpacks_to_too_much_is_refused(path):
    workbook(Oma=[HEADINGS]).save(path)
    replace_in_sheet(path, b"<sheetData>", b"<sheetData>" + b" " * 40_000_000)
    with pytest.raises(Problem, match="larger than 40 MB unpacked"):
        cards_in(path)


def test_half_a_download_is_called_damaged(path):
    workbook(Oma=[HEADINGS]).save(path)
    path.write_bytes(path.read_bytes()[:2000])
    with pytest.raises(Problem, match="damaged"):
        cards_in(path)


@pytest.mark.parametrize(
    ("name", "part"),
    [("a.ods", "content.xml"), ("a.docx", "word/document.xml"), ("a.numbers", "Index/a.iwa")],
)
def test_other_documents_are_to_be_saved_again(tmp_path, name, part):
    with zipfile.ZipFile(tmp_path / name, "w") as packed:
        packed.writestr(part, "")
    with pytest.raises(Problem, match="save it as xlsx, CSV or plain text"):
        cards_in(tmp_path / name)
