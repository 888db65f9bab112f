//! A game that is set up, and the parts that its reports are made of.

use lastmove::{Budget, Input, Message, Moves, Outcome, Player, Solution, Solver, Stopped};

use crate::catalog::common::{AFTER, PLAYED};
use crate::catalog::profile::Profile;
use crate::door::Door;
use crate::error::Result;
use crate::limits::Limits;
use crate::options::Ability;
use crate::report::cutoff::{Cutoff, Extent};
use crate::report::listing::{Listing, RowKind};
use crate::report::scene::Scene;
use crate::report::{Answer, MovesReport, Report};
use crate::setup::Setup;
use crate::view::escape::terminal;
use crate::view::sentences;

/// A solver keeps what it has proved, so one session serves many requests.
#[derive(Debug)]
pub struct Session {
    pub setup: Setup,
    pub solver: Solver,
}

impl Session {
    /// Reads the input, and plays the moves that the setup names. Only a script draws on the budget.
    pub fn open(setup: Setup, door: &mut dyn Door, budget: &Budget) -> Result<Self> {
        let solver = (setup.game.solver)(&setup.options, door, budget)?;
        Self::of(setup, solver, door)
    }

    /// The same, where the door has made the game's solver itself.
    pub fn of(setup: Setup, solver: Solver, door: &mut dyn Door) -> Result<Self> {
        let mut solver = solver
            .misere(setup.is_misere())
            .plies(setup.counts_plies())
            .rounds(setup.rounds(), setup.next())?;
        for sentence in solver.notices() {
            door.notice(sentence.clone());
        }
        let told = solver.notices().len();
        if let Some(name) = setup.options.file(&PLAYED) {
            solver.play_all(door.input(name)?)?;
        }
        for text in setup.options.texts(&AFTER) {
            solver.play(text)?;
        }
        for sentence in &solver.notices()[told..] {
            door.notice(sentence.clone());
        }
        Ok(Self { setup, solver })
    }

    pub fn profile(&self) -> Profile {
        (self.setup.game.profile)(&self.setup.options, &self.solver)
    }

    /// Makes the solver see so many rounds of the match, this one included.
    pub fn set_rounds_left(&mut self, rounds: u64) -> Result<()> {
        Ok(self.solver.set_rounds(rounds, self.setup.next())?)
    }

    /// Makes a move that a person has typed: as a terminal shows it, or as the letter to add.
    pub fn play_typed(&mut self, typed: &str, budget: &Budget) -> Result<()> {
        let legal = self.solver.legal_moves(budget)?;
        let shown = legal
            .names(Outcome::Unknown)
            .find(|name| terminal(name) == typed);
        let is_letter = typed.parse().is_ok_and(char::is_alphabetic);
        let meant = match shown {
            Some(name) => name,
            None if is_letter && self.profile().appends_letters => self.solver.position() + typed,
            None => typed.to_owned(),
        };
        Ok(self.solver.play(&meant)?)
    }

    /// Plays a game that a person has written down: a move a line, or the letters to add.
    pub fn play_written(&mut self, name: &str, text: &str, budget: &Budget) -> Result<()> {
        let fragment = self.solver.position();
        let words = Vec::from_iter(text.split_whitespace());
        let letters = match words[..] {
            [word] => word.strip_prefix(&fragment).unwrap_or(word).to_owned(),
            _ if words.iter().all(|word| word.chars().count() == 1) => words.concat(),
            _ => String::new(),
        };
        let is_spelled = !letters.is_empty() && letters.chars().all(char::is_alphabetic);
        if !(is_spelled && self.profile().appends_letters) {
            return Ok(self.solver.play_all(Input::new(name, text))?);
        }
        for letter in letters.chars() {
            self.play_typed(&letter.to_string(), budget)?;
        }
        Ok(())
    }

    pub fn scene(&self) -> Scene {
        let side = |player| self.solver.side(player).map(str::to_owned);
        Scene {
            wording: self.profile().wording,
            sides: side(Player::First)
                .zip(side(Player::Second))
                .map(Into::into),
            lead: self.solver.lead(),
            board: None,
            position: self.solver.position(),
            mover: self.solver.mover(),
            rounds: self.setup.rounds(),
            next: self.setup.next(),
        }
    }

    /// The scene with its board, which a script takes time to draw.
    pub fn full_scene(&mut self, budget: &Budget) -> Result<Scene> {
        let board = match self.solver.board(budget) {
            Err(lastmove::Error::Budget(_)) => None,
            board => board?,
        };
        let scene = self.scene();
        Ok(Scene { board, ..scene })
    }

    /// The notice for a report that leaves something unknown or unwritten, once it is written.
    pub fn shortfall(&self, report: &Report, limits: &Limits) -> Option<Message> {
        if report.cut_by().is_some() {
            return Some(sentences::ROWS_CUT.into());
        }
        if report.is_answered() {
            return None;
        }
        match report.stopped? {
            Stopped::Interrupt => None,
            Stopped::Limit if limits.max_nodes.is_none() && self.profile().asks_for_values => {
                Some(sentences::NO_VALUES.into())
            }
            reason => Some(sentences::stopped(reason, limits.max_nodes.is_some())),
        }
    }

    /// Marks a report as unfinished if values are asked for under rules that have none.
    pub(crate) fn note_missing_values(&self, report: &mut Report) {
        let has_none = self.setup.is_misere() || self.setup.rounds() > 1;
        if has_none && self.profile().asks_for_values {
            report.stopped.get_or_insert(Stopped::Limit);
        }
    }

    /// A report whose `nodes` is for the caller to count.
    pub(crate) fn report(&self, stopped: Option<Stopped>, answer: Answer) -> Report {
        Report {
            scene: self.scene(),
            is_complete: true,
            stopped,
            nodes: 0,
            answer,
        }
    }

    pub(crate) fn report_of(&self, solution: Solution) -> Report {
        self.report(solution.stopped, Answer::Verdict(solution.into()))
    }

    pub(crate) fn report_of_moves(
        &self,
        moves: Moves,
        is_summary: bool,
        budget: &Budget,
    ) -> Report {
        let answer = Answer::Moves(MovesReport {
            verdict: moves.solution.into(),
            listing: Listing::new(RowKind::Moves, moves.rows, is_summary, self.cutoff(budget)),
        });
        Report {
            is_complete: moves.lists_all,
            ..self.report(moves.stopped, answer)
        }
    }

    pub(crate) fn with_board(&mut self, report: Report, budget: &Budget) -> Result<Report> {
        let scene = self.full_scene(budget)?;
        Ok(Report { scene, ..report })
    }

    pub(crate) fn cutoff(&self, budget: &Budget) -> Cutoff {
        let extent = if self.setup.game.can(Ability::FreshStarts) {
            Extent::Input
        } else {
            Extent::Play
        };
        Cutoff::new(budget, extent)
    }
}
