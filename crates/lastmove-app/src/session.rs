//! A game that is set up, and the questions that it answers.

use lastmove::{
    Budget, Message, Moves, Outcome, Player, Solution, Solver, Starts, Stopped, Table, message,
    option,
};

use crate::door::{Door, Source};
use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::question::{ListOptions, Question, StrategyOptions, TableOptions};
use crate::report::cutoff::{Cutoff, Extent};
use crate::report::listing::{Listing, RowKind};
use crate::report::review::SuggestionReport;
use crate::report::scene::Scene;
use crate::report::verdict::Figures;
use crate::report::{Answer, CriticalReport, MovesReport, Report, TableReport};
use crate::setup::Setup;
use crate::view::escape::terminal;
use crate::view::sentences;

/// A solver keeps what it has proved, so one session serves many questions.
#[derive(Debug)]
pub struct Session {
    pub setup: Setup,
    pub solver: Solver,
}

impl Session {
    /// Reads the input, and plays the moves that the setup names. Only a script draws on the budget.
    pub fn open(setup: Setup, door: &mut dyn Door, budget: &Budget) -> Result<Self> {
        let solver = setup.rules().solver(door, budget)?;
        Self::of(setup, solver, door)
    }

    /// The same, where the door has made the game's solver itself.
    pub fn of(setup: Setup, solver: Solver, door: &mut dyn Door) -> Result<Self> {
        let mut solver = solver
            .misere(setup.misere)
            .plies(setup.plies)
            .rounds(setup.rounds(), setup.next)?;
        for sentence in solver.notices() {
            door.notice(sentence.clone());
        }
        let told = solver.notices().len();
        let played = setup.rules().played();
        if let Some(file) = &played.played {
            solver.play_all(file.open(door)?)?;
        }
        for text in &played.after {
            solver.play(text)?;
        }
        for sentence in &solver.notices()[told..] {
            door.notice(sentence.clone());
        }
        Ok(Self { setup, solver })
    }

    /// Makes a move that a person has typed: as a terminal shows it, or in the game's shorthand.
    pub fn play_typed(&mut self, typed: &str, budget: &Budget) -> Result<()> {
        let legal = self.solver.legal_moves(budget)?;
        let shown = legal
            .names(Outcome::Unknown)
            .find(|name| terminal(name) == typed);
        let position = self.solver.position();
        let meant = shown.or_else(|| self.setup.rules().spell_out(&position, typed));
        Ok(self.solver.play(meant.as_deref().unwrap_or(typed))?)
    }

    pub fn scene(&self) -> Scene {
        let side = |player| self.solver.side(player).map(str::to_owned);
        Scene {
            wording: self.setup.rules().wording_in(&self.solver),
            sides: side(Player::First)
                .zip(side(Player::Second))
                .map(Into::into),
            lead: self.solver.lead(),
            board: None,
            position: self.solver.position(),
            mover: self.solver.mover(),
            rounds: self.setup.rounds(),
            next: self.setup.next,
        }
    }

    /// The scene with its board, which a script takes time to draw.
    pub fn full_scene(&mut self, budget: &Budget) -> Result<Scene> {
        let board = match self.solver.board(budget) {
            Err(lastmove::Error::Budget(_)) => None,
            board => board?,
        };
        Ok(Scene {
            board,
            ..self.scene()
        })
    }

    /// What to tell a user who may expect this question to be about something else.
    pub fn caveat(&self, question: &Question) -> Option<Message> {
        let has_position = !self.solver.history().is_empty() || !self.solver.position().is_empty();
        let Question::Table(options) = question else {
            return None;
        };
        if options.remaining || options.critical {
            return None;
        }
        if options.starts.is_some() {
            return (!self.solver.history().is_empty()).then_some(message!(
                "the rows are the fresh starts of ",
                option("starts"),
                ", whatever ",
                option("after"),
                " says"
            ));
        }
        (has_position && self.setup.rules().has_fresh_starts()).then_some(message!(
            "a table is about every fresh start, whatever ",
            option("start"),
            " and ",
            option("after"),
            " say; ",
            option("remaining"),
            " leaves out what is played, and `moves` is about this position"
        ))
    }

