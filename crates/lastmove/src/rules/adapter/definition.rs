//! The fields that rules define: which are rules, which are mistakes for one, and which are neither.

use serde::Deserialize;

use crate::answer::{Message, option};
use crate::message;
use crate::rules::Terms;

/// A function that rules may define.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Function {
    Moves,
    Parts,
    Result,
    Canonical,
    Effort,
    Show,
    Evaluate,
    Bounds,
}

impl Function {
    pub const ALL: [Self; 8] = [
        Self::Moves,
        Self::Parts,
        Self::Result,
        Self::Canonical,
        Self::Effort,
        Self::Show,
        Self::Evaluate,
        Self::Bounds,
    ];

    pub fn name(self) -> &'static str {
        RULES[self as usize].0
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Kind {
    Function,
    Boolean,
    Names,
    Any,
}

/// Each rule with its kind, and with other names that people give it. The functions come first.
const RULES: [(&str, Kind, &[&str]); 13] = [
    ("moves", Kind::Function, &[]),
    ("parts", Kind::Function, &[]),
    (
        "result",
        Kind::Function,
        &[
            "winner",
            "outcome",
            "gameover",
            "isover",
            "terminal",
            "isterminal",
        ],
    ),
    (
        "canonical",
        Kind::Function,
        &["canonicalize", "canonicalise"],
    ),
    ("effort", Kind::Function, &[]),
    ("show", Kind::Function, &[]),
    ("evaluate", Kind::Function, &[]),
    ("bounds", Kind::Function, &[]),
    ("start", Kind::Any, &[]),
    ("players", Kind::Names, &["sides"]),
    ("scored", Kind::Boolean, &["scoring", "isscored", "points"]),
    ("sudden_death", Kind::Boolean, &["suddendeath"]),
    ("only_caches", Kind::Boolean, &[]),
];

/// Options of a question, which change the game and which rules cannot set.
const OPTIONS: [&str; 3] = ["misere", "rounds", "turn"];

/// What a field holds.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Declared {
    Function,
    Boolean(bool),
    /// A list of strings or integers.
    Names(Vec<String>),
    /// Anything else, as a message describes it.
    Other(String),
}

impl Declared {
    fn is(&self, kind: Kind) -> bool {
        matches!(
            (self, kind),
            (_, Kind::Any)
                | (Self::Function, Kind::Function)
                | (Self::Boolean(_), Kind::Boolean)
                | (Self::Names(_), Kind::Names)
        )
    }

    fn description(&self) -> &str {
        match self {
            Self::Function => "a function",
            Self::Boolean(_) => "a boolean",
            Self::Names(_) => "a list",
            Self::Other(description) => description,
        }
    }
}

#[derive(Debug, Clone, Deserialize)]
pub struct Field {
    pub name: String,
    pub value: Declared,
    /// The rules' own code reads it, so it is not ignored even if it is no rule.
    pub is_used: bool,
}

#[derive(Debug, Clone)]
pub struct Definition {
    pub(crate) terms: Terms,
    /// By function: whether it is defined.
    functions: [bool; Function::ALL.len()],
    /// The rules promise that what their calls change makes no difference to any answer.
    pub(super) only_caches: bool,
    /// Notices about fields: those that may or may not be meant as rules, and those that change moves.
    pub doubts: Vec<String>,
}

impl Definition {
    /// An error is its cause.
    pub fn read(fields: &[Field]) -> Result<Self, Message> {
        let mut definition = Self {
            terms: Terms::default(),
            functions: [false; _],
            only_caches: false,
            doubts: Vec::new(),
        };
        for field in fields {
            // These words also name data, such as the size of a board.
            let is_data =
                ["evaluate", "bounds"].contains(&&*field.name) && field.value != Declared::Function;
            if is_rule(&field.name) && !is_data {
                definition.take(field)?;
            } else {
                definition.check_stray(field, fields)?;
            }
        }
        if !definition.has(Function::Moves) {
            return Err("the rules need the function `moves`".into());
        }
        let terms = &definition.terms;
        let is_plain = !terms.has_sides() && !terms.is_scored && !definition.has(Function::Bounds);
        if terms.has_sudden_death && !(is_plain && definition.has(Function::Result)) {
            return Err(
                "`sudden_death` needs a `result`, and no `players`, `scored` or `bounds`".into(),
            );
        }
        if terms.has_sudden_death {
            let notice = "with `sudden_death`, moves that lose at once or by the next move are left \
                          out, and who has only those has lost";
            definition.doubts.push(notice.into());
        }
        definition.terms.has_parts = definition.has(Function::Parts);
        definition.terms.has_bounds = definition.has(Function::Bounds);
        definition.terms.lacks_canonical = !definition.has(Function::Canonical);
        definition.doubts.sort();
        Ok(definition)
    }

