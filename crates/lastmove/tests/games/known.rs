//! Published answers on real inputs, which are read from the folder that `LASTMOVE_DATA` names.

use std::io::Write;
use std::path::{Path, PathBuf};

use lastmove::{Budget, Chain, Ghost, HouseRule, Input, Outcome, Plan, Variant, WordList, judge};

pub fn data(name: &str) -> Option<PathBuf> {
    let folder = std::env::var_os("LASTMOVE_DATA");
    if folder.is_none() {
        // Written past the harness, which hides what passing tests print.
        std::io::stderr()
            .write_all(format!("skipped a check on {name}: LASTMOVE_DATA is not set\n").as_bytes())
            .unwrap();
    }
    Some(Path::new(&folder?).join(name))
}

pub fn input(path: &Path) -> Input {
    Input::new(path.display().to_string(), std::fs::read(path).unwrap())
}

/// Each `.in` file of a folder, with the text of its `.out` file.
pub fn cases(folder: &Path) -> Vec<(Input, String)> {
    let paths = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let inputs = paths.filter(|path| path.extension().is_some_and(|extension| extension == "in"));
    let cases: Vec<_> = inputs
        .map(|path| {
            (
                input(&path),
                std::fs::read_to_string(path.with_extension("out")).unwrap(),
            )
        })
        .collect();
    assert!(!cases.is_empty());
    cases
}

#[test]
fn the_judges_samples() {
    let Some(folder) = data("judge") else { return };
    cases(&folder.join("poj2599"))
        .into_iter()
        .for_each(|(case, answer)| assert_eq!(judge::poj2599(case).unwrap(), answer));
    cases(&folder.join("cf455b"))
        .into_iter()
        .for_each(|(case, answer)| assert_eq!(judge::cf455b(case).unwrap(), answer));
}

fn winning_letters(game: Ghost) -> String {
    game.solver()
        .unwrap()
        .moves(&Budget::default())
        .unwrap()
        .rows
        .names(Outcome::Win)
        .collect()
}

#[test]
fn winning_first_letters_on_enable() {
    let Some(path) = data("words/enable1.txt") else {
        return;
    };
    let words = WordList::read(input(&path)).unwrap();
    for (variant, letters) in [
        (Variant::Ghost, ["", "hn"]),
        (Variant::Superghost, ["isuy", "aisuy"]),
        (Variant::Superduperghost, ["bdeinpsuy", "abdeinpstuy"]),
        (Variant::Xghost, ["", ""]),
        (Variant::Spook, ["dhq", "dehqs"]),
    ] {
        let found = [3, 4].map(|length| {
            winning_letters(
                Ghost::new(words.clone())
                    .variant(variant)
                    .min_length(length),
            )
        });
        assert_eq!(found, letters, "{variant:?}");
    }
}

#[test]
fn names_and_accents_change_the_winner_on_a_system_dictionary() {
    let Some(path) = data("words/american_english.txt") else {
        return;
    };
    let game = Ghost::new(WordList::read(input(&path)).unwrap()).min_length(3);
    assert_eq!(winning_letters(game.clone().alphabet("a-z")), "hjmz");
    assert_eq!(
        winning_letters(game.clone().alphabet("a-z").keep_names(true)),
        ""
    );
    assert_eq!(winning_letters(game), "chjz");
}

#[test]
fn the_smallest_cheat_sheets_on_enable() {
    let Some(path) = data("words/enable1.txt") else {
        return;
    };
    let words = WordList::read(input(&path)).unwrap();
    for (length, size) in [(4, 7), (3, 55)] {
        let strategy = Ghost::new(words.clone())
            .min_length(length)
            .solver()
            .unwrap()
            .strategy(None, None, &Budget::default())
            .unwrap();
        assert!(
            matches!(&strategy.plan, Plan::Words { words, .. } if words.len() == size),
            "{strategy:?}"
        );
    }
}

/// The lists whose openings are all decided at once.
const EASY_LISTS: [&str; 10] = [
    "us_states",
    "countries",
    "elements",
    "pokemon_en_151",
    "pokemon_en_251",
    "pokemon_en_493",
    "pokemon_en_all",
    "pokemon_ja_151",
    "ru_cities",
    "ru_cities_skipj",
];

/// Every list gives the keys of its table, `solve` finds a win, and no verdict contradicts `known`.
/// An easy list leaves nothing open, and a hard one has both wins and losses confirmed.
#[test]
fn chains_agree_with_their_tables() {
    let Some(folder) = data("chain") else { return };
    let paths = std::fs::read_dir(&folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut checked = 0;
    for path in paths.filter(|path| path.extension().is_some_and(|extension| extension == "tsv")) {
        let text = std::fs::read_to_string(&path).unwrap();
        let Some(rows) = text.strip_prefix("word\thead\ttail\tknown\n") else {
            continue;
        };
        let mut rows: Vec<Vec<&str>> = rows
            .lines()
            .map(|line| line.split('\t').collect())
            .collect();
        rows.sort();
        let game = |path: &Path| Chain::new(WordList::read(input(path)).unwrap());
        let name = path.file_stem().unwrap().to_str().unwrap();
        let mut solver = match name {
            "ru_cities_skipj" => {
                game(&folder.join("ru_cities.txt")).house_rule(HouseRule::Skip("ьъый".into()))
            }
            _ if path.with_extension("txt").exists() => game(&path.with_extension("txt")),
            _ => game(&path),
        }
        .solver()
        .unwrap();
        let is_easy = EASY_LISTS.contains(&name);
        let mut budget = Budget::default().threads(2);
        if !is_easy {
            budget = budget.timeout(std::time::Duration::from_millis(700));
        }
        let moves = solver.moves(&budget).unwrap();
        assert!(
            !is_easy || moves.rows.count(Outcome::Unknown) == 0,
            "{path:?}"
        );
        for outcome in [Outcome::Win, Outcome::Loss] {
            let is_confirmed = |(found, row): (lastmove::Row, &Vec<&str>)| {
                found.outcome == outcome && row[3] == outcome.as_str()
            };
            assert!(
                moves.rows.iter().zip(&rows).any(is_confirmed),
                "no {outcome} in {path:?}"
            );
        }
        assert_eq!(moves.rows.len(), rows.len(), "{path:?}");
        for (found, row) in moves.rows.iter().zip(&rows) {
            assert_eq!(found.name, row[0]);
            assert!(
                found.outcome.as_str() == row[3]
                    || found.outcome == Outcome::Unknown
                    || row[3] == "unknown",
                "{row:?} in {path:?}"
            );
            solver.play(row[0]).unwrap();
            assert_eq!(solver.position(), row[2], "{row:?} in {path:?}");
            solver.undo();
        }
        assert_eq!(
            solver.solve(&Budget::default()).unwrap().outcome,
            Outcome::Win,
            "{path:?}"
        );
        checked += 1;
    }
    assert!(checked > EASY_LISTS.len());
}
