//! The `play` verb: a game or a match against the solver.

mod prompt;
mod review;
mod round;

use std::io::{IsTerminal, Write};
use std::time::Duration;

use clap::{Args, ValueEnum};
use lastmove::{Outcome, Player, Solver};
use prompt::Prompt;
use round::{Ending, Seat};

use crate::args::{Format, Next, Request};
use crate::failure::{Result, Status, notice};
use crate::files;
use crate::limits::{CtrlC, Limits};
use crate::verbs::set_up;
use crate::view::sentences::{number, prize};

/// The time for one move, unless `--timeout` says otherwise.
const THINKING_TIME: Duration = Duration::from_secs(3);

#[derive(Debug, Args)]
pub struct Options {
    /// Who makes the next move
    #[arg(long, global = true, value_name = "WHO", default_value = "me")]
    first: Side,
    /// How strong the solver is
    #[arg(long, global = true, default_value = "perfect")]
    level: Level,
    /// Makes the random moves of the lower levels repeatable
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    request: Request,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Side {
    #[value(alias = "human")]
    Me,
    #[value(alias = "computer")]
    Solver,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum Level {
    /// Every move is random
    Random,
    /// One move in two is random
    Easy,
    /// One move in four
    Medium,
    /// One move in ten
    Hard,
    /// None
    Perfect,
}

impl Level {
    fn share_of_random_moves(self) -> f64 {
        [1.0, 0.5, 0.25, 0.1, 0.0][self as usize]
    }
}

/// A round as it was played.
struct Record {
    user: Player,
    moves: Vec<String>,
    /// How many of them were given with `--after`.
    given: usize,
}

fn say(sentence: impl AsRef<str>) -> Result<()> {
    Ok(writeln!(anstream::stdout(), "{}", sentence.as_ref())?)
}

pub fn run(options: &Options) -> Result<Status> {
    let request = &options.request;
    if request.format != Format::Text {
        notice("play speaks text whatever --format says; a program can ask solve for each move");
    }
    let mut solver = set_up(request)?;
    if files::has_read_standard_input() && !std::io::stdin().is_terminal() {
        notice(
            "the game's input has used up standard input, so no move can be typed; give it as a file",
        );
    }
    let mut seat = Seat {
        request,
        limits: Limits::new(request, CtrlC::Ends),
        thinking_time: request.timeout.unwrap_or(THINKING_TIME),
        prompt: Prompt::open(),
        level: options.level,
        rng: options
            .seed
            .map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed),
    };
    // What makes the game unplayable is said before it begins.
    seat.legal_moves(&mut solver)?;
    if request.rounds > 1 {
        seat.think(|budget| solver.solve(budget))?;
    }
    introduce(request)?;
    let mut user = if options.first == Side::Me {
        solver.mover()
    } else {
        solver.mover().opponent()
    };
    let (mut records, mut user_won) = (Vec::new(), false);
    for round in 1..=request.rounds {
        solver = solver.rounds(request.rounds - round + 1, request.next.into())?;
        if request.rounds > 1 {
            let starter = if user == Player::First {
                "you start"
            } else {
                "I start"
            };
            say(format!(
                "\nRound {} of {}: {starter}.",
                number(round),
                number(request.rounds)
            ))?;
        }
        let given = solver.history().len();
        let ending = seat.play_round(&mut solver, user)?;
        records.push(Record {
            user,
            moves: solver.history().to_vec(),
            given,
        });
        match ending {
            Ending::Left(status) => {
                return say("We stop here, with the game unfinished.").map(|()| status);
            }
            Ending::Resigned => {
                user_won = false;
                break;
            }
            Ending::Finished => {}
        }
        solver = solver.rounds(1, request.next.into())?;
        user_won = (seat.think_on(|budget| solver.solve(budget))?.outcome == Outcome::Win)
            == (solver.mover() == user);
        if round < request.rounds {
            say(if user_won {
                "You win this round."
            } else {
                "I win this round."
            })?;
            user = next_seat(request.next, user, user_won);
            rewind(&mut solver);
        }
    }
    let bold = anstyle::Style::new().bold();
    say(format!(
        "{bold}{} win{}.{bold:#}",
        if user_won { "You" } else { "I" },
        prize(request.rounds)
    ))?;
    say(review::turning_point(solver, &records, user_won, &seat)?)?;
    Ok(Status::Answered)
}

fn introduce(request: &Request) -> Result<()> {
    say(request.game.parts().0.wording().how_to_move)?;
    if request.misere {
        say("This is misère play: the winner and the loser of a finished game swap.")?;
    }
    if request.rounds > 1 {
        say("Whoever wins the last round wins the match.")?;
    }
    say("Type /help for the commands, such as /hint and /undo.")
}

/// Which player the user is in the next round.
fn next_seat(next: Next, user: Player, user_won: bool) -> Player {
    match next {
        Next::Alternate => user.opponent(),
        _ if user_won == (next == Next::Winner) => Player::First,
        _ => Player::Second,
    }
}

fn rewind(solver: &mut Solver) {
    while solver.undo().is_some() {}
}
