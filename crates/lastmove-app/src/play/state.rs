//! The turns and the rounds of a match.

use std::time::Duration;

use lastmove::{Budget, Next, Outcome, Player, Rows, Suggestion};

use super::options::{Level, PlayOptions, Side};
use super::post_mortem::{self, Record, TurningPoint};
use crate::error::{Error, Result};
use crate::question::THINKING_TIME;
use crate::report::scene::Scene;
use crate::session::Session;

/// There is no playing on without the legal moves, so a script gets at least this long to list them.
const LEAST_TIME_FOR_RULES: Duration = Duration::from_secs(1);

/// What happened in one step of a match.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Event {
    RoundBegan {
        round: u64,
        starter: Side,
    },
    /// Nothing happens until the user plays, takes a move back or resigns.
    UserToMove,
    SolverMoved {
        text: String,
        /// What is proved of it, for the solver. `None` for a move that its level makes at random.
        outcome: Option<Outcome>,
    },
    NoMoveLeft,
    /// A round that is not the last has ended.
    RoundEnded {
        winner: Side,
    },
    /// Nothing more happens. In a tie there is no winner.
    Over {
        winner: Option<Side>,
        /// In a game that points have decided, the winner's.
        margin: Option<i64>,
    },
}

/// What the next step is.
#[derive(Debug, Clone, Copy)]
enum Phase {
    BeginRound,
    Play,
    EndRound,
    Over {
        winner: Option<Side>,
        margin: Option<i64>,
    },
}

#[derive(Debug)]
pub struct Match {
    session: Session,
    phase: Phase,
    /// Who is the first player in this round.
    starter: Side,
    /// How many moves of this round were played before the match began.
    given: usize,
    /// The length of the history before each of the user's moves in this round.
    users_turns: Vec<usize>,
    /// The rounds that have ended.
    records: Vec<Record>,
    level: Level,
    rng: fastrand::Rng,
    untimed: Budget,
    timeout: Option<Duration>,
}

impl Match {
    /// Fails if the game cannot be played. Each move has this budget, and the timeout as its time.
    pub fn new(
        session: Session,
        options: &PlayOptions,
        untimed: &Budget,
        timeout: Option<Duration>,
    ) -> Result<Self> {
        let mut game = Self::unchecked(session, options, untimed, timeout);
        game.check()?;
        Ok(game)
    }

