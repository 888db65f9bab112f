//! A *signature* has one bit for each of the thresholds that boxes name most. Comparing it with a
//! box's pattern rules out most boxes in a few instructions.

use std::cmp::Reverse;

use super::board::{BoxBoard, LinkInfo, Threshold};
use super::bounds::BoxBounds;
use super::tuning;

pub(super) const BITS: usize = 256;
const WORDS: usize = BITS / 64;

/// For each n up to `BITS`, the set of the lowest n bits.
static BELOW: [[u64; WORDS]; BITS + 1] = {
    let mut below = [[0; WORDS]; BITS + 1];
    let mut bit = 0;
    while bit < BITS {
        below[bit + 1] = below[bit];
        below[bit + 1][bit / 64] |= 1 << (bit % 64);
        bit += 1;
    }
    below
};

/// For each chosen threshold, whether it is met.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Signature([u64; WORDS]);

impl Signature {
    #[inline(always)]
    pub fn has(&self, bit: u8) -> bool {
        self.0[usize::from(bit / 64)] >> (bit % 64) & 1 == 1
    }

    #[inline(always)]
    fn set_range(&mut self, start: u16, end: u16) {
        let [before, upto] = [start, end].map(|bit| &BELOW[usize::from(bit)]);
        for (index, word) in self.0.iter_mut().enumerate() {
            *word |= upto[index] & !before[index];
        }
    }

    #[inline(always)]
    fn flip(&mut self, bit: u8) {
        self.0[usize::from(bit / 64)] ^= 1 << (bit % 64);
    }
}

/// The signatures whose bits of `mask` are those of `value`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct SignaturePattern {
    mask: Signature,
    value: Signature,
}

impl SignaturePattern {
    #[inline(always)]
    pub fn allows(&self, signature: &Signature) -> bool {
        let mut wrong = 0;
        for word in 0..WORDS {
            wrong |= (signature.0[word] ^ self.value.0[word]) & self.mask.0[word];
        }
        wrong == 0
    }

    /// What it asks of a bit, if anything.
    #[inline(always)]
    pub fn bit(&self, bit: u8) -> Option<bool> {
        self.mask.has(bit).then(|| self.value.has(bit))
    }

    /// Keeps only what `other` asks too.
    #[inline(always)]
    pub fn widen(&mut self, other: &Self) {
        for word in 0..WORDS {
            self.mask.0[word] &= other.mask.0[word] & !(self.value.0[word] ^ other.value.0[word]);
        }
    }

    /// Adds one to the count, unmet or met, of each bit that it asks something of.
    pub fn count_bits(&self, counts: &mut [[u32; 2]; BITS]) {
        for word in 0..WORDS {
            let mut mask = self.mask.0[word];
            while mask != 0 {
                let bit = mask.trailing_zeros() as usize;
                counts[64 * word + bit][(self.value.0[word] >> bit & 1) as usize] += 1;
                mask &= mask - 1;
            }
        }
    }
}

/// Which thresholds have a bit. The bits are in their order.
#[derive(Debug)]
pub(super) struct SignatureBits {
    chosen: Vec<Threshold>,
    /// For each threshold and for the end, how many chosen ones come before it.
    ranks: Vec<u16>,
}

impl SignatureBits {
    /// Chooses the thresholds that a sample of boxes names most.
    pub fn new<'a, const W: usize>(
        board: &BoxBoard<W>,
        sample: impl Iterator<Item = BoxBounds<'a, W>>,
    ) -> Self {
        let mut weights = vec![0; board.link_of.len()];
        for bounds in sample {
            for &high in bounds.highs {
                weights[usize::from(high)] += tuning::WEIGHT_OF_HIGH;
            }
            for &low in bounds.lows {
                let info = board.link(board.link_of[usize::from(low)]);
                // A link with copies to spare is seldom short.
                weights[usize::from(low)] += u32::from(low + 2 >= info.first + info.most);
            }
        }
        let can_be_met = |info: &LinkInfo| info.first..info.first + info.most;
        let mut chosen: Vec<Threshold> = board.links.iter().flat_map(can_be_met).collect();
        chosen.sort_by_key(|&threshold| Reverse(weights[usize::from(threshold)]));
        chosen.truncate(BITS);
        chosen.sort_unstable();
        let rank =
            |threshold| chosen.partition_point(|&other| usize::from(other) < threshold) as u16;
        let ranks = (0..=board.link_of.len()).map(rank).collect();
        Self { chosen, ranks }
    }

    pub fn signature_of(&self, is_met: &[bool]) -> Signature {
        let mut signature = Signature::default();
        for (bit, &threshold) in self.chosen.iter().enumerate() {
            if is_met[usize::from(threshold)] {
                signature.flip(bit as u8);
            }
        }
        signature
    }

    /// The signature once a threshold has changed.
    #[inline(always)]
    pub fn flipped(&self, mut signature: Signature, threshold: Threshold) -> Signature {
        let rank = self.ranks[usize::from(threshold)];
        if self.ranks[usize::from(threshold) + 1] > rank {
            signature.flip(rank as u8);
        }
        signature
    }

    /// What all positions of a box have in common.
    pub fn pattern<const W: usize>(
        &self,
        board: &BoxBoard<W>,
        bounds: BoxBounds<W>,
    ) -> SignaturePattern {
        let mut pattern = SignaturePattern::default();
        let rank = |threshold: Threshold| self.ranks[usize::from(threshold)];
        let info_of = |threshold: Threshold| board.link(board.link_of[usize::from(threshold)]);
        for &high in bounds.highs {
            let info = info_of(high);
            let end = info.first + info.most;
            pattern.mask.set_range(rank(high), rank(end));
        }
        for &low in bounds.lows {
            let first = info_of(low).first;
            pattern.value.set_range(rank(first), rank(low + 1));
        }
        for word in 0..WORDS {
            pattern.mask.0[word] |= pattern.value.0[word];
        }
        pattern
    }
}
