"""One call, from its admission to its commit. A handler only decides; all else happens here.

A handler reads what it needs, works out its answer outside any transaction, and commits. If
another writer changed the case in between, the commit raises `Raced` and the call starts again.
"""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import BaseModel
from sqlalchemy import Connection

from casewright_core.refusal import Refusal
from casewright_owner.kernel.access import Admitted, admit, identify
from casewright_owner.kernel.accounts import Caller
from casewright_owner.kernel.database import Raced
from casewright_owner.kernel.owner import Owner
from casewright_owner.kernel.repeats import Repeat, require_revision
from casewright_owner.kernel.transactions import CaseChange, Transaction, transact
from casewright_wire.bus import Request, parameter_of
from casewright_wire.messages.calls import Call, CaseCall, Within

T = TypeVar("T")
H = TypeVar("H", bound=Callable[["Work", Any], Awaitable[BaseModel]])
_TRIES = 10


@dataclass(frozen=True)
class Handler:
    run: Callable[["Work", Any], Awaitable[BaseModel]]
    in_turn: bool
    counted: bool


HANDLERS: dict[type[Request[Any]], Handler] = {}


def handles(
    *kinds: type[Request[Any]], in_turn: bool = False, counted: bool = True
) -> Callable[[H], H]:
    """Serves these messages. Each says in its `needs` who may send it.

    `in_turn` is for a handler that reads, asks the materializer and then commits. This process
    runs one of those at a time for each case, since they would only make each other start again.
    The second half of a call that was counted when it began is not `counted` for the rate limit.
    """

    def register(run: H) -> H:
        for kind in kinds:
            assert kind not in HANDLERS
            assert hasattr(kind, "needs") or not issubclass(kind, Call)
            HANDLERS[kind] = Handler(run, in_turn, counted)
        return run

    return register


class _Repeated(Exception):
    """The call was made before, with the same idempotency key. The argument is its answer."""


async def carry_out(owner: Owner, call: Any) -> BaseModel:
    kind: type[Request[Any]] = type(call)
    handler = HANDLERS[kind]
    try:
        return await until_unraced(owner, call, handler.run, in_turn=handler.in_turn)
    except _Repeated as repeated:
        first: BaseModel = parameter_of(kind).model_validate_json(repeated.args[0])
        return first


async def until_unraced(
    owner: Owner, call: Any, run: Callable[["Work", Any], Awaitable[T]], *, in_turn: bool
) -> T:
    """A handler whose first half must not be repeated runs its second half through this itself."""
    turn: AbstractAsyncContextManager[None] = owner.turn(call.case_id) if in_turn else nullcontext()
    for _ in range(_TRIES):
        with suppress(Raced):
            async with turn:
                return await run(Work(owner, call), call)
    raise Refusal("unavailable", "The case kept changing under this call.", service=call.service)


class Work:
    """Each read and commit admits the caller anew, in the same transaction."""

    def __init__(self, owner: Owner, call: Request[Any]) -> None:
        self.owner, self._call = owner, call
        # As of the first read, which is what the commit relies on.
        self._first: Admitted | None = None
        self._repeat: Repeat | None = None

    async def read(self, load: Callable[[Connection, Admitted], T], *, loosely: bool = False) -> T:
        """The first read also answers a repeat, and refuses a call that names an old revision."""

        def run(db: Connection) -> T:
            by = self._admit(db)
            loaded = load(db, by)
            self._begin(db, by)
            return loaded

        return await self.owner.database.read(run, loosely=loosely)

    async def admit(self) -> Admitted:
        return await self.read(lambda _, by: by, loosely=True)

    async def commit(
        self, decide: Callable[[CaseChange, Admitted], T], *, guarded: bool = True
    ) -> T:
        """Returns what `decide` does, which for a call with an idempotency key is its answer.

        A write that is not `guarded` neither minds what was committed since the first read, nor
        makes other calls start again.
        """

        def run(transaction: Transaction) -> T:
            by = self._admit(transaction.db)
            change = transaction.change(by.case, by.caller.username)
            first, repeat = self._begin(transaction.db, by)
            if guarded:
                change.rely_on(first.case)
            # An earlier try of the same call may have been under way at the first read.
            if first is not by and (first_answer := repeat.first_answer(transaction.db)):
                raise _Repeated(first_answer)
            result = decide(change, by)
            if isinstance(result, BaseModel):
                repeat.keep(transaction.db, result, transaction.now)
            return result

        return await transact(self.owner, run, self._case_call().case_id)

    async def read_site(self, load: Callable[[Connection, Caller], T]) -> T:
        """For a call that is about no one case."""
        return await self.owner.database.read(lambda db: load(db, self._identify(db)))

    async def commit_site(self, decide: Callable[[Transaction, Caller], T]) -> T:
        return await transact(self.owner, lambda each: decide(each, self._identify(each.db)))

    def _begin(self, db: Connection, by: Admitted) -> tuple[Admitted, Repeat]:
        if self._first is None or self._repeat is None:
            call = self._case_call()
            self._first = by
            self._repeat = Repeat.of(by, call, getattr(call, "idempotency_key", None))
            if first_answer := self._repeat.first_answer(db):
                raise _Repeated(first_answer)
            expected = getattr(call, "expected_working_revision", None)
            # A call that may narrow this is judged by its handler, on what has changed.
            if expected is not None and not isinstance(call, Within):
                require_revision(db, by, expected)
        return self._first, self._repeat

    def _case_call(self) -> CaseCall[Any]:
        assert isinstance(self._call, CaseCall)
        return self._call

    def _admit(self, db: Connection) -> Admitted:
        return admit(db, self._case_call(), self.owner.now())

    def _identify(self, db: Connection) -> Caller:
        assert isinstance(self._call, Call)
        return identify(db, self._call, self.owner.now())
