//! Plays each strategy against every reply, by the bare rules.

use std::collections::{BTreeSet, HashSet};

use fastrand::Rng;
use lastmove::{Budget, Outcome, Plan, Player, Solver, Step, Variant};

use crate::geography::Map;
use crate::ghost::{Spelling, VARIANTS};
use crate::oracle::{Oracle, Rules, Terms, reachable};
use crate::token::Tokens;

fn after<R: Rules>(rules: &R, state: &R::State, name: &str) -> R::State {
    rules
        .moves(state)
        .into_iter()
        .find(|(other, _)| other == name)
        .unwrap_or_else(|| panic!("{name} is illegal at {state:?} in {rules:?}"))
        .1
}

struct Referee<'a, R: Rules> {
    rules: &'a R,
    /// Whether the strategy's player wins by having no move.
    stuck_wins: bool,
    may_repeat: bool,
    line: Vec<R::State>,
    checked: HashSet<(R::State, usize)>,
}

impl<R: Rules> Referee<'_, R> {
    /// The opponent is to move. `answer` gives the reply to a move and the step that follows.
    fn play_all(
        &mut self,
        state: R::State,
        step: usize,
        answer: &impl Fn(usize, &str) -> (Option<String>, usize),
    ) {
        assert!(
            self.may_repeat || !self.line.contains(&state),
            "a winner goes round in circles in {:?}",
            self.rules
        );
        if !self.checked.insert((state.clone(), step)) {
            return;
        }
        let moves = self.rules.moves(&state);
        assert!(
            !moves.is_empty() || !self.stuck_wins,
            "the strategy loses at {state:?} in {:?}",
            self.rules
        );
        self.line.push(state);
        for (name, next) in moves {
            match answer(step, &name) {
                (Some(reply), step) => {
                    self.play_all(after(self.rules, &next, &reply), step, answer)
                }
                (None, _) => assert!(
                    self.stuck_wins && self.rules.moves(&next).is_empty(),
                    "no reply at {next:?} in {:?}",
                    self.rules
                ),
            }
        }
        self.line.pop();
    }
}

/// Checks a pairing or a tree.
pub fn check_strategy<R: Rules>(rules: &R, start: R::State, solver: Solver, misere: bool) {
    let mut solver = solver.misere(misere);
    let strategy = solver
        .strategy(None, Some(usize::MAX), &Budget::default())
        .unwrap();
    assert!(strategy.is_complete && solver.history().is_empty());
    if rules.moves(&start).is_empty() {
        return;
    }
    assert_eq!(strategy.first.is_some(), strategy.player == Player::First);
    let state = strategy
        .first
        .iter()
        .fold(start, |state, first| after(rules, &state, first));
    let (stuck_wins, may_repeat) = (
        rules.stuck_wins() != misere,
        strategy.outcome == Outcome::Draw,
    );
    let mut referee = Referee {
        rules,
        stuck_wins,
        may_repeat,
        line: Vec::new(),
        checked: HashSet::new(),
    };
    match &strategy.plan {
        Plan::Pairs(pairs) => referee.play_all(state, 0, &|_, name| {
            (
                pairs.iter().find_map(|pair| {
                    Some(pair[1 - pair.iter().position(|end| end == name)?].clone())
                }),
                0,
            )
        }),
        Plan::Tree { steps, .. } => referee.play_all(state, 0, &|step, name| {
            let reply = steps[step]
                .replies
                .iter()
                .find(|reply| reply.opponent == name)
                .unwrap_or_else(|| panic!("{name} in {rules:?}"));
            (reply.answer.clone(), reply.next.unwrap_or(usize::MAX))
        }),
        plan => panic!("{plan:?}"),
    }
}

#[test]
fn pairings_and_trees_beat_every_reply() {
    let mut rng = Rng::with_seed(20);
    for _ in 0..2000 {
        let map = Map::random(rng.usize(2..=10), rng.usize(1..=13), &mut rng);
        let start = rng.bool().then(|| rng.usize(..map.vertices));
        let solver = start
            .iter()
            .fold(map.game(), |game, start| game.start(start.to_string()))
            .solver()
            .unwrap();
        check_strategy(&map, (start, 0), solver, rng.u8(..3) == 0);
        let (rules, tokens) = Tokens::random(&mut rng);
        check_strategy(&rules, tokens.clone(), rules.solver(&tokens), rng.bool());
    }
}

