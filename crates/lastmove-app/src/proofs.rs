//! A session's proofs: the front door says where they go, and where they come from.

use std::io::{Read, Write};

use lastmove::{Budget, Outcome, message, option};

use crate::error::{Error, Result};
use crate::question::{ListOptions, ProofOptions};
use crate::report::listing::Counts;
use crate::report::{Answer, CheckReport, Report};
use crate::session::Session;

pub struct Proving {
    pub report: Report,
    /// If not, what has been written is no proof.
    pub is_whole: bool,
}

pub fn prove(
    session: &mut Session,
    options: &ProofOptions,
    proof: impl Write,
    budget: &Budget,
) -> Result<Proving> {
    refuse_plies(session)?;
    let nodes_before = session.solver.nodes();
    let (mut report, stopped) = if options.all_moves {
        let proved = session.solver.prove_moves(proof, budget)?;
        let listing = ListOptions {
            summary: options.summary,
        };
        (
            session.report_of_moves(proved.answer, &listing, budget),
            proved.stopped,
        )
    } else {
        let proved = session.solver.prove(proof, budget)?;
        (session.report_of(proved.answer), proved.stopped)
    };
    report.nodes = session.solver.nodes() - nodes_before;
    report.stopped = report.stopped.or(stopped);
    report.scene = session.full_scene(budget)?;
    Ok(Proving {
        report,
        is_whole: stopped.is_none(),
    })
}

pub fn check(session: &mut Session, proof: impl Read, budget: &Budget) -> Result<Report> {
    refuse_plies(session)?;
    let checked = session.solver.check(proof, budget)?;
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
    Ok(session.report(checked.stopped, answer))
}

fn refuse_plies(session: &Session) -> Result<()> {
    if session.setup.plies {
        return Err(Error::usage(message!(
            "a proof is about outcomes, so it takes no ",
            option("plies")
        )));
    }
    Ok(())
}
