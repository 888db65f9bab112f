//! Saved searches: what is proved, as bytes that a later run or another machine can go on from.
//!
//! ```text
//! | "lastmove search\n" | version: 4 bytes, least first | contents, in postcard | SHA-256 of all that |
//! ```

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::budget::Budget;
use crate::error::{Error, Result, quote};
use crate::facts::{Facts, Identity};
use crate::selection::Selection;
use crate::solver::Solver;

const MAGIC: &[u8] = b"lastmove search\n";
const VERSION: u32 = 1;
const CHECKSUM_BYTES: usize = 32;

#[derive(Serialize, Deserialize)]
struct Contents {
    identity: Identity,
    misere: bool,
    facts: Vec<Facts>,
}

impl Solver {
    /// From now on, keeps all that [`export_facts`](Self::export_facts) can use. Without this, much
    /// of what a search of a chain or of geography proves lasts for one question only.
    pub fn keep_facts(&mut self) {
        self.arena.keep_facts();
    }

    /// What has been proved or imported so far; of very much, what cost most to find.
    ///
    /// Rules of your own need an [`identity`](crate::rules::Terms::identity) and
    /// [`parse`](crate::rules::Rules::parse).
    pub fn export_facts(&mut self) -> Result<Vec<u8>> {
        self.export(Selection::All)
    }

    /// As [`export_facts`](Self::export_facts), for solvers that share a search: the dearest facts, in
    /// about so many bytes. Chains and geography leave out what was imported, or was news before.
    pub fn export_news(&mut self, most_bytes: usize) -> Result<Vec<u8>> {
        self.export(Selection::News { most_bytes })
    }

    fn export(&mut self, selection: Selection) -> Result<Vec<u8>> {
        let contents = Contents {
            identity: self.arena.identity()?,
            misere: self.convention.is_misere(),
            facts: self.arena.export_facts(selection),
        };
        let heading = [MAGIC, &VERSION.to_le_bytes()].concat();
        let mut bytes = postcard::to_extend(&contents, heading)
            .map_err(|error| Error::Output(error.to_string()))?;
        bytes.extend(Sha256::digest(&bytes));
        Ok(bytes)
    }

    /// Adds what a solver of the same game and rules has exported, at any position, as far as the
    /// budget's memory goes. It implies [`keep_facts`](Self::keep_facts).
    ///
    /// Any other bytes are refused with [`Error::Saved`], and change nothing. The facts themselves
    /// are believed: only a proof can be checked.
    pub fn import_facts(&mut self, bytes: &[u8], budget: &Budget) -> Result<()> {
        let contents = decode(bytes).map_err(Error::Saved)?;
        let own = self.arena.identity()?;
        if let Some(cause) = difference(&contents, &own, self.convention.is_misere()) {
            return Err(Error::Saved(cause));
        }
        self.keep_facts();
        self.metered(budget, |solver, meter| {
            let meter = meter.uncounted().untimed();
            let mut facts = contents.facts.into_iter();
            facts.try_for_each(|facts| solver.arena.import_facts(facts, &meter))
        })
    }
}

fn decode(bytes: &[u8]) -> std::result::Result<Contents, String> {
    const DAMAGED: &str = "the saved search is damaged";
    let rest = bytes
        .strip_prefix(MAGIC)
        .ok_or("it is not a saved search, or its beginning is damaged")?;
    let (version, rest) = rest.split_first_chunk().ok_or(DAMAGED)?;
    let version = u32::from_le_bytes(*version);
    if version > VERSION {
        return Err(format!(
            "it was saved by a newer release, in version {version} of the format; this one reads up to {VERSION}"
        ));
    }
    let (contents, checksum) = rest.split_last_chunk::<CHECKSUM_BYTES>().ok_or(DAMAGED)?;
    if Sha256::digest(&bytes[..bytes.len() - CHECKSUM_BYTES])[..] != checksum[..] {
        return Err(format!("{DAMAGED}: its checksum is wrong"));
    }
    postcard::from_bytes(contents).map_err(|error| format!("{DAMAGED}: {error}"))
}

/// Why what is saved is not about this game, if it is not.
fn difference(saved: &Contents, own: &Identity, misere: bool) -> Option<String> {
    let theirs = &saved.identity;
    let convention = if saved.misere {
        "misère"
    } else {
        "normal play"
    };
    if theirs.game != own.game {
        Some(format!(
            "it is a saved search of another game, {}",
            quote(&theirs.game)
        ))
    } else if theirs.rules != own.rules {
        Some(format!(
            "it was saved under other rules, {}",
            quote(&theirs.rules)
        ))
    } else if saved.misere != misere {
        Some(format!(
            "it was saved under other rules, those of {convention}"
        ))
    } else if theirs.input != own.input {
        let other = match own.game.as_str() {
            "chain" | "ghost" => "another word list, or for this one under other rules",
            "script" => "another script, or for this one with other arguments",
            _ => "another graph",
        };
        Some(format!("it was saved for {other}"))
    } else {
        None
    }
}
