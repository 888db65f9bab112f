//! Every reader of word lists, and the rules that clean words and find their keys. The last byte
//! picks the format and the language. What follows a byte 1 is the `.aff` file.

#![no_main]

use lastmove::{Chain, Ghost, HouseRule, Input, Language, WordFormat, WordList};

const NAMES: [&str; 4] = ["words", "words.csv", "words.json", "words.dic"];

/// The formats that no name stands for.
const FORMATS: [WordFormat; 3] = [
    WordFormat::Glossary,
    WordFormat::Separated,
    WordFormat::Cedict,
];

const RULES: [(Language, HouseRule); 5] = [
    (Language::English, HouseRule::KeepAccents),
    (Language::Korean, HouseRule::SoundLawForced),
    (Language::Japanese, HouseRule::Digraphs),
    (Language::Japanese, HouseRule::LongVowel),
    (Language::Chinese, HouseRule::Pinyin),
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, text)) = bytes.split_last() else {
        return;
    };
    let choice = usize::from(choice);
    let mut files = text.splitn(2, |&byte| byte == 1);
    let mut input = Input::new(
        NAMES[choice % NAMES.len()],
        files.next().unwrap_or_default(),
    );
    if let Some(affixes) = files.next() {
        input = input.affixes(Input::new("words.aff", affixes));
    }
    let format = FORMATS.get(choice / 32 % 4).cloned();
    let Ok(words) = WordList::read_with(input, format, None) else {
        return;
    };
    assert!(words.iter().next().is_some());
    let mut chain = Chain::new(words.clone()).overlap(1 + choice / 128);
    if let Some((language, rule)) = RULES.get(choice / NAMES.len() % 8) {
        chain = chain.language(*language).house_rule(rule.clone());
    }
    let solvers = [chain.solver(), Ghost::new(words.clone()).solver()];
    for mut solver in solvers.into_iter().flatten() {
        let played = words
            .iter()
            .filter(|word| solver.play(word).is_ok())
            .count();
        assert_eq!(solver.history().len(), played);
    }
});
