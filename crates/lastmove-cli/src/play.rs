//! The `play` verb: a match in the terminal, and the commands that the user can give.

use std::io::{self, IsTerminal, Write};

use lastmove::{Outcome, Rows};
use lastmove_app::error::Error;
use lastmove_app::play::options::{PlayOptions, Side};
use lastmove_app::play::{Event, Match, narration};
use lastmove_app::session::Session;
use lastmove_app::view::Format;
use lastmove_app::view::escape::terminal;
use lastmove_app::view::sentences::{capitalised, list, quoted};
use lastmove_host::files::Files;
use lastmove_host::memory;
use lastmove_host::saving::Saving;

use crate::args::Request;
use crate::failure::{Failure, Result, Status, notice, with_flags};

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

pub fn run(mut request: Request, options: &PlayOptions) -> Result<Status> {
    if request.format != Format::Text {
        notice("play speaks text whatever --format says; a program can ask solve for each move");
    }
    request.limits.memory = Some(memory::allowed(&request.limits));
    let mut files = Files::new(|sentence| notice(sentence));
    files.threads = request.limits.thread_count();
    let mut saving = request.save.as_deref().map(Saving::new).transpose()?;
    let mut session = Session::open(request.setup, &mut files, &request.limits.budget())?;
    let untimed = request.limits.untimed_budget();
    if let Some(saving) = &mut saving {
        saving.resume(&mut session.solver, &files, &untimed)?;
    }
    if files.has_read_standard_input && !io::stdin().is_terminal() {
        notice(
            "the game's input has used up standard input, so no move can be typed; give it as a file",
        );
    }
    let interrupt = Interrupt::listen(saving.is_some());
    let budget = interrupt.stops(untimed.clone());
    let mut game = Match::unchecked(session, options, &budget, request.limits.timeout());
    let ended = converse(&mut game, &interrupt);
    let mut saved = Ok(());
    if let Some(saving) = &mut saving {
        let gain = saving.save(&mut game.into_session().solver, &untimed);
        saved = gain.map(drop).map_err(Failure::from);
    }
    match (interrupt.received(), ended) {
        // A signal may have cut a call of the rules short, which is no fault of theirs.
        (Some(status), _) | (None, Ok(status)) => saved.map(|()| status),
        (None, Err(failure)) => Err(failure.after_saving(saved)),
    }
}

fn converse(game: &mut Match, interrupt: &Interrupt) -> Result<Status> {
    game.check()?;
    let mut prompt = Prompt::open(interrupt);
    let session = game.session();
    for sentence in narration::introduction(&session.setup, &session.scene(), game.user()) {
        say(sentence)?;
    }
    say("Type /help for the commands, such as /hint and /undo.")?;
    loop {
        let event = game.advance()?;
        if let Some(status) = interrupt.received() {
            return Ok(status);
        }
        let sentence = narration::event(&event, &game.scene()?);
        if let Event::Over { winner, .. } = event {
            return conclude(game, &sentence.unwrap_or_default(), winner);
        }
        if let Some(sentence) = sentence {
            say(sentence)?;
        }
        if event == Event::UserToMove
            && let Then::Leave(status) = users_turn(game, &mut prompt)?
        {
            say("We stop here, with the game unfinished.")?;
            return Ok(status);
        }
    }
}

fn conclude(game: &mut Match, result: &str, winner: Option<Side>) -> Result<Status> {
    let bold = anstyle::Style::new().bold();
    say(format!("{bold}{result}{bold:#}"))?;
    if let (Some(winner), Some(point)) = (winner, game.turning_point()?) {
        say(narration::turning_point(
            &point,
            winner.opponent(),
            &game.session().scene(),
        ))?;
    }
    Ok(Status::Answered)
}

/// Reads lines until one changes the game or leaves it.
fn users_turn(game: &mut Match, prompt: &mut Prompt) -> Result<Then> {
    let legal = game.legal_moves()?;
    let lists_all = game.session().solver.lists_all_moves();
    say(narration::your_move(&game.scene()?, &legal, lists_all))?;
    loop {
        let choices = legal.names(Outcome::Unknown).chain(command_names());
        let then = match prompt.read(choices)? {
            Typed::Line(line) => obey(game, line.trim(), &legal)?,
            Typed::End => Then::Leave(Status::Answered),
            Typed::Interrupt => Then::Leave(Status::Interrupted),
        };
        if !matches!(then, Then::AskAgain) {
            return Ok(then);
        }
    }
}

fn obey(game: &mut Match, typed: &str, legal: &Rows) -> Result<Then> {
    let told = game.session().solver.notices().len();
    // A legal move outranks a command of the same spelling.
    let refusal = match game.play(typed) {
        Ok(()) => {
            for sentence in &game.session().solver.notices()[told..] {
                notice(sentence);
            }
            return Ok(Then::GoOn);
        }
        Err(refusal @ Error::Game(lastmove::Error::Move { .. })) => refusal,
        Err(error) => return Err(error.into()),
    };
    match typed
        .strip_prefix('/')
        .unwrap_or(typed)
        .to_lowercase()
        .as_str()
    {
        "" => {}
        "moves" => say(narration::legal_moves(
            legal,
            game.session().solver.lists_all_moves(),
        ))?,
        "hint" if legal.is_empty() => say(narration::NO_LISTED_MOVE)?,
        "hint" => say(narration::hint(
            game.hint()?.as_ref(),
            &game.session().scene(),
        ))?,
        "history" => {
            for text in game.session().solver.history() {
                say(terminal(text))?;
            }
        }
        "undo" => match game.undo() {
            Some(own) => {
                say(format!("You take back {}.", quoted(&own)))?;
                return Ok(Then::GoOn);
            }
            None => say("You have made no move in this round yet.")?,
        },
        "resign" => {
            game.resign();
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
