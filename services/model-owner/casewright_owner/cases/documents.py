"""A case's file and its id map, on their way into the file store and out of it."""

import asyncio
import json
from dataclasses import dataclass

import rfc8785

from casewright_core.digests import digest
from casewright_owner.kernel import files
from casewright_owner.kernel.owner import Owner
from casewright_wire.messages.files import Compressed, Document


@dataclass(frozen=True)
class StoredDocument:
    """What a row holds of a document. These are also the digests in its audit entry."""

    digest: str
    id_map_digest: str
    # For an error, such as "version 3".
    name: str

    async def load(self, owner: Owner) -> Document:
        file, id_map = await self.parts(owner)
        return Document(packed=file.packed, id_map=json.loads(id_map.content()))

    async def parts(self, owner: Owner) -> tuple[Compressed, Compressed]:
        return (
            await files.read(owner, self.digest, f"The file of {self.name}"),
            await files.read(owner, self.id_map_digest, f"The id map of {self.name}"),
        )

    def columns(self) -> dict[str, str]:
        return {"digest": self.digest, "id_map_digest": self.id_map_digest}


async def keep(
    owner: Owner,
    document: Document,
    its_digest: str,
    name: str,
    after: StoredDocument | None = None,
) -> StoredDocument:
    """`after` is the accepted version that it follows. Equal id maps are kept once."""
    ids = await asyncio.to_thread(rfc8785.dumps, document.id_map)
    stored = StoredDocument(its_digest, digest(ids), name)
    contents = {stored.digest: document, stored.id_map_digest: Compressed.of(ids)}
    like = {stored.digest: after.digest, stored.id_map_digest: after.id_map_digest} if after else {}
    await files.keep(owner, contents, like)
    return stored
