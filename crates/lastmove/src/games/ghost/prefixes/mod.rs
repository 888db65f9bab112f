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
use crate::answer::{Message, Result, quote};
use crate::solve::symbols::Symbol;
use crate::solver::Solver;

pub(super) fn solver<S: Symbol>(
    lexicon: Lexicon<S>,
    variant: Variant,
    start: &str,
    mut notices: Vec<Message>,
) -> Result<Solver> {
    let rules = PrefixRules::new(lexicon, variant, start)?;
    if let Some(word) = rules.word_passed() {
        notices.push(
            format!(
                "play cannot reach this start, since {} would have ended the game",
                quote(&word)
            )
            .into(),
        );
    }
    Ok(Solver::new(PrefixArena::new(rules), notices))
}
