"""Every guideline: its id, review pass and roles, then a summary and a review question."""

from collections.abc import Mapping
from types import MappingProxyType

from casewright_core.argument.labels import PREFIXES
from casewright_core.guidelines.guideline import Guideline

_ROLES = {prefix: role for role, prefix in PREFIXES.items()}
_ENTRIES = """
CL.1 wording G
A goal asserts something that could turn out to be wrong.
Is this a statement that evidence could contradict, and not a heading, task or question?

CL.2 wording G
A goal asserts one thing.
Does the goal stand or fall as a whole, with no half that could hold without the other?

CL.3 wording G
A goal is brief; scope, topic lists and caveats go in other elements.
Is the goal free of lists and asides that belong in context, a strategy or sub-goals?

CL.4 wording G
A goal has only one sensible reading.
Would two engineers, reading it apart, agree on what has to be shown?

CL.5 wording G
Words of judgement and words like 'all' come with a limit.
Does the text, or context in scope, say how much is enough and what 'all' ranges over?

CL.6 wording G
A goal covers one life-cycle step.
Are finding, building and checking claimed separately, or plainly split further down?

AR.1 structure G S Sn C A J
Each element does the job of its role and no other.
Is everything in this box what an element of its role should hold?

AR.2 structure G S
The step from a goal to its sub-goals is spelled out.
Does a strategy say on what principle the goal was divided, and why the parts add up?

AR.3 structure G C A
Scope, definitions and dependencies get elements of their own.
Are the conditions that this branch relies on written as context or assumptions?

AR.4 structure G
Goals grow more exact the closer they are to evidence.
Is the goal general enough to last if it is near the top, and measurable if it is a leaf?

AR.5 structure G S
Subject, scope and terms keep their meaning down a branch.
Do parent and children speak of the same system, conditions and terms?

AR.6 structure G C
A goal comes with what is needed to understand it.
Could a newcomer tell from the context in scope what the subject and the key terms are?

AR.7 structure G C A
Conditions on a goal stand where they can be seen and updated.
Is each condition on the goal easy to spot, and not tucked into a subordinate clause?

AR.8 reasoning J
A justification explains a choice; it is no substitute for evidence.
Does it only explain why the argument is made this way, leaving proof to solutions?

AR.9 reasoning J
A justification is about the thing it hangs on.
Does it explain this very goal or strategy, and not some other part of the case?

EV.1 structure G
Every goal leads down to evidence, or is marked undeveloped.
Can one follow links from this goal to evidence that bears on it, with no step missing?

EV.2 sufficiency Sn
Evidence is of a recognised kind that an outsider can examine.
Could an assessor obtain this item and judge it by known criteria for its kind?

EV.3 wording G
A goal is about the system, not about a report on it.
Does the goal state the finding itself, leaving the document to a solution?

EV.4 sufficiency Sn
A solution points to the part of a document that matters.
Could a reader go straight to the relevant section, table or test result?

EV.5 sufficiency G Sn J
The argument says why this much evidence is enough.
Is there a stated criterion or coverage by which the evidence settles the goal?

EV.6 reasoning Sn
The bearing of evidence on its goal is explained.
Does the case say what this item shows about the goal, and what it leaves open?

EV.7 sufficiency Sn
Evidence is a managed item with a known issue and keeper.
Are its version, date, owner, approval state and storage place on record?

EV.8 sufficiency Sn
What a solution cites cannot change after review.
Will this reference lead to the very same content a year from now?

EV.9 sufficiency G S J
Facts about the system come from records, not from what people know.
Can each statement about design or behaviour be traced to a managed source?

SU.1 sufficiency G S Sn A
The doubts that a sceptic would raise are anticipated.
Are the obvious ways in which this could be wrong named and dealt with?

SU.2 sufficiency G A
Assumptions are written down, with grounds for believing them.
Is each thing taken for granted stated, with a reason and a way to notice if it fails?

SU.3 sufficiency Sn J
An expert's opinion needs its grounds and a second source.
Where opinion is relied on, are its grounds and limits given, and does anything back it?

SU.4 sufficiency G A
What cannot be settled before release is watched in service.
Is the doubt that remains admitted, with a field measure that would expose an error?

SU.5 sufficiency G Sn J
Assurance earned elsewhere counts only if the setting is alike.
Where earlier use or approval is relied on, is that setting shown to match this one?

SU.6 sufficiency G Sn
Field anomalies count even if they were harmless or happened once.
Are near misses and one-off faults weighed, and not explained away?

SU.7 sufficiency G Sn J
A quiet service record or an unproven simulator does not show low risk.
Does the low risk rest on more than trouble-free hours or a model nobody validated?

SU.8 sufficiency G Sn
Autonomous systems fail in ways that human experience does not predict.
Do the data and tests reach failures that a machine would have and a person would not?

SU.9 structure G S C A
A dependency is recorded beside the step that needs it.
Is everything this step silently needs attached here or inherited from above?

SU.10 sufficiency A
An assumption is narrow and concrete enough to be checked.
Could someone observe that it no longer holds, and is it no wider than the goal needs?

SU.11 sufficiency G
An objection raised in review is recorded, along with its outcome.
Does each objection appear as a challenge that is answered or visibly still open?

LF.1 reasoning G S
Support adds something to the goal it supports.
Could someone who doubts the parent still accept this on other grounds?

LF.2 reasoning G Sn
Support bears on the goal directly above it.
If this were false or missing, would the parent be any less credible?

LF.3 reasoning G Sn J
Finding nothing wrong shows little unless the search was good.
Where nothing was found, is the search shown to be capable of finding it?

LF.4 reasoning G J
A comparison states what is compared and why that matters.
Is each 'same as', 'better than' or 'unlike' tied to a measure that is relevant here?

LF.5 reasoning G Sn
A conclusion goes no further than the sample behind it.
Is there enough data, drawn from the conditions that the goal speaks of?

LF.6 reasoning G Sn
A figure has no more digits than its source can bear.
Does the precision of each number fit the uncertainty of the data and the model?

LF.7 reasoning G Sn
Expected evidence is present, and adverse evidence is faced.
Are the results an assessor would ask for here, the unfavourable ones included?

RD.1 wording G Sn C A J
A reader can tell claim from reason, scope and evidence.
Does the text play a single part, with no 'because' or proviso mixed in?

RD.2 wording G
A goal sounds no surer, and no wider, than its support.
Do the stated scope and certainty match what the branch really establishes?

RD.3 sufficiency G C
Weak points are stated together with what is done about them.
Are known limits and uncertainties admitted, each with its treatment?

RD.4 wording G S Sn C A J
The case informs; it does not advertise.
Is the text free of praise and superlatives that no evidence could confirm?

RD.5 wording G J
Where it matters who acts, the text says who.
Is the person, team or component behind each decision or check named?

RD.6 structure G C A
A caveat sits next to the goal it weakens.
Would someone who reads only the diagram meet every caveat that matters?
"""


def _guideline(entry: str) -> Guideline:
    heading, summary, question = entry.splitlines()
    id, review_pass, *prefixes = heading.split()
    return Guideline.model_validate(
        {
            "id": id,
            "summary": summary,
            "roles": [_ROLES[prefix] for prefix in prefixes],
            "question": question,
            "review_pass": review_pass,
        }
    )


CATALOGUE: Mapping[str, Guideline] = MappingProxyType(
    {guideline.id: guideline for guideline in map(_guideline, _ENTRIES.strip().split("\n\n"))}
)
