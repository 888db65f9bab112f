use std::collections::BTreeSet;

use fastrand::Rng;
use lastmove::{Budget, Ghost, Outcome, Variant, WordList};

use crate::oracle::{Rules, Terms, check_play, check_table, reachable};

pub const VARIANTS: [Variant; 6] = [
    Variant::Prefix,
    Variant::Ghost,
    Variant::Superghost,
    Variant::Superduperghost,
    Variant::Xghost,
    Variant::Spook,
];

#[derive(Debug)]
pub struct Spelling {
    pub words: Vec<String>,
    pub variant: Variant,
    pub min_length: usize,
}

impl Spelling {
    pub fn random(variant: Variant, rng: &mut Rng) -> Self {
        let alphabet: Vec<char> = ["ab", "abc", "abcd", "aéя", "가나字"][rng.usize(..5)]
            .chars()
            .collect();
        let (count, longest) = (rng.usize(1..=10), rng.usize(2..=7));
        let mut word = || {
            (0..rng.usize(1..=longest))
                .map(|_| alphabet[rng.usize(..alphabet.len())])
                .collect::<String>()
        };
        let words: Vec<String> = (0..count).map(|_| word()).collect();
        let min_length = rng.usize(1..=words[0].chars().count());
        Self {
            words,
            variant,
            min_length,
        }
    }

    pub fn game(&self) -> Ghost {
        Ghost::new(WordList::new(&self.words))
            .variant(self.variant)
            .min_length(self.min_length)
    }

    pub fn words(&self) -> impl Iterator<Item = &String> {
        self.words
            .iter()
            .filter(|word| word.chars().count() >= self.min_length)
    }

    pub fn fits(&self, fragment: &str, word: &str) -> bool {
        let mut rest = word.chars();
        match self.variant {
            Variant::Prefix | Variant::Ghost => word.starts_with(fragment),
            Variant::Xghost => fragment
                .chars()
                .all(|letter| rest.any(|other| other == letter)),
            Variant::Spook => fragment
                .chars()
                .all(|letter| fragment.matches(letter).count() <= word.matches(letter).count()),
            _ => word.contains(fragment),
        }
    }

    fn candidates(&self, fragment: &str, letter: char) -> Vec<String> {
        let letters: Vec<char> = fragment.chars().collect();
        let reversed: String = letters.iter().rev().collect();
        let mut inserted: Vec<Vec<char>> = (0..=letters.len())
            .map(|gap| [&letters[..gap], &[letter], &letters[gap..]].concat())
            .collect();
        match self.variant {
            Variant::Prefix | Variant::Ghost => vec![format!("{fragment}{letter}")],
            Variant::Superghost => {
                vec![format!("{fragment}{letter}"), format!("{letter}{fragment}")]
            }
            Variant::Superduperghost => [fragment, &reversed]
                .iter()
                .flat_map(|text| [format!("{text}{letter}"), format!("{letter}{text}")])
                .collect(),
            _ => {
                inserted
                    .iter_mut()
                    .filter(|_| self.variant == Variant::Spook)
                    .for_each(|pool| pool.sort_unstable());
                inserted.into_iter().map(String::from_iter).collect()
            }
        }
    }
}

impl Rules for Spelling {
    type State = String;

    fn moves(&self, fragment: &String) -> Vec<(String, String)> {
        let completes = |word: &String| word.len() == fragment.len() && self.fits(fragment, word);
        if self.variant != Variant::Prefix && self.words().any(completes) {
            return Vec::new();
        }
        let letters: BTreeSet<char> = self.words().flat_map(|word| word.chars()).collect();
        let candidates: BTreeSet<String> = letters
            .into_iter()
            .flat_map(|letter| self.candidates(fragment, letter))
            .collect();
        candidates
            .into_iter()
            .filter(|next| self.words().any(|word| self.fits(next, word)))
            .map(|next| (next.clone(), next))
            .collect()
    }

    fn stuck_wins(&self) -> bool {
        self.variant != Variant::Prefix
    }
}

#[test]
fn every_variant_on_random_lists() {
    let mut rng = Rng::with_seed(3);
    for variant in VARIANTS {
        for _ in 0..500 {
            let (rules, terms) = (Spelling::random(variant, &mut rng), Terms::random(&mut rng));
            let start = if rng.bool() {
                String::new()
            } else {
                rng.choice(reachable(&rules, String::new(), String::new()))
                    .unwrap()
                    .1
            };
            let solver = || rules.game().start(&start).solver().unwrap();
            check_play(&rules, start.clone(), solver(), terms, &mut rng);
            let table_terms = Terms {
                rounds: terms.rounds.min(2),
                ..terms
            };
            check_table(
                &rules,
                reachable(&rules, start.clone(), start.clone()),
                solver(),
                table_terms,
            );
            for row in solver().moves(&Budget::default()).unwrap().rows.iter() {
                let example = row.example.unwrap();
                assert!(
                    rules.fits(&row.name, &example) && rules.words().any(|word| *word == example),
                    "{rules:?}"
                );
            }
        }
    }
}

