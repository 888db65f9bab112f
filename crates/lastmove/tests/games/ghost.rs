use fastrand::Rng;
use lastmove::{Budget, Ghost, Outcome, Variant, WordList};

use crate::compare::{check_play, check_table, listed};
use crate::oracle::reachable;
use crate::rules::ghost::{Spelling, VARIANTS};
use crate::terms::Terms;

/// The empty fragment half of the time, and else any that play can reach.
fn random_start(rules: &Spelling, rng: &mut Rng) -> String {
    if rng.bool() {
        return String::new();
    }
    let fragments = reachable(rules, String::new(), String::new());
    let (_, fragment) = rng.choice(fragments).unwrap();
    fragment
}

#[test]
fn every_variant_on_random_lists() {
    let mut rng = Rng::with_seed(3);
    for variant in VARIANTS {
        for _ in 0..500 {
            let rules = Spelling::random(variant, &mut rng);
            let terms = Terms::random(&mut rng);
            let start = random_start(&rules, &mut rng);
            let solver = || rules.game().start(&start).solver().unwrap();
            check_play(&rules, start.clone(), solver(), terms, &mut rng);

            let table_terms = Terms {
                rounds: terms.rounds.min(2),
                ..terms
            };
            let fragments = reachable(&rules, start.clone(), start.clone());
            check_table(&rules, fragments, solver(), table_terms);

            for row in solver().moves(&Budget::default()).unwrap().rows.iter() {
                let example = row.example.unwrap();
                assert!(rules.fits(&row.name, &example), "{rules:?}");
                assert!(rules.words().any(|word| *word == example), "{rules:?}");
            }
        }
    }
}

/// Lists with more letters than their alphabet has triples are searched through an index.
#[test]
fn long_lists_of_few_letters() {
    let mut rng = Rng::with_seed(5);
    for variant in [Variant::Superghost, Variant::Superduperghost] {
        for _ in 0..100 {
            let rules = long_list(variant, "абвг", 40, &mut rng);
            check_play_from_nothing(&rules, Terms::random(&mut rng), &mut rng);
        }
    }
}

fn long_list(variant: Variant, alphabet: &str, count: usize, rng: &mut Rng) -> Spelling {
    let alphabet: Vec<char> = alphabet.chars().collect();
    let mut word = |index: usize| -> String {
        // Many short words would end every game at once.
        let length = rng.usize(if index < 3 { 1..4 } else { 4..8 });
        (0..length)
            .map(|_| *rng.choice(&alphabet).unwrap())
            .collect()
    };
    Spelling {
        words: (0..count).map(&mut word).collect(),
        variant,
        min_length: rng.usize(1..=4),
    }
}

#[test]
fn threads_change_no_verdict() {
    let mut rng = Rng::with_seed(6);
    for variant in VARIANTS {
        let rules = long_list(variant, "abcdefghijklmn", 2500, &mut rng);
        for terms in [Terms::NORMAL, Terms::MISERE] {
            let [alone, together] = [1, 3].map(|threads| {
                let mut solver = terms.apply(rules.game().solver().unwrap());
                let budget = Budget::default().threads(threads);
                let rows = listed(&solver.moves(&budget).unwrap().rows);
                // What any thread has proved is kept.
                let again = solver.moves(&budget.max_nodes(0)).unwrap();
                assert_eq!(listed(&again.rows), rows, "{variant:?}");
                rows
            });
            assert!(alone.iter().all(|row| row.1 != Outcome::Unknown));
            assert_eq!(alone, together, "{variant:?}");
        }
    }
}

fn check_play_from_nothing(rules: &Spelling, terms: Terms, rng: &mut Rng) {
    let solver = rules.game().solver().unwrap();
    check_play(rules, String::new(), solver, terms, rng);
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
        check_play_from_nothing(&rules, Terms::NORMAL, &mut rng);
        check_play_from_nothing(&rules, Terms::MISERE, &mut rng);
    }
}

/// A game in which no entry is too short.
fn ghost(entries: &[&str]) -> Ghost {
    Ghost::new(WordList::new(entries)).min_length(1)
}

