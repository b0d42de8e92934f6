"""Bytes to text, in the encodings that English and Russian files are saved in."""

import re

lazy import chardet

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "cp1251"]
# These read the same in each encoding, and would outvote a few Russian words among English ones.
ASCII_WORDS = re.compile(rb"[\s,;][\t-~]{3,}[\s,;]")


def decode(data: bytes, errors: str = "strict") -> str:
    """The text, without its byte-order mark.

    >>> decode("water, вода".encode("cp1251"))
    'water, вода'
    """
    found = chardet.detect(ASCII_WORDS.sub(b" ", data), include_encodings=ENCODINGS)
    return data.decode(found["encoding"] or "utf-8", errors)
