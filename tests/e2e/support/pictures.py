"""What the tests need to know of a screenshot."""

import struct
import zlib


def jpeg_size(path):
    height, width = struct.unpack_from(">HH", path.read_bytes().split(b"\xff\xc0\x00\x11")[1], 1)
    return width, height


def png(width, height):
    """All of one blue."""
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(
            ">I", zlib.crc32(kind + data))

    rows = (b"\0" + b"\x1f\x5f\xd0" * width) * height
    return (b"\x89PNG\r\n\x1a\n"
            + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
            + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b""))
