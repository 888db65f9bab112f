//! Stores what the searches of a network have proved, for later questions and for saving.

use std::collections::BTreeMap;

use hashbrown::{HashMap, HashSet};

use super::boxes::encoding;
use super::network::{Network, OutArc};
use super::tuning;
use crate::answer::Outcome;
use crate::collections::NONE;
use crate::saved::{
    BoxSet, Fingerprint, Fingerprinter, LinkKind, Selection, StoredPosition, TrailFacts,
};

pub(super) fn most_box_words(memory: usize) -> usize {
    tuning::MOST_BOX_WORDS.min(memory / tuning::STORED_BOXES_SHARE / size_of::<u16>())
}

/// The position after a step, from one that has used these stocks.
pub(super) fn position_after(
    mut used: Vec<(u32, u32)>,
    arc: OutArc,
    misere: bool,
) -> StoredPosition {
    if arc.stock != NONE {
        match used.binary_search_by_key(&arc.stock, |&(stock, _)| stock) {
            Ok(index) => used[index].1 += 1,
            Err(index) => used.insert(index, (arc.stock, 1)),
        }
    }
    let place = arc.to;
    StoredPosition {
        misere,
        place,
        used,
    }
}

/// Where a fact was proved.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum FactOrigin {
    Here,
    Elsewhere,
}

#[derive(Debug, Clone, Copy)]
struct StoredVerdict {
    mover_wins: bool,
    /// It was proved by this solver, and has not been exported as news yet.
    is_news: bool,
}

/// Places and heads are numbered as nodes of the network, and links as its arcs. Only the links
/// that a position has used are numbered as stocks.
#[derive(Debug, Default)]
pub(super) struct FactStore {
    /// The stock before any move.
    full: Vec<u32>,
    verdicts: BTreeMap<StoredPosition, StoredVerdict>,
    /// Imported verdicts that are not in the table of proof numbers yet.
    pub imported: Vec<(StoredPosition, bool)>,
    pub box_sets: Vec<BoxSet>,
    /// The ids of those that are news.
    new_sets: HashSet<u64>,
}

impl FactStore {
    pub fn new(full: Vec<u32>) -> Self {
        Self {
            full,
            ..Self::default()
        }
    }

    /// It differs unless the same release has numbered the same network in the same way.
    pub fn fingerprint(&self, network: &Network) -> Fingerprint {
        let mut fingerprinter = Fingerprinter::default();
        fingerprinter.text(env!("CARGO_PKG_VERSION"));
        fingerprinter.number(network.places.into());
        for (node, arc) in network.arcs.pairs() {
            let copies = self.full.get(arc.stock as usize).copied().unwrap_or(0);
            for number in [node, arc.to, arc.stock, copies] {
                fingerprinter.number(number.into());
            }
        }
        fingerprinter.finish()
    }

    /// Each stock that has been drawn on, with how often.
    pub fn used(&self, stock: &[u32]) -> Vec<(u32, u32)> {
        let used = self.full.iter().zip(stock).map(|(full, left)| full - left);
        (0..).zip(used).filter(|&(_, copies)| copies > 0).collect()
    }

    /// The stock that a position leaves.
    pub fn stock_of(&self, position: &StoredPosition) -> Vec<u32> {
        let mut stock = self.full.clone();
        for &(used, copies) in &position.used {
            stock[used as usize] = stock[used as usize].saturating_sub(copies);
        }
        stock
    }

    pub fn outcome(&self, position: &StoredPosition) -> Outcome {
        let verdict = self.verdicts.get(position);
        verdict.map_or(Outcome::Unknown, |found| Outcome::win_if(found.mover_wins))
    }

    /// Keeps an outcome that this solver has found, unless it is unknown.
    pub fn add_outcome(&mut self, position: StoredPosition, outcome: Outcome) {
        if outcome != Outcome::Unknown {
            self.add_verdict(position, outcome == Outcome::Win, FactOrigin::Here);
        }
    }

    /// Returns whether it is new, and there was room for it.
    fn add_verdict(
        &mut self,
        position: StoredPosition,
        mover_wins: bool,
        origin: FactOrigin,
    ) -> bool {
        let is_added =
            self.verdicts.len() < tuning::MOST_VERDICTS && !self.verdicts.contains_key(&position);
        if is_added {
            let verdict = StoredVerdict {
                mover_wins,
                is_news: origin == FactOrigin::Here,
            };
            self.verdicts.insert(position, verdict);
        }
        is_added
    }

    /// Adds a set of boxes, and drops the cheapest of all if there are then too many.
    pub fn add_boxes(&mut self, set: BoxSet, origin: FactOrigin, memory: usize) {
        if !set.words.is_empty() && self.box_sets.iter().all(|other| other.id != set.id) {
            if origin == FactOrigin::Here {
                self.new_sets.insert(set.id);
            }
            self.box_sets.push(set);
            encoding::keep_costliest(&mut self.box_sets, most_box_words(memory));
        }
    }

    /// News are the new verdicts nearest to the start, and the costliest new boxes. The rest of
    /// what is new is never sent.
    fn select(&mut self, selection: Selection) -> (Vec<(StoredPosition, bool)>, Vec<BoxSet>) {
        let Selection::News { most_bytes } = selection else {
            let verdicts = self.verdicts.iter();
            let verdicts =
                verdicts.map(|(position, verdict)| (position.clone(), verdict.mover_wins));
            return (verdicts.collect(), self.box_sets.clone());
        };
        let mut verdicts = Vec::new();
        for (position, verdict) in &mut self.verdicts {
            if std::mem::take(&mut verdict.is_news) {
                verdicts.push((position.clone(), verdict.mover_wins));
            }
        }
        verdicts.sort_by_key(|(position, _)| position.used.len());
        verdicts.truncate(selection.most_positions());
        let new_sets = std::mem::take(&mut self.new_sets);
        let is_new = |set: &&BoxSet| new_sets.contains(&set.id);
        let mut sets = self.box_sets.iter().filter(is_new).cloned().collect();
        encoding::keep_costliest(&mut sets, most_bytes / size_of::<u16>());
        (verdicts, sets)
    }

