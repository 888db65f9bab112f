//! True claims are proved, and no false one gets past the checker.

use std::io::Read;

use fastrand::Rng;
use lastmove::{
    Budget, Burn, Chain, Error, Geography, Graph, Heaps, Input, Next, Outcome, Solver, Stopped,
    WordList,
};
use serde_json::Value;

use crate::prover::{check_proofs, sorted};
use crate::sample::Sample;

/// What the solver says of a position and of its moves, which other tests hold to brute force.
fn truth(solver: &mut Solver) -> Option<(Outcome, Vec<Outcome>)> {
    let moves = solver.moves(&Budget::default()).ok()?;
    Some((
        moves.solution.outcome,
        moves.rows.iter().map(|row| row.outcome).collect(),
    ))
}

fn proves_itself(mut solver: Solver, budget: &Budget) {
    let (outcome, moves) = truth(&mut solver).unwrap();
    let context = format!("{solver:?}");
    check_proofs(&mut solver, outcome, moves, budget, || context.clone());
}

fn lines_of(solver: &mut Solver, all_moves: bool) -> Vec<Value> {
    let mut proof = Vec::new();
    if all_moves {
        solver.prove_moves(&mut proof, &Budget::default()).unwrap();
    } else {
        solver.prove(&mut proof, &Budget::default()).unwrap();
    }
    let text = String::from_utf8(proof).unwrap();
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn text_of(lines: &[Value]) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}

/// Changes one thing somewhere inside a value.
fn mutate(value: &mut Value, rng: &mut Rng) {
    match value {
        Value::Object(fields) if !fields.is_empty() => {
            let index = rng.usize(..fields.len());
            mutate(fields.values_mut().nth(index).unwrap(), rng);
        }
        Value::Array(items) if !items.is_empty() => {
            let [index, other] = [(); 2].map(|()| rng.usize(..items.len()));
            match rng.u8(..6) {
                0 => drop(items.remove(index)),
                1 => items.push(items[index].clone()),
                2 => items.swap(index, other),
                _ => mutate(&mut items[index], rng),
            }
        }
        Value::Number(number) => {
            let near = number.as_i64().unwrap_or(0).saturating_add(rng.i64(-2..=2));
            *value = [near, near, rng.i64(0..8), u32::MAX.into()][rng.usize(..4)].into();
        }
        Value::Bool(truth) => *truth ^= true,
        Value::String(text) if text == "win" => *text = "loss".into(),
        Value::String(text) if text == "loss" => *text = "win".into(),
        _ => *value = [Value::Null, 0.into(), 1.into()][rng.usize(..3)].clone(),
    }
}

/// Checks these steps under each claim, and returns whether one was accepted.
fn accepts_only_the_truth(
    lines: &mut [Value],
    solver: &mut Solver,
    truth: &(Outcome, Vec<Outcome>),
    sample: &Sample,
) -> bool {
    let mut is_accepted = false;
    for claim in ["win", "loss", "draw"] {
        lines[0]["outcome"] = claim.into();
        let text = text_of(lines);
        match solver.check(text.as_bytes(), &Budget::default()) {
            Ok(checked) => {
                assert_eq!(
                    (checked.outcome, claim),
                    (truth.0, truth.0.as_str()),
                    "{sample:?}\n{text}"
                );
                let is_true = |moves| sorted(moves) == sorted(truth.1.clone());
                assert!(checked.moves.is_none_or(is_true), "{sample:?}\n{text}");
                is_accepted = true;
            }
            Err(error) => assert!(matches!(error, Error::Proof { .. }), "{error}: {sample:?}"),
        }
    }
    is_accepted
}

#[test]
fn games_of_every_kind_have_proofs() {
    let mut rng = Rng::with_seed(30);
    let mut proved = 0;
    for _ in 0..6000 {
        let sample = Sample::random(&mut rng);
        if let Some(mut solver) = sample.solver()
            && let Some((outcome, moves)) = truth(&mut solver)
        {
            check_proofs(&mut solver, outcome, moves, &Budget::default(), || {
                format!("{sample:?}")
            });
            proved += 1;
        }
    }
    assert!(proved > 4000);
}

