"""What is wrong with an argument, kept up to date at the cost of each change."""

from casewright_core.checks.checked import Checked
from casewright_core.checks.finding import Finding
from casewright_core.checks.registry import CHECKS
from casewright_core.checks.scene import Scene

__all__ = ["CHECKS", "Checked", "Finding", "Scene"]
