//! Guesses whether a position is lost, and what proving that costs. It is a hashed linear model,
//! which learns from each position that the search leaves. It only orders moves.

use super::board::{Board, Link};
use super::draft::Bounds;
use super::position::Position;
use crate::collections::hash::mix;
use crate::collections::prefetch::prefetch;

const WEIGHT_BITS: u32 = 18;

/// How fast each of the two guesses learns.
const RATE_OF_LOSING: f32 = 0.1;
const RATE_OF_COST: f32 = 0.03;

/// The counts of the first so many hot links are a feature, for each of these lengths.
const CONTEXTS: [usize; 7] = [2, 4, 7, 11, 17, 26, 40];
const FEATURES: usize = 6 + CONTEXTS.len();

/// The hot links are chosen anew after this many boxes, or sooner while there are few.
const BOXES_BETWEEN_RANKINGS: u64 = 4096;
const FADING: f32 = 0.9;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Guess {
    /// The logarithms of the odds that the mover loses, and of the positions that its proof takes.
    pub losing: f32,
    pub cost: f32,
}

/// Where the weights of a position's features stand.
#[derive(Debug, Clone, Copy)]
pub(super) struct Features {
    slots: [u32; FEATURES],
    /// To how many places the mover can go.
    pub moves: u32,
}

#[derive(Debug, Clone, Copy)]
struct HotLink {
    link: Link,
    head: u16,
    to: u16,
    key: u64,
}

#[derive(Debug, Clone)]
pub(super) struct Model {
    weights: Vec<Guess>,
    /// For each link, how often it has lately had a high bound.
    activity: Vec<f32>,
    /// The most active links.
    hot: Vec<HotLink>,
    boxes: u64,
}

impl Model {
    pub const BYTES: usize = size_of::<Guess>() << WEIGHT_BITS;

    pub fn new<const W: usize>(board: &Board<W>) -> Self {
        Self {
            weights: vec![Guess::default(); 1 << WEIGHT_BITS],
            activity: vec![0.0; board.links.len()],
            hot: Vec::new(),
            boxes: 0,
        }
    }

    #[inline]
    pub fn features<const W: usize>(&self, position: &Position<W>, token: usize) -> Features {
        let board = &*position.board;
        let labels = &position.labels;
        let place = board.place_keys[token];
        let targets = position.targets(token);
        let mut fewest_replies = 63;
        for to in targets {
            fewest_replies = position.targets(to).size().min(fewest_replies);
        }
        let mut words = 0;
        let mut own = place;
        for head in position.open_heads(token) {
            for to in position.open_exits(head) {
                let link = board.between(head, to);
                let count = u64::from(position.count(link));
                words += count;
                own = own.wrapping_add(board.link(link).key.wrapping_mul(count.min(4)));
            }
        }
        let mut values = [0; FEATURES];
        values[..6].copy_from_slice(&[
            place,
            u64::from(targets.size() * 64 + fewest_replies),
            words.min(60),
            own,
            labels.places.hash().wrapping_add(place),
            u64::from(labels.places.size()),
        ]);
        let mut context = place;
        let mut start = 0;
        for (value, end) in values[6..].iter_mut().zip(CONTEXTS) {
            for hot in self.hot.get(start..end).unwrap_or_default() {
                let is_open = labels.heads.has(hot.head.into()) & labels.places.has(hot.to.into());
                let count = u64::from(is_open) * (u64::from(position.count(hot.link)) + 1);
                context = context.wrapping_add(hot.key.wrapping_mul(count));
            }
            *value = context;
            start = end;
        }
        let slots = std::array::from_fn(|index| {
            let salted = values[index] ^ mix(index as u64 + 1);
            let slot = salted.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - WEIGHT_BITS);
            prefetch(&self.weights, slot as usize);
            slot as u32
        });
        Features {
            slots,
            moves: targets.size(),
        }
    }

    #[inline]
    pub fn guess(&self, features: &Features) -> Guess {
        let mut sum = Guess::default();
        for index in features.slots {
            let weight = self.weights[index as usize];
            sum.losing += weight.losing;
            sum.cost += weight.cost;
        }
        sum
    }

    fn nudge(&mut self, features: &Features, by: Guess) {
        for index in features.slots {
            let weight = &mut self.weights[index as usize];
            weight.losing += RATE_OF_LOSING * by.losing;
            weight.cost += RATE_OF_COST * by.cost;
        }
    }

    /// Learns from a position that was decided with so much work.
    pub fn learn_verdict(&mut self, features: &Features, mover_wins: bool, work: f32) {
        let guess = self.guess(features);
        let chance = 1.0 / (1.0 + (-guess.losing).exp());
        let error = if mover_wins {
            Guess {
                losing: -chance,
                cost: 0.0,
            }
        } else {
            Guess {
                losing: 1.0 - chance,
                cost: work.ln() - guess.cost,
            }
        };
        self.nudge(features, error);
    }

    /// Learns from a position that is still open after so much work.
    pub fn learn_delay(&mut self, features: &Features, work: f32) {
        let cost = (work.ln() + 1.0 - self.guess(features).cost).max(0.0);
        self.nudge(features, Guess { losing: 0.0, cost });
    }

    /// Notes which links a new box has run out of.
    pub fn learn_box<const W: usize>(&mut self, board: &Board<W>, bounds: Bounds<W>) {
        for &high in bounds.highs {
            self.activity[usize::from(board.link_of[usize::from(high)])] += 1.0;
        }
        self.boxes += 1;
        if matches!(self.boxes, 64 | 512) || self.boxes.is_multiple_of(BOXES_BETWEEN_RANKINGS) {
            self.rank_links(board);
        }
    }

    fn rank_links<const W: usize>(&mut self, board: &Board<W>) {
        let mut links: Vec<usize> = (0..board.moves).collect();
        links.sort_by(|&a, &b| self.activity[b].total_cmp(&self.activity[a]));
        links.truncate(CONTEXTS[CONTEXTS.len() - 1]);
        self.hot.clear();
        for link in links {
            let info = board.links[link];
            self.hot.push(HotLink {
                link: link as Link,
                head: info.head,
                to: info.to,
                key: info.key,
            });
        }
        for activity in &mut self.activity {
            *activity *= FADING;
        }
    }
}
