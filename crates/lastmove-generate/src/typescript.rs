//! The page's copy of the catalog, and the types of what the engine sends it.

use std::collections::BTreeMap;

use lastmove::{Ending, Outcome, Player, Stopped};
use lastmove_app::catalog::board_offers::{self, BoardOffer};
use lastmove_app::catalog::game::Game;
use lastmove_app::catalog::{GAMES, common};
use lastmove_app::examples::{self, Example};
use lastmove_app::options::{Kind, OptionSpec};
use lastmove_app::picture::Parts;
use lastmove_app::play::turn::Turn;
use lastmove_app::verbs::VERBS;
use lastmove_app::view::standing::Standing;
use serde_json::{Value, json};
use ts_rs::{Config, TS, TypeVisitor};

/// The text of `catalog.ts`.
pub fn catalog() -> String {
    let games = Vec::from_iter(GAMES.iter().filter(|game| game.page.is_some()));
    let verbs = BTreeMap::from_iter(VERBS.iter().map(|verb| (verb.name, verb.options)));
    let common = Vec::from_iter(common::SECTIONS.iter().chain([&common::MOVES]));
    let boards = board_offers::all().expect("a test opens each");
    let constants = [
        ("GAME_SPECS: GameSpec[]", json!(games)),
        ("COMMON_SECTIONS: Section[]", json!(common)),
        (
            "VERB_OPTIONS: Record<Request[\"verb\"], OptionSpec[]>",
            json!(verbs),
        ),
        ("EXAMPLE_SPECS: ExampleSpec[]", json!(examples::ALL)),
        ("BOARD_OFFERS: BoardOffer[]", json!(boards)),
    ];
    let mut text = String::from(
        "import type { BoardOffer, ExampleSpec, GameSpec, OptionSpec, Request, Section } from \
         \"./types.ts\";\n",
    );
    for (name, value) in constants {
        text += &format!("\nexport const {name} = {};\n", a_line_each(&value));
    }
    text
}

/// An array or an object with each item on a line of its own.
fn a_line_each(value: &Value) -> String {
    match value {
        Value::Object(fields) => {
            let lines = fields
                .iter()
                .map(|(name, item)| format!("  {name}: {item},\n"));
            format!("{{\n{}}}", String::from_iter(lines))
        }
        _ => {
            let lines = value
                .as_array()
                .into_iter()
                .flatten()
                .map(|item| format!("  {item},\n"));
            format!("[\n{}]", String::from_iter(lines))
        }
    }
}

/// The text of `types.ts`.
pub fn types() -> String {
    let mut declarations = Declarations::default();
    declarations.visit::<Game>();
    declarations.visit::<Example>();
    declarations.visit::<BoardOffer>();
    declarations.visit::<Standing>();
    declarations.visit::<Turn>();
    declarations.visit::<Parts>();
    let enums = [
        (
            "Outcome",
            json!([Outcome::Win, Outcome::Loss, Outcome::Draw, Outcome::Unknown]),
        ),
        ("Ending", json!([Ending::Tie, Ending::Endless])),
        ("Player", json!([Player::First, Player::Second])),
        (
            "Stopped",
            json!([
                Stopped::Timeout,
                Stopped::Memory,
                Stopped::Interrupt,
                Stopped::Limit
            ]),
        ),
    ];
    let mut text = request_type();
    for (name, variants) in enums {
        text += &format!(
            "\nexport type {name} = {};\n",
            union(variants.as_array().into_iter().flatten())
        );
    }
    for declaration in declarations.0.values() {
        text += &format!("\nexport {declaration}\n");
    }
    text
}

/// Of the types that it visits and of all that those use, by their names.
#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::default();
        let is_declared = T::output_path().is_some();
        if is_declared && self.0.insert(T::ident(&config), T::decl(&config)).is_none() {
            T::visit_dependencies(self);
        }
    }
}

fn union(members: impl Iterator<Item = impl ToString>) -> String {
    Vec::from_iter(members.map(|member| member.to_string())).join(" | ")
}

fn request_type() -> String {
    let mut text = String::from("export type Request =");
    for verb in VERBS {
        let fields = String::from_iter(verb.options.iter().map(field));
        text += &format!("\n  | {{ verb: \"{}\"{fields} }}", verb.name);
    }
    text + ";\n"
}

fn field(spec: &OptionSpec) -> String {
    let kind = match spec.kind {
        Kind::Flag => "boolean".into(),
        Kind::Choice { choices } => union(choices.iter().map(|choice| json!(choice.name))),
        Kind::Integer { .. } | Kind::Count | Kind::Seconds | Kind::Size => "number".into(),
        _ => "string".into(),
    };
    let mark = if spec.is_required { "" } else { "?" };
    format!("; {}{mark}: {kind}", spec.name)
}