    pub fn ask(
        &mut self,
        question: &Question,
        door: &mut dyn Door,
        budget: &Budget,
    ) -> Result<Report> {
        if self.setup.plies
            && (self.setup.rounds() > 1
                || !matches!(question, Question::Solve | Question::Moves(_)))
        {
            return Err(Error::usage(message!(
                option("plies"),
                " is for solve and moves, in a single round"
            )));
        }
        let nodes_before = self.solver.nodes();
        let mut report = match question {
            Question::Solve => {
                let solution = self.solver.solve(budget)?;
                self.report_of(solution)
            }
            Question::Moves(options) => self.moves(options, budget)?,
            Question::Table(options) if options.critical => self.critical(options, budget)?,
            Question::Table(options) => self.table(options, door, budget)?,
            Question::Strategy(options) => self.strategy(options, budget)?,
            Question::Suggest => self.suggestion(budget)?,
            Question::Review => {
                let review = self.solver.review(budget)?;
                self.report(review.stopped, Answer::Review(review.into()))
            }
        };
        report.nodes = self.solver.nodes() - nodes_before;
        if !matches!(question, Question::Table(_)) {
            report.scene = self.full_scene(budget)?;
        }
        if self.lacks_values(question) {
            report.stopped.get_or_insert(Stopped::Limit);
        }
        Ok(report)
    }

