//! Uses the shared crate as a door without a terminal does.

use lastmove_app::door::Bare;
use lastmove_app::limits::Limits;
use lastmove_app::play::options::{PlayOptions, Side};
use lastmove_app::play::{Event, Match, TurningPoint};
use lastmove_app::session::Session;
use lastmove_app::setup;
use serde_json::{Value, from_value, json};

fn open(fields: Value) -> Session {
    let setup = setup::from_json(fields).unwrap();
    Session::open(setup, &mut Bare::default(), &Limits::default().budget()).unwrap()
}

fn ask(fields: Value, question: Value, limits: Value) -> Value {
    let limits: Limits = from_value(limits).unwrap();
    json!(
        open(fields)
            .ask(
                &from_value(question).unwrap(),
                &mut Bare::default(),
                &limits.budget()
            )
            .unwrap()
    )
}

#[test]
fn a_setup_is_one_flat_object_and_may_hold_its_input() {
    let words = json!({"name": "words.txt", "text": "cat\ncalf\ndog\nbear\n"});
    let setup =
        json!({"game": "ghost", "words": words, "min_length": 3, "after": ["c"], "misere": true});
    let report = ask(
        setup.clone(),
        json!({"verb": "moves", "summary": true}),
        json!({}),
    );
    assert_eq!(report["counts"]["loss"], 1);
    assert_eq!(report.get("moves"), None);
    let read = setup::from_json(setup).unwrap();
    assert_eq!(setup::from_json(json!(read)).unwrap(), read);
}

#[test]
fn a_mistyped_option_is_refused_by_name() {
    for (fields, cause) in [
        (
            json!({"game": "ghost", "minlength": 3}),
            "has no option \"minlength\"",
        ),
        (
            json!({"game": "heaps", "rule": "nim", "burn": "edge"}),
            "has no option \"burn\"",
        ),
        (
            json!({"game": "ghost", "variant": "spooky"}),
            "unknown variant `spooky`",
        ),
        (
            json!({"game": "heaps", "rule": "nim", "start": [-1]}),
            "whole number",
        ),
        (json!({"game": "chain"}), "missing field `words`"),
    ] {
        let error = setup::from_json(fields).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(from_value::<Limits>(json!({"time": 1})).is_err());
    assert!(from_value::<Limits>(json!({"timeout": -1})).is_err());
}

#[test]
fn a_report_says_why_it_stopped_and_what_it_searched() {
    let kayles = json!({"game": "heaps", "rule": "kayles", "start": [60, 61], "misere": true});
    let solve = json!({"verb": "solve"});
    let report = ask(kayles.clone(), solve.clone(), json!({"max_nodes": "1e3"}));
    assert_eq!(
        (&report["stopped"], &report["nodes"]),
        (&json!("limit"), &json!(1000))
    );
    assert_eq!(
        ask(kayles.clone(), solve.clone(), json!({"memory": "1M"}))["stopped"],
        "memory"
    );
    assert_eq!(
        ask(kayles, solve.clone(), json!({"timeout": 0}))["stopped"],
        "timeout"
    );
    let nim = ask(
        json!({"game": "heaps", "rule": "nim", "start": [1]}),
        solve,
        json!({}),
    );
    assert_eq!((nim.get("stopped"), &nim["nodes"]), (None, &json!(0)));
}

#[test]
fn a_match_waits_for_the_user_and_for_nothing_else() {
    let session = open(json!({"game": "heaps", "rule": "nim", "start": [2], "rounds": 2}));
    let mut game = Match::new(
        session,
        &PlayOptions::default(),
        &Limits::default().budget(),
        None,
    )
    .unwrap();
    assert!(game.play("0").is_err());
    assert_eq!(
        game.advance().unwrap(),
        Event::RoundBegan {
            round: 1,
            starter: Side::User
        }
    );
    assert_eq!(game.advance().unwrap(), Event::UserToMove);
    assert_eq!(game.advance().unwrap(), Event::UserToMove);
    assert_eq!(game.hint().unwrap().unwrap().text, "1");
    game.play("0").unwrap();
    let events: Vec<_> = (0..7).map(|_| game.advance().unwrap()).collect();
    let over = Event::Over {
        winner: Some(Side::Solver),
        margin: None,
    };
    let expected = [
        Event::NoMoveLeft,
        Event::RoundEnded { winner: Side::User },
        Event::RoundBegan {
            round: 2,
            starter: Side::Solver,
        },
        Event::SolverMoved {
            text: "0".into(),
            outcome: Some(lastmove::Outcome::Win),
        },
        Event::NoMoveLeft,
        over.clone(),
        over,
    ];
    assert_eq!(events, expected);
    let point = game.turning_point().unwrap();
    assert!(matches!(point, Some(TurningPoint::Mistake { round: 1, better, .. }) if better == "1"));
}
