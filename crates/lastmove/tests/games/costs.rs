//! Token games with costs, against play that is cut off ever later.

use fastrand::Rng;
use lastmove::{Budget, Graph, Input, Next, Outcome, Solver, Token};

use crate::prover::check_proofs;

const ENDLESS: u64 = u64::MAX;

fn read(text: &str) -> lastmove::Result<Token> {
    let graph = Graph::read(Input::new("costs.txt", text).with_edge_values())?;
    Ok(Token::new(graph).costs(true))
}

/// The best of some totals for a player, 0 or 1. Without a move, play has ended.
fn best(totals: impl Iterator<Item = u64>, player: usize) -> u64 {
    let best = if player == 0 {
        totals.min()
    } else {
        totals.max()
    };
    best.unwrap_or(0)
}

/// By the player to move and the vertex: the total, where play that lasts too long counts as endless.
fn totals(vertices: usize, edges: &[[usize; 3]]) -> [Vec<u64>; 2] {
    let mut totals = [vec![ENDLESS; vertices], vec![ENDLESS; vertices]];
    for _ in 0..4 * vertices {
        totals = [0, 1].map(|player| {
            let from = |vertex| {
                let leaving = edges.iter().filter(|edge| edge[0] == vertex);
                best(
                    leaving
                        .map(|&[_, to, cost]| totals[1 - player][to].saturating_add(cost as u64)),
                    player,
                )
            };
            (0..vertices).map(from).collect()
        });
    }
    totals
}

fn verdict(total: u64, player: usize) -> (Outcome, Option<u128>) {
    match total {
        ENDLESS => (Outcome::Draw, None),
        _ => ([Outcome::Win, Outcome::Loss][player], Some(total.into())),
    }
}

#[test]
fn random_graphs_with_costs() {
    let (mut rng, budget) = (Rng::with_seed(80), Budget::default());
    for _ in 0..1500 {
        let (vertices, dearest) = (rng.usize(1..8), rng.usize(..9));
        let edge = |_| {
            [
                rng.usize(..vertices),
                rng.usize(..vertices),
                rng.usize(..=dearest),
            ]
        };
        let edges = Vec::from_iter((0..1 + 3 * vertices / 2).map(edge));
        let lines = edges
            .iter()
            .map(|[from, to, cost]| format!("{from},{to},{cost}\n"));
        let lone = (0..vertices).map(|vertex| format!("{vertex},,\n"));
        let text = format!(
            "source,target,price,note\n{}",
            String::from_iter(lines.chain(lone))
        );
        let totals = totals(vertices, &edges);

        let mut solver = read(&text).unwrap().solver().unwrap();
        for (row, &total) in solver.table(&budget).unwrap().rows.iter().zip(&totals[0]) {
            assert_eq!(
                (row.outcome, row.cost.and_then(|cost| cost.whole())),
                verdict(total, 0),
                "{text}"
            );
        }
        let (mut offers, mut paid) = (Vec::from_iter((0..vertices).map(|to| (to, 0))), 0);
        for player in [0, 1].repeat(3) {
            let total_of =
                |&(to, cost): &(usize, u64)| totals[1 - player][to].saturating_add(paid + cost);
            let moves = solver.moves(&budget).unwrap();
            let found = moves
                .rows
                .iter()
                .map(|row| (row.outcome, row.cost.and_then(|cost| cost.whole())));
            assert!(
                found.eq(offers.iter().map(|offer| verdict(total_of(offer), player))),
                "{text}{solver:?}"
            );
            let total = best(offers.iter().map(total_of), player).max(paid);
            check_best_play(&mut solver, verdict(total, player), &text);
            let outcomes = moves.rows.iter().map(|row| row.outcome).collect();
            check_proofs(
                &mut solver,
                moves.solution.outcome,
                outcomes,
                &budget,
                || text.clone(),
            );

            let Some(&(vertex, cost)) = rng.choice(&offers) else {
                break;
            };
            solver.play(&vertex.to_string()).unwrap();
            paid += cost;
            let offer = |to| {
                let mut parallel = edges
                    .iter()
                    .filter(|edge| edge[..2] == [vertex, to])
                    .peekable();
                parallel.peek()?;
                Some((to, best(parallel.map(|edge| edge[2] as u64), 1 - player)))
            };
            offers = (0..vertices).filter_map(offer).collect();
        }
    }
}

