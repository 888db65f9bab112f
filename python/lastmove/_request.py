"""A request of any verb, as the engine takes it."""

from __future__ import annotations

from ._catalog import VERBS
from ._inputs import Inputs
from ._json import to_json
from ._limits import Options, allowance
from ._native import Engine, Report


class Request:
    """A verb with its own options, the inputs that those name, and its limits."""

    def __init__(self, verb: str, limits: Options, **fields: object) -> None:
        self.verb = verb
        self.limits = limits
        self.fields = fields
        self.inputs = Inputs()
        self.given: list[str] = []
        """The names of the game's options that came with it."""

    def key(self) -> str | None:
        """Equal for requests that have the same answer. One that reads a file has none."""
        specs = VERBS[self.verb]
        given = sorted(
            name for name, value in self.fields.items() if value is not None and value is not False
        )
        if any(specs[name].is_input for name in given):
            return None
        return to_json({"verb": self.verb} | {name: self.fields[name] for name in given})

    def report(self, engine: Engine, limits: Options | None = None) -> Report:
        """The answer of a verb that has a report, within these limits or else its own."""
        report, _ = self._send(engine, self.limits if limits is None else limits)
        assert report is not None
        return report

    def picture(self, engine: Engine) -> tuple[str, bool]:
        """A picture's text, and whether all in it is known."""
        _, picture = self._send(engine, self.limits)
        assert picture is not None
        return picture

    def _send(
        self, engine: Engine, limits: Options
    ) -> tuple[Report | None, tuple[str, bool] | None]:
        text = to_json({"verb": self.verb, **self.fields})
        return engine.respond(text, self.inputs.held, self.given, allowance(limits))
