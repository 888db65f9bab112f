//! The turns and the rounds of a match.

use std::time::Duration;

use fastrand::Rng;
use lastmove::{Budget, Next, Outcome, Player, Rows, Suggestion};

use super::options::{Level, PlayOptions, Side};
use super::post_mortem::{self, Record, TurningPoint};
use crate::error::{Error, Result};
use crate::report::scene::Scene;
use crate::session::Session;

/// The time for one move, unless the user names another.
pub const THINKING_TIME: Duration = Duration::from_secs(3);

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
    rng: Rng,
    untimed: Budget,
    /// For each move.
    time: Duration,
}

impl Match {
    /// Fails if the game cannot be played. Each move has this budget, with a time of its own.
    /// Every method that takes a session must be given this one.
    pub fn new(session: &mut Session, options: &PlayOptions, untimed: &Budget) -> Result<Self> {
        let starter = match session.solver.mover() {
            Player::First => options.first,
            Player::Second => options.first.opponent(),
        };
        let game = Self {
            phase: Phase::BeginRound,
            starter,
            given: session.solver.history().len(),
            records: Vec::new(),
            users_turns: Vec::new(),
            level: options.level,
            rng: options.seed.map_or_else(Rng::new, Rng::with_seed),
            untimed: untimed.clone(),
            time: options.timeout.unwrap_or(THINKING_TIME),
        };
        game.legal_moves(session)?;
        if session.setup.rounds() > 1 {
            // This refuses rounds that can go on for ever.
            session.solver.solve(&game.time_for_moves(1))?;
        }
        Ok(game)
    }

    /// The scene with its board.
    pub fn scene(&self, session: &mut Session) -> Result<Scene> {
        session.full_scene(&self.time_for_rules())
    }

    /// Which player the user is in this round.
    pub fn user(&self) -> Player {
        match self.starter {
            Side::User => Player::First,
            Side::Solver => Player::Second,
        }
    }

    /// Takes the next step that needs nothing from the user. It searches for one move's time at most.
    pub fn advance(&mut self, session: &mut Session) -> Result<Event> {
        match self.phase {
            Phase::BeginRound => self.begin_round(session),
            Phase::Play => self.take_turn(session),
            Phase::EndRound => self.end_round(session),
            Phase::Over { winner, margin } => Ok(Event::Over { winner, margin }),
        }
    }

    pub fn legal_moves(&self, session: &mut Session) -> Result<Rows> {
        Ok(session.solver.legal_moves(&self.time_for_rules())?)
    }

    fn time_for_rules(&self) -> Budget {
        let time = self.time.max(LEAST_TIME_FOR_RULES);
        self.untimed.clone().timeout(time)
    }

    /// Makes the user's move.
    pub fn play(&mut self, session: &mut Session, typed: &str) -> Result<()> {
        if !self.is_users_turn(session) {
            return Err(Error::usage("it is not your turn"));
        }
        session.play_typed(typed, &self.time_for_rules())?;
        self.users_turns.push(session.solver.history().len() - 1);
        Ok(())
    }

    /// Takes back the user's last move of this round and the replies to it, and returns the former.
    pub fn undo(&mut self, session: &mut Session) -> Option<String> {
        if !self.is_users_turn(session) {
            return None;
        }
        let before = self.users_turns.pop()?;
        let solver = &mut session.solver;
        while solver.history().len() > before + 1 {
            solver.undo();
        }
        solver.undo()
    }

    /// Gives up the whole match, unless its last round has ended already.
    pub fn resign(&mut self, session: &Session) {
        let is_decided = match self.phase {
            Phase::Over { .. } => true,
            Phase::EndRound => self.is_last_round(session),
            Phase::BeginRound | Phase::Play => false,
        };
        if !is_decided {
            self.record_round(session);
            self.phase = Phase::Over {
                winner: Some(Side::Solver),
                margin: None,
            };
        }
    }

    pub fn hint(&self, session: &mut Session) -> Result<Option<Suggestion>> {
        Ok(session.solver.suggest(&self.time_for_moves(1))?)
    }

