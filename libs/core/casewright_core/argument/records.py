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
# Which end of a SACM 1 relationship is its source. The standard says the child.
Direction = Literal["child-first", "parent-first"]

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


class Trace(Struct, frozen=True, gc=False, array_like=True, order=True):
    """Names a row. The row may have left its register since."""

    register: str
    key: str

    @property
    def row(self) -> str:
        return row_id(self.register, self.key)


class Part(Struct, frozen=True, gc=False, array_like=True):
    """An element's place in a pattern.

    Both are the ids that the elements had on joining it. They are kept because a file with no ids
    may be given other ones when it is imported.
    """

    pattern: str
    part: str


class Generated(Struct, frozen=True, gc=False, array_like=True):
    """What a pattern last made of one field of an element."""

    field: str
    digest: str
    # If a person had changed the field too: the pattern's value, and the digest of theirs.
    offered: str = ""
    kept: str = ""


class Origin(Struct, frozen=True, gc=False, array_like=True):
    """Where an element of an instance came from, so that it can be brought up to date."""

    instance: str
    part: str
    # The rows that it was made for, the outermost first. With no register, a plain value.
    rows: tuple[Trace, ...] = ()
    fields: tuple[Generated, ...] = ()
    # Digests of the children that it was given. One that is missing was removed on purpose.
    made: tuple[str, ...] = ()
    # Its part has left the pattern, and it stays only for what people did to it.
    orphaned: bool = False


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
    # GSN's marks for modules: others may cite it, and a contract is to support it.
    public: bool = False
    by_contract: bool = False
    # Its support are alternatives, and this says how many to take, such as "1 of 2".
    choice: str = ""
    # Both are sorted. It argues over every row of the registers that are named.
    traces: tuple[Trace, ...] = ()
    argues_over: tuple[str, ...] = ()
    part: Part | None = None
    origin: Origin | None = None

    @property
    def is_pattern(self) -> bool:
        """Whether it is the top of one."""
        return self.part is not None and self.part.part == self.part.pattern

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


class Notation(Struct, frozen=True, gc=False, array_like=True):
    """What a link of a pattern leaves to be settled."""

    many: bool = False
    optional: bool = False
    # One of its parent's alternatives.
    choice: bool = False
    # The parameter or column that settles it.
    by: str = ""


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
    notation: Notation | None = None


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


class Register(Annex, frozen=True, tag="register"):
    """A named table, such as a hazard log or the clauses of a standard."""

    name: str
    # The column that tells its rows apart. It is one of `columns`.
    key: str
    columns: tuple[str, ...]


class Row(Annex, frozen=True, tag="row"):
    register: str
    key: str
    # Those that are not empty, but for the key.
    cells: dict[str, str] = {}
    # Rows are listed by this, and then by key. It is set once, so sorting a sheet changes nothing.
    place: int = 0
    # Why it needs no argument, and the digest of the anchor to the cells that this was said of.
    exclusion: str = ""
    excluded_as: str = ""


class Instance(Annex, frozen=True, tag="instance"):
    """One use of a pattern, with all that it takes to use it again."""

    pattern: str
    # The case that holds the pattern. Empty for this one, and for a pattern that is built in.
    pattern_case: str = ""
    title: str = ""
    register: str = ""
    values: dict[str, str] = {}
    # Whether a row that is argued elsewhere gets no instance.
    uncovered_only: bool = False
    # By part and field: the wording with `values` filled in, and the columns not yet.
    templates: dict[str, dict[str, str]] = {}


AnyAnnex = FrontMatter | Register | Row | Instance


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


def annex_id(kind: str, *words: str) -> str:
    said = "\0".join(words).encode(errors="surrogatepass")
    return f"{ANNEX_PREFIX}{kind}.{blake2b(said, digest_size=8).hexdigest()}"


def register_id(name: str) -> str:
    return annex_id("register", name.casefold())


def row_id(register: str, key: str) -> str:
    return annex_id("row", register.casefold(), key)
