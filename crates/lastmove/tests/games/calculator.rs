//! The calculator of values, against games that are played out.

use std::cmp::Ordering;
use std::collections::HashMap;

use fastrand::Rng;
use lastmove::{Budget, Evaluation, Winner};

fn evaluate(text: &str) -> Evaluation {
    lastmove::evaluate(text, &Budget::default()).unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// Left's options, and Right's.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Tree([Vec<Tree>; 2]);

impl Tree {
    fn random(rng: &mut Rng, depth: u8) -> Self {
        Self([(); 2].map(|()| {
            let count = if depth == 0 { 0 } else { rng.usize(..3) };
            Vec::from_iter((0..count).map(|_| {
                let depth = depth - rng.u8(1..=depth).min(rng.u8(1..=depth));
                Self::random(rng, depth)
            }))
        }))
    }

    fn negative(&self) -> Self {
        Self([1, 0].map(|side| self.0[side].iter().map(Self::negative).collect()))
    }

    fn text(&self) -> String {
        let sides = self
            .0
            .each_ref()
            .map(|side| Vec::from_iter(side.iter().map(Self::text)).join(","));
        format!("{{{}}}", sides.join("|"))
    }
}

fn mover_wins<'a>(
    sum: Vec<&'a Tree>,
    side: usize,
    known: &mut HashMap<(Vec<&'a Tree>, usize), bool>,
) -> bool {
    let key = (sum.clone(), side);
    if let Some(&wins) = known.get(&key) {
        return wins;
    }
    let wins = (0..sum.len()).any(|index| {
        sum[index].0[side].iter().any(|option| {
            let mut after = sum.clone();
            after[index] = option;
            !mover_wins(after, 1 - side, known)
        })
    });
    known.insert(key, wins);
    wins
}

#[test]
fn sums_and_differences_are_won_as_they_are_played() {
    let mut rng = Rng::with_seed(90);
    for _ in 0..1500 {
        let [a, b, c] = [4, 3, 3].map(|depth| Tree::random(&mut rng, depth));
        let (minus_c, known) = (c.negative(), &mut HashMap::new());
        let (winner, order) =
            match [0, 1].map(|side| mover_wins(vec![&a, &b, &minus_c], side, known)) {
                [true, true] => (Winner::First, None),
                [true, false] => (Winner::Left, Some(Ordering::Greater)),
                [false, true] => (Winner::Right, Some(Ordering::Less)),
                [false, false] => (Winner::Second, Some(Ordering::Equal)),
            };
        let [a, b, c] = [a.text(), b.text(), c.text()];
        let sum = evaluate(&format!("{a} + {b} - {c}"));
        assert_eq!(sum.winner, winner, "{a} + {b} - {c}");
        assert_eq!(
            lastmove::compare(&format!("{a}+{b}"), &c, &Budget::default()),
            Ok(order)
        );

        // What is printed reads as the same game, alone and as a term.
        assert_eq!(evaluate(&sum.value), sum);
        let [a, b, c] = [a, b, c].map(|text| evaluate(&text));
        assert_eq!(
            evaluate(&format!("{}+{}-{}", a.value, b.value, c.value)),
            sum
        );
        assert_eq!(
            evaluate(&format!("{} + {} - {}", a.mean, b.mean, c.mean)).value,
            sum.mean
        );
    }
}

#[test]
fn each_notation_means_what_it_should() {
    for (text, value) in [
        ("-1^* - *", "-1^"),
        ("0 - 1^", "-1v"),
        ("-(1^)", "-1v"),
        ("-^2*3", "v2*3"),
        ("↑↑∗ − 0.25", "-1/4^2*"),
        ("*5 + *3 + 6/4", "3/2*6"),
        ("*1000000000000 + *", "*1000000000001"),
        ("^2*500 + *3 + v3", "v*503"),
        ("±1", "{1|-1}"),
        ("+-1", "{1|-1}"),
        ("2 ± 1", "{3|1}"),
        ("2+-1", "1"),
        ("±(0, *)", "*2"),
        ("±1 + ±1", "0"),
        ("{3||2|1}", "{3|{2|1}}"),
        ("1|0", "{1|0}"),
        ("{ | }", "0"),
        ("{0,1|}", "2"),
        ("{1 + 1 | 1 - 1}\n", "{2|0}"),
    ] {
        assert_eq!(evaluate(text).value, value, "{text}");
    }
}

#[test]
fn a_thermograph_has_its_corners() {
    let found = evaluate("{4||1|-1}");
    assert_eq!(
        [
            &found.temperature,
            &found.mean,
            &found.stops[0],
            &found.stops[1]
        ],
        ["2", "2", "4", "1"]
    );
    assert_eq!(found.walls[0], [[0.0, 4.0], [2.0, 2.0]]);
    assert_eq!(found.walls[1], [[0.0, 1.0], [1.0, 1.0], [2.0, 2.0]]);
    assert_eq!(evaluate("3/4").temperature, "-1/4");
    assert_eq!(evaluate("1*2").walls, [[[0.0, 1.0]]; 2]);
}

#[test]
fn a_refusal_names_the_place_and_the_cause() {
    let nested =
        |open: &str, close: &str| format!("{}0{}", open.repeat(100_000), close.repeat(100_000));
    for (text, cause) in [
        ("", "expected a value"),
        ("1 +", "character 4"),
        ("1/3", "power of two"),
        ("1/0", "power of two"),
        ("{1|0", "expected \"}\""),
        ("{1}", "a bar"),
        ("{2|1|0}", "add braces"),
        ("1 2", "found \"2\""),
        ("9999999999 + 9999999999", "10^10"),
        ("^251", "250 ups"),
        ("^ + *2048", "*2047"),
        (&nested("{", "|}"), "nested deeper"),
        (&nested("-(", ")"), "nested deeper"),
        (&nested("±(", ")"), "nested deeper"),
        (&"0+".repeat(3 << 20), "4 MiB"),
    ] {
        let refusal = lastmove::evaluate(text, &Budget::default())
            .unwrap_err()
            .to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert_eq!(evaluate("^250* + v249").value, "^*");
}
