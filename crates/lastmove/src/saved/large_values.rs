//! The Grundy values that a search of release 0.1.0 may have got wrong.
//!
//! It could store a wrong value once a part of a sum had a value of 16 or more. Later searches
//! mark their large values with [`Facts::LargeValues`], so those without the mark are not believed.

use super::facts::Facts;

const LEAST_LARGE_VALUE: u32 = 16;

/// Whether these are Grundy values of which some are large.
pub(crate) fn has_large_values(facts: &Facts) -> bool {
    let Facts::Nimbers { positions, .. } = facts else {
        return false;
    };
    let mut values = positions.iter().map(|(_, fact)| fact.least);
    values.any(|value| value >= LEAST_LARGE_VALUE)
}

/// `has_parts` says whether the rules split their positions, which only the mark records.
pub(crate) fn forget_unsafe_values(all: &mut Vec<Facts>, has_parts: bool) {
    let is_mark = |facts: &Facts| matches!(facts, Facts::LargeValues { .. });
    let names_sums = |facts: &Facts| match facts {
        Facts::Features { features, .. } => features.iter().any(|feature| feature == "sum"),
        _ => false,
    };
    if !all.iter().any(is_mark) && (has_parts || all.iter().any(names_sums)) {
        all.retain(|facts| !has_large_values(facts));
    }
}
