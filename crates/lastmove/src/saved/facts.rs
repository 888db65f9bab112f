//! What a search has proved, named by its content. These types are the stored format of a saved
//! search, so they must never change: a later version only adds kinds of facts, at the end.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::rules::Seat;

/// What makes two games the same, whatever their positions.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Identity {
    pub game: String,
    /// In words.
    pub rules: String,
    pub input: Fingerprint,
}

pub(crate) type Fingerprint = [u8; 32];

/// Takes the SHA-256 of numbers, as eight bytes each, and of texts, each after its length.
#[derive(Default)]
pub(crate) struct Fingerprinter(Sha256);

impl Fingerprinter {
    pub fn number(&mut self, number: u64) {
        self.0.update(number.to_le_bytes());
    }

    pub fn text(&mut self, text: &str) {
        self.number(text.len() as u64);
        self.0.update(text);
    }

    pub fn finish(self) -> Fingerprint {
        self.0.finalize().into()
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) enum Facts {
    Trails(TrailFacts),
    /// Fragments of Ghost's variants, with whether the player to move wins.
    Fragments {
        misere: bool,
        verdicts: Vec<(String, bool)>,
    },
    /// The values of the heaps from 0. Under misère, 1 wins and 0 loses.
    HeapValues {
        misere: bool,
        values: Vec<u16>,
    },
    /// What a user's rules have turned out to be like.
    Features {
        features: Vec<String>,
        is_large: bool,
    },
    Nimbers {
        misere: bool,
        of_sums: bool,
        positions: Vec<(Named, NimberFact)>,
    },
    /// The least and the most that each position is worth to the player to move. A worth is a
    /// margin of points, or for a game won in n moves 2^62 − n, or the negative of that.
    Bounds {
        misere: bool,
        of_sums: bool,
        positions: Vec<(Named, [i64; 2])>,
    },
    /// Canonical forms, each after its options; and the index of each position's.
    Forms {
        forms: Vec<FormFact>,
        positions: Vec<(Named, u32)>,
    },
    /// From version 2.
    Witnesses(Vec<Witness>),
    /// From version 2: facts about the same game with unlisted words added, whose input is this.
    Extended {
        input: Fingerprint,
        facts: Vec<Facts>,
    },
    /// From version 3: the large Grundy values beside this can be believed.
    LargeValues {
        has_parts: bool,
    },
    /// From version 4: what the engine of a board has proved, beside the general search.
    OfEngine(Vec<Facts>),
    /// From version 4.
    Table {
        misere: bool,
        entries: TableFacts,
    },
}

/// Entries of an engine's table, one after another. Each is a header, its key and its value.
///
/// A header is what is known in 15 bits, then the side to move in one, and then about the logarithm of
/// what that cost to find. So the engines' keys and notes are part of this format too.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct TableFacts {
    pub key_words: u8,
    pub value_words: u8,
    pub words: Vec<u64>,
}

impl Facts {
    /// The first version of the format that has this kind.
    pub fn version(&self) -> u32 {
        match self {
            Self::OfEngine(_) | Self::Table { .. } => 4,
            Self::LargeValues { .. } => 3,
            Self::Witnesses(_) | Self::Extended { .. } => 2,
            _ => 1,
        }
    }

    /// Whether a table is about misère play, and whether it is about sums.
    pub fn flags(&self) -> (bool, bool) {
        match *self {
            Self::Fragments { misere, .. }
            | Self::HeapValues { misere, .. }
            | Self::Table { misere, .. } => (misere, false),
            Self::Nimbers {
                misere, of_sums, ..
            }
            | Self::Bounds {
                misere, of_sums, ..
            } => (misere, of_sums),
            _ => (false, false),
        }
    }

