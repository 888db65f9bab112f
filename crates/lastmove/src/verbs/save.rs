//! Saved searches: what is proved, as bytes that a later run or another machine can go on from.
//!
//! ```text
//! | "lastmove search\n" | version: 4 bytes, least first | contents, in postcard | SHA-256 of all that |
//! ```

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::answer::error::{Error, Result, quote};
use crate::question::budget::Budget;
use crate::question::meter::Meter;
use crate::saved::facts::{Facts, Fingerprint, Identity};
use crate::saved::merge::merge;
use crate::saved::selection::Selection;
use crate::solver::Solver;

const MAGIC: &[u8] = b"lastmove search\n";
/// The latest. A file is written in the earliest version that has all its kinds of facts.
const VERSION: u32 = 2;
const CHECKSUM_BYTES: usize = 32;

#[derive(Serialize, Deserialize)]
struct Contents {
    identity: Identity,
    misere: bool,
    facts: Vec<Facts>,
}

impl Solver {
    /// From now on, keeps all that [`export_facts`](Self::export_facts) can use. Without this, much
    /// of what a search of a chain or of geography proves lasts for one question only. Rules that
    /// turn out to keep state then fail their question, since nothing of theirs can be exported.
    pub fn keep_facts(&mut self) {
        self.keeps_facts = true;
        self.arena.keep_facts();
        if let Some(game) = self.listed_game() {
            game.keep_facts();
        }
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

    /// Fails if the moves so far could lead elsewhere in a fresh copy of the game, since they are
    /// named by the positions of rules that keep state.
    #[doc(hidden)]
    pub fn check_history_lasts(&mut self) -> Result<()> {
        if !self.history.is_empty() && !self.has_named_moves() {
            self.arena.witnesses(&[], &Meter::new(&Budget::default()))?;
        }
        Ok(())
    }

    fn export(&mut self, selection: Selection) -> Result<Vec<u8>> {
        let mut identity = self.arena.identity()?;
        let mut facts = self.arena.export_facts(selection);
        let witnesses = self
            .arena
            .witnesses(&facts, &Meter::new(&Budget::default()))?;
        if !witnesses.is_empty() {
            facts.push(Facts::Witnesses(witnesses));
        }
        if let Some(game) = self.listed_game() {
            let input = identity.input;
            let extended = Facts::Extended { input, facts };
            identity = game.identity()?;
            facts = game.export_facts(selection);
            facts.push(extended);
        }
        encode(&Contents {
            identity,
            misere: self.convention.is_misere(),
            facts,
        })
    }

    /// Adds what a solver of the same game and rules has exported, at any position, as far as the
    /// budget's memory goes. It implies [`keep_facts`](Self::keep_facts).
    ///
    /// Any other bytes are refused with [`Error::Saved`], and change nothing. The facts themselves
    /// are believed: only a proof can be checked.
    pub fn import_facts(&mut self, bytes: &[u8], budget: &Budget) -> Result<()> {
        let mut contents = decode(bytes).map_err(Error::Saved)?;
        let played = self.arena.identity()?;
        let listed = self.listed_game().map(|game| game.identity()).transpose()?;
        if let Some(listed) = &listed {
            contents.nest_if_about(played.input, listed);
        }
        let own = listed.as_ref().unwrap_or(&played);
        if let Some(cause) = difference(&contents, own, self.convention.is_misere()) {
            return Err(Error::Saved(cause));
        }
        let meter = &Meter::new(budget).uncounted().untimed();
        self.arena.replay(&contents.facts, meter)?;
        self.keep_facts();
        for facts in contents.facts {
            match (facts, self.listed_game()) {
                (Facts::Extended { input, facts }, _) if input == played.input => {
                    for facts in facts {
                        self.arena.import_facts(facts, meter)?;
                    }
                }
                (facts, Some(game)) => game.import_facts(facts, meter)?,
                (facts, None) => self.arena.import_facts(facts, meter)?,
            }
        }
        Ok(())
    }
}

/// Adds what a solver has [exported](Solver::export_facts) to a saved search of the same game, and
/// keeps all that this knows. Returns `None` if nothing is new, and [`Error::Saved`] for another game.
pub fn merge_facts(saved: &[u8], exported: &[u8]) -> Result<Option<Vec<u8>>> {
    let mut kept = decode(saved).map_err(Error::Saved)?;
    let new = decode(exported).map_err(Error::Saved)?;
    for facts in &new.facts {
        if let Facts::Extended { input, .. } = facts {
            kept.nest_if_about(*input, &new.identity);
        }
    }
    if let Some(cause) = difference(&kept, &new.identity, new.misere) {
        return Err(Error::Saved(cause));
    }
    let has_gained = merge(&mut kept.facts, new.facts);
    has_gained.then(|| encode(&kept)).transpose()
}

impl Contents {
    /// In version 1, a list with its unlisted words was saved as a game of its own.
    fn nest_if_about(&mut self, extended: Fingerprint, listed: &Identity) {
        if self.identity.input == extended {
            self.identity.input = listed.input;
            let facts = std::mem::take(&mut self.facts);
            self.facts.push(Facts::Extended {
                input: extended,
                facts,
            });
        }
    }
}

fn encode(contents: &Contents) -> Result<Vec<u8>> {
    let version = contents.facts.iter().map(Facts::version).max().unwrap_or(1);
    let heading = [MAGIC, &version.to_le_bytes()].concat();
    let mut bytes =
        postcard::to_extend(contents, heading).map_err(|error| Error::Output(error.to_string()))?;
    bytes.extend(Sha256::digest(&bytes));
    Ok(bytes)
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
