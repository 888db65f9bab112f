"""A game in progress, and its verbs."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterable
from functools import partial
from typing import IO, TYPE_CHECKING, Any, Literal, TypeVar, overload

from . import _options
from ._answers import Answer, Checked, Moves, Picture, Review, Solution, Strategy, Suggestion, Table
from ._catalog import VERBS
from ._errors import IllegalMove, Notice, RulesError, warn
from ._limits import LIMITS, Options, unwatched
from ._native import Report
from ._recipe import Recipe, refuse_unknown
from ._request import Request
from ._session import Session
from ._specs import OptionSpec
from ._tables import one_or_many
from ._types import Path, Player

if TYPE_CHECKING:
    from distributed import Client
    from typing_extensions import Unpack

A = TypeVar("A", bound=Answer)

_SECONDS_FOR_A_NOTEBOOK = 2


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
        self, *, cluster: Client | None = None, **options: Unpack[_options.SolveOptions]
    ) -> Solution:
        """Who wins from here, and a best move. `cluster` is a client of Dask's `distributed`."""
        return self._ask(Solution, "solve", options, cluster)

    def moves(
        self, *, cluster: Client | None = None, **options: Unpack[_options.MovesOptions]
    ) -> Moves:
        """Every legal move, and how it ends. A `summary` has the counts without the rows."""
        return self._ask(Moves, "moves", options, cluster)

    def table(self, **options: Unpack[_options.TableOptions]) -> Table:
        """The outcome of every start, or of the given `starts` in their order.

        A `summary` has the counts without the rows. `remaining` leaves out what has been played.
        `critical` lists the words of a chain that change most. `pattern` looks for a period in the
        rows, and `formula` for a formula. Both are only seen and not proved. `sample` keeps so many
        random rows, split evenly between the outcomes, and `seed` repeats them.
        """
        return self._ask(Table, "table", options)

    def strategy(self, **options: Unpack[_options.StrategyOptions]) -> Strategy:
        """What the winner, or a given `player`, must remember; of a tree, `depth` moves deep."""
        return self._ask(Strategy, "strategy", options)

    def suggest(self, **options: Unpack[_options.SuggestOptions]) -> Suggestion:
        """A move to make now, proved or not, within the timeout: 3 seconds by default."""
        return self._ask(Suggestion, "suggest", options)

    def review(self, **options: Unpack[_options.ReviewOptions]) -> Review:
        """Each move played so far, judged, within the timeout: 10 seconds by default."""
        return self._ask(Review, "review", options)

    @overload
    def prove(
        self, output: Path, *, all_moves: Literal[True], **options: Unpack[_options.MovesOptions]
    ) -> Moves: ...
    @overload
    def prove(self, output: Path, **options: Unpack[_options.ProveOptions]) -> Solution: ...
    def prove(self, output: Path, **options: Any) -> Solution:
        """As `solve`, and write a proof. With `all_moves`, as `moves`, and the proof covers each."""
        game, request = self._prepare("prove", {**options, "output": output})
        with game._session.searching(request.limits) as engine, game._names.lasting():
            kind = Moves if options.get("all_moves") else Solution
            return game._answer(kind, request.report(engine))

    def check(self, proof: Path | IO[bytes], **options: Unpack[_options.CheckOptions]) -> Checked:
        """What a proof establishes for this position. Raises ProofError if it does not hold."""
        game, request = self._prepare("check", {**options, "proof": proof})
        with game._session.engine() as engine:
            return game._answer(Checked, request.report(engine))

    def render(
        self, output: Path | None = None, **options: Unpack[_options.RenderOptions]
    ) -> Picture:
        """A picture, within the timeout: 10 seconds by default. It is also written to `output`.

        Its `format` is "svg", "html" or "dot": by default that of the file's extension, or else
        SVG. In Ghost it is a `player`'s sheet.
        """
        medium = options.get("format") or ("svg" if output is None else None)
        game, request = self._prepare("render", {**options, "output": output, "format": medium})
        with game._session.searching(request.limits) as engine:
            text, complete = request.picture(engine)
        extension = os.path.splitext(output or "")[1][1:].lower()
        return Picture(text, medium or extension, complete=complete)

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

    def _prepare(self, verb: str, options: Options) -> tuple[Game, Request]:
        """The game that a question with these options is about, and its request."""
        recipe = self._session.recipe
        specs = VERBS[verb]
        refuse_unknown(options, recipe.keywords.union(specs), verb)
        limits, rules = _split({name: options[name] for name in options if name not in specs})
        request = Request(verb, {**self._session.limits, **limits})
        request.given = [name for name, value in rules.items() if value is not None]
        for name in specs.keys() & options:
            request.fields[name] = recipe.convert(name, specs[name], options[name], request.inputs)
        return self._with_rules(rules) if rules else self, request

    def _with_rules(self, rules: Options) -> Game:
        """This game at this position, with other options."""
        session = self._session
        line = [] if "start" in rules else list(session.lasting_line())
        specs = session.recipe.spec.options
        can_be_kept = all(_stays_the_same(specs[name], value) for name, value in rules.items())
        if can_be_kept and self._sibling is not None and self._sibling[0] == rules:
            sibling = self._sibling[1]
            if sibling._session.line != line:
                sibling._finished.clear()
                sibling._session.go_to(line)
            return sibling
        sibling = Game(session.recipe_as_read(), {**session.limits, **rules}, line)
        self._sibling = (rules, sibling) if can_be_kept else None
        return sibling

    def _ask(self, kind: type[A], verb: str, options: Options, cluster: Client | None = None) -> A:
        with self._session.lock:
            game, request = self._prepare(verb, options)
            key = request.key()
            if key in game._finished and "save" not in options:
                known: A = game._finished[key]
                return known._amended(nodes=0)
            with game._session.searching(request.limits) as engine:

                def ask(limits: Options) -> A:
                    return game._answer(kind, request.report(engine, limits))

                if cluster is None:
                    answer = ask(request.limits)
                else:
                    answer = game._spread(cluster, ask, kind, request.limits)
            if key is not None and answer.stopped is None:
                game._finished[key] = answer
            return answer

    def _spread(
        self, client: Client, ask: Callable[[Options], A], kind: type[A], limits: Options
    ) -> A:
        from ._cluster import search

        if not self._session.recipe.spec.runs_on_cluster:
            warn(f"a cluster does not serve {self._session.recipe.kind}, so this is solved here")
            return ask(limits)
        return search(client, self._session, ask, limits, needs_all=kind is Moves)

    def _answer(self, kind: type[A], report: Report) -> A:
        session = self._session
        return kind(report, self._names, partial(_draw, session, tuple(session.line)))


