use std::collections::HashMap;

use fastrand::Rng;
use lastmove::{Budget, Graph, Next, Outcome, Solver, Token};

use crate::geography::Map;
use crate::oracle::{
    Rules, Terms, check_table, endless_outcomes, grundy, in_natural_order, listed, reachable,
};

#[derive(Debug)]
pub struct Tokens(pub Map);

impl Rules for Tokens {
    type State = Vec<usize>;

    fn moves(&self, tokens: &Vec<usize>) -> Vec<(String, Vec<usize>)> {
        let reversed = self
            .0
            .edges
            .iter()
            .map(|&(a, b)| (b, a))
            .filter(|_| !self.0.directed);
        let step = |(from, to): (usize, usize)| {
            let mut next = tokens.clone();
            next[tokens.iter().position(|&token| token == from)?] = to;
            next.sort_unstable();
            Some((
                if tokens.len() == 1 {
                    to.to_string()
                } else {
                    format!("{from}>{to}")
                },
                next,
            ))
        };
        self.0
            .edges
            .iter()
            .copied()
            .chain(reversed)
            .filter_map(step)
            .collect()
    }
}

impl Tokens {
    pub fn random(rng: &mut Rng) -> (Self, Vec<usize>) {
        let map = Map {
            directed: rng.u8(..8) > 0,
            ..Map::random(rng.usize(2..=8), rng.usize(1..=12), rng)
        };
        let mut tokens: Vec<usize> = (0..rng.usize(1..=3))
            .map(|_| rng.usize(..map.vertices))
            .collect();
        tokens.sort_unstable();
        (Self(map), tokens)
    }

    pub fn solver(&self, tokens: &[usize]) -> Solver {
        tokens
            .iter()
            .fold(
                Token::new(self.0.graph()).directed(self.0.directed),
                |game, token| game.start(token.to_string()),
            )
            .solver()
            .unwrap()
    }
}

#[test]
fn tokens_on_graphs_with_cycles() {
    let mut rng = Rng::with_seed(12);
    for _ in 0..6000 {
        let ((rules, mut tokens), misere) = (Tokens::random(&mut rng), rng.u8(..3) == 0);
        let states: Vec<_> = reachable(&rules, String::new(), tokens.clone())
            .into_iter()
            .map(|(_, state)| state)
            .collect();
        let (known, mut solver) = (
            endless_outcomes(&rules, &states, misere),
            rules.solver(&tokens).misere(misere),
        );
        for _ in 0..3 {
            let (moves, answer) = (
                rules.moves(&tokens),
                solver.moves(&Budget::default()).unwrap(),
            );
            let expected = in_natural_order(
                moves
                    .iter()
                    .map(|(name, next)| (name.clone(), known[next].0.for_opponent()))
                    .collect(),
            );
            let (outcome, plies) = known[&tokens];
            assert_eq!(
                (listed(&answer.rows), answer.solution.outcome),
                (expected, outcome),
                "{rules:?} {tokens:?} {misere}"
            );
            assert_eq!(
                answer.solution.plies,
                (tokens.len() == 1 && outcome != Outcome::Draw).then_some(plies)
            );
            let best = moves
                .iter()
                .find(|(name, _)| Some(name) == answer.solution.best.as_ref())
                .map(|(_, next)| known[next]);
            assert_eq!(
                best,
                (!moves.is_empty()).then(|| (outcome.for_opponent(), plies.saturating_sub(1))),
                "{rules:?} {tokens:?}"
            );
            let Some((name, next)) = rng.choice(moves) else {
                break;
            };
            solver.play(&name).unwrap();
            tokens = next;
        }
    }
}

/// With no memory for the product game, the counters alone must lead a winner to the end.
#[test]
fn a_winner_with_several_tokens_never_goes_round_in_circles() {
    let mut rng = Rng::with_seed(13);
    for _ in 0..6000 {
        let (rules, tokens) = Tokens::random(&mut rng);
        let (mut solver, budget) = (rules.solver(&tokens), Budget::default().memory(0));
        if solver.solve(&budget).unwrap().outcome == Outcome::Win {
            while let Some(best) = solver.solve(&budget).unwrap().best {
                solver.play(&best).unwrap();
                assert!(solver.history().len() < 200, "{rules:?} {tokens:?}");
            }
            assert_eq!(solver.history().len() % 2, 1);
        }
    }
}

#[test]
fn grundy_values_and_matches_without_cycles() {
    let mut rng = Rng::with_seed(14);
    for _ in 0..1000 {
        let (Tokens(map), tokens) = Tokens::random(&mut rng);
        let edges = map
            .edges
            .iter()
            .filter(|(a, b)| a != b)
            .map(|&(a, b)| (a.max(b), a.min(b)))
            .collect();
        let rules = Tokens(Map {
            edges,
            directed: true,
            ..map
        });
        let (moves, mut memo) = (
            rules.solver(&tokens).moves(&Budget::default()).unwrap(),
            HashMap::new(),
        );
        assert_eq!(
            moves.solution.grundy,
            Some(grundy(&rules, &tokens, &mut memo))
        );
        for (name, next) in rules.moves(&tokens) {
            assert_eq!(
                moves
                    .rows
                    .iter()
                    .find(|row| row.name == name)
                    .unwrap()
                    .grundy,
                Some(grundy(&rules, &next, &mut memo))
            );
        }
        let starts = (0..map.vertices)
            .map(|vertex| (vertex.to_string(), vec![vertex]))
            .collect();
        check_table(&rules, starts, rules.solver(&[]), Terms::random(&mut rng));
    }
}

#[test]
fn a_match_is_refused_only_where_a_cycle_can_be_reached() {
    let solver = |start| {
        Token::new(Graph::from_edges([(1, 1), (1, 2), (2, 3)]))
            .start(start)
            .solver()
            .unwrap()
            .rounds(2, Next::Loser)
            .unwrap()
    };
    assert!(
        solver("1")
            .solve(&Budget::default())
            .unwrap_err()
            .to_string()
            .contains("for ever")
    );
    assert_eq!(
        solver("2").solve(&Budget::default()).unwrap().outcome,
        Outcome::Loss
    );
    assert!(solver("2").table(&Budget::default()).is_err());
}
