"""Each tool that writes SACM has its own habits. They are all here, in one object for each tool.

The reader and the writer ask a `SacmDialect`, and never test which one it is. To add a dialect,
add its name to `Dialect`, a subclass that states where it differs, and a line in `dialect_of`.
What varies between two files of one tool is found from the file itself, in `style.py`.
"""

from typing import Literal

from lxml import etree

from casewright_core.argument.records import Dialect
from casewright_core.refusal import Refusal
from casewright_core.sacm import vocabulary
from casewright_core.sacm.parsing import Node
from casewright_core.sacm.vocabulary import CLAIM, REASONING, SACM_23, XMI_2013, XMI_EMF, XSI, Place

# Where the first string of a place goes: in a tagged value, in an attribute, or in a child named
# after the place, new or as found. Then the tags that lead from that child to the string.
StringHome = tuple[Literal["tagged value", "attribute", "new child", "child"], tuple[str, ...]]

_EMF = f'xmi:version="2.0" xmlns:xmi="{XMI_EMF}" xmlns:xsi="{XSI}"'


class SacmDialect:
    """The habits that most tools share."""

    name: Dialect
    # A case with one empty argument package, and gaps for its `id` and `name`.
    blank: str

    # The attribute for new ids in a file that has none yet. None is to refer by position.
    usual_id: Literal["xmi:id", "gid"] | None = "gid"
    # Whether descriptions, notes and tagged values have ids too.
    parts_have_ids = False
    # The tag of a package's members, unless the class itself is the tag.
    member_tag = "argumentationElement"
    class_is_tag = False
    # Whether `xmi:type` gives a member's class. Otherwise `xsi:type` does.
    uses_xmi_type = False
    # EMF gives each part of the metamodel a namespace, under this one. Others have one for all.
    namespace_base = ""
    # Whether a relationship's ends are children that point, and not attributes.
    references_are_children = False

    # Where a statement is looked for, first and second.
    statement_places: tuple[Place, Place] = ("description", "content")
    # What the tool writes for a string that was left empty.
    filler = frozenset[str]()
    # Whether a string is a node's text, and not its `content` attribute.
    strings_are_text = False
    # Whether a description or note is repeated for each language, and not shared by them.
    child_per_language = False
    # Whether a tagged value has its key and value as attributes.
    tags_are_attributes = False
    # How the `lang` of a string ends if that is a program and no text.
    program_languages: tuple[str, ...] = ()
    # Whether an element with no name goes by its `gid`.
    gid_is_name = False

    term_class = "Term"
    # Whether a new term has its value as its name too.
    terms_have_names = True
    # Whether statements are built from expressions whose own value is only a template.
    has_templates = False

    # Whether an axiomatic claim is context. Otherwise it is a justification.
    axiom_is_context = False
    # Whether an assumption or a justification may be the premise of an inference, as in SACM.
    allows_premises = True

    def id_attribute(self, xmi_id: str, *, has_xmi_ids: bool, has_gids: bool) -> str | None:
        """Where a new node's id goes, in a file that already has such ids."""
        if has_gids and not has_xmi_ids:
            return "gid"
        return xmi_id if has_xmi_ids or self.usual_id == "xmi:id" else self.usual_id

    def statement_place(self, present: Place | None, cls: str, *, has_commentary: bool) -> Place:
        return present or "description"

    def commentary_place(self, statement: Place | None) -> Place:
        """For new commentary, beside a statement in that place or beside none."""
        return "note"

    def string_home(self, place: Place, lang: str, *, is_own: bool, is_alone: bool) -> StringHome:
        """A string `is_own` unless it is a translation, and `is_alone` if it has none."""
        if place == "name":
            # SACM gives a name only one language.
            return "child" if is_own else "tagged value", ()
        return "child", ("value",) if place == "content" else ("content", "value")


class _Omg23(SacmDialect):
    """The XMI of the SACM 2.3 standard."""

    name = "omg23"
    blank = f"""\
<sacm:AssuranceCasePackage xmlns:sacm="{SACM_23}" xmlns:xmi="{XMI_2013}" xmi:id="{{id}}">
  <name content="{{name}}"/>
  <argumentPackage xmi:id="M1">
    <name content="Argument"/>
  </argumentPackage>
</sacm:AssuranceCasePackage>
"""
    usual_id = "xmi:id"
    parts_have_ids = True
    member_tag = "argumentElement"
    uses_xmi_type = True


