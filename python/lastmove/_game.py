"""A game in progress, and its verbs."""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Callable, Iterable
from functools import partial
from typing import IO, TYPE_CHECKING, Any, Literal, TypeVar, overload

from . import _options
from ._answers import Answer, Checked, Moves, Picture, Review, Solution, Strategy, Suggestion, Table
from ._errors import IllegalMove, Notice, RulesError, warn
from ._inputs import Inputs, one_or_many, read_file
from ._json import to_json
from ._native import Report
from ._options import File, Path, Player
from ._recipe import KEYWORDS, WITH_FILES, Recipe, refuse_unknown
from ._requests import LIMITS, Options, request, unwatched
from ._session import Session

if TYPE_CHECKING:
    from distributed import Client
    from typing_extensions import Unpack

A = TypeVar("A", bound=Answer)

_SECONDS_FOR_A_NOTEBOOK = 2
_ON_A_CLUSTER = ("chain", "geography", "script", "rules")


class Game:
    """A game in progress, which keeps what it has proved. Functions such as `chain` make one.

    Every verb takes the limits `timeout`, `max_nodes`, `memory` and `threads`; `save`, a file to go
    on from and to keep what is proved in; and `progress`, a function that is told a `Progress` a few
    times a second, and that may raise StopIteration to end the search. What the limits leave open is
    "unknown". A verb also takes the options of its game, for that question alone.
    """

    def __init__(self, recipe: Recipe, options: Options, line: Iterable[str] = ()) -> None:
        limits, rules = _split(options)
        played = rules.pop("played", None)
        after = rules.pop("after", None)
        self._session = Session(recipe.with_options(rules), limits)
        self._names = self._session.recipe.names
        # The answers about this position that leave nothing unknown, by their questions.
        self._finished: dict[object, Any] = {}
        self._sibling: tuple[Options, Game] | None = None
        self._session.go_to(line)
        if played is not None:
            self._session.play_all(played)
        if after is not None:
            self.play(*one_or_many(after))

    def play(self, *moves: object) -> None:
        """Play a move, or several in turn. If one raises IllegalMove, none is played."""
        session = self._session
        with session.lock:
            self._finished.clear()
            before = len(session.line)
            try:
                for move in moves:
                    session.play(move)
            except IllegalMove as refusal:
                refusal.nearest = [self._names.read(name) for name in refusal.nearest]
                session.go_to(session.line[:before])
                raise

    def undo(self) -> Any:
        """Take back the last move and return it, or return None if there is none."""
        session = self._session
        with session.lock:
            if not session.line:
                return None
            last = session.line[-1]
            self._finished.clear()
            session.go_to(session.line[:-1])
            return self._names.read(last)

    @property
    def history(self) -> list[Any]:
        """The moves played since the start."""
        return [self._names.read(name) for name in self._session.line]

    @property
    def position(self) -> Any:
        """The current position. It is "" before the first move of a game without a start."""
        with self._session.engine() as engine:
            return self._names.read_position(engine.position())

    @property
    def mover(self) -> Player:
        """The player about to move."""
        with self._session.engine() as engine:
            return "first" if engine.is_first_to_move() else "second"

    def legal_moves(self) -> list[Any]:
        """The moves that can be played now, without judging them. With none, the game is over."""
        with self._session.engine() as engine:
            names = engine.legal_moves(unwatched(self._session.limits))
        return [self._names.read(name) for name in names]

    def solve(
        self, *, cluster: Client | None = None, **options: Unpack[_options.Question]
    ) -> Solution:
        """Who wins from here, and a best move. `cluster` is a client of Dask's `distributed`."""
        return self._ask(Solution, {"verb": "solve"}, options, cluster)

    def moves(
        self,
        *,
        summary: bool = False,
        cluster: Client | None = None,
        **options: Unpack[_options.Question],
    ) -> Moves:
        """Every legal move, and how it ends. A `summary` has the counts without the rows."""
        return self._ask(Moves, {"verb": "moves", "summary": summary}, options, cluster)

    def table(
        self,
        *,
        starts: File | Iterable[object] | None = None,
        summary: bool = False,
        remaining: bool = False,
        critical: bool = False,
        pattern: bool = False,
        **options: Unpack[_options.Question],
    ) -> Table:
        """The outcome of every start, or of the given `starts` in their order.

        `remaining` leaves out what has been played. `critical` lists the words of a chain that
        change most. `pattern` looks for a period in the rows, which is only seen and not proved.
        """
        question: dict[str, object] = {
            "verb": "table",
            "summary": summary,
            "remaining": remaining,
            "critical": critical,
            "pattern": pattern,
        }
        inputs = Inputs()
        if starts is not None:
            for name in ("start", "after", "played"):
                if options.get(name) is not None:
                    raise RulesError(
                        f"the rows are those of `starts`, so `{name}` would be ignored"
                    )
            lines = self._session.recipe.lines_of_starts(starts)
            question["starts"] = inputs.lines(starts, "starts", lines)
        return self._ask(Table, question, options, held=inputs.held)

    def strategy(
        self,
        *,
        player: Player | None = None,
        depth: int | None = None,
        **options: Unpack[_options.Question],
    ) -> Strategy:
        """What the winner, or this `player`, must remember; of a tree, so many moves deep."""
        return self._ask(Strategy, {"verb": "strategy", "player": player, "depth": depth}, options)

    def suggest(self, **options: Unpack[_options.Question]) -> Suggestion:
        """A move to make now, proved or not, within the timeout: 3 seconds by default."""
        return self._ask(Suggestion, {"verb": "suggest"}, options)

    def review(self, **options: Unpack[_options.Question]) -> Review:
        """Each move played so far, judged, within the timeout: 10 seconds by default."""
        return self._ask(Review, {"verb": "review"}, options)

    @overload
    def prove(
        self,
        output: Path,
        *,
        all_moves: Literal[True],
        summary: bool = False,
        **options: Unpack[_options.Question],
    ) -> Moves: ...
    @overload
    def prove(
        self,
        output: Path,
        *,
        all_moves: bool = False,
        summary: bool = False,
        **options: Unpack[_options.Question],
    ) -> Solution: ...
    def prove(
        self,
        output: Path,
        *,
        all_moves: bool = False,
        summary: bool = False,
        **options: Unpack[_options.Question],
    ) -> Solution:
        """As `solve`, and write a proof. With `all_moves`, as `moves`, and the proof covers each."""
        game, limits = self._prepare("prove", options)
        proving = to_json({"all_moves": all_moves, "summary": summary})
        with game._session.searching(limits) as engine, game._names.lasting():
            report = engine.prove(output, proving, request(limits))
            return game._answer(Moves if all_moves else Solution, report)

    def check(self, proof: Path | IO[bytes], **options: Unpack[_options.Question]) -> Checked:
        """What a proof establishes for this position. Raises ProofError if it does not hold."""
        game, limits = self._prepare("check", options)
        name: Path
        if isinstance(proof, str | os.PathLike):
            name, content = proof, None
        else:
            name, content = read_file(proof, "proof")
        with game._session.engine() as engine:
            return game._answer(Checked, engine.check(name, content, request(limits)))

    def render(
        self,
        output: Path | None = None,
        *,
        format: Literal["svg", "html", "dot"] | None = None,
        player: Player | None = None,
        **options: Unpack[_options.Question],
    ) -> Picture:
        """A picture, within the timeout: 10 seconds by default. It is also written to `output`.

        The format is that of the file's extension, or else SVG. In Ghost it is a `player`'s sheet.
        """
        game, limits = self._prepare("render", options)
        extension = format or ("svg" if output is None else os.path.splitext(output)[1][1:].lower())
        with game._session.searching(limits) as engine:
            text, complete = engine.render(extension, json.dumps(player), output, request(limits))
        return Picture(text, extension, complete=complete)

    def export_facts(self) -> bytes:
        """What is proved, as a saved search has it. From now on, the game keeps all that it can."""
        self._session.refuse_unless_saveable()
        with self._session.engine() as engine:
            engine.keep_facts()
            return engine.export_facts()

    def import_facts(self, facts: bytes) -> None:
        """Take in what a game of the same rules has exported. Anything else raises SaveError."""
        self._session.refuse_unless_saveable()
        with self._session.engine() as engine:
            engine.import_facts(facts, unwatched(self._session.limits))

    def __repr__(self) -> str:
        kind = self._session.recipe.kind
        position = self.position
        place = "its start" if position == "" else repr(position)
        return f"<lastmove.Game: {kind} at {place}, {self.mover} player to move>"

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy is set up afresh, at the same position."""
        session = self._session
        return Game, (session.recipe_as_read(), session.limits, session.lasting_line())

    def _repr_svg_(self) -> str | None:
        return _draw(self._session, self._session.line)

    def _prepare(self, verb: str, options: Options) -> tuple[Game, Options]:
        """The game that a question with these options is about, and its limits."""
        session = self._session
        refuse_unknown(options, KEYWORDS[session.recipe.kind], verb)
        limits, rules = _split(options)
        limits = {**session.limits, **limits}
        if not rules:
            return self, limits
        line = [] if "start" in rules else list(session.lasting_line())
        can_be_kept = all(isinstance(value, int | str) for value in rules.values())
        can_be_kept &= rules.keys().isdisjoint(WITH_FILES)
        if can_be_kept and self._sibling is not None and self._sibling[0] == rules:
            sibling = self._sibling[1]
            if sibling._session.line != line:
                sibling._finished.clear()
                sibling._session.go_to(line)
            return sibling, limits
        sibling = Game(session.recipe_as_read(), {**session.limits, **rules}, line)
        self._sibling = (rules, sibling) if can_be_kept else None
        return sibling, limits

    def _ask(
        self,
        kind: type[A],
        question: Options,
        options: Options,
        cluster: Client | None = None,
        held: dict[str, bytes] | None = None,
    ) -> A:
        with self._session.lock:
            game, limits = self._prepare(question["verb"], options)
            key = tuple(question.values())
            can_be_kept = "starts" not in question
            if key in game._finished and "save" not in options:
                known: A = game._finished[key]
                return known._amended(nodes=0)
            with game._session.searching(limits) as engine:

                def ask(limits: Options) -> A:
                    report = engine.ask(to_json(question), held or {}, request(limits))
                    return game._answer(kind, report)

                answer = (
                    ask(limits) if cluster is None else game._spread(cluster, ask, kind, limits)
                )
            if can_be_kept and answer.stopped is None:
                game._finished[key] = answer
            return answer

    def _spread(
        self, client: Client, ask: Callable[[Options], A], kind: type[A], limits: Options
    ) -> A:
        from ._cluster import search

        if self._session.recipe.kind not in _ON_A_CLUSTER:
            warn("a cluster serves chains, geography and your own games, so this is solved here")
            return ask(limits)
        return search(client, self._session, ask, limits, needs_all=kind is Moves)

    def _answer(self, kind: type[A], report: Report) -> A:
        session = self._session
        return kind(report, self._names, partial(_draw, session, tuple(session.line)))


def _split(options: Options) -> tuple[dict[str, Any], dict[str, Any]]:
    """The limits among some options, and the rest."""
    limits = {name: value for name, value in options.items() if name in LIMITS}
    return limits, {name: value for name, value in options.items() if name not in LIMITS}


def _draw(session: Session, line: Iterable[str]) -> str | None:
    """The picture of the position after these moves, whatever has been played since."""
    with session.engine() as engine, warnings.catch_warnings():
        warnings.simplefilter("ignore", Notice)
        here = list(session.line)
        limits = request(session.limits, timeout=_SECONDS_FOR_A_NOTEBOOK, progress=None)
        try:
            session.go_to(line)
            return engine.render("svg", "null", None, limits)[0]
        except RulesError:
            return None  # A game without a start has no picture.
        finally:
            session.go_to(here)
