//! A game that keeps what it has proved, and the requests that it answers.

use std::time::Duration;

use lastmove::rules::adapter::Adapter;
use lastmove::{Budget, Input, message};
use lastmove_app::door::{Bare, Door};
use lastmove_app::error::Error;
use lastmove_app::picture::{self, Medium, sheet};
use lastmove_app::question::{ProofOptions, Question};
use lastmove_app::report::Report;
use lastmove_app::session::Session;
use lastmove_app::view::sentences;
use lastmove_app::{proofs, setup};
use serde_json::{from_str, json};
use wasm_bindgen::prelude::*;

use crate::answer::{self, Answer};
use crate::columns::{Columns, Order};
use crate::failure::{Failure, Result};
use crate::host::{self};
use crate::inputs::Inputs;
use crate::position::Movers;
use crate::script::{Script, ScriptHost};
use crate::turn;

#[wasm_bindgen]
pub struct Game {
    /// A match takes it for a turn, and does not give it back if the rules fail.
    session: Option<Session>,
    movers: Movers,
    notices: Vec<String>,
    last: Option<Answered>,
}

/// The best answer so far to the latest question.
struct Answered {
    question: Question,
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

fn lost() -> Failure {
    Error::usage("the game must be set up again").into()
}

fn open(session: &mut Option<Session>) -> Result<&mut Session> {
    session.as_mut().ok_or_else(lost)
}

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(constructor)]
    pub fn new(setup: &str, mut inputs: Inputs, script: Option<Script>) -> Result<Self> {
        let setup = setup::from_json(from_str(setup)?)?;
        let mut session = match (&setup.game, script) {
            (setup::Game::Rules(options), Some(script)) => {
                let host = ScriptHost(script);
                let definition = host.definition()?;
                for doubt in &definition.doubts {
                    inputs.notice(doubt.as_str().into());
                }
                let solver = options.solver_of(Adapter::new(host, definition))?;
                Session::of(setup, solver, &mut inputs)?
            }
            _ => Session::open(setup, &mut inputs, &host::budget())?,
        };
        session.solver.keep_facts();
        Ok(Self {
            session: Some(session),
            movers: Movers::default(),
            notices: inputs.into_notices(),
            last: None,
        })
    }

    #[wasm_bindgen(getter, js_name = isOpen)]
    pub fn is_open(&self) -> bool {
        self.session.is_some()
    }

    #[wasm_bindgen(js_name = goTo)]
    pub fn go_to(&mut self, line: Vec<String>) -> Result<()> {
        self.movers
            .go_to(open(&mut self.session)?, &line, &host::budget())
    }

    pub fn scene(&mut self) -> Result<String> {
        let mut scene = self
            .movers
            .describe(open(&mut self.session)?, &host::budget())?;
        scene["notices"] = json!(self.notices);
        Ok(scene.to_string())
    }

    /// Returns the line with the move, as the game spells it.
    pub fn play(&mut self, typed: &str) -> Result<Vec<String>> {
        let session = open(&mut self.session)?;
        session.play_typed(typed, &host::budget())?;
        Ok(session.solver.history().to_vec())
    }

    /// The same, with a move from each line.
    #[wasm_bindgen(js_name = playAll)]
    pub fn play_all(&mut self, name: &str, moves: &str) -> Result<Vec<String>> {
        let solver = &mut open(&mut self.session)?.solver;
        solver.play_all(Input::new(name, moves))?;
        Ok(solver.history().to_vec())
    }

    #[wasm_bindgen(js_name = legalMoves)]
    pub fn legal_moves(&mut self) -> Result<Columns> {
        let rows = open(&mut self.session)?
            .solver
            .legal_moves(&host::budget())?;
        Ok(Columns::of(&rows, Order::Natural))
    }

    pub fn words(&mut self, which: &str) -> Result<Columns> {
        let rows = open(&mut self.session)?.solver.words(&from_str(which)?)?;
        Ok(Columns::of(&rows, Order::BestFirst))
    }

    pub fn ask(&mut self, question: &str, plies: bool, seconds: Option<f64>) -> Result<Answer> {
        let question: Question = from_str(question)?;
        let session = open(&mut self.session)?;
        let order = match question {
            Question::Moves(_) => Order::BestFirst,
            _ => Order::ByDepth,
        };
        session.solver.set_previewer(host::previewer(order));
        session.solver.set_plies(plies);
        let asked = session.ask(&question, &mut Bare::default(), &within(seconds));
        session.solver.set_plies(false);
        let mut report = asked?;
        if let Some(listing) = report.listing_mut() {
            listing.outlive_budget();
        }
        let line = session.solver.history().to_vec();
        // A search that is stopped early may not have looked up all that the last one proved.
        if let Some(mut last) = self.last.take()
            && (&last.question, &last.line) == (&question, &line)
            && decided_rows(&last.report) > decided_rows(&report)
        {
            last.report.stopped = report.stopped;
            report = last.report;
        }
        let answer = Answer::of(&mut report);
        self.last = Some(Answered {
            question,
            line,
            report,
        });
        Ok(answer)
    }

    /// The answer that was last given, as the command writes it, if it was to this question here.
    pub fn written(&mut self, question: &str, format: &str) -> Result<Option<Vec<u8>>> {
        let question: Question = from_str(question)?;
        let format = serde_json::from_value(format.into())?;
        let line = open(&mut self.session)?.solver.history();
        let last = self.last.as_ref();
        let fitting = last.filter(|last| last.question == question && last.line == line);
        Ok(fitting.map(|last| answer::written(&last.report, format)))
    }

    pub fn picture(&mut self, seconds: f64, best: Option<String>) -> Result<String> {
        let parts = picture::in_parts(open(&mut self.session)?, best, &within(Some(seconds)))?;
        Ok(json!(parts).to_string())
    }

    #[wasm_bindgen(js_name = bareBoard)]
    pub fn bare_board(&mut self) -> Result<String> {
        let parts = picture::bare_board(open(&mut self.session)?, &host::budget())?;
        Ok(json!(parts).to_string())
    }

    pub fn svg(&mut self, seconds: f64) -> Result<String> {
        let budget = within(Some(seconds));
        Ok(picture::render(open(&mut self.session)?, Medium::Svg, None, &budget)?.text)
    }

    pub fn sheet(&mut self, player: &str) -> Result<String> {
        let session = open(&mut self.session)?;
        let strategy = session
            .solver
            .strategy(from_str(player)?, None, &host::budget())?;
        let verdict = sentences::who_wins(&strategy.solution.clone().into(), &session.scene());
        Ok(json!({"verdict": verdict, "html": sheet::write(&strategy)}).to_string())
    }

    pub fn prove(&mut self, all_moves: bool) -> Result<Vec<u8>> {
        let options = ProofOptions {
            all_moves,
            summary: true,
        };
        let mut proof = Vec::new();
        let session = open(&mut self.session)?;
        let proving = proofs::prove(session, &options, &mut proof, &host::budget())?;
        if let Some(reason) = proving.report.stopped.filter(|_| !proving.is_whole) {
            let cause = sentences::stopped(reason, false);
            return Err(Error::usage(message!("there is no whole proof: ", cause)).into());
        }
        Ok(proof)
    }

    #[wasm_bindgen(js_name = takeTurn)]
    pub fn take_turn(&mut self, seating: &str) -> Result<String> {
        let seating = from_str(seating)?;
        let session = self.session.take().ok_or_else(lost)?;
        let (session, turn) = turn::take(session, &seating, &host::budget())?;
        self.session = Some(session);
        Ok(json!(turn).to_string())
    }
}