    /// Errors will name this file, and the line of its `moves`.
    #[must_use]
    pub fn in_file(mut self, name: &str, line: Option<usize>) -> Self {
        self.terms.source = Some((name.to_owned(), line));
        self
    }

    /// As [`Terms::identity`].
    #[must_use]
    pub fn identity(mut self, identity: &str) -> Self {
        self.terms = self.terms.identity(identity);
        self
    }

    #[inline]
    pub(super) fn has(&self, function: Function) -> bool {
        self.functions[function as usize]
    }

    fn take(&mut self, Field { name, value, .. }: &Field) -> Result<(), String> {
        let found = value.description();
        let refuse = |wanted| Err(format!("`{name}` must be {wanted}, not {found}"));
        let function = Function::ALL.iter().find(|each| each.name() == name);
        match (function, name.as_str(), value) {
            (Some(&function), _, Declared::Function) => self.functions[function as usize] = true,
            (Some(_), ..) => return refuse("a function"),
            (_, "start", _) => {}
            (_, "players", _) => self.terms.players = Some(players(value)?),
            (_, "scored", Declared::Boolean(truth)) => self.terms.is_scored = *truth,
            (_, "sudden_death", Declared::Boolean(truth)) => self.terms.has_sudden_death = *truth,
            (_, "only_caches", Declared::Boolean(truth)) => self.only_caches = *truth,
            _ => return refuse("true or false"),
        }
        Ok(())
    }

    fn check_stray(&mut self, field: &Field, all: &[Field]) -> Result<(), Message> {
        let name = &field.name;
        let meant = meant_rule(field, all);
        if let Some(meant) = meant.filter(|_| !field.is_used) {
            return Err(ignored(name, meant));
        }
        if !field.is_used || meant.is_some() {
            let rules = RULES.map(|(name, ..)| name).join(", ");
            let doubt = format!("the field `{name}` is no rule; the rules are {rules}");
            self.doubts.push(doubt);
        }
        Ok(())
    }
}

/// The error for a field or a global that would be ignored, and was perhaps meant as a rule or an option.
pub(crate) fn ignored(name: &str, meant: &str) -> Message {
    let advice = if OPTIONS.contains(&meant) {
        message!("ask for it with ", option(meant))
    } else {
        message!("if it is meant as one, name it `{meant}`")
    };
    message!("`{name}` is no rule, and would be ignored; ", advice)
}

pub(crate) fn is_rule(name: &str) -> bool {
    RULES.iter().any(|(rule, ..)| *rule == name)
}

fn players(value: &Declared) -> Result<[String; 2], String> {
    if let Declared::Names(names) = value
        && let [one, two] = &names[..]
        && one != two
        && !names.iter().any(String::is_empty)
    {
        return Ok([one.clone(), two.clone()]);
    }
    Err("`players` must be two different names, such as \"X\" and \"O\"".into())
}

/// The rule or the option that a field looks like. `rules` are the fields that count.
pub(crate) fn meant_rule(field: &Field, rules: &[Field]) -> Option<&'static str> {
    if field.value == Declared::Boolean(false) {
        return None;
    }
    let plain = field.name.to_lowercase().replace('_', "").replace('è', "e");
    if let Some(option) = OPTIONS.into_iter().find(|option| *option == plain) {
        return (field.value != Declared::Function).then_some(option);
    }
    RULES.into_iter().find_map(|(name, kind, synonyms)| {
        let is_defined = rules.iter().any(|rule| rule.name == name);
        let is_alike = synonyms.contains(&&*plain) || is_misspelling(&plain, name);
        (is_alike && field.value.is(kind) && !is_defined).then_some(name)
    })
}

/// Whether one name is another, but for its case and a slip of the hand; or two in a long name.
pub(crate) fn is_misspelling(typed: &str, name: &str) -> bool {
    let slips = match name.len() {
        0..4 => 0,
        4..9 => 1,
        _ => 2,
    };
    strsim::osa_distance(&typed.to_lowercase(), &name.to_lowercase()) <= slips
}
