//! Predicts whether a position is lost, and what proving that costs. It is a linear model over
//! hashed inputs, and learns from each position that the search leaves. It only orders moves.

use super::board::{BoxBoard, LinkId};
use super::bounds::BoxBounds;
use super::position::BoxPosition;
use super::tuning;
use crate::collections::hash::mix;
use crate::collections::prefetch::prefetch;

const INPUTS: usize = 6 + tuning::HOT_LINK_PREFIXES.len();

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Prediction {
    /// The logarithms of the odds that the mover loses, and of the positions that its proof takes.
    pub losing: f32,
    pub cost: f32,
}

/// Where the weights of a position's inputs stand.
#[derive(Debug, Clone, Copy)]
pub(super) struct WeightSlots {
    slots: [u32; INPUTS],
    /// To how many places the mover can go.
    pub moves: u32,
}

/// Only what the model reads of a link, so that its innermost loop reads little memory.
#[derive(Debug, Clone, Copy)]
struct HotLink {
    link: LinkId,
    head: u16,
    to: u16,
    key: u64,
}

#[derive(Debug, Clone)]
pub(super) struct MoveModel {
    weights: Vec<Prediction>,
    /// For each link, how often it has lately had a high bound.
    activity: Vec<f32>,
    /// The most active links.
    hot: Vec<HotLink>,
    boxes: u64,
}

impl MoveModel {
    pub const BYTES: usize = size_of::<Prediction>() << tuning::WEIGHT_BITS;

    pub fn new<const W: usize>(board: &BoxBoard<W>) -> Self {
        Self {
            weights: vec![Prediction::default(); 1 << tuning::WEIGHT_BITS],
            activity: vec![0.0; board.links.len()],
            hot: Vec::new(),
            boxes: 0,
        }
    }

    #[inline]
    pub fn inputs<const W: usize>(&self, position: &BoxPosition<W>, token: usize) -> WeightSlots {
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
        let mut values = [0; INPUTS];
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
        for (value, end) in values[6..].iter_mut().zip(tuning::HOT_LINK_PREFIXES) {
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
            let slot = salted.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - tuning::WEIGHT_BITS);
            prefetch(&self.weights, slot as usize);
            slot as u32
        });
        WeightSlots {
            slots,
            moves: targets.size(),
        }
    }

    #[inline]
    pub fn predict(&self, inputs: &WeightSlots) -> Prediction {
        let mut sum = Prediction::default();
        for index in inputs.slots {
            let weight = self.weights[index as usize];
            sum.losing += weight.losing;
            sum.cost += weight.cost;
        }
        sum
    }

    fn adjust(&mut self, inputs: &WeightSlots, by: Prediction) {
        for index in inputs.slots {
            let weight = &mut self.weights[index as usize];
            weight.losing += tuning::RATE_OF_LOSING * by.losing;
            weight.cost += tuning::RATE_OF_COST * by.cost;
        }
    }

    /// Learns from a position that was decided with so much work.
    pub fn learn_verdict(&mut self, inputs: &WeightSlots, mover_wins: bool, work: f32) {
        let prediction = self.predict(inputs);
        let chance = 1.0 / (1.0 + (-prediction.losing).exp());
        let losing = f32::from(!mover_wins) - chance;
        // Only a loss says what a proof of one costs.
        let cost = if mover_wins {
            0.0
        } else {
            work.ln() - prediction.cost
        };
        self.adjust(inputs, Prediction { losing, cost });
    }

    /// Learns from a position that is still open after so much work.
    pub fn learn_delay(&mut self, inputs: &WeightSlots, work: f32) {
        let cost = (work.ln() + 1.0 - self.predict(inputs).cost).max(0.0);
        self.adjust(inputs, Prediction { losing: 0.0, cost });
    }

    /// Counts the links on which a new box has a high bound.
    pub fn learn_box<const W: usize>(&mut self, board: &BoxBoard<W>, bounds: BoxBounds<W>) {
        for &high in bounds.highs {
            self.activity[usize::from(board.link_of[usize::from(high)])] += 1.0;
        }
        self.boxes += 1;
        if matches!(self.boxes, 64 | 512)
            || self.boxes.is_multiple_of(tuning::BOXES_BETWEEN_RANKINGS)
        {
            self.rank_links(board);
        }
    }

    fn rank_links<const W: usize>(&mut self, board: &BoxBoard<W>) {
        let mut links: Vec<usize> = (0..board.moves).collect();
        links.sort_by(|&a, &b| self.activity[b].total_cmp(&self.activity[a]));
        links.truncate(tuning::HOT_LINK_PREFIXES[tuning::HOT_LINK_PREFIXES.len() - 1]);
        self.hot.clear();
        for link in links {
            let info = board.links[link];
            self.hot.push(HotLink {
                link: link as LinkId,
                head: info.head,
                to: info.to,
                key: info.key,
            });
        }
        for activity in &mut self.activity {
            *activity *= tuning::ACTIVITY_DECAY;
        }
    }
}
