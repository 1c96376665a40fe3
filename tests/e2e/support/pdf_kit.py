"""Reads a PDF with poppler-utils."""

import subprocess


def poppler(*arguments):
    return subprocess.run(list(map(str, arguments)), check=True, capture_output=True,
                          text=True).stdout


def pages_of(file):
    """The text of each, as it is laid out."""
    return poppler("pdftotext", "-layout", file, "-").split("\f")[:-1]


def text_of(file):
    """Without white space, so that no line's end parts a word."""
    return "".join(poppler("pdftotext", "-raw", file, "-").split())