class _Forge(SacmDialect):
    """Assurance Forge's older form, which is plain XML and not XMI."""

    name = "forge"
    blank = """\
<sacm:AssuranceCasePackage xmlns:sacm="http://www.omg.org/spec/SACM/2.2/Argumentation" \
id="{id}" name="{name}">
  <argumentPackage id="M1" name="Argument"/>
</sacm:AssuranceCasePackage>
"""
    class_is_tag = True
    references_are_children = True
    statement_places = ("content", "description")
    strings_are_text = True
    child_per_language = True
    tags_are_attributes = True
    term_class = "Expression"
    terms_have_names = False

    def id_attribute(self, xmi_id: str, *, has_xmi_ids: bool, has_gids: bool) -> str | None:
        return "id"

    def statement_place(self, present: Place | None, cls: str, *, has_commentary: bool) -> Place:
        if has_commentary or (not present and cls in (CLAIM, REASONING)):
            return "content"
        return present or "description"

    def commentary_place(self, statement: Place | None) -> Place:
        return "description" if statement == "content" else "note"

    def string_home(self, place: Place, lang: str, *, is_own: bool, is_alone: bool) -> StringHome:
        if is_own and (place == "name" or (place == "content" and not lang)):
            return "attribute", ()
        if place == "content":
            return "new child", ()
        return "child", ("content",) if lang or not is_alone else ()


class _Acme(SacmDialect):
    """ACME, and others that use the GSN metamodel for EMF."""

    name = "acme"
    blank = f"""\
<assuranceCase_:AssuranceCasePackage {_EMF} \
xmlns:assuranceCase_="http://omg.sacm/2.2/assurancecase" xmlns:gsn_="http://acwg.org/3.0/gsn">
  <name content="{{name}}"/>
  <argumentPackage xsi:type="gsn_:Module" gid="M1">
    <name content="Argument"/>
  </argumentPackage>
</assuranceCase_:AssuranceCasePackage>
"""
    usual_id = None
    namespace_base = "http://omg.sacm/2.2"
    filler = frozenset({"null", "Description", "name", "Name"})
    allows_premises = False


class _AcEditor(SacmDialect):
    name = "aceditor"
    blank = f"""\
<sacm2:AssuranceCasePackage {_EMF} xmlns:sacm2="http://SACM_ACEditor/sacm/2.1" gid="{{id}}">
  <name content="{{name}}"/>
  <argumentPackage gid="M1">
    <name content="Argument"/>
  </argumentPackage>
</sacm2:AssuranceCasePackage>
"""
    program_languages = (":EOL",)
    gid_is_name = True
    has_templates = True
    axiom_is_context = True


class _Ode(SacmDialect):
    """The Open Dependability Exchange, which keeps a case among other models."""

    name = "ode"
    blank = f"""\
<integration_:DDIPackage {_EMF} \
xmlns:integration_="http://www.deis-project.eu/ode/mergedODE/integration" name="{{name}}">
  <assuranceCasePackages gid="{{id}}">
    <argumentPackage gid="M1">
      <name content="Argument"/>
    </argumentPackage>
  </assuranceCasePackages>
</integration_:DDIPackage>
"""
    namespace_base = "http://omg.sacm/2.0"


OMG23, FORGE, ACME, ACEDITOR, ODE = _Omg23(), _Forge(), _Acme(), _AcEditor(), _Ode()
DIALECTS: dict[Dialect, SacmDialect] = {d.name: d for d in (OMG23, FORGE, ACME, ACEDITOR, ODE)}


def dialect_of(root: Node) -> SacmDialect:
    if vocabulary.is_sacm1(root):
        raise _not_sacm(root, "The file is SACM 1, which must be converted to be edited.")
    tops = vocabulary.model_roots(root)
    for top in tops:
        namespace = (etree.QName(top).namespace or "").lower()
        cls = vocabulary.class_named(top.tag)
        if cls == "DDIPackage" and top.find("{*}assuranceCasePackages") is not None:
            return ODE
        if cls not in vocabulary.PACKAGES:
            continue
        if "deis-project.eu" in namespace:
            return ODE
        if "sacm_aceditor" in namespace:
            return ACEDITOR
        is_gsn = namespace in vocabulary.GSN_NAMESPACES
        if is_gsn or "omg.sacm/" in namespace or "eclipse.acme" in namespace:
            return ACME
        if "sacm" in namespace:
            # Assurance Forge has also written its older form under the 2.3 namespace.
            is_xmi = vocabulary.xmi_namespace(top) is not None or namespace == SACM_23.lower()
            return OMG23 if is_xmi and top.get("id") is None else FORGE
    found = etree.QName(tops[0] if tops else root)
    where = f"the namespace {found.namespace[:200]}" if found.namespace else "no namespace"
    cause = f"The file is not SACM: its root is <{found.localname[:80]}> in {where}"
    raise _not_sacm(root, f"{cause}, and it holds no assurance case package.")


def _not_sacm(node: Node, cause: str) -> Refusal:
    return Refusal("unreadable-file", cause, line=node.sourceline or 1)
