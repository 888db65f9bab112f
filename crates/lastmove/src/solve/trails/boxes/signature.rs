//! A *signature* has one bit for each of the thresholds that boxes name most. Comparing it with a
//! box's pattern rules out most boxes in a few instructions.

use std::cmp::Reverse;

use super::board::{BoxBoard, LinkInfo, Threshold};
use super::bounds::BoxBounds;
use super::tuning;
use crate::collections::bits::Bits;

pub(super) const BITS: usize = 256;

/// For each n up to `BITS`, the set of the lowest n bits.
static BELOW: [Signature; BITS + 1] = {
    let mut below = [Bits::EMPTY; BITS + 1];
    let mut bit = 0;
    while bit < BITS {
        below[bit + 1] = below[bit];
        below[bit + 1].0[bit / 64] |= 1 << (bit % 64);
        bit += 1;
    }
    below
};

/// For each chosen threshold, whether it is met.
pub(super) type Signature = Bits<{ BITS / 64 }>;

/// The signatures whose bits of `mask` are those of `value`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct SignaturePattern {
    mask: Signature,
    value: Signature,
}

impl SignaturePattern {
    pub const ANY: Self = Self {
        mask: Bits::EMPTY,
        value: Bits::EMPTY,
    };

    #[inline(always)]
    pub fn allows(&self, signature: &Signature) -> bool {
        ((*signature ^ self.value) & self.mask).is_empty()
    }

    /// What it asks of a bit, if anything.
    #[inline(always)]
    pub fn bit(&self, bit: usize) -> Option<bool> {
        self.mask.has(bit).then(|| self.value.has(bit))
    }

    /// Keeps only what `other` asks too.
    #[inline(always)]
    pub fn widen(&mut self, other: &Self) {
        self.mask = (self.mask & other.mask) - (self.value ^ other.value);
    }

    /// Adds one to the count, unmet or met, of each bit that it asks something of.
    pub fn count_bits(&self, counts: &mut [[u32; 2]; BITS]) {
        // Going word by word takes a third of the instructions of iterating over the whole set.
        for (index, (mask, value)) in self.mask.0.into_iter().zip(self.value.0).enumerate() {
            for bit in Bits([mask]) {
                counts[64 * index + bit][(value >> bit & 1) as usize] += 1;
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
        let mut signature = Bits::EMPTY;
        for (bit, &threshold) in self.chosen.iter().enumerate() {
            signature.set(bit, is_met[usize::from(threshold)]);
        }
        signature
    }

    /// The signature once a threshold has changed.
    #[inline(always)]
    pub fn flipped(&self, mut signature: Signature, threshold: Threshold) -> Signature {
        let rank = self.ranks[usize::from(threshold)];
        if self.ranks[usize::from(threshold) + 1] > rank {
            signature.set(rank.into(), !signature.has(rank.into()));
        }
        signature
    }

    /// What all positions of a box have in common.
    pub fn pattern<const W: usize>(
        &self,
        board: &BoxBoard<W>,
        bounds: BoxBounds<W>,
    ) -> SignaturePattern {
        let (mut mask, mut value) = (Bits::EMPTY, Bits::EMPTY);
        let below = |threshold: Threshold| BELOW[usize::from(self.ranks[usize::from(threshold)])];
        let info_of = |threshold: Threshold| board.link(board.link_of[usize::from(threshold)]);
        // A high bound rules out its link's later thresholds too, and a low one implies the
        // earlier.
        for &high in bounds.highs {
            let info = info_of(high);
            mask |= below(info.first + info.most) - below(high);
        }
        for &low in bounds.lows {
            value |= below(low + 1) - below(info_of(low).first);
        }
        mask |= value;
        SignaturePattern { mask, value }
    }
}
