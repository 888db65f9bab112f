//! How a playout chooses its moves: at random, with more weight on those that leave few replies,
//! and on those that did well in earlier playouts.

use crate::solve::trails::packed::layout::PackedStep;
use crate::solve::trails::packed::position::PackedPosition;
use crate::solve::trails::tuning;

pub(super) struct PlayoutPolicy {
    size: usize,
    /// For each head, the copies of its links at the root, and those that the playout has left.
    root_copies: Vec<u32>,
    copies: Vec<u32>,
    /// The two factors of a weight, by the number of copies and of links.
    by_copies: Vec<f32>,
    by_links: Vec<f32>,
    /// For each player and link, what it has learned to multiply the weight by.
    learned_factors: [Vec<f32>; 2],
    /// The first mover's share of the recent playouts.
    expected: f32,
    choices: Vec<(PackedStep, f32)>,
    random: fastrand::Rng,
}

impl PlayoutPolicy {
    pub fn new<const W: usize>(packed: &PackedPosition<W>) -> Self {
        let size = packed.network.size;
        let copies_of = |head| (0..size).map(|to| packed.live_count(head, to)).sum();
        let copies: Vec<u32> = (0..size).map(copies_of).collect();
        let factors = |power: f32| {
            let factor = |count| (count as f32 + 0.5).powf(-power);
            (0..=tuning::MOST_REPLIES).map(factor).collect()
        };
        // One row more, for steps that use no link.
        let learned_factors = vec![1.0; (size + 1) * size];
        Self {
            size,
            root_copies: copies.clone(),
            copies,
            by_copies: factors(tuning::POWER_OF_COPIES),
            by_links: factors(tuning::POWER_OF_LINKS),
            learned_factors: [learned_factors.clone(), learned_factors],
            expected: 0.5,
            choices: Vec::new(),
            random: fastrand::Rng::with_seed(0),
        }
    }

    pub fn begin(&mut self) {
        self.copies.copy_from_slice(&self.root_copies);
    }

    pub fn use_up(&mut self, step: PackedStep) {
        if let Some(copies) = self.copies.get_mut(step.head) {
            *copies = copies.saturating_sub(1);
        }
    }

    /// The weight of a move to this place, before anything is learned.
    #[inline(always)]
    pub fn first_weight<const W: usize>(&self, packed: &PackedPosition<W>, to: usize) -> f32 {
        let mut replies = 0;
        let mut links = 0;
        if packed.network.unpaired.has(to) {
            for head in packed.live_heads(to) {
                replies += self.copies[head] as usize;
                links += packed.live_exits(head).size() as usize;
            }
        } else {
            replies = self.copies[to] as usize;
            links = packed.live_exits(to).size() as usize;
        }
        self.by_copies[replies.min(tuning::MOST_REPLIES)]
            * self.by_links[links.min(tuning::MOST_REPLIES)]
    }

    /// The moves of the player to move after so many plies, with their weights.
    #[inline(always)]
    pub fn weigh<const W: usize>(
        &mut self,
        packed: &PackedPosition<W>,
        ply: usize,
    ) -> &[(PackedStep, f32)] {
        self.choices.clear();
        for head in packed.live_heads(packed.live.token) {
            for to in packed.live_exits(head) {
                let factor = self.learned_factors[ply % 2][head * self.size + to];
                let weight = self.first_weight(packed, to) * factor;
                self.choices.push((PackedStep { head, to }, weight));
            }
        }
        &self.choices
    }

    pub fn choose<const W: usize>(&mut self, packed: &PackedPosition<W>, ply: usize) -> PackedStep {
        let chance = self.random.f32();
        let choices = self.weigh(packed, ply);
        let mut lot = chance * choices.iter().map(|&(_, weight)| weight).sum::<f32>();
        for &(step, weight) in choices {
            lot -= weight;
            if lot <= 0.0 {
                return step;
            }
        }
        choices[0].0
    }

    pub fn learn(&mut self, line: &[PackedStep], first_mover_wins: bool) {
        let surprise = f32::from(first_mover_wins) - self.expected;
        self.expected += surprise / tuning::RECENT_PLAYOUTS;
        let factors = [surprise, -surprise].map(|gain| (tuning::LEARNING_RATE * gain).exp());
        let [least, most] = tuning::FACTOR_RANGE;
        for (ply, step) in line.iter().enumerate() {
            let factor = &mut self.learned_factors[ply % 2][step.head * self.size + step.to];
            *factor = (*factor * factors[ply % 2]).clamp(least, most);
        }
    }
}
