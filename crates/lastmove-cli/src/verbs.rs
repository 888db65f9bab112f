//! The verbs: ask the library, then hand the answer to a view.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use lastmove::{Budget, Outcome, Solver, judge};

use crate::args::{Format, Problem, Request, Verb};
use crate::failure::{Result, Status, notice};
use crate::limits::{CtrlC, Limits};
use crate::view::{self, Answer, Scene};
use crate::{examples, files, help, picture, play};

pub fn run(verb: Verb) -> Result<Status> {
    match verb {
        Verb::Solve(request) => answer(&request, false, |solver, budget| {
            solver.solve(budget).map(Answer::Solution)
        }),
        Verb::Moves(listing) => answer(&listing.request, listing.summary, |solver, budget| {
            solver.moves(budget).map(Answer::Moves)
        }),
        Verb::Table(listing) => answer(&listing.request, listing.summary, |solver, budget| {
            let (rules, played) = listing.request.game.parts();
            if rules.table_ignores_position()
                && !(played.is_empty() && solver.position().is_empty())
            {
                notice(
                    "a table is about every fresh start, whatever --start and --after say; `moves` is about this position",
                );
            }
            solver.table(budget).map(Answer::Table)
        }),
        Verb::Strategy(planning) => answer(&planning.request, false, |solver, budget| {
            let (player, depth) = (
                planning.player.map(Into::into),
                planning.depth.map(|depth| depth as usize),
            );
            solver.strategy(player, depth, budget).map(Answer::Strategy)
        }),
        Verb::Play(options) => play::run(&options),
        Verb::Render(options) => picture::run(&options),
        Verb::Examples { name } => examples::show(name.as_deref()).map(|()| Status::Answered),
        Verb::Completions { shell } => {
            Ok(help::write_completions(shell).map(|()| Status::Answered)?)
        }
        Verb::Manual => Ok(help::write_manual().map(|()| Status::Answered)?),
        Verb::Judge { problem, file } => {
            let input = files::read(file.as_deref().unwrap_or(Path::new("-")))?;
            let answers = match problem {
                Problem::Poj2599 => judge::poj2599(input)?,
                Problem::Cf455b => judge::cf455b(input)?,
            };
            io::stdout().write_all(answers.as_bytes())?;
            Ok(Status::Answered)
        }
    }
}

/// The game of a request, with its moves played.
pub fn set_up(request: &Request) -> Result<Solver> {
    let (rules, played) = request.game.parts();
    let budget = request
        .timeout
        .into_iter()
        .fold(Budget::default().memory(request.memory), Budget::timeout);
    let mut solver = rules
        .solver(&budget)?
        .misere(request.misere)
        .rounds(request.rounds, request.next.into())?;
    solver
        .notices()
        .iter()
        .for_each(|sentence| notice(sentence));
    played.iter().try_for_each(|text| solver.play(text))?;
    Ok(solver)
}

fn answer(
    request: &Request,
    summary: bool,
    ask: impl FnOnce(&mut Solver, &Budget) -> lastmove::Result<Answer>,
) -> Result<Status> {
    let began = std::time::Instant::now();
    let mut solver = set_up(request)?;
    let limits = Limits::new(request, CtrlC::StopsSearch);
    let answer = ask(
        &mut solver,
        &limits.budget(
            request
                .timeout
                .map(|timeout| timeout.saturating_sub(began.elapsed())),
        ),
    );
    limits.wipe_progress();
    let answer = answer?;
    if request.format != Format::Text
        && matches!(&answer, Answer::Moves(moves) if !moves.lists_all && moves.solution.outcome != Outcome::Unknown)
    {
        notice(view::sentences::SOME_MOVES);
    }
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    view::write(
        &mut out,
        request.format,
        &answer,
        &Scene::new(request, &solver, summary),
    )?;
    out.flush()?;
    // The process is about to end, and that frees large tables faster.
    std::mem::forget(solver);
    let status = limits.status(match &answer {
        Answer::Solution(solution) => solution.outcome != Outcome::Unknown,
        Answer::Moves(moves) => {
            moves.solution.outcome != Outcome::Unknown && moves.rows.count(Outcome::Unknown) == 0
        }
        Answer::Table(table) => table.is_complete && table.rows.count(Outcome::Unknown) == 0,
        Answer::Strategy(strategy) => strategy.is_complete,
    });
    if status == Status::Unknown {
        notice(
            if request
                .timeout
                .is_some_and(|timeout| began.elapsed() >= timeout)
            {
                "stopped at --timeout, with what was proved by then"
            } else {
                "stopped at --memory: the game needs more, or its positions never stop growing"
            },
        );
    }
    Ok(status)
}
