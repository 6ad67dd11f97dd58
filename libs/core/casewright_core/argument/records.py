"""The frozen records an argument is made of.

Records hold exactly what survives saving: reading a file back gives equal records.
"""

from hashlib import blake2b
from typing import Literal

from msgspec import Struct

Role = Literal[
    "goal", "strategy", "solution", "context", "assumption", "justification", "module", "other"
]
LinkKind = Literal["supported_by", "in_context_of", "challenged_by"]
ChallengeState = Literal["open", "resolved", "upheld"]
TextField = Literal["name", "text", "description"]
Dialect = Literal["omg23", "forge", "acme", "aceditor", "ode"]

EVIDENCE_ROLES: tuple[Role, ...] = ("solution", "context")
# How a sentence reads a link, from its parent to its child.
LINK_VERBS: dict[LinkKind, str] = {
    "supported_by": "supported by",
    "in_context_of": "in the context of",
    "challenged_by": "challenged by",
}


class Translation(Struct, frozen=True, gc=False, array_like=True, order=True):
    field: TextField
    language: str
    text: str


class Evidence(Struct, frozen=True, gc=False, array_like=True):
    """What is recorded about the item that a solution or a context stands for.

    Empty means not recorded.
    """

    location: str = ""
    digest: str = ""
    version: str = ""
    owner: str = ""
    valid_until: str = ""
    # What the item must show, whether it does, and in what way.
    criterion: str = ""
    result: str = ""
    summary: str = ""
    # The number that a `json:` criterion found.
    metric: str = ""
    # Each new file moves `valid_until` this far ahead.
    fresh_for: str = ""
    # The digest of the list of tests that the next report must pass, and how many such tests
    # reports have left out so far.
    tests: str = ""
    tests_lost: str = ""


class Element(Struct, frozen=True, gc=False, array_like=True):
    """One box. Its texts are its own and stripped; `Argument.statement` is what the box shows."""

    id: str
    role: Role
    module: str
    name: str = ""
    text: str = ""
    description: str = ""
    # The language of the three fields above. Empty when the file states none: read as English.
    language: str = ""
    # Sorted, and never in the element's own language.
    translations: tuple[Translation, ...] = ()
    undeveloped: bool = False
    abstract: bool = False
    # Its own mark. An upheld challenge defeats it too, and leaves this alone.
    defeated: bool = False
    # An away element. `cites` is the element or module it stands for, when the file says which.
    citation: bool = False
    cites: str | None = None
    # The claims that argue confidence in this one (`metaClaim`).
    claim_points: tuple[str, ...] = ()
    evidence: Evidence | None = None

    def is_own_language(self, language: str | None) -> bool:
        return not language or language.lower() == (self.language or "en").lower()

    def wording(self, field: TextField, language: str | None = None) -> str:
        """The field in exactly that language, or nothing."""
        if self.is_own_language(language):
            own: str = getattr(self, field)
            return own
        wanted = (field, (language or "").lower())
        return next(
            (t.text for t in self.translations if (t.field, t.language.lower()) == wanted), ""
        )

    def shown(self, field: TextField, language: str | None = None) -> str:
        """The field for a reader of that language: theirs, else its base's, else the own."""
        base = (language or "").partition("-")[0]
        return self.wording(field, language) or self.wording(field, base) or self.wording(field)


class Link(Struct, frozen=True, gc=False, array_like=True):
    """One arrow. The parent is supported, scoped or challenged, and may itself be a link."""

    id: str
    kind: LinkKind
    parent: str
    child: str
    name: str = ""
    description: str = ""
    claim_points: tuple[str, ...] = ()
    # Challenges only.
    state: ChallengeState = "open"
    reason: str = ""
    # Support and context only: a challenge that is defeated is `resolved`. As for an element.
    defeated: bool = False


class Module(Struct, frozen=True, gc=False, array_like=True):
    id: str
    name: str = ""
    parent: str | None = None


class Term(Struct, frozen=True, gc=False, array_like=True):
    id: str
    name: str
    text: str = ""


class Annex(Struct, frozen=True, gc=False, omit_defaults=True, tag_field="kind"):
    """Part of the case that is no part of its argument. Its id follows from what it is."""

    id: str


# No file can give an element an id with a colon.
ANNEX_PREFIX = "annex:"
FRONT_MATTER = ANNEX_PREFIX + "front-matter"


class FrontMatter(Annex, frozen=True, tag="front-matter"):
    """What the report says before it comes to the argument."""

    document_number: str = ""
    description: str = ""
    scope: str = ""
    # The digest of an image among the case's files.
    logo: str = ""


AnyAnnex = FrontMatter


class Flaw(Struct, frozen=True, gc=False, array_like=True):
    """A fault in the file that elements and links cannot express.

    It stands for as long as all its `subjects` (element or link ids) exist. With none, it is a
    fault of the whole case.
    """

    check: Literal[
        "unresolved-reference", "unknown-value", "duplicate-identifier", "duplicate-link"
    ]
    message: str
    subjects: tuple[str, ...] = ()


Record = Element | Link | Module | Term | AnyAnnex


def link_id(kind: LinkKind, parent: str, child: str) -> str:
    """A link is its kind and its ends, so its id needs no storing and is the same everywhere."""
    return "L-" + blake2b(f"{kind} {parent} {child}".encode(), digest_size=8).hexdigest()
