//! Published answers on real inputs, which are read from the folder that `LASTMOVE_DATA` names.

use std::io::Write;
use std::path::{Path, PathBuf};

use lastmove::{
    Budget, Chain, Ghost, HouseRule, Input, Outcome, Plan, Solver, Variant, WordList, judge,
};

/// A path in that folder. If there is none, this says that a check is skipped.
fn data(name: &str) -> Option<PathBuf> {
    let Some(folder) = std::env::var_os("LASTMOVE_DATA") else {
        // Written past the harness, which hides what passing tests print.
        let notice = format!("skipped a check on {name}: LASTMOVE_DATA is not set\n");
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
        return None;
    };
    Some(Path::new(&folder).join(name))
}

pub fn input(path: &Path) -> Input {
    Input::new(path.display().to_string(), std::fs::read(path).unwrap())
}

fn word_list(path: &Path) -> WordList {
    WordList::read(input(path)).unwrap()
}

fn files_with_extension(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap();
    entries
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|found| found == extension))
        .collect()
}

/// Each `.in` file of a folder gives the text of its `.out` file.
fn check_samples(folder: &Path, answer: fn(Input) -> lastmove::Result<String>) {
    let cases = files_with_extension(folder, "in");
    assert!(!cases.is_empty());
    for path in cases {
        let expected = std::fs::read_to_string(path.with_extension("out")).unwrap();
        assert_eq!(answer(input(&path)).unwrap(), expected);
    }
}

#[test]
fn the_judges_samples() {
    let Some(folder) = data("judge") else { return };
    check_samples(&folder.join("poj2599"), judge::poj2599);
    check_samples(&folder.join("cf455b"), judge::cf455b);
}

fn winning_letters(game: Ghost) -> String {
    let moves = game.solver().unwrap().moves(&Budget::default()).unwrap();
    moves.rows.names(Outcome::Win).collect()
}

#[test]
fn winning_first_letters_on_enable() {
    let Some(path) = data("words/enable1.txt") else {
        return;
    };
    let words = word_list(&path);
    for (variant, letters) in [
        (Variant::Ghost, ["", "hn"]),
        (Variant::Superghost, ["isuy", "aisuy"]),
        (Variant::Superduperghost, ["bdeinpsuy", "abdeinpstuy"]),
        (Variant::Xghost, ["", ""]),
        (Variant::Spook, ["dhq", "dehqs"]),
    ] {
        let game = Ghost::new(words.clone()).variant(variant);
        let found = [3, 4].map(|length| winning_letters(game.clone().min_length(length)));
        assert_eq!(found, letters, "{variant:?}");
    }
}

#[test]
fn names_and_accents_change_the_winner_on_a_system_dictionary() {
    let Some(path) = data("words/american_english.txt") else {
        return;
    };
    let game = Ghost::new(word_list(&path)).min_length(3);
    let plain = game.clone().alphabet("a-z");
    assert_eq!(winning_letters(plain.clone()), "hjmz");
    assert_eq!(winning_letters(plain.keep_names(true)), "");
    assert_eq!(winning_letters(game), "chjz");
}

#[test]
fn the_smallest_cheat_sheets_on_enable() {
    let Some(path) = data("words/enable1.txt") else {
        return;
    };
    let words = word_list(&path);
    for (length, size) in [(4, 7), (3, 55)] {
        let game = Ghost::new(words.clone()).min_length(length);
        let mut solver = game.solver().unwrap();
        let strategy = solver.strategy(None, None, &Budget::default()).unwrap();
        let Plan::Words { words: sheet, .. } = &strategy.plan else {
            panic!("{strategy:?}")
        };
        assert_eq!(sheet.len(), size, "{strategy:?}");
    }
}

/// Enough to confirm a win and a loss on each hard list, however slow the machine is.
const HARD_LIST_NODES: u64 = 300_000;

/// The lists whose openings are all decided soon.
const EASY_LISTS: [&str; 12] = [
    "cities_1000",
    "ko_hunspell",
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

/// A row of a list's table: how opening with a word is known to end.
struct Opening<'a> {
    word: &'a str,
    tail: &'a str,
    known: &'a str,
}

/// A table's rows in the order of their words, or `None` if it has other columns.
fn openings(table: &str) -> Option<Vec<Opening<'_>>> {
    let mut openings = Vec::new();
    for line in table.strip_prefix("word\thead\ttail\tknown\n")?.lines() {
        let fields: Vec<&str> = line.split('\t').collect();
        let [word, _head, tail, known] = fields[..] else {
            panic!("{line:?} does not have four fields")
        };
        openings.push(Opening { word, tail, known });
    }
    openings.sort_by_key(|opening| opening.word);
    Some(openings)
}

/// The game on the list as a user has it, or on its table if that is all there is.
fn chain_solver(table: &Path, name: &str) -> Solver {
    let list = table.with_extension("txt");
    let game = if name == "ru_cities_skipj" {
        let words = word_list(&table.with_file_name("ru_cities.txt"));
        Chain::new(words).house_rule(HouseRule::Skip("ьъый".into()))
    } else if list.exists() {
        Chain::new(word_list(&list))
    } else {
        Chain::new(word_list(table))
    };
    game.solver().unwrap()
}

/// The list gives the keys of its table, `solve` finds a win, and no verdict contradicts `known`.
/// An easy list leaves nothing open, and a hard one has both wins and losses confirmed.
fn check_chain(table: &Path, openings: &[Opening]) {
    let name = table.file_stem().unwrap().to_str().unwrap();
    let mut solver = chain_solver(table, name);
    let is_easy = EASY_LISTS.contains(&name);
    let mut budget = Budget::default().threads(2);
    if !is_easy {
        budget = budget.max_nodes(HARD_LIST_NODES);
    }
    let rows = solver.moves(&budget).unwrap().rows;
    if is_easy {
        assert_eq!(rows.count(Outcome::Unknown), 0, "{name}");
    }
    for outcome in [Outcome::Win, Outcome::Loss] {
        let is_confirmed = rows
            .iter()
            .zip(openings)
            .any(|(row, opening)| row.outcome == outcome && opening.known == outcome.as_str());
        assert!(is_confirmed, "no {outcome} in {name}");
    }
    assert_eq!(rows.len(), openings.len(), "{name}");
    for (row, &Opening { word, tail, known }) in rows.iter().zip(openings) {
        assert_eq!(row.name, word);
        if row.outcome != Outcome::Unknown && known != "unknown" {
            assert_eq!(row.outcome.as_str(), known, "{word} in {name}");
        }
        solver.play(word).unwrap();
        assert_eq!(solver.position(), tail, "{word} in {name}");
        solver.undo();
    }
    let solution = solver.solve(&Budget::default()).unwrap();
    assert_eq!(solution.outcome, Outcome::Win, "{name}");
}

#[test]
fn chains_agree_with_their_tables() {
    let Some(folder) = data("chain") else { return };
    let mut checked = 0;
    for table in files_with_extension(&folder, "tsv") {
        let text = std::fs::read_to_string(&table).unwrap();
        if let Some(openings) = openings(&text) {
            check_chain(&table, &openings);
            checked += 1;
        }
    }
    assert!(checked > EASY_LISTS.len());
}