#[test]
fn no_mutated_step_and_no_step_of_another_game_establishes_a_false_claim() {
    let mut rng = Rng::with_seed(31);
    let mut accepted = 0;
    let mut refused = 0;
    for _ in 0..3000 {
        let sample = Sample::random(&mut rng);
        let Some(mut solver) = sample
            .solver()
            .filter(|_| sample.solver().as_mut().and_then(truth).is_some())
        else {
            continue;
        };
        let proof = lines_of(&mut solver, rng.bool());
        for round in 0..6 {
            let other = if round < 2 {
                sample.clone()
            } else {
                sample.neighbour(&mut rng)
            };
            let Some((mut solver, truth)) = other
                .solver()
                .and_then(|mut solver| truth(&mut solver).map(|truth| (solver, truth)))
            else {
                continue;
            };
            let mut lines = proof.clone();
            if round >= 2 && other.solver().is_some() && rng.bool() {
                // The other game's own heading, so that the steps themselves are put to the test.
                lines[1] = lines_of(&mut solver, false).swap_remove(1);
            }
            for _ in 0..[1, 2, 0, 0, 0, 1][round] {
                let [index, another] = [(); 2].map(|()| rng.usize(1..lines.len()));
                match rng.u8(..8) {
                    0 if lines.len() > 2 => drop(lines.remove(index)),
                    1 => lines.swap(index, another),
                    _ => mutate(&mut lines[index], &mut rng),
                }
            }
            if accepts_only_the_truth(&mut lines, &mut solver, &truth, &other) {
                accepted += 1;
            } else {
                refused += 1;
            }
        }
    }
    assert!(accepted > 1000 && refused > 5000, "{accepted} {refused}");
}

/// A table of words among so many keys, of which some allow the next key too.
pub fn random_chain(keys: u8, words: usize, rng: &mut Rng) -> Chain {
    let mut table = "word,head,tail\n".to_owned();
    let has_alternatives = rng.bool();
    for word in 0..words {
        let [head, tail] = [rng.u8(..keys), rng.u8(..keys)];
        let also = if has_alternatives && tail % 4 == 0 {
            format!("|k{}", tail + 1)
        } else {
            String::new()
        };
        table += &format!("w{word},k{head},k{tail}{also}\n");
    }
    Chain::new(WordList::read(Input::new("words.csv", table)).unwrap())
}

#[test]
fn chains_that_need_many_boxes_have_proofs() {
    let mut rng = Rng::with_seed(32);
    for round in 0..150 {
        let keys = rng.u8(6..14);
        let misere = round % 3 == 0;
        let words = usize::from(keys) * if misere { 3 } else { rng.usize(3..7) };
        let solver = random_chain(keys, words, &mut rng).solver().unwrap();
        proves_itself(
            solver.misere(misere),
            &Budget::default().threads(1 + round % 2),
        );
    }
}

#[test]
fn matchings_with_nested_blossoms_have_proofs() {
    let mut rng = Rng::with_seed(33);
    for _ in 0..400 {
        let vertices = rng.u32(10..300);
        let edges =
            (0..vertices * rng.u32(2..8) / 3).map(|_| (rng.u32(..vertices), rng.u32(..vertices)));
        let game = Geography::new(Graph::from_edges(Vec::from_iter(edges)));
        proves_itself(game.solver().unwrap(), &Budget::default());
    }
}

#[test]
fn a_network_that_fits_no_board_is_proved_position_by_position() {
    let cycle = (0..1100).map(|vertex| (vertex, (vertex + 1) % 1100));
    let graph = Graph::from_edges(cycle.chain([(5, 8), (700, 2)]));
    for burn in [Burn::Vertex, Burn::Edge] {
        let game = Geography::new(graph.clone())
            .directed(true)
            .burn(burn)
            .start("0");
        proves_itself(game.solver().unwrap(), &Budget::default());
    }
}

#[test]
fn a_period_carries_a_proof_to_any_heap() {
    let budget = Budget::default();
    for (rule, misere) in [
        ("kayles", false),
        ("0.156", false),
        ("4.7", false),
        ("subtract:2,5,9", true),
        ("wythoff", true),
    ] {
        let game = Heaps::new(rule).unwrap().start([10u64.pow(18) - 7]);
        let mut solver = game.solver().unwrap().misere(misere);
        let mut proof = Vec::new();
        let proved = solver.prove(&mut proof, &budget).unwrap();
        let checked = solver.check(&proof[..], &budget).unwrap();
        assert_eq!(checked.outcome, proved.answer.outcome, "{rule}");
    }
}

