"""What kind of file it is, by its first bytes. Its name is only the uploader's word."""

import json
from typing import Literal

from casewright_core.evidence.folders import is_listing
from casewright_core.evidence.junit import is_junit

FileKind = Literal["folder", "junit", "pdf", "image", "text", "other"]
HEAD_BYTES = 64 * 1024
_IMAGES = (b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff", b"GIF87a", b"GIF89a")


def kind_of(head: bytes) -> FileKind:
    if is_listing(head):
        return "folder"
    if head.startswith(b"%PDF-"):
        return "pdf"
    if head.startswith(_IMAGES) or head[:4] + head[8:12] == b"RIFFWEBP":
        return "image"
    if is_junit(head):
        return "junit"
    return "other" if "\0" in text_of(head) else "text"


def text_of(content: bytes) -> str:
    return content.decode(json.detect_encoding(content), errors="replace")
