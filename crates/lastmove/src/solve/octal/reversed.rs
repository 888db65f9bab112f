//! Looks through all splits of a heap for one value, a vector at a time.

use std::ops::Range;

use super::tuning::SPLITS_PER_BLOCK;
use super::value::StoredValue;

/// The values from the end backwards, so that both heaps of a run of splits lie side by side.
#[derive(Debug, Clone, Default)]
pub(super) struct ReversedValues<T> {
    reversed: Vec<T>,
    /// How many values it has, at its end.
    len: usize,
}

impl<T: StoredValue> ReversedValues<T> {
    /// Copies the values that are new.
    #[inline(always)]
    pub fn catch_up(&mut self, values: &[T]) {
        if self.reversed.len() < values.len() {
            self.reversed = vec![T::default(); 2 * values.len()];
            self.len = 0;
        }
        let end = self.reversed.len() - self.len;
        let free = self.reversed[..end].iter_mut().rev();
        for (slot, &value) in free.zip(&values[self.len..]) {
            *slot = value;
        }
        self.len = values.len();
    }

    /// The first of these heaps that is `wanted` in a sum with what it leaves of `rest` stones.
    #[inline(always)]
    pub fn find(&self, values: &[T], heaps: Range<usize>, rest: usize, wanted: T) -> Option<usize> {
        let others = &self.reversed[self.reversed.len() + heaps.start - rest - 1..][..heaps.len()];
        let index = find_sum(&values[heaps.clone()], others, wanted)?;
        Some(heaps.start + index)
    }
}

/// Where two values side by side first add up to `wanted`.
#[inline(always)]
fn find_sum<T: StoredValue>(values: &[T], others: &[T], wanted: T) -> Option<usize> {
    let (blocks, tail) = values.as_chunks::<SPLITS_PER_BLOCK>();
    let (other_blocks, other_tail) = others.as_chunks::<SPLITS_PER_BLOCK>();
    // No early exit within a block, so that it compiles to vector instructions.
    for (index, (block, other)) in blocks.iter().zip(other_blocks).enumerate() {
        let mut any = false;
        for lane in 0..SPLITS_PER_BLOCK {
            any |= block[lane] ^ other[lane] == wanted;
        }
        if any {
            let mut first = u8::MAX;
            for lane in 0..SPLITS_PER_BLOCK {
                let is_wanted = block[lane] ^ other[lane] == wanted;
                first = first.min(if is_wanted { lane as u8 } else { u8::MAX });
            }
            return Some(index * SPLITS_PER_BLOCK + usize::from(first));
        }
    }
    let mut pairs = tail.iter().zip(other_tail);
    let in_tail = pairs.position(|(&a, &b)| a ^ b == wanted)?;
    Some(blocks.len() * SPLITS_PER_BLOCK + in_tail)
}
