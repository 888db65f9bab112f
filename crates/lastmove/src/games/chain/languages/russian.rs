//! Города.

use super::options::HouseRule;
use super::rule::{LanguageRule, push_each};
use super::writing_system::WritingSystem;
use crate::collections::labels::tidy;

pub(super) struct Russian {
    skipped: String,
}

fn fold(text: &str) -> impl Iterator<Item = char> {
    text.chars()
        .filter(|c| c.is_alphabetic())
        .flat_map(char::to_lowercase)
        .map(|c| match c {
            // The graves mark stress.
            'ё' | 'ѐ' => 'е',
            'ѝ' => 'и',
            _ => c,
        })
}

impl Russian {
    pub fn new(house: &[HouseRule]) -> Self {
        let mut skipped = "ьъы";
        for rule in house {
            if let HouseRule::Skip(letters) = rule {
                skipped = letters;
            }
        }
        Self {
            skipped: fold(&tidy(skipped)).collect(),
        }
    }
}

impl LanguageRule for Russian {
    fn script(&self) -> Option<WritingSystem> {
        Some(WritingSystem::Cyrillic)
    }

    fn split(&self, text: &str, units: &mut String) {
        push_each(fold(text), units);
    }

    fn is_skipped(&self, unit: &str) -> bool {
        self.skipped.contains(unit)
    }
}
