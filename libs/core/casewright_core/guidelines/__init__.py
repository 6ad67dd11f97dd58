"""The Safety Case Core Guidelines, in this project's words and optionally in their author's."""

from casewright_core.guidelines.catalogue import CATALOGUE
from casewright_core.guidelines.guideline import CREDIT, Guideline
from casewright_core.guidelines.official import with_official_text

__all__ = ["CATALOGUE", "CREDIT", "Guideline", "with_official_text"]
