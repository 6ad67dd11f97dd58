"""New files: a case with nothing in it yet."""

import re

from casewright_core.argument.records import Dialect
from casewright_core.refusal import Refusal
from casewright_core.sacm.dialects import DIALECTS, OMG23
from casewright_core.sacm.markup import escape_attribute, unwritable

CASE_ID = "assurance_case"


def empty(name: str, dialect: Dialect = "omg23") -> bytes:
    """A new case with one empty argument package."""
    return _fill(DIALECTS[dialect].blank, name, CASE_ID)


def shell(name: str, id: str) -> bytes:
    """A SACM 2.3 case with no package at all."""
    return _fill(re.sub("(?s)  <argumentPackage.*</argumentPackage>\n", "", OMG23.blank), name, id)


def _fill(template: str, name: str, id: str) -> bytes:
    if cause := unwritable(name):
        raise Refusal("invalid-request", f"The name of the case {cause}.")
    root = template.format(id=id, name=escape_attribute(name))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{root}'.encode()
