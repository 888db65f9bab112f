//! How a trial is played out: by chance, with a liking for moves that leave few replies, and for
//! those that have done well in earlier trials.

use crate::solve::trails::packed::layout::Hop;
use crate::solve::trails::packed::position::Packed;

/// A move's weight falls by these powers of the words that can answer it, and of their links.
const POWER_OF_WORDS: f32 = 0.5;
const POWER_OF_LINKS: f32 = 2.5;

/// Larger numbers of replies count as this.
const MOST_REPLIES: usize = 4095;

/// How far one surprising trial moves the logarithm of a merit, and the ends of its range.
const LEARNING_RATE: f32 = 0.1;
const MERITS: [f32; 2] = [1e-4, 1e4];

/// About so many trials make up what is expected of the next.
const RECENT_TRIALS: f32 = 32.0;

pub(super) struct Policy {
    size: usize,
    /// For each head, its words at the root, and those that the trial has left.
    first_supply: Vec<u32>,
    supply: Vec<u32>,
    /// The two factors of a weight, by the number of words and of links.
    by_words: Vec<f32>,
    by_links: Vec<f32>,
    /// For each player and link, what it has learned to multiply the weight by.
    merits: [Vec<f32>; 2],
    /// The first mover's share of the recent trials.
    expected: f32,
    choices: Vec<(Hop, f32)>,
    random: fastrand::Rng,
}

impl Policy {
    pub fn new<const W: usize>(packed: &Packed<W>) -> Self {
        let size = packed.shape.size;
        let supply_of = |head| (0..size).map(|to| packed.live_count(head, to)).sum();
        let supply: Vec<u32> = (0..size).map(supply_of).collect();
        let factors = |power: f32| {
            let counts = 0..=MOST_REPLIES;
            counts
                .map(|count| (count as f32 + 0.5).powf(-power))
                .collect()
        };
        // One row more, for hops that use no link.
        let merits = vec![1.0; (size + 1) * size];
        Self {
            size,
            first_supply: supply.clone(),
            supply,
            by_words: factors(POWER_OF_WORDS),
            by_links: factors(POWER_OF_LINKS),
            merits: [merits.clone(), merits],
            expected: 0.5,
            choices: Vec::new(),
            random: fastrand::Rng::with_seed(0),
        }
    }

    pub fn begin(&mut self) {
        self.supply.copy_from_slice(&self.first_supply);
    }

    pub fn use_up(&mut self, hop: Hop) {
        if let Some(supply) = self.supply.get_mut(hop.head) {
            *supply = supply.saturating_sub(1);
        }
    }

    /// The weight of a move to this place, before anything is learned.
    #[inline(always)]
    pub fn first_weight<const W: usize>(&self, packed: &Packed<W>, to: usize) -> f32 {
        let mut words = 0;
        let mut links = 0;
        if packed.shape.tangled.has(to) {
            for head in packed.live_heads(to) {
                words += self.supply[head] as usize;
                links += packed.live_exits(head).size() as usize;
            }
        } else {
            words = self.supply[to] as usize;
            links = packed.live_exits(to).size() as usize;
        }
        self.by_words[words.min(MOST_REPLIES)] * self.by_links[links.min(MOST_REPLIES)]
    }

    /// The moves of the player to move after so many plies, with their weights.
    #[inline(always)]
    pub fn weigh<const W: usize>(&mut self, packed: &Packed<W>, ply: usize) -> &[(Hop, f32)] {
        self.choices.clear();
        for head in packed.live_heads(packed.view.token) {
            for to in packed.live_exits(head) {
                let merit = self.merits[ply % 2][head * self.size + to];
                let weight = self.first_weight(packed, to) * merit;
                self.choices.push((Hop { head, to }, weight));
            }
        }
        &self.choices
    }

    pub fn choose<const W: usize>(&mut self, packed: &Packed<W>, ply: usize) -> Hop {
        let chance = self.random.f32();
        let choices = self.weigh(packed, ply);
        let mut lot = chance * choices.iter().map(|&(_, weight)| weight).sum::<f32>();
        for &(hop, weight) in choices {
            lot -= weight;
            if lot <= 0.0 {
                return hop;
            }
        }
        choices[0].0
    }

    pub fn learn(&mut self, line: &[Hop], first_mover_wins: bool) {
        let surprise = f32::from(first_mover_wins) - self.expected;
        self.expected += surprise / RECENT_TRIALS;
        let factors = [surprise, -surprise].map(|gain| (LEARNING_RATE * gain).exp());
        for (ply, hop) in line.iter().enumerate() {
            let merit = &mut self.merits[ply % 2][hop.head * self.size + hop.to];
            *merit = (*merit * factors[ply % 2]).clamp(MERITS[0], MERITS[1]);
        }
    }
}
