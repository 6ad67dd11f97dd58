"""SACM files of every dialect: read into an argument, and edited in place."""

from casewright_core.sacm.blank import empty
from casewright_core.sacm.identity import IdMap
from casewright_core.sacm.parsing import parse_xml
from casewright_core.sacm.reader import Reading, read

__all__ = ["IdMap", "Reading", "empty", "parse_xml", "read"]
