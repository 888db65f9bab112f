//! The files of proofs.

use std::io::{BufWriter, Read, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use lastmove::Budget;
use lastmove_app::error::{Error, FileFault, Result};
use lastmove_app::proofs::{self, Proving};
use lastmove_app::question::ProofOptions;
use lastmove_app::report::Report;
use lastmove_app::session::Session;

use crate::output::Output;

const BUFFER_BYTES: usize = 1 << 18;

/// The file is written only if the proof is whole, and is gzipped if its name ends in `.gz`.
pub fn prove(
    session: &mut Session,
    options: &ProofOptions,
    output: &Output,
    budget: &Budget,
) -> Result<Proving> {
    let mut write = |out: &mut dyn Write| {
        let mut out = BufWriter::with_capacity(BUFFER_BYTES, out);
        let proving = proofs::prove(session, options, &mut out, budget);
        if let Err(Error::Game(lastmove::Error::Output(cause))) = &proving {
            return Err(output.failure(cause));
        }
        out.flush().map_err(|error| output.failure(&error))?;
        proving
    };
    let mut draft = output.begin()?;
    let extension = output.name.extension().unwrap_or_default();
    let proving = if extension.eq_ignore_ascii_case("gz") {
        let mut encoder = GzEncoder::new(&mut draft, Compression::fast());
        let proving = write(&mut encoder)?;
        encoder.finish().map_err(|error| output.failure(&error))?;
        proving
    } else {
        write(&mut draft)?
    };
    if proving.is_whole {
        output.finish(draft)?;
    }
    Ok(proving)
}

/// The notice for a proof that is not whole.
pub fn unwritten(output: &Output) -> String {
    let name = output.name.display();
    format!("there is no whole proof, so {name} is not written")
}

/// A proof that does not hold is refused by its name.
pub fn check(
    session: &mut Session,
    name: &str,
    proof: impl Read,
    budget: &Budget,
) -> Result<Report> {
    match proofs::check(session, proof, budget) {
        Err(Error::Game(refusal @ lastmove::Error::Proof { line, .. })) => Err(Error::file(
            name,
            refusal.message(),
            FileFault::Refuted { line },
        )),
        checked => checked,
    }
}
