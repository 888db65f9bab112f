use fastrand::Rng;
use lastmove::{Budget, Chain, HouseRule, Input, Language, Outcome, WordList};

use crate::compare::{check_play, check_table, listed};
use crate::oracle::{endings, move_outcomes};
use crate::referee::check_strategy;
use crate::rules::chain::{FREE_START, KeyedWords};
use crate::rules::geography::Roads;
use crate::terms::Terms;

#[test]
fn random_chains_under_random_terms() {
    let mut rng = Rng::with_seed(30);
    for round in 0..4000 {
        let rules = KeyedWords::random(rng.u32(1..=7), rng.usize(1..=13), &mut rng);
        let terms = if round % 2 == 0 {
            Terms::NORMAL
        } else {
            Terms::random(&mut rng)
        };
        check_play(&rules, FREE_START, rules.solver(None), terms, &mut rng);

        // A table is the same whatever the start, and whatever has been played.
        let (key, start) = rng.choice(rules.starts()).unwrap();
        let from_key = || rules.solver(Some(&key));
        let mut solver = from_key();
        if let Some(row) = solver.legal_moves(&Budget::default()).unwrap().get(0) {
            solver.play(&row.name).unwrap();
        }
        check_table(&rules, rules.starts(), solver, terms);

        if round % 8 < 2 {
            check_play(&rules, start.clone(), from_key(), terms, &mut rng);
            check_strategy(&rules, start, from_key(), terms.misere);
        }
    }
}

#[test]
fn sparse_chains_with_longer_games() {
    let mut rng = Rng::with_seed(31);
    for _ in 0..300 {
        let rules = KeyedWords::random(rng.u32(10..=16), rng.usize(22..=30), &mut rng);
        let solver = rules.solver(None);
        check_play(&rules, FREE_START, solver, Terms::NORMAL, &mut rng);
    }
}

fn table(roads: &Roads, budget: Budget) -> Vec<(String, Outcome)> {
    listed(&roads.solver(None).table(&budget).unwrap().rows)
}

/// Copies of a graph that no edge joins.
fn side_by_side(roads: &Roads, copies: usize) -> Roads {
    let mut edges = Vec::new();
    for copy in 0..copies {
        let first = copy * roads.vertices;
        edges.extend(roads.edges.iter().map(|(a, b)| (first + a, first + b)));
    }
    Roads {
        vertices: copies * roads.vertices,
        edges,
        ..*roads
    }
}

/// Cores of every width of bit set, and beyond.
#[test]
fn wide_cores_agree_with_narrow_ones() {
    let mut rng = Rng::with_seed(32);
    for copies in [5, 12, 40, 120] {
        for _ in 0..12 {
            let roads = Roads::random(12, 22, &mut rng).one_way().with_ring();
            let narrow = table(&roads, Budget::default().threads(2));
            let wide = table(&side_by_side(&roads, copies), Budget::default().threads(2));
            for ((name, outcome), (_, expected)) in wide.iter().zip(narrow.iter().cycle()) {
                assert_eq!(outcome, expected, "{name} in copies of {roads:?}");
            }
        }
    }
}

/// One large component, so that each position needs wide bit sets. With little memory the same
/// game goes to the general search instead.
#[test]
fn bit_sets_agree_with_the_general_search() {
    let mut rng = Rng::with_seed(33);
    for vertices in [70, 100, 150, 300, 500] {
        for _ in 0..8 {
            let roads = Roads::random(vertices, 14, &mut rng).one_way().with_ring();
            let packed = table(&roads, Budget::default().memory(1 << 30));
            let general = table(&roads, Budget::default().memory(1 << 20));
            assert_eq!(packed, general, "{roads:?}");
        }
    }
}

#[test]
fn reuse_can_draw() {
    let mut rng = Rng::with_seed(34);
    for _ in 0..1000 {
        let mut rules = KeyedWords::random(rng.u32(2..=8), rng.usize(1..=10), &mut rng);
        rules.reuse = true;
        let misere = rng.bool();
        let known = endings(&rules, &FREE_START, misere);
        let expected = move_outcomes(&rules, &FREE_START, &known);
        let mut solver = rules.solver(None).misere(misere);
        let moves = solver.moves(&Budget::default()).unwrap();
        assert_eq!(listed(&moves.rows), expected);
        check_strategy(&rules, FREE_START, rules.solver(None), misere);
    }
}

