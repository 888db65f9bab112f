//! A saved search as bytes, which a later run or another machine can go on from.
//!
//! ```text
//! | "lastmove search\n" | version: 4 bytes, least first | contents, in postcard | SHA-256 of all that |
//! ```

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::facts::{Facts, Fingerprint, Identity};
use crate::answer::{Error, Result, quote};

const MAGIC: &[u8] = b"lastmove search\n";

/// The latest. A file is written in the earliest version that has all its kinds of facts.
const VERSION: u32 = 4;

const CHECKSUM_BYTES: usize = 32;

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedSearch {
    pub identity: Identity,
    pub misere: bool,
    pub facts: Vec<Facts>,
}

impl SavedSearch {
    pub fn encode(&self) -> Result<Vec<u8>> {
        let version = self.facts.iter().map(Facts::version).max().unwrap_or(1);
        let heading = [MAGIC, &version.to_le_bytes()].concat();
        let mut bytes =
            postcard::to_extend(self, heading).map_err(|error| Error::Output(error.to_string()))?;
        bytes.extend(Sha256::digest(&bytes));
        Ok(bytes)
    }

    pub fn decode(bytes: &[u8]) -> Result<Self> {
        Self::parse(bytes).map_err(Error::Saved)
    }

    fn parse(bytes: &[u8]) -> Result<Self, String> {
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

    /// In version 1, a list with its unlisted words was saved as a game of its own.
    pub fn nest_if_about(&mut self, extended: Fingerprint, listed: &Identity) {
        if self.identity.input == extended {
            self.identity.input = listed.input;
            let facts = std::mem::take(&mut self.facts);
            self.facts.push(Facts::Extended {
                input: extended,
                facts,
            });
        }
    }

    /// Refuses a search that was saved for another game.
    pub fn check_is_about(&self, own: &Identity, misere: bool) -> Result<()> {
        let saved = &self.identity;
        let cause = if saved.game != own.game {
            let game = quote(&saved.game);
            format!("it is a saved search of another game, {game}")
        } else if saved.rules != own.rules {
            format!("it was saved under other rules, {}", quote(&saved.rules))
        } else if self.misere && !misere {
            "it was saved under other rules, those of misère".into()
        } else if misere && !self.misere {
            "it was saved under other rules, those of normal play".into()
        } else if saved.input != own.input {
            let other = match own.game.as_str() {
                "chain" | "ghost" => "another word list, or for this one under other rules",
                "script" => "another script, or for this one with other arguments",
                "board" => "another ruleset or another board",
                "geography" | "token" => "another graph",
                _ => "another input",
            };
            format!("it was saved for {other}")
        } else {
            return Ok(());
        };
        Err(Error::Saved(cause))
    }
}
