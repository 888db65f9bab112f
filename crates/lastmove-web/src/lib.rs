//! The front door for JavaScript: setups, questions and reports cross it as JSON.

use lastmove_app::door::Bare;
use lastmove_app::limits::Limits;
use lastmove_app::question::Question;
use lastmove_app::session::Session;
use lastmove_app::setup;
use lastmove_app::spelling::respell;
use wasm_bindgen::prelude::*;

/// A game that keeps what it has proved.
#[wasm_bindgen]
pub struct Game {
    session: Session,
    notices: Vec<String>,
}

#[wasm_bindgen]
impl Game {
    /// Sets a game up, such as `{"game": "heaps", "rule": "nim", "start": [3, 4, 5]}`.
    #[wasm_bindgen(constructor)]
    pub fn new(setup: &str) -> Result<Self, JsError> {
        let setup = setup::from_json(serde_json::from_str(setup)?)?;
        let mut door = Bare::default();
        let session =
            Session::open(setup, &mut door, &Limits::default().budget()).map_err(refusal)?;
        Ok(Self {
            session,
            notices: door.notices,
        })
    }

    /// What was guessed or left out while the input was read.
    pub fn notices(&self) -> Vec<String> {
        self.notices
            .iter()
            .map(|notice| with_field_names(notice))
            .collect()
    }

    /// Answers a question such as `{"verb": "moves"}`, within limits such as `{"timeout": 1}`.
    pub fn ask(&mut self, question: &str, limits: &str) -> Result<String, JsError> {
        let question: Question = serde_json::from_str(question)?;
        let limits: Limits = serde_json::from_str(limits)?;
        let report = self
            .session
            .ask(&question, &mut Bare::default(), &limits.budget())
            .map_err(refusal)?;
        Ok(serde_json::to_string(&report)?)
    }
}

fn refusal(error: lastmove_app::error::Error) -> JsError {
    JsError::new(&with_field_names(&error.to_string()))
}

fn with_field_names(message: &str) -> String {
    respell(message, |field| format!("`{field}`"))
}
