//! Lists of a chain's words.

use super::game::ChainArena;
use super::{critical, rows};
use crate::answer::{Convention, Critical, Error, Result, Rows, Words};
use crate::arena::WordLists;
use crate::question::Meter;

impl WordLists for ChainArena {
    fn has_word(&self, text: &str) -> bool {
        self.rules.keyed.find_meant(text, |_| true).is_some()
    }

    fn words(&self, which: &Words, convention: Convention) -> Result<Rows> {
        rows::chosen(&self.rules, &self.trails, which, convention)
    }

    fn critical_words(&self, convention: Convention, meter: &Meter) -> Result<Critical> {
        let Some(whole) = self.trails.survey(convention) else {
            return Err(Error::Rules(
                "where words may be used again, no word's use changes anything".into(),
            ));
        };
        Ok(critical::find(
            &self.rules,
            &self.trails,
            &whole,
            convention,
            meter,
        ))
    }
}
