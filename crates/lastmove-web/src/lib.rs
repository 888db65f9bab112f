//! The front door for the page. Setups, requests and answers cross it as JSON, whose types are
//! in `web/src/generated/`, and rows as `Columns`.

mod answer;
mod columns;
mod failure;
mod game;
mod host;
mod inputs;
mod position;
mod script;

use lastmove::{Input, judge};
use lastmove_app::picture;
use lastmove_app::view::evaluation;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::failure::Result;

#[wasm_bindgen]
pub fn poj2599(name: &str, cases: Vec<u8>) -> Result<String> {
    Ok(judge::poj2599(Input::new(name, cases))?)
}

#[wasm_bindgen]
pub fn cf455b(name: &str, cases: Vec<u8>) -> Result<String> {
    Ok(judge::cf455b(Input::new(name, cases))?)
}

/// The sentences about a value and its thermograph, as JSON.
#[wasm_bindgen]
pub fn evaluate(expression: &str) -> Result<String> {
    let found = lastmove::evaluate(expression, &host::budget())?;
    let sentences = evaluation::sentences(&found);
    let picture = picture::thermograph_parts(&found);
    Ok(json!({"sentences": sentences, "picture": picture}).to_string())
}
