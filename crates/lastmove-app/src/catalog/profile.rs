//! How a game is spoken of and shown, where that depends on its options or its rules.

use lastmove::Heaps;
use serde::Serialize;

use crate::error::Result;

#[derive(Debug, Clone)]
pub struct Profile {
    pub wording: Wording,
    pub subject: Subject,
    pub display: Display,
    /// A player may make a move that the input lacks.
    pub accepts_unlisted: bool,
    /// Grundy values or canonical forms are asked for. Otherwise they come only where they are free.
    pub asks_for_values: bool,
    /// A player may type a letter for the position with that letter added.
    pub appends_letters: bool,
}

impl Profile {
    pub fn new(wording: Wording, subject: Subject, display: Display) -> Self {
        Self {
            wording,
            subject,
            display,
            accepts_unlisted: false,
            asks_for_values: false,
            appends_letters: false,
        }
    }
}

/// A noun or a verb, in the singular and the plural.
pub type Forms = [&'static str; 2];

/// The words that sentences use for a game.
#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Wording {
    /// Completes "wins by … X".
    pub moving: &'static str,
    /// Introduces a position: "The fragment is".
    pub standing: &'static str,
    /// What a row of the table is.
    pub row: Forms,
    /// Completes "Type …".
    pub typed: &'static str,
    /// Tells a player in the terminal the rules, and what to type.
    #[serde(skip)]
    pub how_to_move: &'static str,
}

/// What a picture of a game shows.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Subject {
    /// The graph. The caption says what its boxes and lines are.
    Map {
        caption: &'static str,
    },
    /// The keys of a word chain.
    Keys,
    Strategy,
    /// A chart of the values of heaps.
    Values {
        #[serde(skip)]
        chart: Chart,
    },
    /// The board, with the outcome of each move on it.
    Board,
    /// The positions that follow.
    Positions,
}

/// The table of a heap game, as far as the options ask for it.
#[derive(Debug, Clone)]
pub struct Chart {
    pub rule: String,
    pub up_to: Option<u64>,
    pub finds_period: bool,
}

impl Chart {
    pub fn game(&self) -> Result<Heaps> {
        Ok(Heaps::new(&self.rule)?.period(self.finds_period))
    }
}

/// How the page shows the position, unless the rules draw a board.
#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Display {
    Text,
    /// Text in which bars stand between alternatives.
    Alternatives,
    /// A tile for each letter.
    Letters,
    Stones {
        click: StoneClick,
    },
    /// A token that uses up the vertices that it leaves.
    UsedVertices,
    /// A token that uses up the edges that it takes.
    UsedEdges,
}

/// What a click on a stone does.
#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum StoneClick {
    /// It takes the stone and all after it.
    TakeRest,
    /// It marks the stone and all after it.
    MarkRest,
    MarkOne,
    /// It splits the heap before the stone.
    Split,
    /// It moves the stone and all after it to the heap before.
    MoveDown,
}
