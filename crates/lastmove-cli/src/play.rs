//! The `play` verb: a match in the terminal, and the commands that the user can give.

use std::io::{self, Write};

use lastmove::{Outcome, Rows};
use lastmove_app::error::Error;
use lastmove_app::play::options::Side;
use lastmove_app::play::{Event, Match, narration};
use lastmove_app::session::Session;
use lastmove_app::view::escape::terminal;
use lastmove_app::view::sentences::{capitalised, list, quoted};

use crate::failure::{Result, Status, notice, with_flags};

use crate::interrupt::Interrupt;
use crate::prompt::{Prompt, Typed};

const COMMANDS: [(&str, &str); 7] = [
    ("/moves", "list the legal moves; Tab completes one"),
    ("/hint", "a best move, and how it ends"),
    (
        "/history",
        "the moves of this round, one a line, as --played takes them",
    ),
    ("/undo", "take back your last move"),
    ("/resign", "give up, and hear where it went wrong"),
    ("/quit", "stop"),
    ("/help", "this list"),
];

/// What a line that the user typed leads to.
enum Then {
    AskAgain,
    GoOn,
    Leave(Status),
}

fn say(sentence: impl AsRef<str>) -> io::Result<()> {
    writeln!(anstream::stdout(), "{}", sentence.as_ref())
}

pub fn converse(mut game: Match, session: &mut Session, interrupt: &Interrupt) -> Result<Status> {
    let game = &mut game;
    let mut prompt = Prompt::open(interrupt);
    for sentence in narration::introduction(&session.setup, &session.scene(), game.user()) {
        say(sentence)?;
    }
    say("Type /help for the commands, such as /hint and /undo.")?;
    loop {
        let event = game.advance(session)?;
        if let Some(status) = interrupt.received() {
            return Ok(status);
        }
        let sentence = narration::event(&event, &game.scene(session)?);
        if let Event::Over { winner, .. } = event {
            return conclude(game, session, &sentence.unwrap_or_default(), winner);
        }
        if let Some(sentence) = sentence {
            say(sentence)?;
        }
        if event == Event::UserToMove
            && let Then::Leave(status) = users_turn(game, session, &mut prompt)?
        {
            say("We stop here, with the game unfinished.")?;
            return Ok(status);
        }
    }
}

fn conclude(
    game: &mut Match,
    session: &mut Session,
    result: &str,
    winner: Option<Side>,
) -> Result<Status> {
    let bold = anstyle::Style::new().bold();
    say(format!("{bold}{result}{bold:#}"))?;
    if let (Some(winner), Some(point)) = (winner, game.turning_point(session)?) {
        let (loser, scene) = (winner.opponent(), session.scene());
        say(narration::turning_point(&point, loser, &scene))?;
    }
    Ok(Status::Answered)
}

/// Reads lines until one changes the game or leaves it.
fn users_turn(game: &mut Match, session: &mut Session, prompt: &mut Prompt) -> Result<Then> {
    let legal = game.legal_moves(session)?;
    let lists_all = session.solver.lists_all_moves();
    let scene = game.scene(session)?;
    say(narration::your_move(&scene, &legal, lists_all))?;
    loop {
        let choices = legal.names(Outcome::Unknown).chain(command_names());
        let then = match prompt.read(choices)? {
            Typed::Line(line) => obey(game, session, line.trim(), &legal)?,
            Typed::End => Then::Leave(Status::Answered),
            Typed::Interrupt => Then::Leave(Status::Interrupted),
        };
        if !matches!(then, Then::AskAgain) {
            return Ok(then);
        }
    }
}

fn obey(game: &mut Match, session: &mut Session, typed: &str, legal: &Rows) -> Result<Then> {
    let told = session.solver.notices().len();
    // A legal move outranks a command of the same spelling.
    let refusal = match game.play(session, typed) {
        Ok(()) => {
            for sentence in &session.solver.notices()[told..] {
                notice(sentence);
            }
            return Ok(Then::GoOn);
        }
        Err(refusal @ Error::Game(lastmove::Error::Move { .. })) => refusal,
        Err(error) => return Err(error.into()),
    };
    let command = typed.strip_prefix('/').unwrap_or(typed).to_lowercase();
    let lists_all = session.solver.lists_all_moves();
    match command.as_str() {
        "" => {}
        "moves" => say(narration::legal_moves(legal, lists_all))?,
        "hint" if legal.is_empty() => say(narration::NO_LISTED_MOVE)?,
        "hint" => say(narration::hint(
            game.hint(session)?.as_ref(),
            &session.scene(),
        ))?,
        "history" => {
            for text in session.solver.history() {
                say(terminal(text))?;
            }
        }
        "undo" => match game.undo(session) {
            Some(own) => {
                say(format!("You take back {}.", quoted(&own)))?;
                return Ok(Then::GoOn);
            }
            None => say("You have made no move in this round yet.")?,
        },
        "resign" => {
            game.resign(session);
            return Ok(Then::GoOn);
        }
        "quit" | "exit" => return Ok(Then::Leave(Status::Answered)),
        "help" | "?" => {
            for (name, what) in COMMANDS {
                say(format!("  {name:9}{what}"))?;
            }
        }
        _ if typed.starts_with('/') => say(format!("The commands are {}.", list(command_names())))?,
        _ => say(format!(
            "{}.",
            capitalised(&terminal(&with_flags(&refusal.message())))
        ))?,
    }
    Ok(Then::AskAgain)
}

fn command_names() -> impl Iterator<Item = String> {
    COMMANDS.into_iter().map(|(name, _)| name.to_owned())
}