    /// `name` gives the name of a node.
    pub fn export(
        &mut self,
        selection: Selection,
        network: &Network,
        name: impl Fn(u32) -> String,
    ) -> Option<TrailFacts> {
        let (verdicts, box_sets) = self.select(selection);
        if verdicts.is_empty() && box_sets.is_empty() {
            return None;
        }
        let mut links = Vec::new();
        let mut link_of_stock = vec![0; self.full.len()];
        let is_link = |&(node, _): &(u32, &OutArc)| !network.is_place(node);
        for (head, arc) in network.arcs.pairs().filter(is_link) {
            link_of_stock[arc.stock as usize] = links.len() as u32;
            links.push([head - network.places, arc.to]);
        }
        let first_link = (network.arcs.items.len() - links.len()) as u32;
        let renumbering = FactRenumbering {
            place: &Some,
            head: &|node| Some(node - network.places),
            link: &|arc| Some(arc - first_link),
            used: &|stock| Some(link_of_stock[stock as usize]),
        };
        let verdict = |(position, wins)| Some((renumbering.position(position)?, wins));
        let heads = network.places..network.arcs.len() as u32;
        let box_sets = box_sets.into_iter().filter_map(|set| renumbering.set(set));
        Some(TrailFacts {
            places: (0..network.places).map(&name).collect(),
            heads: heads.map(&name).collect(),
            links,
            verdicts: verdicts.into_iter().filter_map(verdict).collect(),
            box_sets: box_sets.collect(),
        })
    }

    /// Facts about what this network does not have are left out.
    pub fn import(
        &mut self,
        facts: TrailFacts,
        network: &Network,
        name: impl Fn(u32) -> String,
        memory: usize,
    ) {
        let find = |names: &[String], nodes: std::ops::Range<u32>| -> Vec<Option<u32>> {
            let by_name: HashMap<String, u32> = nodes.map(|node| (name(node), node)).collect();
            let node = |name| by_name.get(name).copied();
            names.iter().map(node).collect()
        };
        let places = find(&facts.places, 0..network.places);
        let heads = find(&facts.heads, network.places..network.arcs.len() as u32);
        let place = |index: u32| *places.get(index as usize)?;
        let head = |index: u32| *heads.get(index as usize)?;
        let link = |index: u32| {
            let &[from, to] = facts.links.get(index as usize)?;
            network.link_step(head(from)? - network.places, place(to)?)
        };
        let renumbering = FactRenumbering {
            place: &place,
            head: &head,
            link: &link,
            used: &|index| Some(network.arc_of(link(index)?).stock),
        };
        for (position, mover_wins) in facts.verdicts {
            if let Some(position) = renumbering.position(position)
                && self.add_verdict(position.clone(), mover_wins, FactOrigin::Elsewhere)
            {
                self.imported.push((position, mover_wins));
            }
        }
        let sets = facts.box_sets.into_iter().filter(encoding::is_well_formed);
        for set in sets.filter_map(|set| renumbering.set(set)) {
            self.add_boxes(set, FactOrigin::Elsewhere, memory);
        }
    }
}

/// Adds facts that number the network in the same way. Returns whether any is new.
pub(crate) fn merge_facts(kept: &mut TrailFacts, new: TrailFacts) -> bool {
    let words = |facts: &TrailFacts| encoding::total_words(&facts.box_sets);
    let before = (kept.verdicts.len(), words(kept));
    kept.verdicts.extend(new.verdicts);
    kept.verdicts.sort();
    kept.verdicts.dedup();
    for set in new.box_sets {
        match kept.box_sets.iter_mut().find(|other| other.id == set.id) {
            // A solver with little memory has dropped some of a set's boxes.
            Some(other) if other.words.len() >= set.words.len() => {}
            Some(other) => *other = set,
            None => kept.box_sets.push(set),
        }
    }
    let has_gained = (kept.verdicts.len(), words(kept)) != before;
    kept.box_sets.retain(encoding::is_well_formed);
    encoding::keep_costliest(&mut kept.box_sets, tuning::MOST_BOX_WORDS);
    has_gained
}

type NumberMap<'a> = &'a dyn Fn(u32) -> Option<u32>;

/// Maps a store's numbers to those of its exported facts, or back.
struct FactRenumbering<'a> {
    place: NumberMap<'a>,
    head: NumberMap<'a>,
    link: NumberMap<'a>,
    used: NumberMap<'a>,
}

impl FactRenumbering<'_> {
    fn position(&self, mut position: StoredPosition) -> Option<StoredPosition> {
        position.place = (self.place)(position.place)?;
        for (used, _) in &mut position.used {
            *used = (self.used)(*used)?;
        }
        position.used.sort_unstable();
        Some(position)
    }

    fn set(&self, mut set: BoxSet) -> Option<BoxSet> {
        for (place, _) in set.places.iter_mut().flatten() {
            *place = (self.place)(*place)?;
        }
        for head in set.heads.iter_mut().flatten() {
            *head = (self.head)(*head)?;
        }
        for link in &mut set.links {
            link.kind = match link.kind {
                LinkKind::Move(number) => LinkKind::Move((self.link)(number)?),
                LinkKind::StuckLoses(place) => LinkKind::StuckLoses((self.place)(place)?),
            };
        }
        Some(set)
    }
}