    /// The same before its [`check`](Self::check), for a door that needs the session even if that fails.
    pub fn unchecked(
        session: Session,
        options: &PlayOptions,
        untimed: &Budget,
        timeout: Option<Duration>,
    ) -> Self {
        let starter = match session.solver.mover() {
            Player::First => options.first,
            Player::Second => options.first.opponent(),
        };
        Self {
            phase: Phase::BeginRound,
            starter,
            given: session.solver.history().len(),
            records: Vec::new(),
            users_turns: Vec::new(),
            level: options.level,
            rng: options
                .seed
                .map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed),
            untimed: untimed.clone(),
            timeout,
            session,
        }
    }

    /// Fails if the game cannot be played.
    pub fn check(&mut self) -> Result<()> {
        self.legal_moves()?;
        if self.session.setup.rounds() > 1 {
            // This refuses rounds that can go on for ever.
            self.session.solver.solve(&self.time_for_moves(1))?;
        }
        Ok(())
    }

    pub fn into_session(self) -> Session {
        self.session
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    /// The scene with its board.
    pub fn scene(&mut self) -> Result<Scene> {
        self.session.full_scene(&self.time_for_rules())
    }

    /// Which player the user is in this round.
    pub fn user(&self) -> Player {
        if self.starter == Side::User {
            Player::First
        } else {
            Player::Second
        }
    }

    /// Takes the next step that needs nothing from the user. It searches for one move's time at most.
    pub fn advance(&mut self) -> Result<Event> {
        match self.phase {
            Phase::BeginRound => self.begin_round(),
            Phase::Play => self.take_turn(),
            Phase::EndRound => self.end_round(),
            Phase::Over { winner, margin } => Ok(Event::Over { winner, margin }),
        }
    }

    pub fn legal_moves(&mut self) -> Result<Rows> {
        Ok(self.session.solver.legal_moves(&self.time_for_rules())?)
    }

    fn time_for_rules(&self) -> Budget {
        let time = self.timeout.unwrap_or(THINKING_TIME);
        self.untimed.clone().timeout(time.max(LEAST_TIME_FOR_RULES))
    }

    /// Makes the user's move.
    pub fn play(&mut self, typed: &str) -> Result<()> {
        if !self.is_users_turn() {
            return Err(Error::usage("it is not your turn"));
        }
        self.session.play_typed(typed, &self.time_for_rules())?;
        self.users_turns
            .push(self.session.solver.history().len() - 1);
        Ok(())
    }

    /// Takes back the user's last move of this round and the replies to it, and returns the former.
    pub fn undo(&mut self) -> Option<String> {
        if !self.is_users_turn() {
            return None;
        }
        let before = self.users_turns.pop()?;
        let solver = &mut self.session.solver;
        while solver.history().len() > before + 1 {
            solver.undo();
        }
        solver.undo()
    }

    /// Gives up the whole match, unless its last round has ended already.
    pub fn resign(&mut self) {
        let is_decided = match self.phase {
            Phase::Over { .. } => true,
            Phase::EndRound => self.is_last_round(),
            Phase::BeginRound | Phase::Play => false,
        };
        if !is_decided {
            self.record_round();
            self.phase = Phase::Over {
                winner: Some(Side::Solver),
                margin: None,
            };
        }
    }

    pub fn hint(&mut self) -> Result<Option<Suggestion>> {
        Ok(self.session.solver.suggest(&self.time_for_moves(1))?)
    }

    /// Where the loser went wrong, once the match is over.
    pub fn turning_point(&mut self) -> Result<Option<TurningPoint>> {
        let Phase::Over {
            winner: Some(winner),
            ..
        } = self.phase
        else {
            return Ok(None);
        };
        let budget = self.time_for_moves(2);
        post_mortem::find(&mut self.session, &self.records, winner.opponent(), &budget).map(Some)
    }

    fn time_for_moves(&self, moves: u32) -> Budget {
        let time = self.timeout.unwrap_or(THINKING_TIME).saturating_mul(moves);
        self.untimed.clone().timeout(time)
    }

    fn side_to_move(&self) -> Side {
        match self.session.solver.mover() {
            Player::First => self.starter,
            Player::Second => self.starter.opponent(),
        }
    }

    fn is_users_turn(&self) -> bool {
        matches!(self.phase, Phase::Play) && self.side_to_move() == Side::User
    }

    fn is_last_round(&self) -> bool {
        self.records.len() as u64 + 1 == self.session.setup.rounds()
    }

    /// The user may know a move that the input lacks. The only other way on is to resign the match,
    /// so this holds just where having no move would lose it.
    fn waits_for_unlisted_move(&self) -> bool {
        let setup = &self.session.setup;
        let loses_match = self.is_last_round() && !setup.misere;
        self.is_users_turn() && setup.rules().accepts_unlisted() && loses_match
    }

    /// Makes the solver see so many rounds, this one included.
    fn set_rounds_left(&mut self, rounds: u64) -> Result<()> {
        let next = self.session.setup.next;
        Ok(self.session.solver.set_rounds(rounds, next)?)
    }

    fn begin_round(&mut self) -> Result<Event> {
        let played = self.records.len() as u64;
        self.set_rounds_left(self.session.setup.rounds() - played)?;
        self.phase = Phase::Play;
        Ok(Event::RoundBegan {
            round: played + 1,
            starter: self.starter,
        })
    }

    fn take_turn(&mut self) -> Result<Event> {
        let legal = self.legal_moves()?;
        if legal.is_empty() && !self.waits_for_unlisted_move() {
            self.phase = Phase::EndRound;
            return Ok(Event::NoMoveLeft);
        }
        if self.side_to_move() == Side::User {
            return Ok(Event::UserToMove);
        }
        let is_random = self.rng.f64() < self.level.share_of_random_moves();
        let suggestion = if is_random { None } else { self.hint()? };
        let (text, outcome) = match suggestion {
            Some(suggestion) => (suggestion.text, Some(suggestion.outcome)),
            None => {
                let any = legal
                    .get(self.rng.usize(..legal.len()))
                    .expect("there is a move");
                (any.name, (!is_random).then_some(Outcome::Unknown))
            }
        };
        self.session.solver.play(&text)?;
        Ok(Event::SolverMoved { text, outcome })
    }

    fn end_round(&mut self) -> Result<Event> {
        // With no move left, nothing is searched.
        self.set_rounds_left(1)?;
        let solution = self.session.solver.solve(&Budget::default())?;
        let winner = match solution.outcome {
            Outcome::Win => Some(self.side_to_move()),
            Outcome::Loss => Some(self.side_to_move().opponent()),
            Outcome::Draw | Outcome::Unknown => None,
        };
        self.record_round();
        let goes_on = (self.records.len() as u64) < self.session.setup.rounds();
        let Some(winner) = winner.filter(|_| goes_on) else {
            let margin = solution.score.map(i64::abs);
            self.phase = Phase::Over { winner, margin };
            return Ok(Event::Over { winner, margin });
        };
        self.starter = match self.session.setup.next {
            Next::Loser => winner.opponent(),
            Next::Winner => winner,
            _ => self.starter.opponent(),
        };
        self.session.solver.go_to(&[])?;
        self.given = 0;
        self.users_turns.clear();
        self.phase = Phase::BeginRound;
        Ok(Event::RoundEnded { winner })
    }

    fn record_round(&mut self) {
        self.records.push(Record {
            starter: self.starter,
            moves: self.session.solver.history().to_vec(),
            given: self.given,
        });
    }
}
