"""Any stored case as standard SACM 2.3."""

from dataclasses import dataclass

from lxml import etree

from casewright_core import sacm
from casewright_core.conversion.losses import losses_of
from casewright_core.conversion.rendering import storing
from casewright_core.sacm.reader import Survey
from casewright_core.sacm.vocabulary import SACM_23


@dataclass(frozen=True, slots=True)
class Standardised:
    content: bytes
    losses: tuple[str, ...]


def standardise(content: bytes, id_map: sacm.IdMap | None) -> Standardised:
    survey = Survey(content, id_map or {}, {})
    namespaces = {etree.QName(package).namespace for package in survey.packages}
    if survey.dialect == "omg23" and SACM_23 in namespaces:
        return Standardised(content, ())
    with storing():
        return Standardised(sacm.compose(survey.argument), losses_of(survey))