/// The position has this verdict. If play ends, the suggested moves end it at that cost.
fn check_best_play(solver: &mut Solver, (outcome, cost): (Outcome, Option<u128>), text: &str) {
    let (budget, played) = (Budget::default(), solver.history().len());
    let solution = solver.solve(&budget).unwrap();
    assert_eq!(
        (
            solution.outcome,
            solution.cost.and_then(|cost| cost.whole())
        ),
        (outcome, cost),
        "{text}{solver:?}"
    );
    while cost.is_some()
        && let Some(next) = solver.suggest(&budget).unwrap()
    {
        solver.play(&next.text).unwrap();
        assert!(solver.history().len() < 40, "{text}{solver:?}");
    }
    assert_eq!(
        solver.solve(&budget).unwrap().cost,
        solution.cost,
        "{text}{solver:?}"
    );
    while solver.history().len() > played {
        solver.undo();
    }
}

#[test]
fn costs_are_read_as_people_write_them() {
    let total = |text: &str| -> lastmove::Result<String> {
        let mut solver = read(text)?.start("1").solver()?;
        Ok(solver.solve(&Budget::default())?.cost.unwrap().to_string())
    };
    for (text, cost) in [
        ("1 2 3\n2 3 1\n", "4"),
        ("1 2 0.1\n2 3 0.2\n", "0.3"),
        ("1 2 1.000e+03\n2 3 25E-2\n", "1000.25"),
        ("1 2 {'weight': 4, 'label': 'x'}\n2 3 {'weight': 1}\n", "5"),
        ("source,target,label,Weight\n1,2,x,7\n2,3,y,0\n", "7"),
        (
            "digraph { 1 -> 2 [weight=2]; 2 -> 3 [weight=1000000000000] }",
            "1000000000002",
        ),
    ] {
        assert_eq!(total(text).as_deref(), Ok(cost), "{text}");
    }
    for (text, cause) in [
        ("1 2 3\n2 3\n", "from \"2\" to \"3\" needs a cost"),
        ("1 2 -3\n", "has \"-3\""),
        ("1 2 1e13\n", "10^12"),
        // A contest's first line has the counts and the start.
        ("3 2 1\n1 2 5\n2 3 5\n", "numbers of vertices and edges"),
    ] {
        let refusal = total(text).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn costs_have_no_misere_no_match_and_one_token() {
    let game = || read("1 2 3\n").unwrap().start("1");
    assert!(
        game()
            .start("2")
            .solver()
            .unwrap_err()
            .to_string()
            .contains("one token")
    );
    let solver = || game().solver().unwrap();
    for mut solver in [
        solver().misere(true),
        solver().rounds(2, Next::Loser).unwrap(),
    ] {
        let refusal = solver.solve(&Budget::default()).unwrap_err();
        assert!(
            refusal
                .to_string()
                .contains("no misère play and no matches")
        );
    }
}

#[test]
fn a_move_that_worsens_the_total_is_a_mistake() {
    let game = read("1 2 1\n1 3 10\n2 4 100\n2 5 102\n3 6 20\n4 7 0\n").unwrap();
    let mut solver = game.start("1").solver().unwrap();
    for text in ["2", "4", "7"] {
        solver.play(text).unwrap();
    }
    let review = solver.review(&Budget::default()).unwrap().moves;
    let found = review.iter().map(|judged| {
        (
            judged.cost.and_then(|cost| cost.whole()),
            judged.better.as_deref(),
        )
    });
    assert!(found.eq([
        (Some(103), Some("3")),
        (Some(101), Some("5")),
        (Some(101), None)
    ]));
}
