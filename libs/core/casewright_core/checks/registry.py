"""The list of checks, in the order their findings are shown."""

from collections.abc import Mapping
from types import MappingProxyType

from casewright_core.checks import (
    citations,
    conflicts,
    cycles,
    defeats,
    duplicates,
    flaws,
    wellformed,
)
from casewright_core.checks.check import Check
from casewright_core.checks.sccg import diction, evidence, form, lineage, support

_CHECKS = (
    duplicates.DuplicateClaim(),
    conflicts.StrategyWithoutSupport(),
    conflicts.EvidenceClaimReworded(),
    conflicts.OverwrittenWording(),
    conflicts.StaleTranslation(),
    defeats.RestsOnDefeated(),
    cycles.SupportCycle(),
    flaws.UnresolvedReference(),
    flaws.UnknownValue(),
    wellformed.IllegalLink(),
    wellformed.UndevelopedWithSupport(),
    duplicates.DuplicateIdentifier(),
    citations.CitationDiffers(),
    duplicates.DuplicateTerm(),
    wellformed.DetachedElement(),
    wellformed.SeveralRoots(),
    flaws.DuplicateLink(),
    wellformed.EmptyStatement(),
    support.Unsupported(),
    support.NoStrategy(),
    form.NoProposition(),
    form.JoinedProperties(),
    form.Overloaded(),
    diction.Ambiguous(),
    diction.Unbounded(),
    form.MixedSteps(),
    diction.HoldsReasoning(),
    diction.Promotional(),
    lineage.Restatement(),
    diction.FromAbsence(),
    diction.FalsePrecision(),
    evidence.DocumentClaimed(),
    evidence.NoPlace(),
    evidence.NoVersion(),
    evidence.ChangingContent(),
    support.UnjustifiedAssumption(),
)
CHECKS: Mapping[str, Check] = MappingProxyType({check.id: check for check in _CHECKS})
