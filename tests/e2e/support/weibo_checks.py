"""Fixtures and checks that the tests of the hot-search board share."""

import json
from contextlib import ExitStack
from urllib.parse import quote
from zipfile import ZipFile

import pytest

from harness import ROOT
from weibo_site import FORMATS, BoardServer

DAY = 86_400
SCHEMA = json.loads((ROOT / "sdk/schemas/weibo_hotsearch_v1.json").read_text())


@pytest.fixture
def servers(clock):
    with ExitStack() as stack:
        yield [stack.enter_context(BoardServer(form, clock.now)) for form in FORMATS]


@pytest.fixture
def weibo(servers):
    return servers[0]


def table(run, name, metric="trend"):
    """A metric's table, each row as a dict. Empty where there is no such table."""
    return [dict(zip((column["id"] for column in each["columns"]), row, strict=True))
            for each in run["metrics"][metric]["tables"] if each["id"] == name
            for row in each["rows"]]


def files_with(folder, text):
    """The files of a workspace that hold the text, as UTF-8 or escaped as in JSON or a link."""
    forms = [form.encode() for form in (text, json.dumps(text)[1:-1], quote(text))]

    def content(path):
        if path.suffix != ".xlsx":
            return path.read_bytes()
        with ZipFile(path) as archive:
            return b"".join(map(archive.read, archive.namelist()))

    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*")
                  if path.is_file() and any(form in content(path) for form in forms))
