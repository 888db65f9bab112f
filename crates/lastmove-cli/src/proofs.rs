//! The verbs `prove` and `check`, and their files.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use lastmove_app::error::Error;
use lastmove_app::proofs::{self, Proving};
use lastmove_app::question::ProofOptions;

use crate::args::{CheckOptions, ProveOptions, Request};
use crate::failure::{Failure, Result, Status, notice};
use crate::output::Output;
use crate::progress;
use crate::run::Run;

const BUFFER_BYTES: usize = 1 << 18;

pub fn prove(request: Request, options: &ProveOptions) -> Result<Status> {
    let unnamed = || Failure::usage("name the proof's file with --output");
    let path = options.output.as_deref().ok_or_else(unnamed)?;
    let output = Output::new(path)?;
    let budget = request.limits.budget();
    let mut run = Run::open(request, budget, Some(&output))?;
    let mut draft = output.begin()?;
    let proving = if path
        .extension()
        .is_some_and(|last| last.eq_ignore_ascii_case("gz"))
    {
        let mut encoder = GzEncoder::new(&mut draft, Compression::fast());
        let proving = write_proof(&mut run, &options.proof, &mut encoder, &output)?;
        encoder.finish().map_err(|error| output.failure(&error))?;
        proving
    } else {
        write_proof(&mut run, &options.proof, &mut draft, &output)?
    };
    if proving.is_whole {
        output.finish(draft)?;
        notice(&format!("wrote {}", path.display()));
    } else {
        drop(draft);
        notice(&format!(
            "there is no whole proof, so {} is not written",
            path.display()
        ));
    }
    run.conclude(&proving.report)
}

fn write_proof(
    run: &mut Run,
    options: &ProofOptions,
    out: &mut dyn Write,
    output: &Output,
) -> Result<Proving> {
    let mut out = BufWriter::with_capacity(BUFFER_BYTES, out);
    let proving = progress::shown(&run.budget, |budget| {
        proofs::prove(&mut run.session, options, &mut out, budget)
    });
    if let Err(Error::Game(lastmove::Error::Output(cause))) = &proving {
        return Err(output.failure(cause));
    }
    out.flush().map_err(|error| output.failure(&error))?;
    Ok(proving?)
}

pub fn check(request: Request, options: &CheckOptions) -> Result<Status> {
    let unnamed = || Failure::usage("name the proof's file with --proof");
    let path = options.proof.as_deref().ok_or_else(unnamed)?;
    if request.save.is_some() {
        return Err(Failure::usage(
            "check believes no saved search, so it takes no --save",
        ));
    }
    let budget = request.limits.budget();
    let mut run = Run::open(request, budget, None)?;
    let (name, proof): (String, Box<dyn Read>) = if path.as_os_str() == "-" {
        if run.files.has_read_standard_input {
            return Err(Failure::usage(
                "the game's input has used up standard input; give the proof as a file",
            ));
        }
        ("standard input".into(), Box::new(io::stdin().lock()))
    } else {
        let name = path.display().to_string();
        let opened = match File::open(path) {
            Ok(_) if path.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            opened => opened,
        };
        let file =
            opened.map_err(|error| Failure::usage(format!("{name}: cannot open it: {error}")))?;
        (name, Box::new(file))
    };
    match proofs::check(&mut run.session, proof, &run.budget) {
        Err(Error::Game(refusal @ lastmove::Error::Proof { .. })) => {
            Err(Failure::Refuted(name, refusal))
        }
        report => run.conclude(&report?),
    }
}
