use std::fmt::Write;

use fastrand::Rng;
use lastmove::{Input, Outcome, Player, Variant, judge};

use crate::oracle::{Oracle, Rules};
use crate::rules::geography::{Roads, random_tree};
use crate::rules::ghost::Spelling;
use crate::terms::Terms;

/// The lowest vertex that wins as a first move.
fn first_winning_flight(tree: &Roads, start: usize) -> Option<usize> {
    let state = (Some(start), 0);
    let mut oracle = Oracle::new(tree, state, Terms::NORMAL);
    tree.moves(&state)
        .into_iter()
        .filter(|(_, next)| oracle.outcome(next, Player::Second) == Outcome::Loss)
        .filter_map(|(_, (to, _))| to)
        .min()
}

#[test]
fn poj2599_on_many_cases() {
    let mut rng = Rng::with_seed(5);
    let mut cases = String::new();
    let mut expected = String::new();
    for _ in 0..1000 {
        let vertices = rng.usize(1..=25);
        let tree = Roads::plain(vertices, random_tree(vertices, &mut rng));
        let start = rng.usize(..vertices);
        let end = ["\n", "\r\n", " \n", " "][rng.usize(..4)];
        write!(cases, "{vertices} {}{end}", start + 1).unwrap();
        for (a, b) in &tree.edges {
            write!(cases, "{} {}{end}", a + 1, b + 1).unwrap();
        }
        expected += &match first_winning_flight(&tree, start) {
            Some(to) => format!("First player wins flying to airport {}\n", to + 1),
            None => "First player loses\n".into(),
        };
    }
    let answers = judge::poj2599(Input::new("cases", cases)).unwrap();
    assert_eq!(answers, expected);
}

#[test]
fn cf455b_on_many_cases() {
    let mut rng = Rng::with_seed(6);
    let mut cases = String::new();
    let mut expected = String::new();
    for _ in 0..3000 {
        let mut rules = Spelling::random(Variant::Prefix, &mut rng);
        rules.min_length = 1;
        if !rules.words.iter().all(|word| word.is_ascii()) {
            continue;
        }
        let rounds = rng.u64(1..=6);
        writeln!(cases, "{} {rounds}", rules.words.len()).unwrap();
        writeln!(cases, "{}", rules.words.join("\n")).unwrap();
        let terms = Terms {
            rounds,
            ..Terms::NORMAL
        };
        let mut oracle = Oracle::new(&rules, String::new(), terms);
        expected += match oracle.outcome(&String::new(), Player::First) {
            Outcome::Win => "First\n",
            _ => "Second\n",
        };
    }
    assert_eq!(judge::cf455b(Input::new("cases", cases)).unwrap(), expected);
}

#[test]
fn depth_needs_no_stack() {
    let path: String = (1..1_000_000)
        .map(|vertex| format!("{vertex} {}\n", vertex + 1))
        .collect();
    assert_eq!(
        judge::poj2599(Input::new("path", format!("1000000 1\n{path}"))).unwrap(),
        "First player wins flying to airport 2\n"
    );
    let word = "a".repeat(10_000_000);
    let cases = format!("1 1\n{word}\n2 {}\n{word}bb\n{word}c\n", 10u64.pow(18));
    assert_eq!(
        judge::cf455b(Input::new("word", cases)).unwrap(),
        "Second\nFirst\n"
    );
}

#[test]
fn broken_cases_name_the_line_and_the_cause() {
    let padding = "\n".repeat(40);
    for (case, message) in [
        (
            "4 1\n1 2\n2 3\n3 1\n",
            "line 4: the flight 3 1 closes a cycle",
        ),
        ("3 1\n1 1\n2 3\n", "line 2: the flight 1 1 closes a cycle"),
        (
            "1 1\n3 1\n1 2\n",
            "line 4: the input ends, but flight 2 of 2 is missing",
        ),
        (
            "2 3\n1 2\n",
            "line 1: the starting airport must be from 1 to 2, not \"3\"",
        ),
        (
            "3 1\n1 2\n2 0\n",
            "line 3: an airport must be from 1 to 3, not \"0\"",
        ),
        ("2 1\r\n1 x\r\n", "line 2: an airport must be"),
        (
            "1000000000000 1\n",
            "line 1: the number of airports must be from 1 to 100000000",
        ),
    ] {
        let error = judge::poj2599(Input::new("in", format!("{case}{padding}")))
            .unwrap_err()
            .to_string();
        assert!(error.starts_with(&format!("in, {message}")), "{error}");
    }
    for (case, message) in [
        (
            "2 1\nab\n",
            "line 3: the input ends, but word 2 of 2 is missing",
        ),
        (
            "2 1\nab\n1 1\nc\n",
            "line 3: word 2 of 2 must be of the letters a to z",
        ),
        ("1 0\nab\n", "line 1: the number of rounds must be"),
    ] {
        let error = judge::cf455b(Input::new("in", case))
            .unwrap_err()
            .to_string();
        assert!(error.starts_with(&format!("in, {message}")), "{error}");
    }
}
