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