#[test]
fn an_alphabet_may_have_thousands_of_letters() {
    let mut rng = Rng::with_seed(4);
    let mut words: Vec<String> = ('一'..).take(300).map(String::from).collect();
    words.extend(["一丁七", "一丁", "七丁一一", "丁七"].map(String::from));
    for variant in VARIANTS {
        let rules = Spelling {
            words: words.clone(),
            variant,
            min_length: 2,
        };
        check_play(
            &rules,
            String::new(),
            rules.game().solver().unwrap(),
            Terms::NORMAL,
            &mut rng,
        );
        check_play(
            &rules,
            String::new(),
            rules.game().solver().unwrap(),
            Terms::MISERE,
            &mut rng,
        );
    }
}

/// The words that are left once the list is cleaned, and the notices.
fn cleaned(entries: &[&str], options: impl Fn(Ghost) -> Ghost) -> (String, String) {
    let mut solver = options(Ghost::new(WordList::new(entries)).min_length(1))
        .solver()
        .unwrap();
    let table = solver.table(&Budget::default()).unwrap();
    let words: Vec<_> = table
        .rows
        .iter()
        .filter(|row| row.example.as_ref() == Some(&row.name))
        .map(|row| row.name)
        .collect();
    (words.join(" "), solver.notices().join("\n"))
}

#[test]
fn one_letter_case_is_folded_and_a_mixed_list_has_names() {
    assert_eq!(cleaned(&["CAT", "DOG"], |game| game).0, "cat dog");
    assert_eq!(cleaned(&["Cat", "Éa", "İz"], |game| game).0, "cat iz éa");
    let (words, notices) = cleaned(&["cat", "Paris", "NATO", "can't"], |game| game);
    assert_eq!(words, "cat");
    assert!(
        notices.contains("2 capitalised names, such as \"Paris\"; --keep-names"),
        "{notices}"
    );
    assert!(
        notices.contains("1 entry with more than letters, such as \"can't\""),
        "{notices}"
    );
    assert_eq!(
        cleaned(&["cat", "Paris", "can't"], |game| game
            .keep_names(true)
            .strip_symbols(true))
        .0,
        "cant cat paris"
    );
}

#[test]
fn accents_are_letters_until_they_are_folded() {
    let entries = ["an\u{303}o", "café", "straße", "x\u{301}y"];
    assert_eq!(
        cleaned(&entries, |game| game).0,
        "año café straße x\u{301}y"
    );
    assert_eq!(
        cleaned(&entries, |game| game.fold_accents("")).0,
        "ano cafe strasse xy"
    );
    assert_eq!(
        cleaned(&entries, |game| game.fold_accents("Ñ")).0,
        "año cafe strasse xy"
    );
    assert_eq!(cleaned(&entries, |game| game.alphabet("a-zé")).0, "café");
    let mut solver = Ghost::new(WordList::new(["x\u{301}y"]))
        .min_length(2)
        .solver()
        .unwrap();
    assert_eq!(
        solver.solve(&Budget::default()).unwrap().outcome,
        Outcome::Win,
        "a mark is no move of its own"
    );
}

#[test]
fn a_list_that_the_rules_empty_says_why() {
    let error = Ghost::new(WordList::new(["cat", "it's"]))
        .solver()
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("no word is left")
            && error.contains("--min-length")
            && error.contains("it's"),
        "{error}"
    );
}

#[test]
fn a_bluff_is_named_with_fragments_that_fit() {
    let game = Ghost::new(WordList::new(["ghost", "ghoul", "goat"]));
    let error = game
        .clone()
        .start("ghosx")
        .solver()
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("bluff") && error.contains("Nearest: \"ghost\""),
        "{error}"
    );
    let error = game
        .start("G")
        .solver()
        .unwrap()
        .play("gx")
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("bluff") && error.ends_with("\"gh\", \"go\""),
        "{error}"
    );
}

#[test]
fn words_too_long_for_a_vector_or_an_exact_key() {
    let mut rng = Rng::with_seed(16);
    for variant in VARIANTS {
        for _ in 0..6 {
            let mut word = || {
                format!(
                    "{}b{}",
                    "a".repeat(rng.usize(60..66)),
                    "a".repeat(rng.usize(..3))
                )
            };
            let rules = Spelling {
                words: vec![word(), word(), word(), "ccd".into()],
                variant,
                min_length: 1,
            };
            check_play(
                &rules,
                String::new(),
                rules.game().solver().unwrap(),
                Terms {
                    rounds: 1,
                    ..Terms::random(&mut rng)
                },
                &mut rng,
            );
        }
    }
}

#[test]
fn every_variant_calls_a_bluff() {
    for variant in VARIANTS {
        let error = Ghost::new(WordList::new(["abcd", "abce"]))
            .variant(variant)
            .start("abz")
            .solver()
            .unwrap_err()
            .to_string();
        assert!(
            error.contains("bluff") && error.contains("\"abc\""),
            "{error}"
        );
    }
}
