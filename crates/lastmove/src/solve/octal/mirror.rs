//! Looks through all splits of a heap for one value, a vector at a time.

use std::ops::Range;

use super::value::Value;

/// Splits that are compared at once.
const LANES: usize = 64;

/// The values from the end backwards, so that both heaps of a run of splits lie side by side.
#[derive(Debug, Clone, Default)]
pub(super) struct Mirror<T> {
    mirrored: Vec<T>,
    /// How many values it has, at its end.
    len: usize,
}

impl<T: Value> Mirror<T> {
    /// Copies the values that are new.
    #[inline(always)]
    pub fn catch_up(&mut self, values: &[T]) {
        if self.mirrored.len() < values.len() {
            self.mirrored = vec![T::default(); 2 * values.len()];
            self.len = 0;
        }
        let end = self.mirrored.len() - self.len;
        let free = self.mirrored[..end].iter_mut().rev();
        for (slot, &value) in free.zip(&values[self.len..]) {
            *slot = value;
        }
        self.len = values.len();
    }

    /// The first of these heaps that is `wanted` in a sum with what it leaves of `rest` stones.
    #[inline(always)]
    pub fn find(&self, values: &[T], heaps: Range<usize>, rest: usize, wanted: T) -> Option<usize> {
        let others = &self.mirrored[self.mirrored.len() + heaps.start - rest - 1..][..heaps.len()];
        let index = find_sum(&values[heaps.clone()], others, wanted)?;
        Some(heaps.start + index)
    }
}

/// Where two values side by side first add up to `wanted`.
#[inline(always)]
fn find_sum<T: Value>(values: &[T], others: &[T], wanted: T) -> Option<usize> {
    let (blocks, tail) = values.as_chunks::<LANES>();
    let (other_blocks, other_tail) = others.as_chunks::<LANES>();
    // No early exit within a block, so that it compiles to vector instructions.
    for (index, (block, other)) in blocks.iter().zip(other_blocks).enumerate() {
        let mut any = false;
        for lane in 0..LANES {
            any |= block[lane] ^ other[lane] == wanted;
        }
        if any {
            let mut first = u8::MAX;
            for lane in 0..LANES {
                let is_wanted = block[lane] ^ other[lane] == wanted;
                first = first.min(if is_wanted { lane as u8 } else { u8::MAX });
            }
            return Some(index * LANES + usize::from(first));
        }
    }
    let mut pairs = tail.iter().zip(other_tail);
    let in_tail = pairs.position(|(&a, &b)| a ^ b == wanted)?;
    Some(blocks.len() * LANES + in_tail)
}