def make_game(kind: str, source: object, options: Options) -> Game:
    """A game of the catalog, from its input and its keywords."""
    recipe = Recipe(kind)
    refuse_unknown(options, recipe.keywords, kind)
    name = recipe.spec.input
    return Game(recipe if name is None else recipe.with_options({name: source}), options)


def _stays_the_same(spec: OptionSpec, value: object) -> bool:
    """Whether an option means the same each time. A file may change, and a move is played anew."""
    return isinstance(value, int | str) and not spec.is_input and spec.kind != "move"


def _split(options: Options) -> tuple[dict[str, Any], dict[str, Any]]:
    """The limits among some options, and the rest."""
    limits = {name: value for name, value in options.items() if name in LIMITS}
    return limits, {name: value for name, value in options.items() if name not in LIMITS}


def _draw(session: Session, line: Iterable[str]) -> str | None:
    """The picture of the position after these moves, whatever has been played since."""
    with session.engine() as engine, warnings.catch_warnings():
        warnings.simplefilter("ignore", Notice)
        here = list(session.line)
        limits = {**session.limits, "timeout": _SECONDS_FOR_A_NOTEBOOK, "progress": None}
        request = Request("render", limits, format="svg")
        try:
            session.go_to(line)
            return request.picture(engine)[0]
        except RulesError:
            return None  # A game without a start has no picture.
        finally:
            session.go_to(here)
