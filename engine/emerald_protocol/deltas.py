"""A reply compressed against an earlier one that both ends have: the `dcz` coding of RFC 9842."""

from base64 import b64encode
from hashlib import sha256
from typing import Final

from zstandard import DICT_TYPE_RAWCONTENT, ZstdCompressionDict, ZstdCompressor, ZstdDecompressor, ZstdError

_MAGIC: Final = bytes.fromhex("5e2a4d1820000000")
_LEVEL: Final = 6  # level 3 takes under half the time, and sends a quarter more


def name_of(earlier: bytes) -> str:
    """As the header `Available-Dictionary` gives it."""
    return f":{b64encode(sha256(earlier).digest()).decode()}:"


def compress(body: bytes, earlier: bytes) -> bytes:
    return _prefix(earlier) + ZstdCompressor(_LEVEL, _dictionary(earlier)).compress(body)


def expand(reply: bytes, earlier: bytes) -> bytes:
    """Any reply that is no delta comes back as it is. Raises `ValueError` for a damaged one."""
    if not reply.startswith(_MAGIC):
        return reply
    if not reply.startswith(prefix := _prefix(earlier)):
        raise ValueError("it was compressed against another reply")
    try:
        return ZstdDecompressor(_dictionary(earlier)).decompress(reply[len(prefix) :])
    except ZstdError as error:
        raise ValueError(error) from None


def _prefix(earlier: bytes) -> bytes:
    return _MAGIC + sha256(earlier).digest()


def _dictionary(earlier: bytes) -> ZstdCompressionDict:
    return ZstdCompressionDict(earlier, DICT_TYPE_RAWCONTENT)
