from casewright_core.checks import CHECKS
from casewright_core.checks.check import Check, SetCheck
from casewright_core.checks.element_sets import TOPS_PREFIX


def subclasses(cls):
    return {each for sub in cls.__subclasses__() for each in (sub, *subclasses(sub))}


def test_every_declared_check_is_registered_under_an_id_of_its_own():
    declared = {cls for cls in subclasses(Check) if hasattr(cls, "id")}
    assert declared == {type(check) for check in CHECKS.values()}


def test_no_two_kinds_of_set_share_a_prefix():
    prefixes = [TOPS_PREFIX, *(c.prefix for c in CHECKS.values() if isinstance(c, SetCheck))]
    assert len(set(prefixes)) == len(prefixes) == len("".join(prefixes))
