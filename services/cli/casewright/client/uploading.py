"""Sending evidence files to a case."""

import os
from typing import BinaryIO

from casewright.client import files
from casewright.client.evidence import LocalItem
from casewright.client.server import Server
from casewright_core.evidence.files import EvidenceFile
from casewright_core.limits import MAX_EVIDENCE_BYTES
from casewright_core.refusal import Refusal


class Uploader:
    def __init__(self, server: Server, case: str) -> None:
        self._server, self._case = server, case
        self._sent = set[str]()

    def send_item(self, item: LocalItem) -> bool:
        """Whether the case lacked it. A folder's listing goes last."""
        if self._is_held(item.digest):
            return False
        if any(file.size > MAX_EVIDENCE_BYTES for file in item.files):
            raise Refusal("too-large", f"it is over {MAX_EVIDENCE_BYTES >> 30} GiB, the limit")
        for file, path in item.files.items():
            if not (file.path and self._is_held(file.digest)):
                with files.opened(path) as content:
                    self.send(file.path or item.name, content, file.digest)
        if item.listing:
            self.send(item.name, item.listing, item.digest)
        return True

    def send(self, name: str, content: bytes | BinaryIO, digest: str) -> None:
        if digest in self._sent:
            return
        part = {"file": (os.fsencode(name).decode(errors="replace"), content)}
        stored = self._server.call(EvidenceFile, "POST", f"{self._case}/files", files=part)
        if stored.digest != digest:
            raise Refusal("unreadable-file", "it changed while it was being read")
        self._sent.add(digest)

    def _is_held(self, digest: str) -> bool:
        try:
            self._server.get(EvidenceFile, f"{self._case}/files/{digest}/about")
        except Refusal as refusal:
            if refusal.code != "not-found":
                raise
            return False
        return True
