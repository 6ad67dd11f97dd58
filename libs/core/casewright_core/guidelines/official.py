"""Adding the official text, from the file that an operator supplies."""

from collections import Counter
from collections.abc import Mapping
from types import MappingProxyType

import yaml
from pydantic import BaseModel, ValidationError

from casewright_core.guidelines.catalogue import CATALOGUE
from casewright_core.guidelines.guideline import LINK, Guideline, OfficialText
from casewright_core.refusal import Refusal, explain

# The official file is about a tenth of this.
_MAX_BYTES = 1024 * 1024
_WHAT_TO_DO = f"Supply the guidelines YAML file published at {LINK}, or none."


class _Entry(OfficialText):
    id: str


class _File(BaseModel):
    guidelines: list[_Entry]


def with_official_text(content: bytes) -> Mapping[str, Guideline]:
    """The catalogue with that edition's text.

    Guidelines that the edition dropped stay, as retired, because findings and reviews cite them.
    Those it added are left out, because nothing says how to review them.
    """
    entries = _read(content)
    if repeated := [id for id, count in Counter(e.id for e in entries).items() if count > 1]:
        raise _unreadable(f"gives {repeated[0][:40]} more than once")
    texts = {entry.id: OfficialText(**entry.model_dump(exclude={"id"})) for entry in entries}
    if texts.keys().isdisjoint(CATALOGUE):
        raise _unreadable("has none of the guideline ids, such as CL.1")
    return MappingProxyType(
        {
            id: own.model_copy(update={"official": texts.get(id), "retired": id not in texts})
            for id, own in CATALOGUE.items()
        }
    )


def _read(content: bytes) -> list[_Entry]:
    if len(content) > _MAX_BYTES:
        raise Refusal("too-large", "The guidelines file is over 1 MiB.", _WHAT_TO_DO)
    try:
        document = yaml.safe_load(content)
    except (yaml.YAMLError, ValueError) as error:
        raise _unreadable(f"is not YAML: {' '.join(str(error).split())[:300]}") from None
    except RecursionError:
        raise _unreadable("is nested too deeply") from None
    if not isinstance(document, dict):
        raise _unreadable("has no list of guidelines")
    try:
        return _File.model_validate(document).guidelines
    except ValidationError as error:
        raise _unreadable(f"is not laid out like the official one: {explain(error)}") from None


def _unreadable(cause: str) -> Refusal:
    return Refusal("unreadable-file", f"The guidelines file {cause}.", _WHAT_TO_DO)
