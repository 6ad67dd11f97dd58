"""A file kept as its difference from another, its base. A night's edits then cost kilobytes.

The stored form is a skippable Zstandard frame with the base's digest, and then a frame that has
the base's content as its dictionary. `zstd -d --patch-from BASE` unpacks it.
"""

import zstandard

from casewright_wire.messages.files import Compressed

_DIGEST_LENGTH = len("sha256:") + 64
_MARK = b"\x50\x2a\x4d\x18" + _DIGEST_LENGTH.to_bytes(4, "little")
HEADING_BYTES = len(_MARK) + _DIGEST_LENGTH
# Both files are held in memory, unpacked.
_LARGEST_CONTENT = 8 << 20
# A smaller file takes only a few blocks of the disk anyway.
_SMALLEST_PACKED = 16 << 10
# Differences from one base grow with each version. Past this share, a new base is cheaper.
_LARGEST_SHARE = 1 / 5


def is_worth_trying(file: Compressed) -> bool:
    return len(file.packed) >= _SMALLEST_PACKED and file.size <= _LARGEST_CONTENT


def base_of(stored: bytes) -> str | None:
    """Needs only the first HEADING_BYTES. None for a file that is kept whole."""
    if not stored.startswith(_MARK):
        return None
    return stored[len(_MARK) : HEADING_BYTES].decode("ascii", "replace")


def made(file: Compressed, base: Compressed, base_digest: str) -> bytes | None:
    """None when the file is better kept whole."""
    if not is_worth_trying(base):
        return None
    # The default window and tables are too small to find matches across a whole base.
    reach = (file.size + base.size).bit_length()
    parameters = zstandard.ZstdCompressionParameters.from_level(
        5, window_log=reach, hash_log=reach - 2, chain_log=reach - 2
    )
    compressor = zstandard.ZstdCompressor(dict_data=_of(base), compression_params=parameters)
    delta = _MARK + base_digest.encode() + compressor.compress(file.content())
    return delta if len(delta) <= len(file.packed) * _LARGEST_SHARE else None


def applied(delta: bytes, base: Compressed) -> Compressed:
    """Raises ZstdError for most damage. The caller checks the digest for the rest."""
    frame = delta[HEADING_BYTES:]
    if not 0 <= zstandard.frame_content_size(frame) <= _LARGEST_CONTENT:
        raise zstandard.ZstdError("impossible size")
    return Compressed.of(zstandard.ZstdDecompressor(_of(base)).decompress(frame))


def _of(base: Compressed) -> zstandard.ZstdCompressionDict:
    return zstandard.ZstdCompressionDict(base.content(), zstandard.DICT_TYPE_RAWCONTENT)
