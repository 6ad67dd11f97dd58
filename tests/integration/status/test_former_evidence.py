"""An upgrade finds the evidence that a case had before it, and what it gave up."""

from importlib import import_module

import sqlalchemy as sa
from alembic.migration import MigrationContext
from alembic.operations import Operations

from casewright_core.status.renewals import EvidenceItem
from casewright_owner.evidence.former import former_evidence
from casewright_owner.evidence.issues import issues
from tests.integration.in_process import Services
from tests.integration.writing import ROBOT, evidence, remove


def test_the_migration_gives_what_each_version_would_have_recorded(tmp_path):
    with Services(tmp_path) as services:
        case = services.import_case(ROBOT)
        for change in (
            evidence(number=1, location="trial.pdf", valid_until="2099-01-01"),
            evidence(number=2, valid_until="2100-01-01"),
            remove("Sn1"),
        ):
            case.ready(change)
            assert case.apply(case.plan()).passed
    engine = sa.create_engine(f"sqlite:///{tmp_path}/casewright.db", poolclass=sa.NullPool)
    with engine.begin() as db, Operations.context(MigrationContext.configure(db)):

        def read():
            former = db.execute(sa.select(former_evidence).order_by("mark"))
            history = db.execute(sa.select(issues).order_by("version")).all()
            return [(row.mark, EvidenceItem(*row.item)) for row in former], history

        recorded = read()
        for table in ("former_evidence", "evidence_issues", "evidence_files", "folder_members"):
            db.execute(sa.text(f"DROP TABLE {table}"))
        for name in ("0005_former_evidence", "0011_evidence_files"):
            import_module(f"casewright_owner.kernel.migrations.versions.{name}").upgrade()
        assert read() == recorded
    assert list(map(len, recorded)) == [4, 3]
