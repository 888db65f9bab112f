//! The Python package's functions, the types of their keywords, and the kind of each option.

use lastmove_app::catalog::GAMES;
use lastmove_app::catalog::game::Game;
use lastmove_app::limits::{self, SAVE};
use lastmove_app::options::{Ability, Content, Kind, OptionSpec};
use lastmove_app::verbs::VERBS;
use lastmove_app::view::sentences::capitalised;
use serde_json::json;

const DOCSTRING_WIDTH: usize = 96;

fn in_python<'a>(
    specs: impl IntoIterator<Item = &'a OptionSpec>,
) -> impl Iterator<Item = &'a OptionSpec> {
    specs.into_iter().filter(|spec| spec.is_in_python)
}

/// A game's options but its input, which is its function's first argument.
fn keywords_of(game: &Game) -> impl Iterator<Item = &OptionSpec> {
    let input = game.input.map(|input| input.name);
    in_python(game.options()).filter(move |spec| Some(spec.name) != input)
}

/// The text of `_catalog.py`.
pub fn catalog() -> String {
    let mut text = String::from(
        "\"\"\"The games and the verbs, with the kind of each of their options.\"\"\"\n\nfrom \
         ._specs import GameSpec, OptionSpec\n\nGAMES = {\n",
    );
    for game in GAMES {
        let input = in_python(&game.input)
            .next()
            .map_or("None".into(), |input| json!(input.name).to_string());
        let notation = json!(game.python.notation);
        let on_cluster = truth(game.can(Ability::Cluster));
        let options = option_specs(in_python(game.options()));
        text += &format!(
            "    \"{}\": GameSpec({input}, {notation}, {on_cluster}, {options}),\n",
            game.name
        );
    }
    text += "}\n\nVERBS: dict[str, dict[str, OptionSpec]] = {\n";
    for verb in VERBS {
        text += &format!(
            "    \"{}\": {},\n",
            verb.name,
            option_specs(in_python(verb.options))
        );
    }
    text + "}\n"
}

fn truth(is_true: bool) -> &'static str {
    if is_true { "True" } else { "False" }
}

fn option_specs<'a>(specs: impl Iterator<Item = &'a OptionSpec>) -> String {
    let mut text = String::from("{\n");
    for spec in specs {
        let kind = json!(spec.kind);
        let kind = kind.get("content").unwrap_or(&kind["type"]);
        let is_repeated = truth(spec.is_repeated);
        let is_input = truth(matches!(spec.kind, Kind::Input { .. }));
        text += &format!(
            "        \"{}\": OptionSpec({kind}, {is_repeated}, {is_input}),\n",
            spec.name
        );
    }
    text + "    }"
}

fn function_names() -> Vec<&'static str> {
    let with_function = GAMES.iter().filter(|game| game.python.docstring.is_some());
    let mut names = Vec::from_iter(with_function.map(|game| game.name));
    names.sort_unstable();
    names
}

/// The text of `__init__.py`, whose last lines export the functions.
pub fn exports(written: &str) -> String {
    const MARK: &str = "# `cargo xtask generate` writes the rest.";
    let by_hand = written.split(MARK).next().unwrap_or_default();
    let names = String::from_iter(
        function_names()
            .iter()
            .map(|name| format!("    \"{name}\",\n")),
    );
    format!("{by_hand}{MARK}\n__all__ += [\n{names}]\n")
}

/// The text of `_games.py`.
pub fn functions() -> String {
    let names = function_names();
    let mut definitions = String::new();
    for game in GAMES {
        if let Some(docstring) = game.python.docstring {
            definitions += &function(game, docstring);
        }
    }
    format!(
        r#""""A function for each game."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _options, _types
from ._game import Game, make_game

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = {names:?}
{definitions}"#
    )
}

