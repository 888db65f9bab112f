//! The verbs: open a session, ask it, and print what it says.

use std::io::{self, BufWriter, Write};

use lastmove::{Budget, Stopped, judge};
use lastmove_app::door::Source;
use lastmove_app::examples;
use lastmove_app::limits::Limits;
use lastmove_app::numbers::Size;
use lastmove_app::picture::{self, Medium};
use lastmove_app::question::{Question, TableOptions};
use lastmove_app::report::Report;
use lastmove_app::session::Session;
use lastmove_app::setup::Setup;
use lastmove_app::view::{self, Format, aligned, sentences};

use crate::args::{Problem, RenderOptions, Request, Verb};
use crate::failure::{Failure, Result, Status, notice};
use crate::files::Files;
use crate::interrupt::Interrupt;
use crate::output::Output;
use crate::{help, memory, play, progress};

pub fn run(verb: Verb) -> Result<Status> {
    match verb {
        Verb::Solve(request) => return answer(request, &Question::Solve),
        Verb::Moves(with) => return answer(with.request, &Question::Moves(with.options)),
        Verb::Table(with) => return answer(with.request, &Question::Table(with.options)),
        Verb::Strategy(with) => return answer(with.request, &Question::Strategy(with.options)),
        Verb::Suggest(request) => return answer(request, &Question::Suggest),
        Verb::Review(request) => return answer(request, &Question::Review),
        Verb::Play(with) => return play::run(with.request, &with.options),
        Verb::Render(with) => return render(with.request, &with.options),
        Verb::Judge { problem, file } => answer_judge(problem, &file.unwrap_or("-".into()).into())?,
        Verb::Examples {
            name: Some(name),
            licence,
        } => print_example(&name, licence)?,
        Verb::Examples { name: None, .. } => list_examples()?,
        Verb::Completions { shell } => help::write_completions(shell)?,
        Verb::Manual => help::write_manual()?,
    }
    Ok(Status::Answered)
}

/// Reads the input. The budget gets no more memory than the system has left beside that.
fn open(
    setup: Setup,
    limits: &Limits,
    budget: Budget,
    files: &mut Files,
) -> Result<(Session, Size, Budget)> {
    let Size(before) = memory::allowed(limits);
    let session = Session::open(setup, files, &budget.clone().memory(before))?;
    let allowed = memory::allowed(limits);
    Ok((session, allowed, budget.memory(allowed.0)))
}

fn answer(request: Request, question: &Question) -> Result<Status> {
    let Request {
        setup,
        limits,
        format,
        ..
    } = request;
    let mut files = Files::default();
    let (mut session, allowed, budget) = open(setup, &limits, limits.budget(), &mut files)?;
    if let Some(caveat) = session.caveat(question) {
        notice(caveat);
    }
    let interrupt = Interrupt::listen();
    let mut budget = interrupt.stops(budget);
    if let Some(time) = question.usual_time() {
        // The time is for thinking, so it begins once the input is read.
        budget = budget.timeout(limits.timeout().unwrap_or(time));
    }
    let report = progress::shown(&budget, |budget| session.ask(question, &mut files, budget))?;
    if format != Format::Text && report.lists_some_moves() {
        notice(sentences::SOME_MOVES);
    }
    let printed = print(format, &report);
    let shortfall = session.shortfall(&report, &limits);
    // The process is about to end, and that frees large tables faster.
    std::mem::forget(session);
    printed?;
    if let Some(sentence) = shortfall {
        notice(sentence);
    }
    if report.stopped == Some(Stopped::Memory)
        && let Some(sentence) = memory::shortage(&limits, allowed)
    {
        notice(&sentence);
    }
    Ok(interrupt.status(report.is_answered()))
}

fn render(request: Request, options: &RenderOptions) -> Result<Status> {
    let Request {
        setup,
        limits,
        format,
        ..
    } = request;
    let unnamed = || {
        Failure::usage("name the picture's file with --output; it must end in .svg, .html or .dot")
    };
    let path = options.output.as_deref().ok_or_else(unnamed)?;
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let medium = Medium::of_extension(&extension).ok_or_else(unnamed)?;
    let output = Output::new(path)?;
    let timeout = limits.timeout().unwrap_or(picture::DEFAULT_TIME);
    let budget = limits.untimed_budget().timeout(timeout);
    let mut files = Files::default();
    let (mut session, _, budget) = open(setup, &limits, budget, &mut files)?;
    output.refuse_if_input(&files)?;
    let interrupt = Interrupt::listen();
    let budget = interrupt.stops(budget);
    let mut picture = picture::render(&mut session, medium, options.player, &budget)?;
    output.write(&picture.text)?;
    // A program expects an answer, and a chart without a position shows the table.
    if picture.report.is_none() && format != Format::Text {
        let table = Question::Table(TableOptions::default());
        picture.report = Some(session.ask(&table, &mut files, &budget)?);
    }
    let mut is_whole = !picture.has_unknowns;
    if let Some(report) = &picture.report {
        print(format, report)?;
        is_whole &= report.is_answered();
    }
    let caveat = if is_whole {
        ""
    } else {
        ", with some of it unknown; a longer --timeout may decide more"
    };
    notice(&format!("wrote {}{caveat}", path.display()));
    std::mem::forget(session);
    Ok(interrupt.status(is_whole))
}

fn print(format: Format, report: &Report) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    view::write(&mut out, format, report)?;
    out.flush()
}

fn answer_judge(problem: Problem, cases: &Source) -> Result<()> {
    let input = cases.open(&mut Files::default())?;
    let answers = match problem {
        Problem::Poj2599 => judge::poj2599(input)?,
        Problem::Cf455b => judge::cf455b(input)?,
    };
    Ok(io::stdout().write_all(answers.as_bytes())?)
}

fn print_example(name: &str, wants_licence: bool) -> Result<()> {
    let example = examples::find(name)?;
    if wants_licence {
        let own = concat!(
            "This example is part of lastmove: ",
            env!("CARGO_PKG_LICENSE"),
            "\n"
        );
        return Ok(io::stdout().write_all(example.notice.unwrap_or(own).as_bytes())?);
    }
    Ok(io::stdout().write_all(example.input().bytes())?)
}

fn list_examples() -> io::Result<()> {
    let lines = examples::ALL.iter().map(|example| {
        let input = format!("{}{}", examples::PREFIX, example.name());
        vec![input, example.games.into(), example.about.into()]
    });
    aligned::write(
        &mut io::stdout().lock(),
        &["Input", "Games", "What it is"],
        lines,
    )
}