#[test]
fn a_period_that_is_only_seen_is_refused() {
    // Kayles repeats from 71 on. Before that it seems to, from 58 to 69.
    let mut solver = Heaps::new("kayles")
        .unwrap()
        .start([1000])
        .solver()
        .unwrap();
    let mut lines = lines_of(&mut solver, false);
    lines[2]["table"]["values"]
        .as_array_mut()
        .unwrap()
        .truncate(160);
    let error = solver
        .check(text_of(&lines).as_bytes(), &Budget::default())
        .unwrap_err();
    assert!(
        error
            .to_string()
            .contains("line 4: this period needs the values of 168 heaps"),
        "{error}"
    );
}

#[test]
fn a_part_about_the_start_does_not_cover_the_moves() {
    let match_of = |rounds| {
        let solver = Heaps::new("0.13").unwrap().start([1, 3]).solver().unwrap();
        solver.rounds(rounds, Next::Loser).unwrap()
    };
    let mut lines = lines_of(&mut match_of(5), true);
    lines[0]["outcome"] = "loss".into();
    let error = match_of(6)
        .check(text_of(&lines).as_bytes(), &Budget::default())
        .unwrap_err();
    assert!(error.to_string().contains("every move"), "{error}");
}

#[test]
fn the_first_step_that_fails_is_named() {
    let mut solver = Heaps::new("kayles")
        .unwrap()
        .start([4, 5])
        .solver()
        .unwrap()
        .misere(true);
    let mut lines = lines_of(&mut solver, false);
    for index in [7, 4] {
        let (kind, body) = lines[index].as_object().unwrap().iter().next().unwrap();
        let flipped = if kind == "at_least" {
            ("at_most", "loss")
        } else {
            ("at_least", "win")
        };
        lines[index] = serde_json::json!({flipped.0: [body[0], flipped.1]});
    }
    let error = solver
        .check(text_of(&lines).as_bytes(), &Budget::default())
        .unwrap_err();
    assert!(
        matches!(error, Error::Proof { line: Some(5), .. }),
        "{error}"
    );
}

#[test]
fn a_damaged_or_endless_proof_is_refused_at_once() {
    let mut solver = Heaps::new("nim").unwrap().start([3, 4]).solver().unwrap();
    let proof = text_of(&lines_of(&mut solver, false));
    let mut refusal = |proof: &mut dyn Read| {
        solver
            .check(proof, &Budget::default())
            .unwrap_err()
            .to_string()
    };
    let endless = |byte| proof.as_bytes().chain(std::io::repeat(byte));
    assert!(refusal(&mut endless(b'[')).contains("line 4: the line is longer"));
    assert!(refusal(&mut endless(b'\n')).contains("too many lines are blank"));
    assert!(refusal(&mut std::io::repeat(0)).contains("line 1: the line is longer"));
    assert!(refusal(&mut &b""[..]).contains("it is empty"));
    assert!(refusal(&mut &b"\x1f\x8b no gzip"[..]).contains("cannot be read"));
    assert!(
        refusal(&mut proof.replace("\"version\":1", "\"version\":99").as_bytes())
            .contains("version 99")
    );
    for end in 0..proof.len() - 1 {
        assert!(refusal(&mut &proof.as_bytes()[..end]).contains("does not hold"));
    }
    let as_saved = format!("\u{feff}{}\r\n", proof.replace('\n', "\r\n"));
    assert_eq!(
        solver
            .check(as_saved.as_bytes(), &Budget::default())
            .unwrap()
            .outcome,
        Outcome::Win
    );
}

#[test]
fn a_budget_that_runs_out_leaves_no_proof_and_no_verdict() {
    let mut solver = Heaps::new("kayles")
        .unwrap()
        .start([9, 10])
        .solver()
        .unwrap()
        .misere(true);
    let proved = solver
        .prove(Vec::new(), &Budget::default().max_nodes(5))
        .unwrap();
    assert_eq!(proved.stopped, Some(Stopped::Limit));
    let proof = text_of(&lines_of(&mut solver, false));
    let checked = solver
        .check(proof.as_bytes(), &Budget::default().memory(1000))
        .unwrap();
    assert_eq!(
        (checked.outcome, checked.stopped),
        (Outcome::Unknown, Some(Stopped::Memory))
    );
}
