//! Why a request failed. JavaScript catches it as JSON.

use lastmove_app::error::Error;
use serde::Serialize;
use wasm_bindgen::JsValue;

use crate::host::worded;

pub type Result<T> = std::result::Result<T, Failure>;

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Failure {
    message: String,
    /// Of an illegal move: the message without the legal moves that it gives away.
    #[serde(skip_serializing_if = "Option::is_none")]
    without_hint: Option<String>,
    /// Of a line of moves: how many of them are legal.
    #[serde(skip_serializing_if = "Option::is_none")]
    legal_moves: Option<usize>,
    /// It was stopped before it had anything to say.
    is_unfinished: bool,
    /// Of a file that can be read in several ways.
    readings: Vec<Choice>,
}

/// A reading, and the option that chooses it. A flag has no value.
#[derive(Debug, Serialize)]
struct Choice {
    description: String,
    option: String,
    value: Option<String>,
}

impl Failure {
    /// Notes that so many moves of a line were played, if it is the next that is at fault.
    pub fn after_moves(mut self, played: usize) -> Self {
        if self.without_hint.is_some() {
            self.legal_moves = Some(played);
        }
        self
    }
}

impl From<Error> for Failure {
    fn from(mut error: Error) -> Self {
        let message = worded(&error.message());
        let readings = Vec::from_iter(error.message().readings().map(|reading| Choice {
            description: reading.description.clone(),
            option: reading.option.name.clone(),
            value: reading.option.value.clone(),
        }));
        let mut without_hint = None;
        if let Error::Game(lastmove::Error::Move { nearest, .. }) = &mut error {
            nearest.clear();
            without_hint = Some(worded(&error.message()));
        }
        Self {
            message,
            without_hint,
            legal_moves: None,
            is_unfinished: matches!(error, Error::Game(lastmove::Error::Budget(_))),
            readings,
        }
    }
}

impl From<lastmove::Error> for Failure {
    fn from(error: lastmove::Error) -> Self {
        Error::Game(error).into()
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Error::from(error).into()
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        serde_json::json!(failure).to_string().into()
    }
}