    /// Where the loser went wrong, once the match is over.
    pub fn turning_point(&self, session: &mut Session) -> Result<Option<TurningPoint>> {
        let Phase::Over {
            winner: Some(winner),
            ..
        } = self.phase
        else {
            return Ok(None);
        };
        let budget = self.time_for_moves(2);
        post_mortem::find(session, &self.records, winner.opponent(), &budget).map(Some)
    }

    fn time_for_moves(&self, moves: u32) -> Budget {
        let time = self.time.saturating_mul(moves);
        self.untimed.clone().timeout(time)
    }

    fn side_to_move(&self, session: &Session) -> Side {
        match session.solver.mover() {
            Player::First => self.starter,
            Player::Second => self.starter.opponent(),
        }
    }

    fn is_users_turn(&self, session: &Session) -> bool {
        matches!(self.phase, Phase::Play) && self.side_to_move(session) == Side::User
    }

    fn is_last_round(&self, session: &Session) -> bool {
        self.records.len() as u64 + 1 == session.setup.rounds()
    }

    /// The user may know a move that the input lacks. The only other way on is to resign the match,
    /// so this holds just where having no move would lose it.
    fn waits_for_unlisted_move(&self, session: &Session) -> bool {
        let loses_match = self.is_last_round(session) && !session.setup.is_misere();
        self.is_users_turn(session) && session.profile().accepts_unlisted && loses_match
    }

    fn begin_round(&mut self, session: &mut Session) -> Result<Event> {
        let played = self.records.len() as u64;
        session.set_rounds_left(session.setup.rounds() - played)?;
        self.phase = Phase::Play;
        Ok(Event::RoundBegan {
            round: played + 1,
            starter: self.starter,
        })
    }

    fn take_turn(&mut self, session: &mut Session) -> Result<Event> {
        let legal = self.legal_moves(session)?;
        if legal.is_empty() && !self.waits_for_unlisted_move(session) {
            self.phase = Phase::EndRound;
            return Ok(Event::NoMoveLeft);
        }
        if self.side_to_move(session) == Side::User {
            return Ok(Event::UserToMove);
        }
        let is_random = self.rng.f64() < self.level.share_of_random_moves();
        let suggestion = if is_random { None } else { self.hint(session)? };
        let (text, outcome) = match suggestion {
            Some(suggestion) => (suggestion.text, Some(suggestion.outcome)),
            None => {
                let index = self.rng.usize(..legal.len());
                let any = legal.get(index).expect("there is a move");
                (any.name, (!is_random).then_some(Outcome::Unknown))
            }
        };
        session.solver.play(&text)?;
        Ok(Event::SolverMoved { text, outcome })
    }

    fn end_round(&mut self, session: &mut Session) -> Result<Event> {
        // With no move left, nothing is searched.
        session.set_rounds_left(1)?;
        let solution = session.solver.solve(&Budget::default())?;
        let winner = match solution.outcome {
            Outcome::Win => Some(self.side_to_move(session)),
            Outcome::Loss => Some(self.side_to_move(session).opponent()),
            Outcome::Draw | Outcome::Unknown => None,
        };
        self.record_round(session);
        let goes_on = (self.records.len() as u64) < session.setup.rounds();
        let Some(winner) = winner.filter(|_| goes_on) else {
            let margin = solution.score.map(i64::abs);
            self.phase = Phase::Over { winner, margin };
            return Ok(Event::Over { winner, margin });
        };
        self.starter = match session.setup.next() {
            Next::Loser => winner.opponent(),
            Next::Winner => winner,
            _ => self.starter.opponent(),
        };
        session.solver.go_to(&[])?;
        self.given = 0;
        self.users_turns.clear();
        self.phase = Phase::BeginRound;
        Ok(Event::RoundEnded { winner })
    }

    fn record_round(&mut self, session: &Session) {
        self.records.push(Record {
            starter: self.starter,
            moves: session.solver.history().to_vec(),
            given: self.given,
        });
    }
}
