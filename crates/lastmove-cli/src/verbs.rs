//! The verbs: open a session, ask it, and print what it says.

use std::io::{self, Write};

use lastmove::{judge, message, option};
use lastmove_app::door::Source;
use lastmove_app::examples;

use lastmove_app::picture::{self, Medium};
use lastmove_app::question::{Question, TableOptions};

use lastmove_app::view::{Format, aligned};
use lastmove_host::files::Files;
use lastmove_host::output::Output;

use crate::args::{Problem, RenderOptions, Request, Verb};
use crate::failure::{Failure, Result, Status, notice};

use crate::run::Run;

use crate::{help, play, proofs};

pub fn run(verb: Verb) -> Result<Status> {
    match verb {
        Verb::Solve(request) => return answer(request, &Question::Solve),
        Verb::Moves(with) => return answer(with.request, &Question::Moves(with.options)),
        Verb::Table(with) => return table(with.request, with.options),
        Verb::Strategy(with) => return answer(with.request, &Question::Strategy(with.options)),
        Verb::Suggest(request) => return answer(request, &Question::Suggest),
        Verb::Review(request) => return answer(request, &Question::Review),
        Verb::Play(with) => return play::run(with.request, &with.options),
        Verb::Render(with) => return render(with.request, &with.options),
        Verb::Prove(with) => return proofs::prove(with.request, &with.options),
        Verb::Check(with) => return proofs::check(with.request, &with.options),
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

fn answer(request: Request, question: &Question) -> Result<Status> {
    let budget = request.limits.budget();
    let mut run = Run::open(request, budget, None)?;
    let report = run.search(|job, limits, budget| job.ask(question, limits, budget))?;
    run.conclude(&report)
}

fn table(request: Request, options: TableOptions) -> Result<Status> {
    if let (Some(_), Some(flag)) = (&options.starts, request.setup.position_flag()) {
        return Err(Failure::usage(message!(
            "the rows are the lines of ",
            option("starts"),
            ", so ",
            option(flag),
            " would be ignored; leave one out"
        )));
    }
    answer(request, &Question::Table(options))
}

fn render(request: Request, options: &RenderOptions) -> Result<Status> {
    let unnamed = || {
        Failure::usage(message!(
            "name the picture's file with ",
            option("output"),
            "; it must end in .svg, .html or .dot"
        ))
    };
    let path = options.output.as_deref().ok_or_else(unnamed)?;
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let medium = Medium::of_extension(&extension).ok_or_else(unnamed)?;
    let output = Output::new(path)?;
    let timeout = request.limits.timeout().unwrap_or(picture::DEFAULT_TIME);
    let budget = request.limits.untimed_budget().timeout(timeout);
    let mut run = Run::open(request, budget, Some(&output))?;
    let wants_answer = run.format != Format::Text;
    let picture = run.search(|job, limits, budget| {
        let mut picture = job.render(medium, options.player, limits, budget)?;
        output.write(picture.text.as_bytes())?;
        // A program expects an answer, and a chart without a position shows the table.
        if picture.report.is_none() && wants_answer {
            let table = Question::Table(TableOptions::default());
            picture.report = Some(job.session.ask(&table, &mut job.files, budget)?);
        }
        Ok(picture)
    })?;
    run.save()?;
    let mut is_whole = !picture.has_unknowns;
    if let Some(report) = &picture.report {
        run.print(report)?;
        is_whole &= report.is_answered();
    }
    let caveat = if is_whole {
        ""
    } else {
        ", with some of it unknown; a longer --timeout may decide more"
    };
    notice(format!("wrote {}{caveat}", path.display()));
    std::mem::forget(run.job);
    Ok(run.interrupt.status(is_whole))
}

fn answer_judge(problem: Problem, cases: &Source) -> Result<()> {
    let input = cases.open(&mut Files::new(|sentence| notice(sentence)))?;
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
