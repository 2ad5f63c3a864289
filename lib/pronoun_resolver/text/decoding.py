"""Bytes to text, for input as editors and shells save it."""

from __future__ import annotations


def marked_encoding(data: bytes) -> str:
    """The encoding that a byte order mark or the zero bytes of ASCII text reveal; else UTF-8."""
    if data.startswith((b"\xff\xfe\0\0", b"\0\0\xfe\xff")):
        return "utf-32"
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return "utf-16"
    if len(data) >= 4 and data[0] and data[2] and not data[1] and not data[3]:
        return "utf-16-le"
    if len(data) >= 4 and data[1] and data[3] and not data[0] and not data[2]:
        return "utf-16-be"
    return "utf-8"


def decode(data: bytes) -> str:
    """Never fails: a byte that isn't UTF-8 is read as Windows-1252, where it may be a curly apostrophe."""
    encoding = marked_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8":
            return data.decode(encoding, "replace")
        strays = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)}
        text = data.decode(encoding, "surrogateescape").translate(strays)
    return text.lstrip("\ufeff")
