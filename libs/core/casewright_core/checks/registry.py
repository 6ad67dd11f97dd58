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
    instances,
    wellformed,
)
from casewright_core.checks.check import Check
from casewright_core.checks.sccg import evidence, proposition, restatement, support, weak_words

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
    instances.InstanceConflict(),
    instances.PlaceholderLeft(),
    instances.TraceToNothing(),
    duplicates.DuplicateTerm(),
    wellformed.DetachedElement(),
    wellformed.SeveralRoots(),
    flaws.DuplicateLink(),
    wellformed.EmptyStatement(),
    support.Unsupported(),
    support.NoStrategy(),
    proposition.NoProposition(),
    proposition.JoinedProperties(),
    proposition.Overloaded(),
    weak_words.Ambiguous(),
    weak_words.Unbounded(),
    proposition.MixedSteps(),
    weak_words.HoldsReasoning(),
    weak_words.Promotional(),
    restatement.Restatement(),
    weak_words.FromAbsence(),
    weak_words.FalsePrecision(),
    evidence.DocumentClaimed(),
    evidence.NoPlace(),
    evidence.NoVersion(),
    evidence.ChangingContent(),
    support.UnjustifiedAssumption(),
)
CHECKS: Mapping[str, Check] = MappingProxyType({check.id: check for check in _CHECKS})
