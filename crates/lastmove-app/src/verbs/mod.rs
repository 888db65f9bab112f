//! Every verb, as one value each.

pub mod coaching;
pub mod play;
pub mod proofs;
pub mod render;
pub mod table;
pub mod verdicts;

use serde_json::{Map, Value};

use crate::error::{Error, Result};
use crate::limits::{self, Limits};
use crate::options::Options;
use crate::protocol::{Request, Verb};

/// In the order in which the help lists them.
pub static VERBS: &[&Verb] = &[
    &verdicts::SOLVE,
    &verdicts::MOVES,
    &table::TABLE,
    &verdicts::STRATEGY,
    &coaching::SUGGEST,
    &coaching::REVIEW,
    &play::PLAY,
    &render::RENDER,
    &proofs::PROVE,
    &proofs::CHECK,
];

/// Reads one flat object: the field `verb`, that verb's options, and the limits.
pub fn request_from_json(text: &str) -> Result<Request> {
    let mut fields: Map<String, Value> = serde_json::from_str(text)?;
    let name = fields.remove("verb").unwrap_or_default();
    let verb = VERBS.iter().find(|verb| verb.name == name);
    let verb = verb.ok_or_else(|| Error::usage(format!("there is no verb {name}")))?;
    let specs = verb.options.iter().chain(limits::OPTIONS);
    let options = Options::from_json(fields, specs, verb.name)?;
    let limits = Limits::of(&options);
    Ok(Request {
        verb,
        options,
        limits,
    })
}
