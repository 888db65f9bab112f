//! The variants that only append: `prefix` and `ghost`.

mod game;
mod proof;
mod rules;
mod strategy;
mod verdicts;

use game::PrefixArena;
use rules::PrefixRules;

use super::lexicon::Lexicon;
use super::variant::Variant;
use crate::answer::{Result, quote};
use crate::message;
use crate::solve::symbols::Symbol;
use crate::solver::Solver;

pub(super) fn solver<S: Symbol>(
    lexicon: Lexicon<S>,
    variant: Variant,
    start: &str,
) -> Result<Solver> {
    let rules = PrefixRules::new(lexicon, variant, start)?;
    let notice = rules.word_passed().map(|word| {
        let word = quote(&word);
        message!("play cannot reach this start, since {word} would have ended the game")
    });
    Ok(Solver::new(PrefixArena { rules }, Vec::from_iter(notice)))
}
