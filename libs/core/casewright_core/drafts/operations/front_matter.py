"""What the report says about the system, before the argument."""

from typing import Annotated, Literal

from msgspec.structs import replace
from pydantic import Field, StringConstraints

from casewright_core.argument.records import FrontMatter
from casewright_core.drafts.attempt import Attempt, Invalid
from casewright_core.drafts.operations.base import BaseOperation, OptionalText


class SetFrontMatter(BaseOperation):
    """A field that is left out stays, and an empty one is cleared."""

    type: Literal["SetFrontMatter"]
    document_number: (
        Annotated[str, StringConstraints(strip_whitespace=True, max_length=100)] | None
    ) = None
    description: OptionalText | None = Field(None, description="Of the system.")
    scope: OptionalText | None = None
    logo: Annotated[str, Field(pattern="^(sha256:[0-9a-f]{64})?$")] | None = Field(
        None, description="The digest of an image that was uploaded to the case."
    )

    def apply(self, attempt: Attempt) -> None:
        old = attempt.argument.front_matter
        given = self.model_dump(exclude={"type"}, exclude_none=True)
        if not given:
            raise Invalid("give a `document_number`, `description`, `scope` or `logo`")
        for field in given:
            attempt.overwrite(f"{field} {old.id}", getattr(old, field))
        if (new := replace(old, **given)) != FrontMatter(old.id):
            attempt.edit.put(new)
        elif new != old:
            attempt.edit.drop(old)
