//! The verbs `prove` and `check`.

use std::io::Write;

use lastmove::{Budget, Outcome, message};

use super::verdicts::{MOVES, SOLVE, SUMMARY};
use crate::error::{Error, FileFault, Result};
use crate::options::{Content, Kind, OptionSpec, Options};
use crate::protocol::{Call, ExampleKind, Response, Saving, Verb};
use crate::report::listing::Counts;
use crate::report::{Answer, CheckReport, Report};
use crate::session::Session;

const OUTPUT: OptionSpec = OptionSpec::new("output", Kind::Output)
    .help("Where to write the proof; it is gzipped if its name ends in .gz")
    .required()
    .short_flag('o');

const ALL_MOVES: OptionSpec = OptionSpec::flag("all_moves")
    .help("Prove how every legal move ends, and print them as `moves` does");

const PROOF: OptionSpec = OptionSpec::input("proof", Content::Proof)
    .help("The proof, or `-` for standard input")
    .required();

pub static PROVE: Verb = Verb {
    about: "As solve, and write a proof that `check` or another program can verify",
    options: &[
        OUTPUT,
        ALL_MOVES,
        SUMMARY.help("With --all-moves: print the counts without the rows"),
    ],
    examples: (
        ExampleKind::Position,
        ["--output proof.jsonl", "--all-moves --output all.gz"],
    ),
    saving: Saving::After(|request| {
        let has_all_moves = request.options.has(&ALL_MOVES);
        let mut first = request.clone();
        first.verb = if has_all_moves { &MOVES } else { &SOLVE };
        first
    }),
    ..Verb::new("prove", prove)
};

pub static CHECK: Verb = Verb {
    about: "Whether a proof holds for this input, these rules and this position",
    details: Some(
        "It knows only the bare rules, and searches nothing. It exits with 1 if the proof does \
         not hold.",
    ),
    options: &[PROOF],
    examples: (
        ExampleKind::Position,
        ["--proof proof.jsonl", "--proof all.gz"],
    ),
    saving: Saving::Never,
    ..Verb::new("check", check)
};

fn prove(call: Call) -> Result<Response> {
    let name = call.options.file(&OUTPUT).unwrap_or_default();
    let mut written = None;
    call.door.write(name, &mut |out| {
        let (report, is_whole) = write_proof(call.session, call.options, out, call.budget)?;
        written = Some((report, is_whole));
        Ok(is_whole)
    })?;
    let (report, is_whole) = written.expect("a door that does not fail has the output filled");
    if !is_whole {
        let name = name.display();
        call.door.notice(message!(
            "there is no whole proof, so {name} is not written"
        ));
    }
    Ok(Response::Proof { report, is_whole })
}

/// The answer, and whether what has been written is a whole proof of it.
fn write_proof(
    session: &mut Session,
    options: &Options,
    out: &mut dyn Write,
    budget: &Budget,
) -> Result<(Report, bool)> {
    let (mut report, stopped) = if options.has(&ALL_MOVES) {
        let proved = session.solver.prove_moves(out, budget)?;
        let report = session.report_of_moves(proved.answer, options.has(&SUMMARY), budget);
        (report, proved.stopped)
    } else {
        let proved = session.solver.prove(out, budget)?;
        (session.report_of(proved.answer), proved.stopped)
    };
    report.stopped = report.stopped.or(stopped);
    Ok((session.with_board(report, budget)?, stopped.is_none()))
}

fn check(call: Call) -> Result<Response> {
    let file = call.options.file(&PROOF).unwrap_or_default();
    let (name, proof) = call.door.stream(file)?;
    let checked = match call.session.solver.check(proof, call.budget) {
        Err(refusal @ lastmove::Error::Proof { line, .. }) => {
            let fault = FileFault::Refuted { line };
            return Err(Error::file(name, refusal.message(), fault));
        }
        checked => checked?,
    };
    let counts = checked.moves.map(|moves| {
        let count = |outcome| moves.iter().filter(|&&other| other == outcome).count();
        Counts {
            win: count(Outcome::Win),
            loss: count(Outcome::Loss),
            draw: count(Outcome::Draw),
            unknown: 0,
        }
    });
    let answer = Answer::Check(CheckReport {
        outcome: checked.outcome,
        counts,
        steps: checked.steps,
    });
    let report = call.session.report(checked.stopped, answer);
    Ok(Response::Report(report))
}
