//! Encodes boxes as the words of a [`BoxSet`], which is saved or sent, and decodes them.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::board::Threshold;
use super::journal::EntryId;
use super::table::{BoxTable, StoredBox};
use crate::saved::{BoxSet, LinkKind};

/// The words of a box before its heads.
const HEADING: usize = 5;

const COSTS: usize = 64;

/// One box of a set.
pub(super) struct EncodedBox<'a> {
    pub place: usize,
    pub mover_wins: bool,
    /// The logarithm of the positions that it took.
    pub cost: u16,
    head_bits: &'a [u16],
    pub highs: &'a [Threshold],
    pub lows: &'a [Threshold],
    words: &'a [u16],
}

impl EncodedBox<'_> {
    pub fn is_losers_head(&self, head: usize) -> bool {
        self.head_bits[head / 16] >> (head % 16) & 1 == 1
    }
}

/// The boxes of a set, up to the first that is cut short.
pub(super) fn boxes(set: &BoxSet) -> impl Iterator<Item = EncodedBox<'_>> {
    let mut rest = &set.words[..];
    std::iter::from_fn(move || {
        let (&[place, mover_wins, cost, highs, lows], body) =
            rest.split_first_chunk::<HEADING>()?;
        let (head_bits, body) = body.split_at_checked(set.heads.len().div_ceil(16))?;
        let (highs, body) = body.split_at_checked(highs.into())?;
        let (lows, after) = body.split_at_checked(lows.into())?;
        let words = &rest[..rest.len() - after.len()];
        rest = after;
        Some(EncodedBox {
            place: place.into(),
            mover_wins: mover_wins == 1,
            cost,
            head_bits,
            highs,
            lows,
            words,
        })
    })
}

pub(in crate::solve::trails) fn is_well_formed(set: &BoxSet) -> bool {
    let size = set.places.len();
    let per_link = set.links.iter().map(|link| usize::from(link.most) + 1);
    let thresholds: usize = per_link.sum();
    let is_threshold = |&threshold: &Threshold| (1..=thresholds).contains(&threshold.into());
    let is_box = |found: EncodedBox| {
        found.place < size
            && usize::from(found.cost) < COSTS
            && found.highs.iter().chain(found.lows).all(is_threshold)
    };
    let mut allowed = set.places.iter().flatten().flat_map(|(_, heads)| heads);
    set.heads.len() == size
        && allowed.all(|&head| usize::from(head) < size)
        && boxes(set).all(is_box)
}

pub(in crate::solve::trails) fn total_words(sets: &[BoxSet]) -> usize {
    sets.iter().map(|set| set.words.len()).sum()
}

/// Drops the cheapest boxes, of those the oldest, until the sets have at most so many words.
pub(in crate::solve::trails) fn keep_costliest(sets: &mut Vec<BoxSet>, most_words: usize) {
    if total_words(sets) <= most_words {
        return;
    }
    let mut by_cost = [0; COSTS];
    for found in sets.iter().flat_map(boxes) {
        by_cost[usize::from(found.cost)] += found.words.len();
    }
    // For each cost, how many of its words must go.
    let mut excess = by_cost.iter().sum::<usize>() - most_words;
    let mut to_drop = by_cost.map(|words| {
        let taken = words.min(excess);
        excess -= taken;
        taken
    });
    for set in sets.iter_mut() {
        let mut kept = Vec::new();
        for found in boxes(set) {
            match &mut to_drop[usize::from(found.cost)] {
                0 => kept.extend_from_slice(found.words),
                words => *words = words.saturating_sub(found.words.len()),
            }
        }
        kept.shrink_to_fit();
        set.words = kept;
    }
    sets.retain(|set| !set.words.is_empty());
}

fn cost_of(work: f32) -> usize {
    (work.max(1.0).log2() as usize).min(COSTS - 1)
}

/// Adds a box to a set that describes its board.
pub(super) fn put<const W: usize>(set: &mut BoxSet, found: &StoredBox<W>) {
    let bounds = found.bounds;
    let start = set.words.len();
    let heading = [
        found.token,
        found.mover_wins.into(),
        cost_of(found.work),
        bounds.highs.len(),
        bounds.lows.len(),
    ];
    set.words.extend(heading.map(|number| number as u16));
    set.words
        .resize(start + HEADING + set.heads.len().div_ceil(16), 0);
    for head in bounds.losers_heads {
        set.words[start + HEADING + head / 16] |= 1 << (head % 16);
    }
    set.words.extend_from_slice(bounds.highs);
    set.words.extend_from_slice(bounds.lows);
}

/// The costliest of the boxes whose entries are wanted, of up to about so many words. `board`
/// describes the table's board.
pub(super) fn select<const W: usize>(
    board: &BoxSet,
    table: &BoxTable<W>,
    is_wanted: impl Fn(EntryId) -> bool,
    most_words: usize,
) -> BoxSet {
    let mut set = board.clone();
    set.words = Vec::new();
    let head_words = set.heads.len().div_ceil(16);
    let mut by_cost = [0; COSTS];
    table.for_each(|found| {
        if is_wanted(found.entry) {
            by_cost[cost_of(found.work)] +=
                HEADING + head_words + found.bounds.highs.len() + found.bounds.lows.len();
        }
    });
    let mut room = most_words;
    for words in by_cost.iter_mut().rev() {
        *words = room.min(*words);
        room -= *words;
    }
    table.for_each(|found| {
        let room = &mut by_cost[cost_of(found.work)];
        if is_wanted(found.entry) && *room > 0 {
            let start = set.words.len();
            put(&mut set, &found);
            *room = room.saturating_sub(set.words.len() - start);
        }
    });
    let kinds: Vec<LinkKind> = set.links.iter().map(|link| link.kind).collect();
    set.id =
        BuildHasherDefault::<DefaultHasher>::default().hash_one((set.misere, kinds, &set.words));
    set
}
