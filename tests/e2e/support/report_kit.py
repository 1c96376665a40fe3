"""Reporters that write a client's copy, and collections to report."""

import json
import struct
import zlib

from python_kit import plugin
from series_kit import rows, weekly

REPORTERS = '''
    import json
    from pathlib import Path


    @sounding.reporter(shows_evidence=True)
    class Card:
        """Says all that it is given."""

        def __init__(self, title: str = "", agency: str = "", logo: Path | None = None,
                     commentary: Path | None = None, language: Literal["zh", "en"] = "zh",
                     audience: Literal["analyst", "client"] = "analyst", colour: str = "blue"):
            self.said = {"title": title, "agency": agency, "language": language,
                         "audience": audience, "colour": colour,
                         "logo": logo and [logo.suffix, logo.read_bytes().hex()],
                         "commentary": commentary and commentary.read_text(encoding="utf-8")}

        def write(self, call, **given):
            call.stage("card.json").write_text(json.dumps(self.said | given))
            call.stage("card.pdf").write_bytes(b"%PDF-1.4 \\0\\xff")
            call.stage("card.html").write_text("<p>A card</p>")

        def report(self, run: Json, call: Call):
            texts = {record.output_id: record.text for record in call.records()}
            counted = [call.counted(run["metrics"][0]["id"], each) for each in texts]
            self.write(call, run=run, texts=list(texts.values()), counted=counted)

        def compare(self, comparison: Json, call: Call):
            self.write(call, comparison=comparison)


    @sounding.reporter
    def slip(run: Json, call: Call, audience: str = "analyst", title: str = ""):
        """Has only some of the standard parameters, and does not compare."""
        if "出错" in title:
            raise Failure("failed", "纸张用完了")
        call.stage("slip.txt").write_text(audience)
'''


def add_reporters(ws):
    plugin(ws, REPORTERS)


def collect(ws, time, named, client="青叶茶业", code=0, change=None, **shape):
    """Imports ten answers, of which `named` name the target."""
    records = rows(1, named, collected_at=time, **shape)
    experiment = {"sources": ws.source(records), **weekly(client=client), "reporters": []}
    return ws.run(experiment | (change or {}), code=code)


def card(ws, *arguments):
    """The report that `sounding report` keeps, and what the reporter was given."""
    report = ws.json("report", *arguments, "--reporter", "card")
    (copy,) = [name for name in report["copies"] if name.endswith(".json")]
    with open(copy) as file:
        return report, json.load(file)


def png(width=96, height=32):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    head = b"IHDR" + struct.pack(">2I5B", width, height, 8, 2, 0, 0, 0)
    pixels = b"IDAT" + zlib.compress((b"\0" + b"\x0d\x7a\x53" * width) * height)
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, [head, pixels, b"IEND"]))
