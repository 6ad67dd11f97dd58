"""How a person wants their inbox mailed to them."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, StringConstraints

from casewright_wire.messages.calls import Call, Need

# One plain address. Without `?`, nothing in it is read as an encoded word of a header.
ADDRESS = r"^[A-Za-z0-9_+'=-]+(\.[A-Za-z0-9_+'=-]+)*@[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)*$"
Address = Annotated[str, StringConstraints(strip_whitespace=True, max_length=254, pattern=ADDRESS)]
Frequency = Literal["never", "at-once", "daily"]


class MailChoice(BaseModel):
    available: bool = Field(description="Whether the operator has set up mail.")
    case_text: bool = Field(description="Whether the operator lets mail quote the cases.")
    address: str | None = None
    confirmed: bool = Field(False, description="Nothing but the code is sent until it is.")
    frequency: Frequency = "never"
    hour: int = Field(7, description="When the daily digest is sent, in UTC.")
    failure: str | None = Field(None, description="Why the latest mail has not gone out yet.")


class GetMailChoice(Call[MailChoice]):
    needs = Need(person=True)


class SetMailChoice(Call[MailChoice]):
    """An address that is not confirmed yet is sent a code."""

    needs = Need(person=True)
    frequency: Frequency
    address: Address | None = Field(None, description="Left out, it is forgotten.")
    hour: Annotated[int, Field(ge=0, le=23)] = 7


class ConfirmAddress(Call[MailChoice]):
    needs = Need(person=True)
    code: Annotated[str, StringConstraints(strip_whitespace=True, to_upper=True, max_length=100)]
