//! What the lines of a proof hold: first the header, and then one step each.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

/// The latest. A proof is written in the first version that has the steps of its game.
pub const VERSION: u64 = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Header {
    pub version: u64,
    pub outcome: ProofOutcome,
    /// The steps decide every legal move too.
    #[serde(default)]
    pub all_moves: bool,
}

/// For the player about to move, or for the maker of a move. The worst comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ProofOutcome {
    Loss,
    Draw,
    Win,
}

impl ProofOutcome {
    pub fn win_if(wins: bool) -> Self {
        if wins { Self::Win } else { Self::Loss }
    }

    #[must_use]
    pub fn for_opponent(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Win => "win",
        }
    }
}

/// What the rest of a game is worth to the player about to move. A draw is worth no points.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Worth {
    Loss,
    Points(i64),
    Win,
}

impl Worth {
    pub fn win_if(wins: bool) -> Self {
        if wins { Self::Win } else { Self::Loss }
    }

    #[must_use]
    pub fn for_opponent(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Points(points) => Self::Points(points.saturating_neg()),
            Self::Win => Self::Loss,
        }
    }

    #[must_use]
    pub fn plus(self, more: i64) -> Self {
        match self {
            Self::Points(points) => Self::Points(points.saturating_add(more)),
            outright => outright,
        }
    }
}

/// One round of a game from one position, which the steps after it are about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProofPart {
    pub at: At,
    pub misere: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum At {
    /// After the moves that have been played.
    Here,
    /// Before them, where the later rounds of a match begin.
    Start,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum ProofStep {
    Part(ProofPart),

    // Tokens, and chains whose words may be used again.
    /// For each vertex: 0 for a draw, an odd rank for a loss, and an even one for a win.
    Ranks(Vec<u32>),
    /// The vertices that have a finite Grundy value, in an order in which they get it.
    Nimbers(Vec<u32>),

    // Undirected geography.
    /// Vertices of trees, each before its parent.
    Forest(Vec<u32>),
    Matching(MatchingStep),
    /// An even kernel, in what is left after these moves.
    Kernel {
        after: Vec<u32>,
        vertices: Vec<u32>,
    },

    // Chains and geography.
    /// Places that are won whatever the first move is, each with its winning link if it has one.
    Closed(Vec<(u32, Option<u32>)>),
    /// A box in which the mover wins: by this link and the box after it, or else by being stuck.
    Won {
        place: u32,
        by: Option<[u32; 2]>,
    },
    /// A box in which the mover loses: each link with the box after it.
    Lost {
        place: u32,
        answers: Vec<[u32; 2]>,
        /// Under misère, a link that keeps the mover from being stuck.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        forced: Option<u32>,
    },
    /// A first move, and the box that holds the position after it once that is reduced.
    Opening {
        link: u32,
        reductions: Vec<Reduction>,
        inside: Option<u32>,
    },

    // Heaps.
    ClosedForm {},
    /// The values of the next heaps. The mask only makes checking them faster.
    Table {
        values: Vec<u16>,
        mask: u32,
    },
    Period {
        preperiod: u64,
        period: u64,
    },

    // Whole positions, by their names.
    AtLeast(String, Worth),
    AtMost(String, Worth),
    Grundy(String, u32),
    NotGrundy(String, u32),

    // Boards, from version 2.
    /// The image of each cell or piece.
    Symmetry(Vec<usize>),
    /// After these moves, the player who is not to move gets at least this.
    Goal {
        after: Vec<usize>,
        least: ProofOutcome,
    },
    /// Each answer is a move and its reply; then perhaps a symmetry, counted from 1; and then any
    /// further cells that the mover is given.
    Answers(Vec<Vec<usize>>),
    /// The threats at which play in their columns ends.
    FollowUp(Vec<usize>),
    Pairing(Vec<[usize; 2]>),
    /// A symmetry, counted from 1.
    Mirror(usize),
    /// The pieces of each part.
    Cut(Vec<Vec<usize>>),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MatchingStep {
    pub pairs: Vec<[u32; 2]>,
    pub barrier: Vec<u32>,
    /// A vertex, and a neighbour of its mate that is uncovered or has an earlier exchange.
    pub exchanges: Vec<[u32; 2]>,
}

/// A change to a position that leaves its outcome as it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reduction {
    /// A won place, with its winning link if it has one.
    Close(u32, Option<u32>),
    /// Drops what the token cannot reach.
    Trim,
    /// Two links that lead there and back.
    Cancel(u32, u32),
    /// Bounds how often a head can be used.
    Count(u32),
}

pub fn write_line(out: &mut impl Write, line: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, line)?;
    out.write_all(b"\n")
}
