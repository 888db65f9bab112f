//! The verbs `prove` and `check`.

use lastmove::{message, option};
use std::io::{self, Read};

use lastmove_host::output::Output;
use lastmove_host::{files, proofs};

use crate::args::{CheckOptions, ProveOptions, Request};
use crate::failure::{Failure, Result, Status, notice};
use crate::run::Run;

pub fn prove(request: Request, options: &ProveOptions) -> Result<Status> {
    let unnamed = || Failure::usage(message!("name the proof's file with ", option("output")));
    let path = options.output.as_deref().ok_or_else(unnamed)?;
    if path.as_os_str() == "-" {
        return Err(Failure::usage(
            "the answer takes standard output; name a file for the proof",
        ));
    }
    let output = Output::new(path)?;
    let budget = request.limits.budget();
    let mut run = Run::open(request, budget, Some(&output))?;
    let proving =
        run.search(|job, limits, budget| job.prove(&options.proof, &output, limits, budget))?;
    if proving.is_whole {
        notice(format!("wrote {}", path.display()));
    } else {
        notice(proofs::unwritten(&output));
    }
    run.conclude(&proving.report)
}

pub fn check(request: Request, options: &CheckOptions) -> Result<Status> {
    let unnamed = || Failure::usage(message!("name the proof's file with ", option("proof")));
    let path = options.proof.as_deref().ok_or_else(unnamed)?;
    if request.save.is_some() {
        return Err(Failure::usage(message!(
            "check believes no saved search, so it takes no ",
            option("save")
        )));
    }
    let budget = request.limits.budget();
    let mut run = Run::open(request, budget, None)?;
    let (name, proof): (String, Box<dyn Read>) = if path.as_os_str() == "-" {
        if run.job.files.has_read_standard_input {
            return Err(Failure::usage(
                "the game's input has used up standard input; give the proof as a file",
            ));
        }
        ("standard input".into(), Box::new(io::stdin().lock()))
    } else {
        (path.display().to_string(), Box::new(files::open(path)?))
    };
    let report = proofs::check(&mut run.job.session, &name, proof, &run.budget)?;
    run.conclude(&report)
}
