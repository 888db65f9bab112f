//! A word chain as a network. Words with the same head and tail are one link of it.

use hashbrown::HashMap;

use super::keyed::WordEnds;
use super::rules::ChainRules;
use crate::answer::{Convention, Outcome};
use crate::arena::Question;
use crate::collections::numbering::Numbering;
use crate::solve::retrograde::Retrograde;
use crate::solve::trails::{HeadLink, Network, NetworkSurvey, Trails};

pub(super) struct ChainTrails {
    pub search: Trails,
    /// A word may be played again, so the stock never changes.
    reuse: bool,
    /// For each word, its step in the network.
    word_steps: Vec<u32>,
    /// For each key, the place where play starts from it.
    pub key_places: Vec<u32>,
    /// The place before the first word, unless that word is free.
    pub start_place: Option<u32>,
}

impl ChainTrails {
    /// The network with no word used.
    pub fn new(rules: &ChainRules) -> Self {
        let keyed = &rules.keyed;
        // A place is a set of heads, so tails that allow the same words are one place.
        let mut places = Numbering::<Vec<Vec<u32>>>::default();
        let mut place_of = |keys: &[u32]| places.insert(heads_among(rules, keys)).0;
        let tail_places: Vec<u32> = keyed.tails.iter().map(|keys| place_of(keys)).collect();
        let key_places = Vec::from_iter(keyed.keys.iter().map(|key| place_of(&keyed.openers(key))));
        let start_place = rules.start.as_deref().map(place_of);

        let link_of = |ends: &WordEnds| [ends.head, tail_places[ends.tail as usize]];
        let word_links = keyed.ends.iter().map(link_of);
        let (network, stock) = build_network(&places.items, keyed.keys.len(), word_links.clone());
        let steps = word_links.map(|[head, to]| network.link_step(head, to));
        let word_steps = Vec::from_iter(steps.map(|step| step.expect("every word has its link")));
        Self {
            search: Trails::new(network, stock),
            reuse: rules.reuse,
            word_steps,
            key_places,
            start_place,
        }
    }

    pub fn keep_facts(&mut self) {
        let mut full = vec![0; self.links()];
        for &step in &self.word_steps {
            full[self.search.network.arc_of(step).stock as usize] += 1;
        }
        self.search.keep_facts(full);
    }

    /// A head's key, or the keys that a place allows.
    pub fn name(&self, node: u32, rules: &ChainRules) -> String {
        let key = |head: u32| rules.keyed.key(head - self.places());
        if !self.search.network.is_place(node) {
            return key(node).to_owned();
        }
        let heads = self.search.network.arcs[node].iter();
        Vec::from_iter(heads.map(|arc| key(arc.to))).join("|")
    }

    pub fn places(&self) -> u32 {
        self.search.network.places
    }

    pub fn links(&self) -> usize {
        self.search.stock.len()
    }

    pub fn word_step(&self, word: u32) -> u32 {
        self.word_steps[word as usize]
    }

    pub fn word_steps(&self, words: &[u32]) -> Vec<u32> {
        words.iter().map(|&word| self.word_step(word)).collect()
    }

    /// The step that starts play from a key.
    pub fn key_step(&self, key: u32) -> u32 {
        self.search.network.jump_step(self.key_places[key as usize])
    }

    pub fn place_after(&self, word: u32) -> u32 {
        self.search.network.arc_of(self.word_step(word)).to
    }

    /// Takes a word that is played out of the stock.
    pub fn take(&mut self, word: u32) {
        if !self.reuse {
            *self.stock_of(word) -= 1;
        }
    }

    pub fn put_back(&mut self, word: u32) {
        if !self.reuse {
            *self.stock_of(word) += 1;
        }
    }

    fn stock_of(&mut self, word: u32) -> &mut u32 {
        let stock = self.search.network.arc_of(self.word_step(word)).stock;
        &mut self.search.stock[stock as usize]
    }

    /// For each step, the outcome for the player to move after it; and the method.
    pub fn decide(&self, steps: &[u32], question: Question) -> (Vec<Outcome>, &'static str) {
        self.decide_among(steps, &[], question)
    }

    /// The same, where other solvers judge the rest of `all_steps`.
    pub fn decide_among(
        &self,
        steps: &[u32],
        all_steps: &[u32],
        question: Question,
    ) -> (Vec<Outcome>, &'static str) {
        let (search, convention) = (&self.search, question.convention);
        if !self.reuse {
            let Question { goal, meter, .. } = question;
            return search.decide_among(steps, all_steps, convention, goal, meter);
        }
        let analysis = self.endless_analysis(convention);
        let outcome = |&step: &u32| analysis.outcome(search.network.arc_of(step).to);
        (steps.iter().map(outcome).collect(), "retrograde analysis")
    }

    /// Of these undecided words, the one that is likeliest to win, with its outcome.
    pub fn guess(
        &self,
        place: Option<u32>,
        words: &[u32],
        question: Question,
    ) -> Option<(u32, Outcome)> {
        let steps = self.word_steps(words);
        let (convention, meter) = (question.convention, question.meter);
        let (step, after) = self.search.guess(place, &steps, convention, meter)?;
        let index = steps.iter().position(|&other| other == step)?;
        Some((words[index], after.for_opponent()))
    }

    /// What the reductions decide and leave. They apply only where words are used up.
    pub fn survey(&self, convention: Convention) -> Option<NetworkSurvey> {
        (!self.reuse).then(|| self.search.survey(convention))
    }

    pub fn survey_without(&self, word: u32, convention: Convention) -> NetworkSurvey {
        self.search.survey_without(self.word_step(word), convention)
    }

    /// The moves between places, with the words that are left and as if none were used up.
    pub fn endless_moves(&self) -> Vec<[u32; 2]> {
        let arcs = &self.search.network.arcs;
        let mut moves = Vec::new();
        for place in 0..self.places() {
            for head in &arcs[place] {
                let left = arcs[head.to]
                    .iter()
                    .filter(|link| self.search.stock[link.stock as usize] > 0);
                moves.extend(left.map(|link| [place, link.to]));
            }
        }
        moves
    }

    pub fn endless_analysis(&self, convention: Convention) -> Retrograde {
        let places = self.places() as usize;
        Retrograde::new(places, places, &self.endless_moves(), convention)
    }
}

/// Those of the keys that some word begins with, in order.
fn heads_among(rules: &ChainRules, keys: &[u32]) -> Vec<u32> {
    let mut heads = keys.to_vec();
    heads.retain(|&key| !rules.words_by_head[key].is_empty());
    heads.sort_unstable();
    heads.dedup();
    heads
}

/// The network and its stock, from the heads that each place allows and from each word's head and
/// place.
fn build_network(
    places: &[Vec<u32>],
    keys: usize,
    word_links: impl Iterator<Item = [u32; 2]>,
) -> (Network, Vec<u32>) {
    let mut counts: HashMap<[u32; 2], u32> = HashMap::new();
    for link in word_links {
        *counts.entry(link).or_default() += 1;
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_unstable();
    let links = counts
        .iter()
        .zip(0..)
        .map(|(&([head, to], _), stock)| HeadLink { head, to, stock });
    let allowed = places
        .iter()
        .zip(0..)
        .flat_map(|(heads, place)| heads.iter().map(move |&head| [place, head]));
    let network = Network::new([places.len(), keys], allowed, links, false);
    let stock = counts.iter().map(|&(_, count)| count).collect();
    (network, stock)
}
