"""The parameters and bodies of routes, cut from the bus messages so the two cannot differ."""

from collections.abc import Collection
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, GetPydanticSchema, WithJsonSchema, create_model
from pydantic_core import core_schema

from casewright_core.argument.records import Direction
from casewright_core.drafts.operations import Operation
from casewright_wire.messages.files import Upload


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


# Documented as an operation but taken as anything: the owner checks operations last.
_Unexamined = Annotated[
    Any,
    GetPydanticSchema(
        lambda _, handler: core_schema.no_info_plain_validator_function(
            lambda sent: sent, json_schema_input_schema=handler.generate_schema(Operation)
        )
    ),
]


def shape_of(
    message: type[BaseModel], without: Collection[str] = (), base: type[BaseModel] = Body
) -> type[BaseModel]:
    """The fields of a message that the caller supplies, on top of those of `base`."""
    fields: dict[str, Any] = {
        name: (field.annotation, field)
        for name, field in message.model_fields.items()
        if name not in without and name != "credential"
    }
    if "operations" in fields:
        fields["operations"] = (list[_Unexamined], Field(fields["operations"][1].default))
    return create_model(f"{message.__name__}Request", __base__=base, **fields)


# The parts named `file` of a multipart body.
Files = Annotated[
    list[Upload],
    WithJsonSchema({"type": "array", "items": {"type": "string", "format": "binary"}}),
]
OneFile = Annotated[bytes, WithJsonSchema({"type": "string", "format": "binary"})]
LinkDirection = Annotated[
    Direction | None,
    Field(description="For SACM 1 that does not show it: which end of a link is its source."),
]