/// The fewest words that a winner can confine the game to, if each line ends on a word of its own.
fn least_words(
    rules: &Spelling,
    fragment: &String,
    winner_moves: bool,
    misere: bool,
) -> Option<usize> {
    let below = rules
        .moves(fragment)
        .into_iter()
        .map(|(_, next)| least_words(rules, &next, !winner_moves, misere))
        .collect::<Vec<_>>();
    match winner_moves {
        _ if below.is_empty() => ((rules.stuck_wins() != misere) == winner_moves).then_some(1),
        true => below.into_iter().flatten().min(),
        false => below.into_iter().sum(),
    }
}

/// Follows a sheet's replies until one word is left, and collects the words that the game ends on.
fn endings(
    rules: &Spelling,
    steps: &[Step],
    step: usize,
    misere: bool,
    found: &mut BTreeSet<String>,
) {
    let Step {
        position,
        replies,
        word,
        ..
    } = &steps[step];
    if let Some(word) = word {
        let ends = reachable(rules, String::new(), position.clone())
            .into_iter()
            .map(|(_, end)| end)
            .filter(|end| rules.moves(end).is_empty());
        assert!(
            ends.into_iter()
                .all(|end| end.len() == word.len() && rules.fits(&end, word)),
            "{rules:?} at {position}"
        );
        found.insert(word.clone());
        return;
    }
    assert!(
        rules
            .moves(position)
            .iter()
            .map(|(name, _)| name)
            .eq(replies.iter().map(|reply| &reply.opponent))
    );
    for reply in replies {
        let next = reply
            .answer
            .iter()
            .fold(reply.opponent.clone(), |state, answer| {
                after(rules, &state, answer)
            });
        let outcome = Oracle::new(
            rules,
            String::new(),
            Terms {
                misere,
                ..Terms::NORMAL
            },
        )
        .outcome(&next, Player::First);
        assert_eq!(
            (
                outcome == Outcome::Loss,
                &steps[reply.next.unwrap()].position
            ),
            (reply.answer.is_some(), &next),
            "{rules:?}"
        );
        endings(rules, steps, reply.next.unwrap(), misere, found);
    }
}

#[test]
fn cheat_sheets_never_lose_and_are_least_where_letters_are_appended() {
    let mut rng = Rng::with_seed(21);
    for variant in VARIANTS {
        for _ in 0..200 {
            let (rules, misere) = (Spelling::random(variant, &mut rng), rng.bool());
            let mut solver = rules.game().solver().unwrap().misere(misere);
            let strategy = solver.strategy(None, None, &Budget::default()).unwrap();
            let Plan::Words { words, steps, .. } = &strategy.plan else {
                panic!("{strategy:?}")
            };
            let mut found = BTreeSet::new();
            endings(&rules, steps, 0, misere, &mut found);
            assert!(found.iter().eq(words), "{rules:?}");
            if matches!(variant, Variant::Prefix | Variant::Ghost) {
                assert_eq!(
                    least_words(
                        &rules,
                        &String::new(),
                        strategy.player == Player::First,
                        misere
                    ),
                    Some(words.len()),
                    "{rules:?}"
                );
            }
        }
    }
}

#[test]
fn a_loser_is_shown_the_opponents_mistakes() {
    let rules = Spelling {
        words: ["ab", "cde", "cf"].map(String::from).to_vec(),
        variant: Variant::Ghost,
        min_length: 1,
    };
    let mut solver = rules.game().solver().unwrap();
    let strategy = solver
        .strategy(Some(Player::Second), None, &Budget::default())
        .unwrap();
    assert!(
        matches!(&strategy.plan, Plan::Chances(chances) if chances[0].mistakes == ["c"]),
        "{strategy:?}"
    );
    solver.play("c").unwrap();
    let strategy = solver
        .strategy(Some(Player::First), None, &Budget::default())
        .unwrap();
    assert!(
        matches!(&strategy.plan, Plan::Chances(chances) if chances[0].mistakes == ["cf"]),
        "{strategy:?}"
    );
}

#[test]
fn a_tree_is_cut_at_its_depth_and_still_measured() {
    let path = Map {
        directed: true,
        ..Map::plain(21, (0..20).map(|vertex| (vertex, vertex + 1)).collect())
    };
    let strategy = path
        .game()
        .start("0")
        .solver()
        .unwrap()
        .strategy(None, Some(3), &Budget::default())
        .unwrap();
    let Plan::Tree {
        steps,
        size: 10,
        is_measured: true,
        ..
    } = &strategy.plan
    else {
        panic!("{strategy:?}")
    };
    assert!(steps.len() == 3 && steps[2].replies[0].is_cut);
}
