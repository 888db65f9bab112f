//! How each language finds the keys of a word.

mod chinese;
mod japanese;
mod korean;
mod latin;
mod options;
mod rule;
mod russian;
mod writing_system;

pub(super) use japanese::katakana;
pub use options::{HouseRule, Language};
pub(super) use rule::LanguageRule;
pub(super) use writing_system::WritingSystem;

/// Many Japanese words have no kana and so vote for Chinese. One that has some makes up for them.
const VOTES_OF_KANA: usize = 4;

/// The language in whose script most entries begin.
pub(super) fn guess_language<'a>(entries: impl Iterator<Item = &'a str>) -> Language {
    // The last one wins a tie.
    let mut ballot = [
        (Language::Chinese, 0),
        (Language::Russian, 0),
        (Language::Korean, 0),
        (Language::Japanese, 0),
        (Language::English, 0),
    ];
    for suggested in entries.filter_map(suggested_language) {
        let weight = match suggested {
            Language::Japanese => VOTES_OF_KANA,
            _ => 1,
        };
        if let Some((_, votes)) = ballot
            .iter_mut()
            .find(|(language, _)| *language == suggested)
        {
            *votes += weight;
        }
    }
    let winner = ballot.into_iter().max_by_key(|&(_, votes)| votes);
    winner.map_or(Language::English, |(language, _)| language)
}

/// The language that an entry's script suggests, if it has a letter.
fn suggested_language(entry: &str) -> Option<Language> {
    // Japanese writes many words in Chinese characters, but some kana gives it away.
    if entry.chars().any(japanese::is_kana) {
        return Some(Language::Japanese);
    }
    Some(match entry.chars().find_map(WritingSystem::of)? {
        WritingSystem::Hangul => Language::Korean,
        WritingSystem::Han => Language::Chinese,
        WritingSystem::Cyrillic => Language::Russian,
        WritingSystem::Latin | WritingSystem::Kana | WritingSystem::Other => Language::English,
    })
}

pub(super) fn rule_of(language: Language, house: &[HouseRule]) -> Box<dyn LanguageRule> {
    match language {
        Language::English => Box::new(latin::Latin::new(house)),
        Language::Russian => Box::new(russian::Russian::new(house)),
        Language::Korean => Box::new(korean::Korean::new(house)),
        Language::Japanese => Box::new(japanese::Japanese::new(house)),
        Language::Chinese => Box::new(chinese::Chinese::new(house)),
    }
}
