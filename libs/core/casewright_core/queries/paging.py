"""Lists, a page at a time."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BaseModel, Field

from casewright_core.limits import MAX_PAGE

T = TypeVar("T")

Limit = Annotated[int, Field(ge=1, le=MAX_PAGE)]
Cursor = Annotated[str, Field(pattern=r"^[0-9]{1,9}$")]


class Page(BaseModel, Generic[T]):
    items: list[T]
    next_cursor: str | None
    total: int


class Paged(BaseModel):
    limit: Limit = 100
    cursor: Cursor | None = None

    @property
    def offset(self) -> int:
        return int(self.cursor or 0)

    def page(self, all: Sequence[T], show: Callable[[T], Any] = lambda x: x) -> dict[str, Any]:
        """The fields of a Page cut from the whole list."""
        shown = [show(item) for item in all[self.offset : self.offset + self.limit]]
        return self.page_of(shown, len(all))

    def page_of(self, items: Sequence[Any], total: int) -> dict[str, Any]:
        """The fields of a Page whose items are already cut."""
        end = self.offset + self.limit
        return {"items": items, "next_cursor": str(end) if end < total else None, "total": total}
