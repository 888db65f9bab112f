use std::collections::BTreeSet;

use fastrand::Rng;
use lastmove::{Budget, Chain, HouseRule, Input, Language, Outcome, WordList};

use crate::geography::Map;
use crate::oracle::{Rules, Terms, check_play, check_table, endless_outcomes, listed, reachable};
use crate::strategy::check_strategy;

/// Words, each with its head and the heads that may follow it.
#[derive(Debug)]
struct Links {
    words: Vec<(u32, Vec<u32>)>,
    reuse: bool,
}

/// The heads allowed next unless the word is free, and a bit for each word used.
type State = (Option<Vec<u32>>, u64);

impl Rules for Links {
    type State = State;

    fn moves(&self, (allowed, used): &State) -> Vec<(String, State)> {
        let legal = self.words.iter().enumerate().filter(|(index, (head, _))| {
            used >> index & 1 == 0 && allowed.as_ref().is_none_or(|keys| keys.contains(head))
        });
        legal
            .map(|(index, (_, tail))| {
                (
                    format!("w{index}"),
                    (Some(tail.clone()), used | u64::from(!self.reuse) << index),
                )
            })
            .collect()
    }
}

impl Links {
    fn random(keys: u32, words: usize, rng: &mut Rng) -> Self {
        // As in Korean, some keys always allow a second; and some tails are any set at all.
        let odds = [0, 30, 128][rng.usize(..3)];
        let tails: Vec<Vec<u32>> = (0..keys + 2)
            .map(|key| {
                [key % keys]
                    .into_iter()
                    .chain((rng.u8(..) < odds).then(|| rng.u32(..keys)))
                    .collect()
            })
            .collect();
        Self {
            words: (0..words)
                .map(|_| (rng.u32(..keys), tails[rng.usize(..tails.len())].clone()))
                .collect(),
            reuse: false,
        }
    }

    fn game(&self) -> Chain {
        let spell = |keys: &[u32]| {
            keys.iter()
                .map(|key| format!("k{key}"))
                .collect::<Vec<_>>()
                .join("|")
        };
        let rows: String = self
            .words
            .iter()
            .enumerate()
            .map(|(index, (head, tail))| format!("w{index},k{head},{}\n", spell(tail)))
            .collect();
        Chain::new(
            WordList::read(Input::new("links.csv", format!("word,head,tail\n{rows}"))).unwrap(),
        )
        .reuse(self.reuse)
    }

    fn starts(&self) -> Vec<(String, State)> {
        let keys: BTreeSet<u32> = self
            .words
            .iter()
            .flat_map(|(head, tail)| tail.iter().chain([head]))
            .copied()
            .collect();
        keys.into_iter()
            .map(|key| (format!("k{key}"), (Some(vec![key]), 0)))
            .collect()
    }
}

#[test]
fn random_chains_under_random_terms() {
    let mut rng = Rng::with_seed(30);
    for round in 0..4000 {
        let rules = Links::random(rng.u32(1..=7), rng.usize(1..=13), &mut rng);
        let terms = if round % 2 == 0 {
            Terms::NORMAL
        } else {
            Terms::random(&mut rng)
        };
        check_play(
            &rules,
            (None, 0),
            rules.game().solver().unwrap(),
            terms,
            &mut rng,
        );
        let (key, start) = rng.choice(rules.starts()).unwrap();
        let mut solver = rules.game().start(&key).solver().unwrap();
        solver
            .legal_moves(&Budget::default())
            .unwrap()
            .get(0)
            .into_iter()
            .for_each(|row| solver.play(&row.name).unwrap());
        check_table(&rules, rules.starts(), solver, terms);
        if round % 8 < 2 {
            check_play(
                &rules,
                start.clone(),
                rules.game().start(&key).solver().unwrap(),
                terms,
                &mut rng,
            );
            check_strategy(
                &rules,
                start,
                rules.game().start(key).solver().unwrap(),
                terms.misere,
            );
        }
    }
}

#[test]
fn sparse_chains_with_longer_games() {
    let mut rng = Rng::with_seed(31);
    for _ in 0..300 {
        let rules = Links::random(rng.u32(10..=16), rng.usize(22..=30), &mut rng);
        check_play(
            &rules,
            (None, 0),
            rules.game().solver().unwrap(),
            Terms::NORMAL,
            &mut rng,
        );
    }
}

