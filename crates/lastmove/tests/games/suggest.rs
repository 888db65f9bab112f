use lastmove::{Budget, Chain, Geography, Graph, Outcome, Solver, Token, WordList};

/// A small game of each kind that has a map, with cycles.
fn random_game(rng: &mut fastrand::Rng) -> Solver {
    let edges: Vec<_> = (0..rng.usize(1..12))
        .map(|_| (rng.char('a'..='f'), rng.char('a'..='f')))
        .collect();
    let (graph, start) = (Graph::from_edges(edges.clone()), edges[0].0);
    let solver = match rng.u8(..4) {
        0 => Geography::new(graph)
            .directed(rng.bool())
            .start(start)
            .solver(),
        1 => Token::new(graph).start(start).solver(),
        2 => Token::new(graph).start(start).start(edges[0].1).solver(),
        _ => Chain::new(WordList::new(
            edges
                .iter()
                .zip('a'..)
                .map(|((a, b), middle)| format!("{a}{middle}{b}")),
        ))
        .reuse(rng.bool())
        .solver(),
    };
    solver.unwrap().misere(rng.bool())
}

#[test]
fn suggestions_keep_the_outcome_and_reach_the_win() {
    let (mut rng, budget) = (fastrand::Rng::with_seed(7), Budget::default());
    for _ in 0..1500 {
        let mut solver = random_game(&mut rng);
        let (first, outcome) = (solver.mover(), solver.solve(&budget).unwrap().outcome);
        while let Some(found) = solver
            .suggest(&budget)
            .unwrap()
            .filter(|_| solver.history().len() < 60)
        {
            assert_eq!(
                found.outcome,
                if solver.mover() == first {
                    outcome
                } else {
                    outcome.for_opponent()
                }
            );
            solver.play(&found.text).unwrap();
        }
        assert_eq!(
            solver.legal_moves(&Budget::default()).unwrap().is_empty(),
            outcome != Outcome::Draw,
            "{solver:?}"
        );
    }
}

#[test]
fn a_lost_position_gets_the_move_with_the_fewest_right_replies() {
    // After "a" both replies win. After "b" only one of three does.
    let edges = [
        ("s", "a"),
        ("s", "b"),
        ("a", "x"),
        ("a", "y"),
        ("b", "x"),
        ("b", "p"),
        ("b", "q"),
        ("p", "x"),
        ("q", "x"),
    ];
    let found = Token::new(Graph::from_edges(edges))
        .start("s")
        .solver()
        .unwrap()
        .suggest(&Budget::default())
        .unwrap()
        .unwrap();
    assert_eq!((found.text.as_str(), found.outcome), ("b", Outcome::Loss));
}

#[test]
fn a_map_marks_the_best_move_however_it_is_cut() {
    let (mut rng, budget) = (fastrand::Rng::with_seed(8), Budget::default());
    for _ in 0..1500 {
        let (mut solver, most) = (random_game(&mut rng), rng.usize(4..8));
        let best = solver.solve(&budget).unwrap().best;
        let map = solver.map(best.as_deref(), most, &budget).unwrap().unwrap();
        assert_eq!(map.places.len(), map.size.min(most));
        assert_eq!(
            map.links
                .iter()
                .filter(|link| link.is_marked && link.count > 0)
                .count(),
            best.iter().len(),
            "{map:?}"
        );
        let table = solver.table(&budget).unwrap().rows;
        assert!(
            map.places
                .iter()
                .all(|place| table.names(place.outcome).any(|name| name == place.name)),
            "{map:?}"
        );
    }
}
