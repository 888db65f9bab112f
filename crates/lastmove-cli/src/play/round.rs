//! One round: the turns, and the commands that the user can give.

use std::time::Duration;

use lastmove::{Budget, Error, Outcome, Player, Rows, Solver};

use super::prompt::{Prompt, Typed};
use super::{Level, say};
use crate::args::Request;
use crate::failure::{Result, Status};
use crate::limits::Limits;
use crate::view::escape::terminal;
use crate::view::sentences::{capitalised, count, list, quoted};

const COMMANDS: [[&str; 2]; 6] = [
    ["/moves", "list the legal moves; Tab completes one"],
    ["/hint", "a best move, and how it ends"],
    ["/undo", "take back your last move"],
    ["/resign", "give up, and hear where it went wrong"],
    ["/quit", "stop"],
    ["/help", "this list"],
];

/// So few moves are listed without being asked for, and so many at most when they are.
const FEW_MOVES: usize = 8;
const MANY_MOVES: usize = 500;

pub(super) enum Ending {
    Finished,
    Resigned,
    Left(Status),
}

/// What lasts from round to round.
pub(super) struct Seat<'a> {
    pub request: &'a Request,
    pub limits: Limits,
    pub thinking_time: Duration,
    pub prompt: Prompt,
    pub level: Level,
    pub rng: fastrand::Rng,
}

