use std::collections::HashMap;

use fastrand::Rng;
use lastmove::{Board, Budget, Graph, Input, Outcome, Solver};

use crate::compare::check_play;
use crate::oracle::{Rules, grundy};
use crate::prover::check_proofs;
use crate::referee::check_strategy;
use crate::rules::hackenbush::{Bush, Edge};
use crate::terms::Terms;

fn drawn(text: &str) -> Board {
    let graph = Graph::read(Input::new("drawing.txt", text).with_edge_values()).unwrap();
    Board::new("hackenbush").unwrap().graph(graph)
}

fn board(bush: &Bush) -> Board {
    (0..bush.ground).fold(drawn(&bush.text()), |board, vertex| {
        board.ground(vertex.to_string())
    })
}

fn value(board: Board) -> String {
    let mut solver = board.value(true).solver().unwrap();
    solver
        .solve(&Budget::default())
        .unwrap()
        .value
        .unwrap()
        .form
}

#[test]
fn random_drawings_under_random_terms() {
    let mut rng = Rng::with_seed(70);
    for _ in 0..1000 {
        let (edges, is_left) = (rng.usize(1..10), rng.bool());
        let (bush, terms) = (Bush::random(&mut rng, edges), Terms::random(&mut rng));
        let solver = || {
            board(&bush)
                .turn(if is_left { "blue" } else { "2" })
                .solver()
                .unwrap()
        };
        let start = (bush.edges.clone(), is_left);
        check_play(&bush, start.clone(), solver(), terms, &mut rng);
        if rng.u8(..8) == 0 {
            check_strategy(&bush, start.clone(), solver(), terms.misere);
        }
        if let Some(found) = solver().solve(&Budget::default()).unwrap().grundy {
            assert_eq!(
                found,
                grundy(&bush, &start, &mut HashMap::new()),
                "{bush:?}"
            );
        }
    }
}

/// The game as nested options, each simplified by the calculator.
fn by_options(bush: &Bush, edges: &[Edge], known: &mut HashMap<Vec<Edge>, String>) -> String {
    if !known.contains_key(edges) {
        let [left, right] = [true, false].map(|is_left| {
            let moves = bush.moves(&(edges.to_vec(), is_left));
            Vec::from_iter(
                moves
                    .iter()
                    .map(|(_, after)| by_options(bush, &after.0, known)),
            )
            .join(",")
        });
        let found = lastmove::evaluate(&format!("{{{left}|{right}}}"), &Budget::default());
        known.insert(edges.to_vec(), found.unwrap().value);
    }
    known[edges].clone()
}

#[test]
fn a_value_is_that_of_the_options() {
    let mut rng = Rng::with_seed(71);
    for _ in 0..300 {
        let edges = rng.usize(1..9);
        let bush = Bush::random(&mut rng, edges);
        assert_eq!(
            value(board(&bush)),
            by_options(&bush, &bush.edges, &mut HashMap::new()),
            "{bush:?}"
        );
    }
}

/// All moves are judged in one pass. Each must agree with the verdict on the position after it.
fn check_moves_one_by_one(mut solver: Solver) -> usize {
    let budget = Budget::default();
    let moves = solver.moves(&budget).unwrap();
    for row in moves.rows.iter() {
        solver.play(&row.name).unwrap();
        assert_eq!(
            solver.solve(&budget).unwrap().outcome.for_opponent(),
            row.outcome,
            "{solver:?}"
        );
        solver.undo();
    }
    let outcomes = moves.rows.iter().map(|row| row.outcome).collect();
    check_proofs(
        &mut solver,
        moves.solution.outcome,
        outcomes,
        &budget,
        String::new,
    );
    moves.rows.count(Outcome::Win)
}