fn function(game: &Game, docstring: &str) -> String {
    let (name, about) = (game.name, game.about);
    let (parameter, argument) = match &game.input {
        Some(input) => {
            let default = if input.is_required { "" } else { " = None" };
            let parameter = format!("{}: {}{default}, ", input.name, type_of(input));
            (parameter, input.name)
        }
        None => (String::new(), "None"),
    };
    let keywords = format!("Unpack[_options.{}Options]", capitalised(name));
    let docstring = textwrap::indent(&textwrap::fill(docstring, DOCSTRING_WIDTH), "    ");
    format!(
        r#"

def {name}({parameter}**options: {keywords}) -> Game:
    """{about}.

{docstring}
    """
    return make_game("{name}", {argument}, options)
"#
    )
}

/// The text of `_options.py`.
pub fn keywords() -> String {
    let mut text = String::from(
        r#""""The keywords of the games and the verbs. `lastmove VERB GAME --help` says what each means."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from . import _types
"#,
    );
    text += &typed_dict(
        "Limits",
        "_types.Watched",
        limits::OPTIONS.iter().chain([&SAVE]),
    );
    for game in GAMES {
        text += &typed_dict(
            &format!("{}Options", capitalised(game.name)),
            "Limits",
            keywords_of(game),
        );
    }
    // A verb takes the options of its game too, for that question alone.
    text += &typed_dict(
        "Question",
        "Limits",
        GAMES.iter().flat_map(|game| keywords_of(game)),
    );
    for verb in VERBS {
        // A method takes its file as its first argument.
        let is_file = |spec: &&OptionSpec| {
            matches!(
                spec.kind,
                Kind::Output
                    | Kind::Input {
                        content: Content::Proof
                    }
            )
        };
        let specs = in_python(verb.options).filter(|spec| !is_file(spec));
        text += &typed_dict(
            &format!("{}Options", capitalised(verb.name)),
            "Question",
            specs,
        );
    }
    text
}

/// A keyword that options of different types share takes any object.
fn typed_dict<'a>(class: &str, base: &str, specs: impl Iterator<Item = &'a OptionSpec>) -> String {
    let mut keywords: Vec<(&str, String)> = Vec::new();
    for spec in specs {
        let kind = type_of(spec);
        match keywords.iter_mut().find(|(name, _)| *name == spec.name) {
            Some((_, other)) if *other != kind => *other = "object".into(),
            Some(_) => {}
            None => keywords.push((spec.name, kind)),
        }
    }
    let mut text = format!("\n\nclass {class}({base}, total=False):\n");
    for (name, kind) in &keywords {
        text += &format!("    {name}: {kind}\n");
    }
    if keywords.is_empty() {
        text += "    pass\n";
    }
    text
}

fn type_of(spec: &OptionSpec) -> String {
    let kind = match spec.kind {
        Kind::Flag => return "bool".into(),
        Kind::Position => return "object".into(),
        Kind::Choice { choices } if choices.iter().map(|choice| choice.name).eq(["yes", "no"]) => {
            "bool"
        }
        Kind::Choice { choices } => {
            let names = choices
                .iter()
                .flat_map(|choice| [&choice.name].into_iter().chain(choice.aliases));
            &format!("Literal{:?}", Vec::from_iter(names))
        }
        Kind::Text | Kind::Preset { .. } | Kind::OneOf { .. } | Kind::PartOf { .. } => "str",
        Kind::Integer { .. } => "int",
        Kind::Count | Kind::Size | Kind::Column | Kind::Side => "int | str",
        Kind::Seconds => "float",
        Kind::Columns => "Sequence[int | str]",
        Kind::Heaps => "int | str | Iterable[int | str | range]",
        Kind::Move => "Iterable[object]",
        Kind::Assignment => "Mapping[str, object]",
        Kind::Output => "_types.Path",
        Kind::Input { content } => match content {
            Content::Words => "_types.Words",
            Content::Graph => "_types.Graph",
            Content::Script | Content::Proof | Content::Raw => "_types.File",
            Content::Keys => "_types.File | Mapping[str, Iterable[str]]",
            Content::Sets => "_types.File | Iterable[Iterable[object]]",
            Content::Moves | Content::Starts => "_types.File | Iterable[object]",
        },
    };
    if spec.is_required {
        kind.into()
    } else {
        format!("{kind} | None")
    }
}
