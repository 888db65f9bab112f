//! A game that keeps what it has proved, and the requests that it answers.

use std::time::Duration;

use lastmove::rules::adapter::Adapter;
use lastmove::{Budget, Player, Stopped, message};
use lastmove_app::door::{Door, InMemory};
use lastmove_app::error::Error;
use lastmove_app::picture::{self, sheet};
use lastmove_app::play::turn;
use lastmove_app::protocol::Response;
use lastmove_app::report::Report;
use lastmove_app::session::Session;
use lastmove_app::setup::Setup;
use lastmove_app::verbs::table::TABLE;
use lastmove_app::view::sentences;
use lastmove_app::view::standing::Standing;
use lastmove_app::{catalog, verbs};
use serde_json::{from_str, json};
use wasm_bindgen::prelude::*;

use crate::answer::{self, Answer};
use crate::columns::{Columns, Order};
use crate::failure::Result;
use crate::host::{self, worded};
use crate::inputs::Inputs;
use crate::position::Record;
use crate::script::{Script, ScriptHost};

#[wasm_bindgen]
pub struct Game {
    session: Session,
    record: Record,
    notices: Vec<String>,
    last: Option<Answered>,
}

/// The best report so far on the latest request that had one.
struct Answered {
    request: String,
    line: Vec<String>,
    report: Report,
}

fn within(seconds: Option<f64>) -> Budget {
    match seconds {
        Some(seconds) => host::budget().timeout(Duration::from_secs_f64(seconds)),
        None => host::budget(),
    }
}

fn decided_rows(report: &Report) -> usize {
    let listing = report.listing();
    listing.map_or(0, |listing| listing.rows.len() - listing.counts.unknown)
}

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(constructor)]
    pub fn new(setup: &str, inputs: Inputs, script: Option<Script>) -> Result<Self> {
        let setup = Setup::from_json(setup)?;
        let Inputs(mut door) = inputs;
        let mut session = match script.map(ScriptHost) {
            Some(host) => {
                let definition = host.definition()?;
                for doubt in &definition.doubts {
                    door.notice(doubt.as_str().into());
                }
                let rules = Adapter::new(host, definition);
                let solver = catalog::own::solver(rules, None, &setup.options)?;
                Session::of(setup, solver, &mut door)?
            }
            None => Session::open(setup, &mut door, &host::budget())?,
        };
        session.solver.keep_facts();
        Ok(Self {
            session,
            record: Record::default(),
            notices: door.notices.iter().map(worded).collect(),
            last: None,
        })
    }

    #[wasm_bindgen(js_name = goTo)]
    pub fn go_to(&mut self, line: Vec<String>) -> Result<()> {
        self.record.go_to(&mut self.session, &line, &host::budget())
    }

    pub fn scene(&mut self) -> Result<String> {
        let mut standing = Standing::of(&mut self.session, &self.record.traces, &host::budget())?;
        standing.movers.clone_from(&self.record.movers);
        standing.notices.clone_from(&self.notices);
        Ok(json!(standing).to_string())
    }

    /// Whether this player is to move.
    #[wasm_bindgen(js_name = isToMove)]
    pub fn is_to_move(&self, player: &str) -> Result<bool> {
        Ok(self.session.solver.mover() == serde_json::from_value::<Player>(player.into())?)
    }

    /// Returns the line with the move, as the game spells it.
    pub fn play(&mut self, typed: &str) -> Result<Vec<String>> {
        let session = &mut self.session;
        session.play_typed(typed, &host::budget())?;
        Ok(session.solver.history().to_vec())
    }

    /// The same, with a whole game.
    #[wasm_bindgen(js_name = playAll)]
    pub fn play_all(&mut self, name: &str, moves: &str) -> Result<Vec<String>> {
        self.session.play_written(name, moves, &host::budget())?;
        Ok(self.session.solver.history().to_vec())
    }

    #[wasm_bindgen(js_name = legalMoves)]
    pub fn legal_moves(&mut self) -> Result<Columns> {
        let rows = self.session.solver.legal_moves(&host::budget())?;
        Ok(Columns::of(&rows, Order::Natural))
    }

    pub fn words(&mut self, which: &str) -> Result<Columns> {
        let rows = self.session.solver.words(&from_str(which)?)?;
        Ok(Columns::of(&rows, Order::BestFirst))
    }

    /// Answers any verb. `seconds` ends a search early, and the request can then be made again.
    pub fn respond(&mut self, text: &str, plies: bool, seconds: Option<f64>) -> Result<Answer> {
        let request = verbs::request_from_json(text)?;
        let order = if request.verb.name == TABLE.name {
            Order::ByDepth
        } else {
            Order::BestFirst
        };
        let mut door = InMemory::default();
        self.session.solver.set_previewer(host::previewer(order));
        self.session.solver.set_plies(plies);
        let response = request.answer(&mut self.session, &mut door, &within(seconds));
        self.session.solver.set_plies(false);
        Ok(match response? {
            Response::Report(report) => self.keep(text, report),
            Response::Proof { report, .. } => match door.output {
                Some(proof) => Answer::of_file(proof),
                None => {
                    let cause = sentences::stopped(report.stopped.unwrap_or(Stopped::Limit), false);
                    return Err(Error::usage(message!("there is no whole proof: ", cause)).into());
                }
            },
            Response::Picture(picture) => Answer::of_file(picture.text.into_bytes()),
            Response::Match(game) => Answer::of_turn(&turn::take(game, &mut self.session)?),
        })
    }

    /// The report that was last given, as the command writes it, if it was on this request here.
    pub fn written(&self, request: &str, format: &str) -> Result<Option<Vec<u8>>> {
        let format = serde_json::from_value(format.into())?;
        let is_wanted = |last: &&Answered| self.is_about(last, request);
        let last = self.last.as_ref().filter(is_wanted);
        Ok(last.map(|last| answer::written(&last.report, format)))
    }

    pub fn picture(&mut self, seconds: f64, best: Option<String>) -> Result<String> {
        let parts = picture::in_parts(&mut self.session, best, &within(Some(seconds)))?;
        Ok(json!(parts).to_string())
    }

    #[wasm_bindgen(js_name = bareBoard)]
    pub fn bare_board(&mut self) -> Result<String> {
        let parts = picture::bare_board(&mut self.session, &host::budget())?;
        Ok(json!(parts).to_string())
    }

    pub fn sheet(&mut self, player: &str) -> Result<String> {
        let session = &mut self.session;
        let player = from_str(player)?;
        let strategy = session.solver.strategy(player, None, &host::budget())?;
        let verdict = sentences::who_wins(&strategy.solution.clone().into(), &session.scene());
        Ok(json!({"verdict": verdict, "html": sheet::write(&strategy)}).to_string())
    }
}

impl Game {
    fn is_about(&self, answered: &Answered, request: &str) -> bool {
        answered.request == request && answered.line == self.session.solver.history()
    }

    fn keep(&mut self, request: &str, mut report: Report) -> Answer {
        if let Some(listing) = report.listing_mut() {
            listing.outlive_budget();
        }
        // A search that is stopped early may not have looked up all that the last one proved.
        if let Some(mut last) = self.last.take()
            && self.is_about(&last, request)
            && decided_rows(&last.report) > decided_rows(&report)
        {
            last.report.stopped = report.stopped;
            report = last.report;
        }
        let answer = Answer::of(&mut report);
        self.last = Some(Answered {
            request: request.to_owned(),
            line: self.session.solver.history().to_vec(),
            report,
        });
        answer
    }
}
