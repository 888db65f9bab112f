use fastrand::Rng;
use lastmove::{Budget, Chain, Geography, Graph, Outcome, Solver, Token, WordList};

/// A small game of each kind that has a map, with cycles.
fn random_game(rng: &mut Rng) -> Solver {
    let edges: Vec<_> = (0..rng.usize(1..12))
        .map(|_| (rng.char('a'..='f'), rng.char('a'..='f')))
        .collect();
    let graph = Graph::from_edges(edges.clone());
    let (start, neighbour) = edges[0];
    let solver = match rng.u8(..4) {
        0 => Geography::new(graph)
            .directed(rng.bool())
            .start(start)
            .solver(),
        1 => Token::new(graph).start(start).solver(),
        2 => Token::new(graph).start(start).start(neighbour).solver(),
        _ => Chain::new(as_words(&edges)).reuse(rng.bool()).solver(),
    };
    solver.unwrap().misere(rng.bool())
}

/// A word for each edge. A letter in the middle tells parallel ones apart.
fn as_words(edges: &[(char, char)]) -> WordList {
    let lettered = edges.iter().zip('a'..);
    WordList::new(lettered.map(|((a, b), middle)| format!("{a}{middle}{b}")))
}

#[test]
fn suggestions_keep_the_outcome_and_reach_the_win() {
    /// A game that has not ended by then is taken to go on for ever.
    const MOST_PLIES: usize = 60;
    let mut rng = Rng::with_seed(7);
    let budget = Budget::default();
    for _ in 0..1500 {
        let mut solver = random_game(&mut rng);
        let first = solver.mover();
        let outcome = solver.solve(&budget).unwrap().outcome;
        while let Some(found) = solver.suggest(&budget).unwrap()
            && solver.history().len() < MOST_PLIES
        {
            let expected = if solver.mover() == first {
                outcome
            } else {
                outcome.for_opponent()
            };
            assert_eq!(found.outcome, expected);
            solver.play(&found.text).unwrap();
        }
        let has_ended = solver.legal_moves(&Budget::default()).unwrap().is_empty();
        assert_eq!(has_ended, outcome != Outcome::Draw, "{solver:?}");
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
    let game = Token::new(Graph::from_edges(edges)).start("s");
    let mut solver = game.solver().unwrap();
    let found = solver.suggest(&Budget::default()).unwrap().unwrap();
    assert_eq!(found.text, "b");
    assert_eq!(found.outcome, Outcome::Loss);
}

#[test]
fn a_proof_is_not_lost_when_the_time_is_gone() {
    let mut rng = Rng::with_seed(9);
    let none = Budget::default().timeout(std::time::Duration::ZERO);
    let mut moves_made = 0;
    for _ in 0..60 {
        let edges: Vec<_> = (0..26)
            .map(|_| (rng.char('a'..='f'), rng.char('a'..='f')))
            .collect();
        let mut solver = Chain::new(as_words(&edges))
            .solver()
            .unwrap()
            .misere(rng.bool());
        let mut found = solver
            .suggest(&Budget::default())
            .unwrap()
            .filter(|found| found.outcome == Outcome::Win);
        while let Some(own) = found {
            assert_eq!(own.outcome, Outcome::Win, "{solver:?}");
            solver.play(&own.text).unwrap();
            let replies = solver.legal_moves(&none).unwrap();
            let Some(reply) = rng.choice(replies.iter()) else {
                break;
            };
            solver.play(&reply.name).unwrap();
            found = solver.suggest(&none).unwrap();
            moves_made += 1;
        }
    }
    assert!(moves_made > 100);
}

#[test]
fn guesses_are_legal_and_beat_random_play() {
    let mut rng = Rng::with_seed(12);
    let budget = Budget::default().threads(1).max_nodes(400);
    let mut guesses = 0;
    let mut wins = 0;
    for game in 0..20 {
        let mut letter = || rng.char('a'..='n');
        let words = (0..150).map(|_| String::from_iter([letter(), letter(), letter(), letter()]));
        let words = WordList::new(Vec::from_iter(words));
        let mut solver = Chain::new(words).solver().unwrap().misere(game % 4 == 0);
        loop {
            let Some(found) = solver.suggest(&budget).unwrap() else {
                wins += usize::from(game % 4 == 0);
                break;
            };
            guesses += usize::from(found.outcome == Outcome::Unknown);
            solver.play(&found.text).unwrap();
            let Some(reply) = rng.choice(solver.legal_moves(&budget).unwrap().iter()) else {
                wins += usize::from(game % 4 != 0);
                break;
            };
            solver.play(&reply.name).unwrap();
        }
    }
    assert!(guesses > 10, "{guesses}");
    assert!(wins >= 18, "{wins}");
}

#[test]
fn what_remains_is_the_game_without_what_was_played() {
    let mut rng = Rng::with_seed(10);
    let budget = Budget::default();
    for _ in 0..300 {
        let edges: Vec<_> = (0..12)
            .map(|_| (rng.char('a'..='e'), rng.char('a'..='e')))
            .collect();
        let words = as_words(&edges);
        let mut chain = Chain::new(words.clone()).solver().unwrap();
        let mut geography = Geography::new(Graph::from_edges(edges.clone()))
            .solver()
            .unwrap();
        for solver in [&mut chain, &mut geography] {
            for _ in 0..3 {
                if let Some(next) = rng.choice(solver.legal_moves(&budget).unwrap().iter()) {
                    solver.play(&next.name).unwrap();
                }
            }
        }

        let left = words.exclude(&WordList::new(chain.history()));
        for row in chain.table_remaining(&budget).unwrap().rows.iter() {
            let fresh = Chain::new(left.clone()).start(&row.name).solver();
            let outcome = fresh.map_or(Outcome::Loss, |mut fresh| {
                fresh.solve(&budget).unwrap().outcome
            });
            assert_eq!(row.outcome, outcome, "{chain:?}");
        }

        let gone = geography.history().concat();
        let left = edges
            .iter()
            .copied()
            .filter(|&(a, b)| !gone.contains([a, b]));
        let left = Graph::from_edges(left);
        for row in geography.table_remaining(&budget).unwrap().rows.iter() {
            assert!(!gone.contains(&row.name));
            let fresh = Geography::new(left.clone()).start(&row.name).solver();
            let outcome = fresh.map_or(Outcome::Loss, |mut fresh| {
                fresh.solve(&budget).unwrap().outcome
            });
            assert_eq!(row.outcome, outcome, "{geography:?}");
        }
    }
}

#[test]
fn the_critical_words_are_those_whose_use_changes_a_key() {
    let mut rng = Rng::with_seed(11);
    let budget = Budget::default();
    let decided = |solver: &mut Solver| {
        let rows = solver.table_remaining(&budget).unwrap().rows;
        Vec::from_iter(
            rows.iter()
                .map(|row| (row.name, (!row.needs_search).then_some(row.outcome))),
        )
    };
    let mut found = 0;
    for _ in 0..200 {
        let edges: Vec<_> = (0..14)
            .map(|_| (rng.char('a'..='g'), rng.char('a'..='g')))
            .collect();
        let mut solver = Chain::new(as_words(&edges))
            .solver()
            .unwrap()
            .misere(rng.bool());
        let critical = solver.critical_words(&budget).unwrap().words;
        assert!(critical.is_sorted_by(|a, b| a.keys.len() >= b.keys.len()));
        let before = decided(&mut solver);
        for word in as_words(&edges).iter() {
            solver.play(word).unwrap();
            let after = decided(&mut solver);
            solver.undo();
            let changed = before.iter().zip(after).filter(|(old, new)| *old != new);
            let has_same_keys = |other: &&lastmove::CriticalWord| {
                other.word[..1] == word[..1] && other.word[2..] == word[2..]
            };
            let is_dead_end = !edges.iter().any(|&(head, _)| word.ends_with(head));
            let listed = critical
                .iter()
                .find(has_same_keys)
                .map(|listed| listed.keys.clone());
            // All words into keys without words are of one kind, and the first stands for them.
            if listed.is_some() || !is_dead_end {
                assert_eq!(
                    listed.unwrap_or_default(),
                    Vec::from_iter(changed.map(|(_, (key, _))| key)),
                    "{word} of {edges:?}"
                );
            }
        }
        found += critical.len();
    }
    assert!(found > 200);
}

#[test]
fn a_map_marks_the_best_move_however_it_is_cut() {
    let mut rng = Rng::with_seed(8);
    let budget = Budget::default();
    for _ in 0..1500 {
        let mut solver = random_game(&mut rng);
        let most = rng.usize(4..8);
        let best = solver.solve(&budget).unwrap().best;
        let map = solver.map(best.as_deref(), most, &budget).unwrap().unwrap();
        assert_eq!(map.places.len(), map.size.min(most));
        let marked = map
            .links
            .iter()
            .filter(|link| link.is_marked && link.count > 0);
        assert_eq!(marked.count(), usize::from(best.is_some()), "{map:?}");
        let table = solver.table(&budget).unwrap().rows;
        for place in &map.places {
            let mut names = table.names(place.outcome);
            assert!(names.any(|name| name == place.name), "{map:?}");
        }
    }
}
