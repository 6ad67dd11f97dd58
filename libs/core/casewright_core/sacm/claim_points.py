"""Assurance claim points kept in tagged values, beside those in `metaClaim`."""

import re

from casewright_core.sacm.wording import Tags, tag_value

# For a solution, context or strategy: SACM gives `metaClaim` to claims and relationships alone.
CLAIM_POINTS_TAG = "casewright.claimPoints"

# Assurance Forge describes each of its points in several tags.
_FORGE_POINT = re.compile(r"assuranceForge\.acp\.(.+)\.(\w+)")
_NAMING_FIELDS = ("topGoalId", "confidenceClaimId")


def forge_claims(tags: Tags) -> dict[str, str]:
    """The ids of the confidence claims that Assurance Forge names, by the key of their tag."""
    points = filter(None, map(_FORGE_POINT.fullmatch, tags))
    named = {point[0]: tag_value(tags, point[0]) for point in points if point[2] in _NAMING_FIELDS}
    return {key: id for key, id in named.items() if id}


def tagged_claims(tags: Tags) -> list[str]:
    return [*tag_value(tags, CLAIM_POINTS_TAG).split(), *forge_claims(tags).values()]


def claimless_points(tags: Tags) -> list[str]:
    """Assurance Forge's points that name no claim, and so have no place in an argument."""
    named = {key.rpartition(".")[0] for key in forge_claims(tags)}
    points = filter(None, map(_FORGE_POINT.fullmatch, tags))
    return list(dict.fromkeys(p[1] for p in points if p[0].rpartition(".")[0] not in named))
