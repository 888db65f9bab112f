//! Uses the shared crate as a door without a terminal does.

use lastmove::{Budget, Input};
use lastmove_app::catalog::GAMES;
use lastmove_app::catalog::game::Game;
use lastmove_app::door::InMemory;
use lastmove_app::error::Result;
use lastmove_app::options::{Content, Kind, OptionSpec};
use lastmove_app::play::options::Side;
use lastmove_app::play::{Event, TurningPoint};
use lastmove_app::protocol::Response;
use lastmove_app::session::Session;
use lastmove_app::setup::Setup;
use lastmove_app::verbs::{VERBS, request_from_json};
use serde_json::{Value, json};

fn open(fields: &Value, door: &mut InMemory) -> Result<Session> {
    let setup = Setup::from_json(&fields.to_string())?;
    Session::open(setup, door, &Budget::default())
}

fn respond(session: &mut Session, request: &Value, door: &mut InMemory) -> Result<Response> {
    let request = request_from_json(&request.to_string())?;
    request.answer(session, door, &request.budget())
}

fn ask(fields: &Value, request: Value) -> Value {
    let door = &mut InMemory::default();
    let response = respond(&mut open(fields, door).unwrap(), &request, door);
    json!(response.unwrap().report())
}

#[test]
fn a_setup_is_one_flat_object_whose_inputs_the_door_has() {
    let door = &mut InMemory::default();
    door.inputs.insert(
        "mine".into(),
        Input::new("words.txt", "cat\ncalf\ndog\nbear\n"),
    );
    let setup =
        json!({"game": "ghost", "words": "mine", "min_length": 3, "after": ["c"], "misere": true});
    let mut session = open(&setup, door).unwrap();
    let response = respond(
        &mut session,
        &json!({"verb": "moves", "summary": true}),
        door,
    );
    let report = json!(response.unwrap().report());
    assert_eq!(report["counts"]["loss"], 1);
    assert_eq!(report.get("moves"), None);
}

/// Values that an option's kind accepts, at the ends of their range too.
fn samples(spec: &OptionSpec) -> Vec<Value> {
    match spec.kind {
        Kind::Flag => vec![json!(true), json!("no")],
        Kind::OneOf { flags } => flags.iter().map(|flag| json!(flag.name)).collect(),
        Kind::Choice { choices } | Kind::Preset { choices } => {
            choices.iter().map(|choice| json!(choice.name)).collect()
        }
        Kind::Integer { least } => vec![json!(least), json!(i32::MAX)],
        Kind::Count | Kind::Heaps => vec![json!(2), json!("1e1")],
        Kind::Columns => vec![json!([1, 2]), json!("a,b")],
        Kind::Assignment => vec![json!("a=1")],
        Kind::Input {
            content: Content::Graph,
        } => vec![json!("example:airports")],
        Kind::Input {
            content: Content::Script,
        } => vec![json!("example:squares")],
        Kind::Input { .. } => vec![json!("example:capitals")],
        _ => vec![json!("2")],
    }
}

fn plain_setup(game: &Game) -> Value {
    let mut fields = json!({"game": game.name});
    if let Some(input) = &game.input {
        fields[input.name] = samples(input).remove(0);
    }
    fields
}

/// An option's getter panics if its type does not fit the option's kind.
#[test]
fn every_value_of_every_option_is_taken_or_refused() {
    let (mut taken, mut refused) = (0, 0);
    let mut count = |is_taken| *(if is_taken { &mut taken } else { &mut refused }) += 1;
    for game in GAMES.iter().filter(|game| game.command.is_some()) {
        let door = &mut InMemory::default();
        for spec in game.options() {
            for value in samples(spec) {
                let mut fields = plain_setup(game);
                fields[spec.name] = value;
                Setup::from_json(&fields.to_string()).unwrap();
                count(open(&fields, door).map(|session| session.profile()).is_ok());
            }
        }
        let mut session = open(&plain_setup(game), door).unwrap();
        for verb in VERBS {
            for spec in verb.options {
                for value in samples(spec) {
                    let request = json!({"verb": verb.name, spec.name: value, "timeout": 0.02});
                    count(respond(&mut session, &request, door).is_ok());
                }
            }
        }
    }
    assert!(taken > refused, "{taken} taken, {refused} refused");
}

