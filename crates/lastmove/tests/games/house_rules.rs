//! Which words may answer which, under the house rules of chains.

use lastmove::{Budget, Chain, HouseRule, Input, Outcome, WordList};

fn chain(words: &str) -> Chain {
    Chain::new(WordList::new(words.split(' ')))
}

fn replies(game: Chain, word: &str) -> String {
    let mut solver = game.solver().unwrap();
    solver.play(word).unwrap();
    let legal = solver.legal_moves(&Budget::default()).unwrap();
    Vec::from_iter(legal.names(Outcome::Unknown)).join(" ")
}

#[test]
fn long_marks_and_digraphs() {
    let words = "ミキサー サーカス さる あり きしゃ やま しか かさ おちゃ チャイム";
    for (rule, word, expected) in [
        (HouseRule::LongVowel, "ミキサー", "あり"),
        (HouseRule::EitherKana, "ミキサー", "あり さる サーカス"),
        (HouseRule::EitherKana, "かさ", "さる サーカス"),
        (HouseRule::KeepLongMark, "ミキサー", "サーカス"),
        (HouseRule::KeepLongMark, "かさ", "さる サーカス"),
        (HouseRule::Digraphs, "きしゃ", ""),
        (HouseRule::DigraphFallback, "きしゃ", "やま"),
        (HouseRule::DigraphFallback, "おちゃ", "チャイム"),
    ] {
        assert_eq!(
            replies(chain(words).house_rule(rule.clone()), word),
            expected,
            "{rule:?}"
        );
    }
}

#[test]
fn case_further_heads_and_added_words() {
    assert_eq!(
        replies(chain("aB Bc bc").house_rule(HouseRule::KeepCase), "aB"),
        "Bc"
    );
    let follow = |text: &str| chain("arc cat kite queen").follow(Input::new("more.txt", text));
    assert_eq!(replies(follow("C k, q\n"), "arc"), "cat kite queen");
    let error = follow("c k\nq\n").solver().unwrap_err().to_string();
    assert!(error.starts_with("more.txt, line 2: "), "{error}");
    let words = WordList::new(["arc"]).including(&WordList::new(["cat", "arc"]));
    assert_eq!(replies(Chain::new(words.unwrap()), "arc"), "cat");
}

#[test]
fn an_unlisted_word_is_accepted_only_if_it_fits() {
    let mut solver = chain("arc cat tea").accept_unlisted(true).solver().unwrap();
    for (word, is_legal) in [
        ("arc", true),
        ("dog", false),
        ("cobra", true),
        ("Arc", false),
        ("ant", true),
        ("tea", true),
    ] {
        assert_eq!(solver.play(word).is_ok(), is_legal, "{word}");
    }
    assert_eq!(solver.notices().len(), 2);
    assert_eq!(
        solver.solve(&Budget::default()).unwrap().outcome,
        Outcome::Loss
    );
}

#[test]
fn an_unlisted_word_leaves_the_game_with_its_move() {
    let budget = Budget::default();
    let game = || chain("cat dog tea").accept_unlisted(true).solver().unwrap();
    let rows = |solver: &mut lastmove::Solver| {
        crate::compare::listed(&solver.moves(&budget).unwrap().rows)
    };
    let line = ["cat", "tiger", "red", "dog"].map(String::from);
    let mut solver = game();
    solver.go_to(&line).unwrap();
    assert_eq!(solver.review(&budget).unwrap().moves.len(), 4);
    for played in (0..line.len()).rev() {
        solver.undo();
        let mut fresh = game();
        fresh.go_to(&line[..played]).unwrap();
        assert_eq!(rows(&mut solver), rows(&mut fresh), "after {played}");
    }
    solver.go_to(&line).unwrap();
    solver.go_to(&[]).unwrap();
    assert_eq!(rows(&mut solver), rows(&mut game()));
}

#[test]
fn later_rounds_and_saved_searches_are_about_the_list_itself() {
    let budget = Budget::default();
    let game = || chain("ab").accept_unlisted(true).solver().unwrap();
    let mut solver = game().rounds(2, lastmove::Next::Loser).unwrap();
    solver.go_to(&["ab".into(), "bc".into()]).unwrap();
    // The mover has lost this round, and so starts the next, in which "ab" has no answer.
    let mut proof = Vec::new();
    assert_eq!(
        solver.prove(&mut proof, &budget).unwrap().answer.outcome,
        Outcome::Win
    );
    assert_eq!(
        solver.check(&proof[..], &budget).unwrap().outcome,
        Outcome::Win
    );
    let mut later = game();
    later
        .import_facts(&solver.export_facts().unwrap(), &budget)
        .unwrap();
    assert_eq!(later.solve(&budget).unwrap().outcome, Outcome::Win);
}

#[test]
fn strict_manner_leaves_no_killer() {
    let words = "ab ba ac cd de";
    assert_eq!(replies(chain(words).manner(true), "ba"), "ab ac");
    assert_eq!(replies(chain(words).strict_manner(), "ba"), "ab");
}

#[test]
fn a_word_is_found_by_its_reading_and_in_the_other_kana() {
    let list = "word,reading\n橋,ハシ\n箸,ハシ\n支配,シハイ\nイロハ,イロハ\n";
    let words = WordList::read(Input::new("words.csv", list)).unwrap();
    let mut solver = Chain::new(words).solver().unwrap();
    solver
        .play_all(Input::new("game.txt", "はし\nしはい\n\nいろは\nはし\n"))
        .unwrap();
    assert_eq!(solver.history(), ["橋", "支配", "イロハ", "箸"]);
    let error = solver
        .play_all(Input::new("game.txt", "\nしはい"))
        .unwrap_err()
        .to_string();
    assert!(
        error.starts_with("game.txt, line 2: cannot play"),
        "{error}"
    );
}
