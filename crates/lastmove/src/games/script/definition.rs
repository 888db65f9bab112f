//! What a script defines: a table of rules that it returns, or else global functions.

use mlua::{Function, Table, Value};

use crate::rules::Terms;

const FIELDS: [&str; 9] = [
    "start",
    "players",
    "scored",
    "moves",
    "result",
    "parts",
    "canonical",
    "effort",
    "show",
];

/// A function that a script may define.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Question {
    Moves,
    Parts,
    Result,
    Canonical,
    Effort,
    Show,
}

impl Question {
    const ALL: [Self; 6] = [
        Self::Moves,
        Self::Parts,
        Self::Result,
        Self::Canonical,
        Self::Effort,
        Self::Show,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Moves => "moves",
            Self::Parts => "parts",
            Self::Result => "result",
            Self::Canonical => "canonical",
            Self::Effort => "effort",
            Self::Show => "show",
        }
    }
}

pub(super) struct Definition {
    /// By question.
    functions: [Option<Function>; 6],
    pub terms: Terms,
    pub start: Value,
    /// About what looks like a rule and is none.
    pub doubts: Vec<String>,
}

impl Definition {
    /// `returned` is what the script's top level has returned. An error is its cause.
    pub fn read(returned: &Value, globals: &Table) -> Result<Self, String> {
        let rules = returned
            .as_table()
            .filter(|rules| !field(rules, "moves").is_nil());
        let table = rules.unwrap_or(globals);
        let mut definition = Self {
            functions: Default::default(),
            terms: Terms::default(),
            start: field(table, "start"),
            doubts: Vec::new(),
        };
        let questions = if rules.is_some() {
            &Question::ALL[..]
        } else {
            &Question::ALL[..2]
        };
        for &question in questions {
            definition.functions[question as usize] = match field(table, question.name()) {
                Value::Nil => None,
                Value::Function(function) => Some(function),
                other => {
                    return Err(format!(
                        "`{}` must be a function, not {}",
                        question.name(),
                        other.type_name()
                    ));
                }
            };
        }
        if definition.function(Question::Moves).is_none() {
            return Err("the script must define a global function moves(position), or return a table of rules with `moves`".into());
        }
        definition.terms.has_parts = definition.function(Question::Parts).is_some();
        definition.terms.is_classic = rules.is_none();
        definition.doubts = doubts(rules, globals);
        if let Some(rules) = rules {
            definition.terms.players = players(field(rules, "players"))?;
            definition.terms.is_scored = match field(rules, "scored") {
                Value::Nil => false,
                Value::Boolean(is_scored) => is_scored,
                other => {
                    return Err(format!(
                        "`scored` must be true or false, not {}",
                        other.type_name()
                    ));
                }
            };

            if definition.start.is_nil() {
                definition.start = field(globals, "start");
            }
        }
        Ok(definition)
    }

    #[inline]
    pub fn function(&self, question: Question) -> Option<&Function> {
        self.functions[question as usize].as_ref()
    }
}

fn field(table: &Table, name: &str) -> Value {
    table.raw_get(name).unwrap_or(Value::Nil)
}

fn players(value: Value) -> Result<Option<[String; 2]>, String> {
    if value.is_nil() {
        return Ok(None);
    }
    let names = value.as_table().and_then(|table| {
        table
            .sequence_values()
            .collect::<mlua::Result<Vec<String>>>()
            .ok()
    });
    match names.and_then(|names| <[String; 2]>::try_from(names).ok()) {
        Some(names) if names[0] != names[1] && !names.contains(&String::new()) => Ok(Some(names)),
        _ => Err("`players` must be two different names, as in {\"X\", \"O\"}".into()),
    }
}

fn doubts(rules: Option<&Table>, globals: &Table) -> Vec<String> {
    let mut doubts = Vec::new();
    for (name, kind) in [
        ("result", "function"),
        ("players", "table"),
        ("scored", "boolean"),
    ] {
        let is_in_rules = rules.is_some_and(|rules| !field(rules, name).is_nil());
        if field(globals, name).type_name() == kind && !is_in_rules {
            doubts.push(format!(
                "the global `{name}` is no rule; it counts only in a table that the script returns"
            ));
        }
    }
    for (name, _) in rules
        .iter()
        .flat_map(|rules| rules.pairs::<String, Value>())
        .flatten()
    {
        if !FIELDS.contains(&name.as_str()) {
            doubts.push(format!(
                "the field `{name}` is no rule; the rules are {}",
                FIELDS.join(", ")
            ));
        }
    }
    doubts.sort();
    doubts
}