#[test]
fn the_catalog_names_only_options_that_there_are() {
    for game in GAMES {
        let names = Vec::from_iter(game.options().map(|spec| spec.name));
        let mut named = Vec::from_iter(
            game.options()
                .filter_map(|spec| Some(spec.condition?.option)),
        );
        if let Some(page) = &game.page {
            let links = page.shortcuts.iter().map(|shortcut| shortcut.2);
            named.extend(
                links
                    .chain([page.defaults])
                    .flatten()
                    .map(|option| option.0),
            );
        }
        let of_any_verb = VERBS.iter().flat_map(|verb| verb.options);
        for name in named {
            let is_of_verb = of_any_verb.clone().any(|spec| spec.name == name);
            let is_known = names.contains(&name) || is_of_verb;
            assert!(is_known, "{} has no {name}", game.name);
        }
        assert!(
            game.options()
                .all(|spec| !spec.is_in_command || !spec.help.is_empty())
        );
        // A verb's keywords and its game's stand side by side.
        let of_verbs = Vec::from_iter(
            VERBS
                .iter()
                .flat_map(|verb| verb.options)
                .map(|spec| spec.name),
        );
        for (index, name) in names.iter().enumerate() {
            let is_unique = !names[..index].contains(name) && !of_verbs.contains(name);
            assert!(is_unique, "{} has {name} twice", game.name);
        }
    }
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
            "`variant`: expected one of ghost, superghost",
        ),
        (
            json!({"game": "heaps", "rule": "nim", "start": [-1]}),
            "whole number",
        ),
        (
            json!({"game": "ghost", "min_length": "four"}),
            "`min_length`: expected a whole number",
        ),
        (
            json!({"game": "ghost", "keep": true}),
            "`keep`: it cannot be true",
        ),
        (
            json!({"game": "ghost", "start": ["a", "b"]}),
            "`start`: it cannot be",
        ),
        (json!({"game": "chain"}), "`words` is missing"),
    ] {
        let error = Setup::from_json(&fields.to_string())
            .unwrap_err()
            .to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(request_from_json(r#"{"verb": "solve", "time": 1}"#).is_err());
    assert!(request_from_json(r#"{"verb": "solve", "timeout": -1}"#).is_err());
}

#[test]
fn a_report_says_why_it_stopped_and_what_it_searched() {
    let kayles = json!({"game": "heaps", "rule": "kayles", "start": [60, 61], "misere": true});
    let report = ask(&kayles, json!({"verb": "solve", "max_nodes": "1e3"}));
    assert_eq!(
        (&report["stopped"], &report["nodes"]),
        (&json!("limit"), &json!(1000))
    );
    assert_eq!(
        ask(&kayles, json!({"verb": "solve", "memory": "1M"}))["stopped"],
        "memory"
    );
    assert_eq!(
        ask(&kayles, json!({"verb": "solve", "timeout": 0}))["stopped"],
        "timeout"
    );
    let nim = ask(
        &json!({"game": "heaps", "rule": "nim", "start": [1]}),
        json!({"verb": "solve"}),
    );
    assert_eq!((nim.get("stopped"), &nim["nodes"]), (None, &json!(0)));
}

#[test]
fn a_match_waits_for_the_user_and_for_nothing_else() {
    let door = &mut InMemory::default();
    let nim = json!({"game": "heaps", "rule": "nim", "start": [2], "rounds": 2});
    let session = &mut open(&nim, door).unwrap();
    let Ok(Response::Match(mut game)) = respond(session, &json!({"verb": "play"}), door) else {
        panic!("play gives a match");
    };
    assert!(game.play(session, "0").is_err());
    assert_eq!(
        game.advance(session).unwrap(),
        Event::RoundBegan {
            round: 1,
            starter: Side::User
        }
    );
    assert_eq!(game.advance(session).unwrap(), Event::UserToMove);
    assert_eq!(game.advance(session).unwrap(), Event::UserToMove);
    assert_eq!(game.hint(session).unwrap().unwrap().text, "1");
    game.play(session, "0").unwrap();
    let events: Vec<_> = (0..7).map(|_| game.advance(session).unwrap()).collect();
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
    let point = game.turning_point(session).unwrap();
    assert!(matches!(point, Some(TurningPoint::Mistake { round: 1, better, .. }) if better == "1"));
}
