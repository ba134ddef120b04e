"""How a use case is declared: who may run it, whether it writes, and which tap it serves.

A cog can run only a `UseCase`, and each of these decorators takes a permission. A function whose
second parameter is annotated with a `Tap` is registered for that tap, and needs no handler.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, get_args, get_type_hints

from bot.importers.characters.read import ImportedCharacter
from bot.messages.parts.message import Form, FormValues
from bot.messages.parts.tap import Tap
from bot.messages.phrases.refusals import refusal_text
from bot.messages.screens.forms import correction, is_correction, refilled, to_copy
from bot.service.context import RefusalWithReply, Reply, Request, SlowReply
from bot.service.encounter import permissions
from bot.service.encounter.commands import build_command, perform
from bot.service.encounter.session import EncounterSession
from bot.service.encounter.targeting import CommandBuilder, TargetResolver, ids_of
from rules import limits
from rules.engine import Command
from rules.refusal import Refusal

P = ParamSpec("P")
S = TypeVar("S")
T = TypeVar("T", bound=Tap)


@dataclass(frozen=True)
class UseCase(Generic[P]):
    """A function that answers a member, with the check of its permission."""

    run: Callable[Concatenate[Request, P], Reply | SlowReply]
    writes: bool

    def __call__(self, request: Request, /, *args: P.args, **kwargs: P.kwargs) -> Reply | SlowReply:
        return self.run(request, *args, **kwargs)


@dataclass(frozen=True)
class Filled:
    """What a form was submitted with."""

    values: FormValues
    sheet: ImportedCharacter | None = None  # Read from the file that came with it.

    def picked(self, field: str) -> tuple[str, ...]:
        return self.values.get(field, ())

    def text(self, field: str) -> str:
        return "".join(self.picked(field))

    def number(self, field: str, what: str) -> int | None:
        try:
            return int(text) if (text := self.text(field)) else None
        except ValueError:
            raise Refusal(f"{what} must be a whole number, not {{}}.", text) from None

    def count(self, most: int) -> int:
        """The field How many, which is 1 if it is left empty."""
        count = self.number("count", "How many")
        return limits.within("How many", 1 if count is None else count, 1, most)

    @property
    def says_who(self) -> bool:
        return bool(self.picked("picked") or self.picked("names"))

    def targets(self, resolver: TargetResolver) -> tuple[int, ...]:
        """The creatures of the field Who."""
        if picked := self.picked("picked"):
            return ids_of(resolver.by_ids(map(int, picked)))
        return resolver.targets(self.text("names"))


Permission = Callable[[Request], S]
_Decorator = Callable[[Callable[Concatenate[S, P], Reply | SlowReply]], UseCase[P]]

ON_TAP: dict[type[Tap], UseCase[[Any]]] = {}
ON_SUBMIT: dict[type[Tap], UseCase[[Any, Filled]]] = {}


def reads(permission: Permission[S]) -> _Decorator[S, P]:
    """Declare a use case that changes nothing. It is given what its permission returns."""
    return _declare(permission, writes=False)


def writes(permission: Permission[S]) -> _Decorator[S, P]:
    """Declare a use case that may change what is stored. A repeated interaction runs it once."""
    return _declare(permission, writes=True)


def _declare(permission: Permission[S], *, writes: bool) -> _Decorator[S, P]:
    def decorate(function: Callable[Concatenate[S, P], Reply | SlowReply]) -> UseCase[P]:
        def run(request: Request, /, *args: P.args, **kwargs: P.kwargs) -> Reply | SlowReply:
            return function(permission(request), *args, **kwargs)

        _register(ON_TAP, function, use_case := UseCase(run, writes))
        return use_case

    return decorate


def gives_command(build: Callable[[TargetResolver, T], Command]) -> UseCase[[T]]:
    """Declare a tap that is simply a command. The function builds it, as a slash command would."""

    def run(request: Request, tap: T) -> Reply | SlowReply:
        return act(request, lambda resolver: build(resolver, tap))

    _register(ON_TAP, build, use_case := UseCase(run, writes=True))
    return use_case


def submits(
    permission: Permission[S], form: Callable[[S, T], Form]
) -> Callable[[Callable[[S, T, Filled], Reply | SlowReply]], UseCase[[T, Filled]]]:
    """Declare what submitting a form does. A tap on its button opens what `form` builds.

    A refusal is answered with all that was typed, and a button that opens the form from that.
    A slow use case must therefore refuse before it returns its generator.
    """

    def show(request: Request, tap: T) -> Reply:
        return Reply(refilled(form(permission(request), tap), request.caller.card))

    def refused(request: Request, tap: T, values: FormValues, why: str) -> Reply:
        try:
            message = correction(replace(form(permission(request), tap), values=values), why)
        except Refusal:  # The form cannot be opened again.
            message = to_copy(values, why)
        # A second mistake replaces the answer to the first.
        return Reply(message, in_place=is_correction(request.caller.card))

    def decorate(submit: Callable[[S, T, Filled], Reply | SlowReply]) -> UseCase[[T, Filled]]:
        def run(request: Request, tap: T, filled: Filled) -> Reply | SlowReply:
            try:
                return submit(permission(request), tap, filled)
            except Refusal as refusal:
                why = refusal_text(refusal, request.audience)
                raise RefusalWithReply(refused(request, tap, filled.values, why)) from refusal

        _register(ON_TAP, submit, UseCase(show, writes=False))
        _register(ON_SUBMIT, submit, use_case := UseCase(run, writes=True))
        return use_case

    return decorate


def _register(
    table: dict[type[Tap], UseCase[...]], function: Callable[..., object], use_case: UseCase[...]
) -> None:
    """Enter a use case for each kind of tap that the function's second parameter may be."""
    _, hint, *_ = get_type_hints(function).values()
    for kind in get_args(hint) or [hint]:
        is_tap = isinstance(kind, type) and issubclass(kind, Tap)
        if is_tap and table.setdefault(kind, use_case) is not use_case:
            raise TypeError(f"Two use cases serve the tap {kind.__name__}")


@writes(permissions.per_command)
def act(session: EncounterSession, build: CommandBuilder) -> Reply:
    """Give the command that a member means, in the channel's fight or between fights."""
    return perform(*build_command(session, build))
