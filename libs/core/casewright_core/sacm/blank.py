"""New files: a case with nothing in it yet."""

from casewright_core.argument.records import Dialect
from casewright_core.refusal import Refusal
from casewright_core.sacm.markup import escape_attribute, unwritable
from casewright_core.sacm.vocabulary import SACM_23, XMI_2013, XMI_EMF, XSI

CASE_ID = "assurance_case"

_PACKAGE_23 = """\
  <argumentPackage xmi:id="M1">
    <name content="Argument"/>
  </argumentPackage>
"""
_EMF = f'xmi:version="2.0" xmlns:xmi="{XMI_EMF}" xmlns:xsi="{XSI}"'
_ODE = "http://www.deis-project.eu/ode/mergedODE"
_FILES: dict[Dialect, str] = {
    "omg23": f"""\
<sacm:AssuranceCasePackage xmlns:sacm="{SACM_23}" xmlns:xmi="{XMI_2013}" xmi:id="{{id}}">
  <name content="{{name}}"/>
{_PACKAGE_23}</sacm:AssuranceCasePackage>
""",
    "forge": """\
<sacm:AssuranceCasePackage xmlns:sacm="http://www.omg.org/spec/SACM/2.2/Argumentation" \
id="{id}" name="{name}">
  <argumentPackage id="M1" name="Argument"/>
</sacm:AssuranceCasePackage>
""",
    "acme": f"""\
<assuranceCase_:AssuranceCasePackage {_EMF} \
xmlns:assuranceCase_="http://omg.sacm/2.2/assurancecase" xmlns:gsn_="http://acwg.org/3.0/gsn">
  <name content="{{name}}"/>
  <argumentPackage xsi:type="gsn_:Module" gid="M1">
    <name content="Argument"/>
  </argumentPackage>
</assuranceCase_:AssuranceCasePackage>
""",
    "aceditor": f"""\
<sacm2:AssuranceCasePackage {_EMF} xmlns:sacm2="http://SACM_ACEditor/sacm/2.1" gid="{{id}}">
  <name content="{{name}}"/>
  <argumentPackage gid="M1">
    <name content="Argument"/>
  </argumentPackage>
</sacm2:AssuranceCasePackage>
""",
    "ode": f"""\
<integration_:DDIPackage {_EMF} xmlns:integration_="{_ODE}/integration" name="{{name}}">
  <assuranceCasePackages gid="{{id}}">
    <argumentPackage gid="M1">
      <name content="Argument"/>
    </argumentPackage>
  </assuranceCasePackages>
</integration_:DDIPackage>
""",
}


def empty(name: str, dialect: Dialect = "omg23") -> bytes:
    """A new case with one empty argument package."""
    return _fill(_FILES[dialect], name, CASE_ID)


def shell(name: str, id: str) -> bytes:
    """A SACM 2.3 case with no package at all."""
    return _fill(_FILES["omg23"].replace(_PACKAGE_23, ""), name, id)


def _fill(template: str, name: str, id: str) -> bytes:
    if cause := unwritable(name):
        raise Refusal("invalid-request", f"The name of the case {cause}.")
    root = template.format(id=id, name=escape_attribute(name))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{root}'.encode()