/// The words that are left once the list is cleaned.
fn cleaned(game: Ghost) -> String {
    let table = game.solver().unwrap().table(&Budget::default()).unwrap();
    let words: Vec<_> = table
        .rows
        .iter()
        .filter(|row| row.example.as_ref() == Some(&row.name))
        .map(|row| row.name)
        .collect();
    words.join(" ")
}

#[test]
fn one_letter_case_is_folded_and_a_mixed_list_has_names() {
    assert_eq!(cleaned(ghost(&["CAT", "DOG"])), "cat dog");
    assert_eq!(cleaned(ghost(&["Cat", "Éa", "İz"])), "cat iz éa");

    let mixed = ghost(&["cat", "Paris", "NATO", "can't"]);
    assert_eq!(cleaned(mixed.clone()), "cat");
    let solver = mixed.solver().unwrap();
    for expected in [
        "2 capitalised names, such as \"Paris\"; `keep_names`",
        "1 entry with more than letters, such as \"can't\"",
    ] {
        let notices = solver.notices();
        assert!(
            notices.iter().any(|notice| notice.contains(expected)),
            "{notices:?}"
        );
    }

    let lenient = ghost(&["cat", "Paris", "can't"])
        .keep_names(true)
        .strip_symbols(true);
    assert_eq!(cleaned(lenient), "cant cat paris");
}

#[test]
fn accents_are_letters_until_they_are_folded() {
    let game = || ghost(&["an\u{303}o", "café", "straße", "x\u{301}y"]);
    assert_eq!(cleaned(game()), "año café straße x\u{301}y");
    assert_eq!(cleaned(game().fold_accents("")), "ano cafe strasse xy");
    assert_eq!(cleaned(game().fold_accents("Ñ")), "año cafe strasse xy");
    assert_eq!(cleaned(game().alphabet("a-zé")), "café");

    let mut solver = ghost(&["x\u{301}y"]).min_length(2).solver().unwrap();
    let outcome = solver.solve(&Budget::default()).unwrap().outcome;
    assert_eq!(outcome, Outcome::Win, "a mark is no move of its own");
}

fn refusal(game: Ghost) -> String {
    game.solver().unwrap_err().to_string()
}

#[test]
fn a_list_that_the_rules_empty_says_why() {
    let error = refusal(Ghost::new(WordList::new(["cat", "it's"])));
    for expected in ["no word is left", "`min_length`", "it's"] {
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_bluff_is_named_with_fragments_that_fit() {
    let game = Ghost::new(WordList::new(["ghost", "ghoul", "goat"]));
    let error = refusal(game.clone().start("ghosx"));
    assert!(error.contains("bluff"), "{error}");
    assert!(error.contains("Nearest: \"ghost\""), "{error}");

    let mut solver = game.start("G").solver().unwrap();
    let error = solver.play("gx").unwrap_err().to_string();
    assert!(error.contains("bluff"), "{error}");
    assert!(error.ends_with("\"gh\", \"go\""), "{error}");
}

#[test]
fn words_too_long_for_a_vector_or_an_exact_key() {
    let mut rng = Rng::with_seed(16);
    for variant in VARIANTS {
        for _ in 0..6 {
            let mut words = Vec::new();
            for _ in 0..3 {
                let before = "a".repeat(rng.usize(60..66));
                let after = "a".repeat(rng.usize(..3));
                words.push(format!("{before}b{after}"));
            }
            words.push("ccd".into());
            let rules = Spelling {
                words,
                variant,
                min_length: 1,
            };
            check_play_from_nothing(&rules, Terms::random_one_round(&mut rng), &mut rng);
        }
    }
}

#[test]
fn every_variant_calls_a_bluff() {
    for variant in VARIANTS {
        let game = Ghost::new(WordList::new(["abcd", "abce"])).variant(variant);
        let error = refusal(game.start("abz"));
        assert!(error.contains("bluff"), "{error}");
        assert!(error.contains("\"abc\""), "{error}");
    }
}