    pub fn is_empty(&self) -> bool {
        match self {
            Self::Trails(facts) => facts.verdicts.is_empty() && facts.box_sets.is_empty(),
            Self::Fragments { verdicts, .. } => verdicts.is_empty(),
            Self::HeapValues { values, .. } => values.is_empty(),
            Self::Features { features, is_large } => features.is_empty() && !is_large,
            Self::Nimbers { positions, .. } => positions.is_empty(),
            Self::Bounds { positions, .. } => positions.is_empty(),
            Self::Forms { positions, .. } => positions.is_empty(),
            Self::Witnesses(witnesses) => witnesses.is_empty(),
            Self::Extended { facts, .. } | Self::OfEngine(facts) => {
                facts.iter().all(Self::is_empty)
            }
            Self::Table { entries, .. } => entries.words.is_empty(),
            Self::LargeValues { .. } => false,
        }
    }

    /// Empty for facts of any other kind.
    pub fn as_witnesses(&self) -> &[Witness] {
        match self {
            Self::Witnesses(witnesses) => witnesses,
            _ => &[],
        }
    }
}

/// A position of a user's rules, with a fingerprint of its result and its moves.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Witness {
    pub name: String,
    pub is_second_seat: bool,
    pub digest: Fingerprint,
}

/// A position of heaps or of a user's rules.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Named {
    /// Its name, or that of each game of a sum.
    pub names: Vec<String>,
    pub is_second_seat: bool,
    /// About the logarithm of the positions that it took to find what is known of it.
    pub cost: u8,
}

/// The seat that a stored `is_second_seat` stands for.
pub(crate) fn stored_seat(is_second_seat: bool) -> Seat {
    if is_second_seat { Seat::Two } else { Seat::One }
}

impl Named {
    /// What tells it from the other positions of its table.
    pub fn key(&self) -> (&[String], bool) {
        (&self.names, self.is_second_seat)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct NimberFact {
    /// No lower Grundy value is possible.
    pub least: u32,
    /// Bit i rules out `least + i`.
    pub ruled_out: u16,
    pub is_exact: bool,
    /// The proof of an exact value rests only on those of lower times.
    pub time: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum FormFact {
    /// Over 2^88.
    Number(i128),
    /// Left's and Right's options; and n, if it is a number plus the nimber n.
    Options([Vec<u32>; 2], Option<u32>),
}

/// Of a word chain, or of geography. All numbers in it are indices of its own first three lists.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct TrailFacts {
    /// A vertex, or the keys that may follow a word, joined by `|`.
    pub places: Vec<String>,
    /// A vertex, or a key.
    pub heads: Vec<String>,
    /// A head, and the place that it leads to.
    pub links: Vec<[u32; 2]>,
    pub verdicts: Vec<(StoredPosition, bool)>,
    pub box_sets: Vec<BoxSet>,
}

/// A position of a network. Its verdict says whether the player to move wins.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct StoredPosition {
    pub misere: bool,
    pub place: u32,
    /// Links, with the copies of each that have been used.
    pub used: Vec<(u32, u32)>,
}

/// Boxes that were learned together, and the board that they are on.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct BoxSet {
    /// Tells sets apart, so that none is taken in twice.
    pub id: u64,
    pub misere: bool,
    /// For each number of the board: its place with the numbers of the heads that it allows, and its head.
    pub places: Vec<Option<(u32, Vec<u16>)>>,
    pub heads: Vec<Option<u32>>,
    pub links: Vec<BoardLink>,
    /// One box after another. Each is its place's number, 1 if the mover wins, the logarithm of its
    /// cost, how many highs and how many lows it has; then the heads at which the loser moves, a
    /// bit each and sixteen to a word; then the highs and the lows.
    ///
    /// These are thresholds, counted from 1: each link in turn has one for "at least 1 copy is left",
    /// and so on up to one more than its `most`. The lows must be met, and the highs not. At a head
    /// where the loser moves, a link without a high has at most its `most`, or none if it is rare.
    pub words: Vec<u16>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct BoardLink {
    pub kind: LinkKind,
    pub most: u16,
    pub is_rare: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum LinkKind {
    Move(u32),
    /// It has a copy if a player who is stuck on this place loses. Places without one are always so.
    StuckLoses(u32),
}