/// A game of one word, which may be followed by a comma and its reading.
fn one_word(entry: &str) -> Chain {
    let table = Input::new("one.csv", format!("word,reading\n{entry}\n"));
    Chain::new(WordList::read(table).unwrap())
}

/// The head of a game's only word, and the heads that may follow it.
fn keys(game: Chain) -> String {
    let mut solver = game.clone().solver().unwrap();
    let table = solver.table(&Budget::default()).unwrap();
    let moves = solver.legal_moves(&Budget::default()).unwrap();
    let word = moves.get(0).unwrap().name;
    let opens = |key: &String| {
        let solver = game.clone().start(key).solver();
        solver.is_ok_and(|mut solver| solver.play(&word).is_ok())
    };
    let head = table.rows.iter().map(|row| row.name).find(opens).unwrap();
    solver.play(&word).unwrap();
    format!("{head} {}", solver.position())
}

fn refusal(game: Chain) -> String {
    game.solver().unwrap_err().to_string()
}

#[test]
fn every_language_and_house_rule() {
    use HouseRule::*;
    for (entry, rule, expected) in [
        ("Łódź", None, "l z"),
        ("Łódź", Some(KeepAccents), "ł ź"),
        ("Ærøß 2", None, "a s"),
        ("ʻEwa Hawaiʻi", None, "e i"),
        ("Ёлкины", None, "е н"),
        ("Грозный", None, "г й"),
        ("Грозный", Some(Skip("ьъыЙ".into())), "г н"),
        ("노력", None, "노 력|역"),
        ("노력", Some(SoundLawOff), "노 력"),
        ("도로", Some(SoundLawForced), "도 노"),
        ("소녀", None, "소 녀|여"),
        ("달러", None, "달 러"),
        ("ぎたー", None, "ギ タ"),
        ("ｷﾞﾀｰ", Some(LongVowel), "ギ ア"),
        ("ぎんぱ", Some(IgnoreVoicing), "キ ハ"),
        ("きゃべつしゃ", None, "キ ヤ"),
        ("きゃべつしゃー", Some(Digraphs), "キャ シャ"),
        ("林檎,りんご", None, "リ ゴ"),
        ("一心一意", None, "一 意"),
        ("绿水青山,lv4 shui3 qing1 shan1", Some(Pinyin), "lǜ shān"),
        (
            "绿水青山,Lǜ shuǐ qīng shān",
            Some(TonelessPinyin),
            "lü shan",
        ),
    ] {
        let mut game = one_word(entry);
        if let Some(rule) = rule {
            game = game.house_rule(rule);
        }
        assert_eq!(keys(game), expected);
    }
    assert_eq!(keys(one_word("Paris").overlap(2)), "pa is");
    assert_eq!(keys(one_word("Paris").keys_at(-1, 1)), "s p");
    assert_eq!(keys(one_word("Paris").keys_at(2, -2)), "a i");
    assert!(refusal(one_word("みかん")).contains("end in ん"));
    assert!(refusal(one_word("一心一意").house_rule(Pinyin)).contains("no pinyin"));
    assert!(refusal(one_word("Paris").overlap(6)).contains("too short"));
    let korean = one_word("Paris").language(Language::Korean);
    assert!(refusal(korean.house_rule(Digraphs)).contains("cannot apply"));
}

#[test]
fn killer_words_are_marked_and_manner_bans_them() {
    let words = ["Oslo", "Ottawa", "Athens", "OSLO", "Seoul", "Accra"];
    let game = Chain::new(WordList::new(words));
    let mut solver = game.clone().solver().unwrap();
    let rows = solver.moves(&Budget::default()).unwrap().rows;
    assert_eq!(rows.len(), 5);
    let killers = rows.iter().filter(|row| row.is_killer);
    let killers: Vec<_> = killers.map(|row| row.name).collect();
    assert_eq!(killers, ["Seoul"]);

    let mut polite = game.manner(true).solver().unwrap();
    let rows = polite.legal_moves(&Budget::default()).unwrap();
    let legal: Vec<_> = rows.names(Outcome::Unknown).collect();
    assert_eq!(legal, ["Accra", "Athens", "Oslo", "Ottawa"]);
    polite.play("oslo").unwrap();
    let error = polite.play("Oslo").unwrap_err().to_string();
    assert!(error.contains("used already"), "{error}");
    let error = polite.play("Accra").unwrap_err().to_string();
    assert!(error.contains("must begin with \"o\""), "{error}");
}
