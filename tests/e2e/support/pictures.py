"""What the tests need to know of a screenshot."""

import struct


def jpeg_size(path):
    height, width = struct.unpack_from(">HH", path.read_bytes().split(b"\xff\xc0\x00\x11")[1], 1)
    return width, height
