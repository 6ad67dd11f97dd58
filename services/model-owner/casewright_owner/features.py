"""The owner's features. Importing a module registers its handlers, subscribers and tables."""

# ruff: noqa: F401

from casewright_owner.assessment import lapses, signing_off, verdicts
from casewright_owner.cards import handlers as cards
from casewright_owner.cases import (
    agents,
    catalogue,
    deleting,
    exporting,
    history,
    members,
    switches,
    trail,
)
from casewright_owner.comments import reading as comment_reading
from casewright_owner.comments import writing as comment_writing
from casewright_owner.drafts import from_file, listing, restoring, staging, undoing, withdrawing
from casewright_owner.evidence import issues, pruning, uploading
from casewright_owner.evidence import reading as evidence_reading
from casewright_owner.impact import handlers as impact
from casewright_owner.inbox import assessment, expiries, recipients
from casewright_owner.inbox import handlers as inbox
from casewright_owner.mail import delivering as mail_delivering
from casewright_owner.mail import handlers as mail
from casewright_owner.people import lapsing, passwords, single_sign_on, tokens, users
from casewright_owner.plans import checking, committing, planning
from casewright_owner.registers import handlers as registers
from casewright_owner.reports import handlers as reports
from casewright_owner.reports import packaging
from casewright_owner.reviews import previews, runs, suggestions
from casewright_owner.snapshots import reading
from casewright_owner.standing_approvals import handlers as standing_approvals
from casewright_owner.status import handlers as status
from casewright_owner.waivers import handlers as waivers
from casewright_owner.webhooks import delivering as webhook_delivering
from casewright_owner.webhooks import handlers as webhooks