    /// Whether values are asked for under rules that have none.
    fn lacks_values(&self, question: &Question) -> bool {
        let has_none = self.setup.misere || self.setup.rounds() > 1;
        let gives_values = matches!(
            question,
            Question::Solve | Question::Moves(_) | Question::Table(_)
        );
        has_none && gives_values && self.setup.rules().asks_for_values()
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
            Stopped::Limit
                if limits.max_nodes.is_none() && self.setup.rules().asks_for_values() =>
            {
                Some(sentences::NO_VALUES.into())
            }
            reason => Some(sentences::stopped(reason, limits.max_nodes.is_some())),
        }
    }

    /// The report of a verdict on the current position. Its `nodes` is for the caller to count.
    pub(crate) fn report_of(&self, solution: Solution) -> Report {
        self.report(solution.stopped, Answer::Verdict(solution.into()))
    }

    pub(crate) fn report(&self, stopped: Option<Stopped>, answer: Answer) -> Report {
        Report {
            scene: self.scene(),
            is_complete: true,
            stopped,
            nodes: 0,
            answer,
        }
    }

    fn suggestion(&mut self, budget: &Budget) -> Result<Report> {
        let (text, outcome, ending) = match self.solver.suggest(budget)? {
            Some(found) => (Some(found.text), found.outcome, found.ending),
            None => {
                let end = self.solver.solve(budget)?;
                (None, end.outcome, end.ending)
            }
        };
        let stopped =
            (outcome == Outcome::Unknown).then(|| budget.stopped().unwrap_or(Stopped::Timeout));
        let figures = Figures::new(ending, None, None);
        Ok(self.report(
            stopped,
            Answer::Suggestion(SuggestionReport {
                text,
                outcome,
                figures,
            }),
        ))
    }

    pub(crate) fn cutoff(&self, budget: &Budget) -> Cutoff {
        let extent = if self.setup.rules().has_fresh_starts() {
            Extent::Input
        } else {
            Extent::Play
        };
        Cutoff::new(budget, extent)
    }

    fn moves(&mut self, options: &ListOptions, budget: &Budget) -> Result<Report> {
        let moves = self.solver.moves(budget)?;
        Ok(self.report_of_moves(moves, options, budget))
    }

    pub(crate) fn report_of_moves(
        &self,
        moves: Moves,
        options: &ListOptions,
        budget: &Budget,
    ) -> Report {
        Report {
            scene: self.scene(),
            is_complete: moves.lists_all,
            stopped: moves.stopped,
            nodes: 0,
            answer: Answer::Moves(MovesReport {
                verdict: moves.solution.into(),
                listing: Listing::new(
                    RowKind::Moves,
                    moves.rows,
                    options.summary,
                    self.cutoff(budget),
                ),
            }),
        }
    }

    fn table(
        &mut self,
        options: &TableOptions,
        door: &mut dyn Door,
        budget: &Budget,
    ) -> Result<Report> {
        if options.pattern && !self.setup.rules().can_have_pattern() {
            return Err(Error::usage(message!(
                option("pattern"),
                " is for heaps and scripts, whose positions can be numbers"
            )));
        }
        let table = match &options.starts {
            Some(_) if options.remaining => {
                return Err(Error::usage(message!(
                    option("starts"),
                    " is about fresh starts, and ",
                    option("remaining"),
                    " is not; leave one out"
                )));
            }
            Some(starts) => self.table_of(starts, door, budget)?,
            None if options.remaining => self.solver.table_remaining(budget)?,
            None => self.solver.table(budget)?,
        };
        let pattern = if options.pattern {
            Some(table.pattern()?)
        } else {
            None
        };
        Ok(Report {
            scene: self.scene(),
            is_complete: table.is_complete,
            stopped: table.stopped,
            nodes: 0,
            answer: Answer::Table(TableReport {
                method: table.method,
                period: table.period,
                core: table.core,
                pattern,
                is_in_given_order: options.starts.is_some(),
                listing: Listing::new(
                    RowKind::Starts,
                    table.rows,
                    options.summary,
                    self.cutoff(budget),
                ),
            }),
        })
    }

    fn critical(&mut self, options: &TableOptions, budget: &Budget) -> Result<Report> {
        if options.starts.is_some() || options.pattern || options.summary || self.setup.rounds() > 1
        {
            return Err(Error::usage(message!(
                option("critical"),
                " is a table of its own, about a single round; it takes no ",
                option("starts"),
                ", ",
                option("pattern"),
                " or ",
                option("summary")
            )));
        }
        let found = self.solver.critical_words(budget)?;
        let answer = Answer::Critical(CriticalReport {
            core_words: found.core_words,
            critical: found.words,
        });
        Ok(self.report(found.stopped, answer))
    }

    fn table_of(&mut self, starts: &Source, door: &mut dyn Door, budget: &Budget) -> Result<Table> {
        if let Some(flag) = self.setup.rules().table_flag() {
            return Err(Error::usage(message!(
                option("starts"),
                " and ",
                option(flag),
                " both say what the rows are; leave one out"
            )));
        }
        let starts = Starts::read(starts.open(door)?)?;
        for sentence in starts.notices() {
            door.notice(sentence.clone());
        }
        let table = self.solver.table_of(&starts, budget)?;
        // Any text can be a position of a user's rules, so a comment is not told from a board.
        let has_lone_hash = |name: &String| name.split([' ', '"']).any(|word| word == "#");
        if let Some(name) = table.rows.iter().map(|row| row.name).find(has_lone_hash) {
            door.notice(
                format!(
                    "read all of {} as a start, and its # as no comment",
                    sentences::quoted(&name)
                )
                .into(),
            );
        }
        Ok(table)
    }

    fn strategy(&mut self, options: &StrategyOptions, budget: &Budget) -> Result<Report> {
        let depth = options.depth.map(|depth| depth.get() as usize);
        let strategy = self.solver.strategy(options.player, depth, budget)?;
        Ok(Report {
            scene: self.scene(),
            is_complete: strategy.is_complete,
            stopped: strategy.stopped,
            nodes: 0,
            answer: Answer::Strategy(strategy.into()),
        })
    }
}