impl Seat<'_> {
    /// Asks a question within the time for one move.
    pub fn think<T>(&self, ask: impl FnOnce(&Budget) -> lastmove::Result<T>) -> Result<T> {
        Ok(ask(&self.limits.quiet_budget(Some(self.thinking_time)))?)
    }

    /// Asks a question that must be answered.
    pub fn think_on<T>(&self, ask: impl FnOnce(&Budget) -> lastmove::Result<T>) -> Result<T> {
        Ok(ask(&self.limits.quiet_budget(None))?)
    }

    /// There is no playing on without them, so only `--timeout` itself stops a script here.
    pub fn legal_moves(&self, solver: &mut Solver) -> Result<Rows> {
        Ok(solver.legal_moves(
            &self.limits.quiet_budget(
                self.request
                    .timeout
                    .map(|timeout| timeout.max(Duration::from_secs(1))),
            ),
        )?)
    }

    pub fn play_round(&mut self, solver: &mut Solver, user: Player) -> Result<Ending> {
        let given = solver.history().len();
        loop {
            let legal = self.legal_moves(solver)?;
            if legal.is_empty() {
                say(format!("{}No move is left.", self.standing(solver)))?;
                return Ok(Ending::Finished);
            }
            if solver.mover() != user {
                self.solver_moves(solver, &legal)?;
            } else if let Some(ending) = self.user_moves(solver, &legal, given)? {
                return Ok(ending);
            }
        }
    }

    fn standing(&self, solver: &Solver) -> String {
        match solver.position().as_str() {
            "" => String::new(),
            position => format!(
                "{} {}. ",
                self.request.game.parts().0.wording().standing,
                quoted(position)
            ),
        }
    }

    fn solver_moves(&mut self, solver: &mut Solver, legal: &Rows) -> Result<()> {
        let is_random = self.rng.f64() < self.level.share_of_random_moves();
        let suggestion = if is_random {
            None
        } else {
            self.think(|budget| solver.suggest(budget))?
        };
        let is_guess = !is_random
            && suggestion
                .as_ref()
                .is_none_or(|found| found.outcome == Outcome::Unknown);
        let any = || {
            legal
                .get(self.rng.usize(..legal.len()))
                .map(|row| row.name)
                .unwrap_or_default()
        };
        let text = suggestion.map_or_else(any, |found| found.text);
        solver.play(&text)?;
        let doubt = if is_guess {
            " That is a guess: I had no time to solve this position."
        } else {
            ""
        };
        say(format!("I play {}.{doubt}", quoted(&text)))
    }

    /// Returns once the position has changed, or with how the round has ended.
    fn user_moves(
        &mut self,
        solver: &mut Solver,
        legal: &Rows,
        given: usize,
    ) -> Result<Option<Ending>> {
        let names = || legal.iter().map(|row| row.name);
        let offer = if legal.len() <= FEW_MOVES && solver.lists_all_moves() {
            format!(
                ": {}",
                names()
                    .map(|name| quoted(&name))
                    .collect::<Vec<_>>()
                    .join(", ")
            )
        } else {
            String::new()
        };
        say(format!("{}Your move{offer}.", self.standing(solver)))?;
        loop {
            let typed = match self
                .prompt
                .read(names().chain(COMMANDS.map(|[name, _]| name.to_owned())))?
            {
                Typed::Line(line) => line.trim().to_owned(),
                Typed::End => return Ok(Some(Ending::Left(Status::Answered))),
                Typed::Interrupt => return Ok(Some(Ending::Left(Status::Interrupted))),
            };
            // A legal move outranks a command of the same spelling.
            let meant = names().find(|name| terminal(name) == typed);
            let meant = meant.or_else(|| {
                self.request
                    .game
                    .parts()
                    .0
                    .spell_out(&solver.position(), &typed)
            });
            let refusal = match solver.play(meant.as_ref().unwrap_or(&typed)) {
                Ok(()) => return Ok(None),
                Err(refusal @ Error::Move { .. }) => refusal,
                Err(error) => return Err(error.into()),
            };
            match typed
                .strip_prefix('/')
                .unwrap_or(&typed)
                .to_lowercase()
                .as_str()
            {
                "" => {}
                "moves" => list_moves(legal, solver.lists_all_moves())?,
                "hint" => self.hint(solver)?,
                "undo" if solver.history().len() < given + 2 => {
                    say("You have made no move in this round yet.")?
                }
                "undo" => {
                    let (_, own) = (solver.undo(), solver.undo().unwrap_or_default());
                    return say(format!("You take back {}.", quoted(&own))).map(|()| None);
                }
                "resign" => return Ok(Some(Ending::Resigned)),
                "quit" | "exit" => return Ok(Some(Ending::Left(Status::Answered))),
                "help" | "?" => COMMANDS
                    .iter()
                    .try_for_each(|[name, what]| say(format!("  {name:9}{what}")))?,
                _ if typed.starts_with('/') => say(format!(
                    "The commands are {}.",
                    list(COMMANDS.map(|[name, _]| name.into()).into())
                ))?,
                _ => say(format!("{}.", capitalised(&terminal(&refusal.to_string()))))?,
            }
        }
    }

    fn hint(&self, solver: &mut Solver) -> Result<()> {
        let Some(found) = self.think(|budget| solver.suggest(budget))? else {
            return say("I had no time to find a move.");
        };
        let (text, prize) = (
            quoted(&found.text),
            if self.request.rounds > 1 {
                " the match"
            } else {
                ""
            },
        );
        say(match found.outcome {
            Outcome::Win => format!("{text} wins{prize}."),
            Outcome::Draw => format!("Nothing wins, but {text} keeps the game going for ever."),
            Outcome::Loss => {
                format!("Every move loses{prize} against perfect play; {text} makes that hardest.")
            }
            Outcome::Unknown => {
                format!("I had no time to solve this position. My guess is {text}.")
            }
        })
    }
}

fn list_moves(legal: &Rows, is_all: bool) -> Result<()> {
    let names: Vec<_> = legal
        .iter()
        .take(MANY_MOVES)
        .map(|row| quoted(&row.name))
        .collect();
    let heading = match is_all {
        false => "The moves are too many to list. Some of them".into(),
        true if legal.len() > MANY_MOVES => {
            format!(
                "The first {MANY_MOVES} of {}",
                count(legal.len(), ["move", "moves"])
            )
        }
        true => count(legal.len(), ["move", "moves"]),
    };
    say(format!("{heading}: {}.", names.join(", ")))
}