/// Cores of every width of bit set, and beyond: copies of one graph that no edge joins.
#[test]
fn wide_cores_agree_with_narrow_ones() {
    let mut rng = Rng::with_seed(32);
    for copies in [5, 12, 40, 120] {
        for _ in 0..12 {
            let mut small = Map {
                directed: true,
                ..Map::random(12, 22, &mut rng)
            };
            small
                .edges
                .extend((0..12).map(|vertex| (vertex, (vertex + 1) % 12)));
            let edges = (0..copies)
                .flat_map(|copy| {
                    small
                        .edges
                        .iter()
                        .map(move |(a, b)| (12 * copy + a, 12 * copy + b))
                })
                .collect();
            let wide = Map {
                vertices: 12 * copies,
                edges,
                ..small
            };
            let [small, wide] = [small, wide].map(|map| {
                listed(
                    &map.game()
                        .solver()
                        .unwrap()
                        .table(&Budget::default().threads(2))
                        .unwrap()
                        .rows,
                )
            });
            assert!(
                wide.iter()
                    .zip(small.iter().cycle())
                    .all(|(a, b)| a.1 == b.1)
            );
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
            let mut map = Map {
                directed: true,
                ..Map::random(vertices, 14, &mut rng)
            };
            map.edges
                .extend((0..vertices).map(|vertex| (vertex, (vertex + 1) % vertices)));
            let [packed, general] = [1 << 30, 1 << 20].map(|memory| {
                map.game()
                    .solver()
                    .unwrap()
                    .table(&Budget::default().memory(memory))
                    .unwrap()
            });
            assert_eq!(listed(&packed.rows), listed(&general.rows), "{map:?}");
        }
    }
}

#[test]
fn reuse_can_draw() {
    let mut rng = Rng::with_seed(34);
    for _ in 0..1000 {
        let (rules, misere) = (
            Links {
                reuse: true,
                ..Links::random(rng.u32(2..=8), rng.usize(1..=10), &mut rng)
            },
            rng.bool(),
        );
        let states: Vec<_> = reachable(&rules, String::new(), (None, 0))
            .into_iter()
            .map(|(_, state)| state)
            .collect();
        let known = endless_outcomes(&rules, &states, misere);
        let expected: Vec<_> = rules
            .moves(&(None, 0))
            .into_iter()
            .map(|(name, next)| (name, known[&next].0.for_opponent()))
            .collect();
        assert_eq!(
            listed(
                &rules
                    .game()
                    .solver()
                    .unwrap()
                    .misere(misere)
                    .moves(&Budget::default())
                    .unwrap()
                    .rows
            ),
            expected
        );
        check_strategy(&rules, (None, 0), rules.game().solver().unwrap(), misere);
    }
}

/// A word's head, and the heads that may follow it; or the error if it is not legal.
fn keys(entry: &str, options: impl Fn(Chain) -> Chain) -> String {
    let game = options(Chain::new(
        WordList::read(Input::new("one.csv", format!("word,reading\n{entry}\n"))).unwrap(),
    ));
    let mut solver = match game.clone().solver() {
        Ok(solver) => solver,
        Err(error) => return error.to_string(),
    };
    let table = solver.table(&Budget::default()).unwrap();
    let word = solver
        .legal_moves(&Budget::default())
        .unwrap()
        .get(0)
        .unwrap()
        .name;
    let opens = |key: &String| {
        game.clone()
            .start(key)
            .solver()
            .is_ok_and(|mut solver| solver.play(&word).is_ok())
    };
    solver.play(&word).unwrap();
    format!(
        "{} {}",
        table.rows.iter().map(|row| row.name).find(opens).unwrap(),
        solver.position()
    )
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
        assert_eq!(
            keys(entry, |game| rule
                .iter()
                .cloned()
                .fold(game, Chain::house_rule)),
            expected
        );
    }
    assert_eq!(keys("Paris", |game| game.overlap(2)), "pa is");
    assert_eq!(keys("Paris", |game| game.keys_at(-1, 1)), "s p");
    assert_eq!(keys("Paris", |game| game.keys_at(2, -2)), "a i");
    assert!(keys("みかん", |game| game).contains("end in ん"));
    assert!(keys("一心一意", |game| game.house_rule(Pinyin)).contains("no pinyin"));
    assert!(keys("Paris", |game| game.overlap(6)).contains("too short"));
    assert!(
        keys("Paris", |game| game
            .language(Language::Korean)
            .house_rule(Digraphs))
        .contains("cannot apply")
    );
}

#[test]
fn killer_words_are_marked_and_manner_bans_them() {
    let game = Chain::new(WordList::new([
        "Oslo", "Ottawa", "Athens", "OSLO", "Seoul", "Accra",
    ]));
    let moves = game
        .clone()
        .solver()
        .unwrap()
        .moves(&Budget::default())
        .unwrap();
    assert!(
        moves.rows.len() == 5
            && moves
                .rows
                .iter()
                .filter(|row| row.is_killer)
                .map(|row| row.name)
                .eq(["Seoul"])
    );
    let mut polite = game.manner(true).solver().unwrap();
    assert!(
        polite
            .legal_moves(&Budget::default())
            .unwrap()
            .names(Outcome::Unknown)
            .eq(["Accra", "Athens", "Oslo", "Ottawa"])
    );
    polite.play("oslo").unwrap();
    assert!(
        polite
            .play("Oslo")
            .unwrap_err()
            .to_string()
            .contains("used already")
    );
    assert!(
        polite
            .play("Accra")
            .unwrap_err()
            .to_string()
            .contains("must begin with \"o\"")
    );
}
