//! The board on which the page first offers each ruleset, and its picture for the first screen.

use lastmove::{Budget, Input, Outcome};
use serde::Serialize;
use serde_json::{Map, Value};

use super::game::LinkOptions;
use crate::door::InMemory;
use crate::error::Result;
use crate::picture::playable::{self, PlayableBoard};
use crate::session::Session;
use crate::setup::Setup;

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct BoardOffer {
    ruleset: &'static str,
    options: LinkOptions,
    /// An option that names a file, with that file's text.
    file: Option<(&'static str, &'static str)>,
    /// Cells may be taken out of its grid.
    takes_holes: bool,
    /// A few moves into a game.
    sample: Option<PlayableBoard>,
}

/// The lines of the Fano plane.
const SETS: &str = "1 2 3\n1 4 5\n1 6 7\n2 4 6\n2 5 7\n3 4 7\n3 5 6\n";

const GRAPH: &str = "a b\na c\nb c\nb d\nc e\nd e\nd f\ne g\nf g\ng h\n";

const PLANTS: &str = "a b blue\nb c red\nb d blue\nc e blue\nf g green\ng h red\ng i blue\n\
                      i j red\nk l red\nl m blue\n";

fn offer(ruleset: &'static str, options: LinkOptions) -> BoardOffer {
    BoardOffer {
        ruleset,
        options,
        file: None,
        takes_holes: false,
        sample: None,
    }
}

/// The boards are small enough for a first game, and for a quick verdict.
pub fn all() -> Result<Vec<BoardOffer>> {
    let on_grid = |ruleset, options| BoardOffer {
        takes_holes: true,
        ..offer(ruleset, options)
    };
    let with_file = |ruleset, options, file| BoardOffer {
        file: Some(file),
        ..offer(ruleset, options)
    };
    let offers_and_moves = [
        (offer("connect4", &[("width", "7"), ("height", "6")]), 10),
        (offer("tictactoe", &[("width", "3"), ("height", "3")]), 4),
        (offer("hex", &[("width", "5"), ("height", "5")]), 8),
        (offer("dots", &[("width", "3"), ("height", "2")]), 13),
        (offer("othello", &[("width", "4"), ("height", "4")]), 4),
        (offer("kalah", &[("pits", "4"), ("seeds", "3")]), 1),
        (
            on_grid("domineering", &[("width", "6"), ("height", "6")]),
            7,
        ),
        (offer("chomp", &[("width", "7"), ("height", "4")]), 1),
        (
            with_file("hackenbush", &[("ground", "a\nf\nk")], ("graph", PLANTS)),
            0,
        ),
        (offer("clobber", &[("width", "4"), ("height", "4")]), 3),
        (offer("toads", &[("width", "8"), ("height", "1")]), 2),
        (offer("qubic", &[]), 12),
        (on_grid("cram", &[("width", "5"), ("height", "4")]), 4),
        (on_grid("col", &[("width", "4"), ("height", "4")]), 5),
        (on_grid("snort", &[("width", "4"), ("height", "4")]), 5),
        (offer("nogo", &[("width", "4"), ("height", "4")]), 6),
        (on_grid("queens", &[("width", "6"), ("height", "6")]), 3),
        (on_grid("nodekayles", &[("width", "5"), ("height", "4")]), 4),
        (with_file("arckayles", &[], ("graph", GRAPH)), 1),
        (with_file("sets", &[], ("sets", SETS)), 3),
    ];
    let with_sample = |(offer, moves): (BoardOffer, usize)| {
        let sample = sample(&offer, moves)?;
        Ok(BoardOffer { sample, ..offer })
    };
    offers_and_moves.into_iter().map(with_sample).collect()
}

fn open(offer: &BoardOffer) -> Result<Session> {
    let mut door = InMemory::default();
    let mut fields = Map::new();
    fields.insert("game".into(), "board".into());
    fields.insert("ruleset".into(), offer.ruleset.into());
    for &(name, value) in offer.options {
        // A link has the values of a repeated option on lines of their own.
        let is_repeated = value.contains('\n');
        let value = match is_repeated {
            true => Value::from_iter(value.lines()),
            false => value.into(),
        };
        fields.insert(name.into(), value);
    }
    if let Some((name, text)) = offer.file {
        fields.insert(name.into(), name.into());
        door.inputs.insert(name.into(), Input::new(name, text));
    }
    let setup = Setup::from_json(&Value::from(fields).to_string())?;
    Session::open(setup, &mut door, &Budget::default())
}

/// The board after so many moves, which are spread over it.
fn sample(offer: &BoardOffer, moves: usize) -> Result<Option<PlayableBoard>> {
    let (mut solver, budget) = (open(offer)?.solver, Budget::default());
    let mut traces = Vec::new();
    for played in 0..moves {
        let legal = Vec::from_iter(solver.legal_moves(&budget)?.names(Outcome::Unknown));
        let spread = (legal.len() / 2 + 3 * played * played).checked_rem(legal.len());
        if let Some(index) = spread {
            traces.push(playable::play(&mut solver, &legal[index])?);
        }
    }
    PlayableBoard::of(&mut solver, &traces, &budget)
}

#[test]
fn every_ruleset_has_an_offer() {
    let offers = all().unwrap();
    for name in lastmove::Board::rulesets() {
        let offer = offers.iter().find(|offer| offer.ruleset == name);
        assert!(offer.is_some_and(|offer| offer.sample.is_some()), "{name}");
    }
}
