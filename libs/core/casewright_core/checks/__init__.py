"""What is wrong with an argument, kept up to date at the cost of each change."""

from casewright_core.checks.checked import Checked
from casewright_core.checks.finding import Finding
from casewright_core.checks.inputs import CheckInputs
from casewright_core.checks.registry import CHECKS

__all__ = ["CHECKS", "CheckInputs", "Checked", "Finding"]
