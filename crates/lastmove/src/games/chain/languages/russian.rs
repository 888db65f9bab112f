//! Города.

use super::{HouseRule, Rule, push_each};

pub(super) struct Russian {
    skipped: String,
}

fn fold(text: &str) -> impl Iterator<Item = char> {
    text.chars()
        .filter(|c| c.is_alphabetic())
        .flat_map(char::to_lowercase)
        .map(|c| if c == 'ё' { 'е' } else { c })
}

impl Russian {
    pub fn new(house: &[HouseRule]) -> Self {
        let chosen = house.iter().rev().find_map(|rule| {
            if let HouseRule::Skip(letters) = rule {
                Some(&letters[..])
            } else {
                None
            }
        });
        Self {
            skipped: fold(&crate::labels::tidy(chosen.unwrap_or("ьъы"))).collect(),
        }
    }
}

impl Rule for Russian {
    fn split(&self, text: &str, units: &mut String) {
        push_each(fold(text), units);
    }

    fn is_skipped(&self, unit: &str) -> bool {
        self.skipped.contains(unit)
    }
}