#[test]
fn the_moves_of_large_drawings_agree_with_their_results() {
    let mut rng = Rng::with_seed(72);
    let mut wins = [0; 2];
    for _ in 0..60 {
        let (count, reach) = (rng.u32(20..130), rng.u32(1..6));
        let lower =
            Vec::from_iter((1..count).map(|vertex| vertex.saturating_sub(rng.u32(1..=reach))));
        let mut green = String::from_iter(
            (1..)
                .zip(&lower)
                .map(|(upper, lower)| format!("{lower} {upper} g\n")),
        );
        for _ in 0..rng.u8(..12) {
            let one = rng.u32(..count);
            green += &format!("{one} {} g\n", one.saturating_sub(rng.u32(..25)));
        }
        wins[0] += check_moves_one_by_one(drawn(&green).ground("0").solver().unwrap());

        // A tree beside its mirror image, and one more edge, so that the verdicts are close.
        let mut trees = format!("{} top blue\nm0 0 green\n", rng.u32(..count));
        for (upper, lower) in (1..).zip(&lower) {
            let [own, other] = if rng.bool() {
                ["blue", "red"]
            } else {
                ["red", "blue"]
            };
            trees += &format!("{lower} {upper} {own}\nm{lower} m{upper} {other}\n");
        }
        let board = drawn(&trees)
            .ground("0")
            .ground("m0")
            .turn(rng.u8(1..3).to_string());
        wins[1] += check_moves_one_by_one(board.solver().unwrap());
    }
    assert!(wins.iter().all(|&wins| wins > 30), "{wins:?}");
}

#[test]
fn a_long_stalk_has_its_exact_number() {
    let reds = String::from_iter((1..=100).map(|vertex| format!("{vertex} {} red\n", vertex + 1)));
    let stalk = drawn(&format!("0 1 blue\n{reds}")).ground("0");
    assert_eq!(value(stalk), format!("1/{}", 1u128 << 100));
    let path = String::from_iter((0..20_000).map(|vertex| format!("{vertex} {}\n", vertex + 1)));
    assert_eq!(value(drawn(&path).ground("0")), "*20000");
    let mut misere = drawn(&path).ground("0").solver().unwrap().misere(true);
    let refusal = misere.solve(&Budget::default()).unwrap_err();
    assert!(
        refusal.to_string().contains("at most 512 edges"),
        "{refusal}"
    );
}

#[test]
fn a_refusal_says_why() {
    let text = "g a blue\ng a\na b red\nb b\nx y\n";
    let mut solver = drawn(text).ground("g").solver().unwrap();
    assert!(solver.notices()[0].to_string().contains("ground: 1 edge"));
    for (text, cause) in [
        ("g-a", "\"a-g:blue\" or \"a-g:green\""),
        ("b a", "opponent's colour"),
        ("x-y", "no such edge"),
        ("a", "two ends"),
    ] {
        let refusal = solver.play(text).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
    solver.play("g, a Blue").unwrap();
    assert_eq!(
        (solver.history()[0].as_str(), solver.position()),
        ("a-g:blue", "R.GG".into())
    );
    for (board, cause) in [
        (drawn(text), "ground"),
        (drawn(text).ground("z"), "\"z\" is no vertex"),
        (
            drawn("g a pink\n").ground("g"),
            "from \"g\" to \"a\" needs the colour",
        ),
        (drawn(text).ground("g").start("RRGG"), "\"RBGG\""),
    ] {
        let refusal = board.solver().unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_colour_is_read_as_each_format_writes_it() {
    let gexf = r#"<gexf><graph><edges><edge source="g" target="a"><viz:color r="255" g="0" b="0"/></edge></edges></graph></gexf>"#;
    let graphml = r##"<graphml><graph><edge source="g" target="a"><data key="d"><y:LineStyle color="#FF0000"/></data></edge></graph></graphml>"##;
    for (text, expected) in [
        (gexf, "-1"),
        (graphml, "-1"),
        ("*Vertices 2\n1 \"g\"\n2 \"a\"\n*Edges\n1 2 1 c Red\n", "-1"),
        (
            r##"graph [ edge [ source "g" target "a" graphics [ fill "#2040FF" ] ] ]"##,
            "1",
        ),
        (
            r##"graph [ edge [ source "g" target "a" graphics [ fill "#000000" ] ] ]"##,
            "*",
        ),
        (
            "graph { edge [color=red]; g -- a; g -- b [color=\"#00ff00\"] }",
            "-1*",
        ),
        ("source,target,weight\ng,a,3\n", "*"),
        ("g a blue\na g red\ng b blue\nb g red\n", "0"),
    ] {
        assert_eq!(value(drawn(text).ground("g")), expected, "{text}");
    }
    let mirrored = || drawn("g a\na g\ng b\nb g\nb c\nc b\n").ground("g");
    assert!(
        mirrored()
            .solver()
            .unwrap_err()
            .to_string()
            .contains("mirrored")
    );
    assert_eq!(
        [true, false].map(|once| value(mirrored().mirrored_once(once))),
        ["*3", "0"]
    );
}
