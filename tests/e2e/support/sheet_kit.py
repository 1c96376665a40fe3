"""Reads the workbook and the CSV files of a run."""

import csv
import re
import zipfile
from xml.etree import ElementTree

import openpyxl

MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"


def book_of(run):
    return openpyxl.load_workbook(run.folder / "report.xlsx")


def rows_from(sheet, start, count=None):
    rows = [[cell.value for cell in row] for row in sheet.iter_rows()]
    first = next(at for at, row in enumerate(rows) if str(row[0]).startswith(start))
    return rows[first:][:count]


def table_of(sheet, *columns):
    """Those columns of the sheet's filtered range."""
    header, *rows = ([cell.value for cell in row] for row in sheet[sheet.auto_filter.ref])
    return [tuple(row[header.index(column)] for column in columns) for row in rows]


def words_of(sheet):
    return " ".join(str(cell.value) for row in sheet.iter_rows() for cell in row if cell.value)


def csv_of(run, name):
    with open(run.folder / f"{name}.csv", encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, strict=True))


def texts_as_excel_reads(run):
    """Also checks that every part is well formed, and that no cell has a formula."""
    with zipfile.ZipFile(run.folder / "report.xlsx") as parts:
        trees = {name: ElementTree.fromstring(parts.read(name)) for name in parts.namelist()}
    assert not any(tree.findall(f".//{MAIN}f") for tree in trees.values())
    return {re.sub("_x([0-9A-Fa-f]{4})_", lambda code: chr(int(code[1], 16)), text.text)
            for text in trees["xl/sharedStrings.xml"].iter(f"{MAIN}t")}
