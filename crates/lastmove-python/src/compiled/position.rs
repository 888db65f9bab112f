//! The integers of a position of compiled rules, as a search keeps them.

use std::fmt::Debug;
use std::hash::{Hash, Hasher};

use lastmove::rules::Integers;
use smallvec::SmallVec;

/// A bare integer, or a tuple of them.
pub trait CompiledPosition: Clone + Eq + Hash + Debug + Send + 'static {
    fn pack(integers: &[i64]) -> Self;

    /// Fills a slice that is as long as the position.
    fn unpack(&self, integers: &mut [i64]);

    fn integers(&self) -> Option<Integers>;

    fn heap_bytes(&self) -> usize {
        0
    }
}

impl CompiledPosition for i64 {
    #[inline(always)]
    fn pack(integers: &[i64]) -> Self {
        integers[0]
    }

    #[inline(always)]
    fn unpack(&self, integers: &mut [i64]) {
        integers[0] = *self;
    }

    #[inline(always)]
    fn integers(&self) -> Option<Integers> {
        Some(Integers::single(*self))
    }
}

impl CompiledPosition for [i64; 2] {
    #[inline(always)]
    fn pack(integers: &[i64]) -> Self {
        [integers[0], integers[1]]
    }

    #[inline(always)]
    fn unpack(&self, integers: &mut [i64]) {
        integers[..2].copy_from_slice(self);
    }

    #[inline(always)]
    fn integers(&self) -> Option<Integers> {
        let items = [self[0], self[1], 0, 0];
        Some(Integers { len: 2, items })
    }
}

/// A tuple of any length. A small integer takes one byte, so that the learned order of moves finds
/// each cell of a board in its own place.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PackedTuple(SmallVec<[u8; 40]>);

/// Eight bytes follow this one. The byte below it is -1, and any other is the integer itself.
const LONG: u8 = u8::MAX;

impl PackedTuple {
    #[inline(always)]
    fn iter(&self) -> impl Iterator<Item = i64> {
        let mut bytes = &self.0[..];
        std::iter::from_fn(move || match *bytes.split_off_first()? {
            LONG => Some(i64::from_le_bytes(*bytes.split_off(..8)?.first_chunk()?)),
            byte if byte == LONG - 1 => Some(-1),
            byte => Some(byte.into()),
        })
    }
}

impl Hash for PackedTuple {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write(&self.0);
    }
}

impl CompiledPosition for PackedTuple {
    #[inline]
    fn pack(integers: &[i64]) -> Self {
        let mut bytes = SmallVec::new();
        for &number in integers {
            match number {
                -1 => bytes.push(LONG - 1),
                0..254 => bytes.push(number as u8),
                _ => {
                    bytes.push(LONG);
                    bytes.extend(number.to_le_bytes());
                }
            }
        }
        Self(bytes)
    }

    #[inline]
    fn unpack(&self, integers: &mut [i64]) {
        for (integer, number) in integers.iter_mut().zip(self.iter()) {
            *integer = number;
        }
    }

    #[inline]
    fn integers(&self) -> Option<Integers> {
        let mut integers = Integers {
            len: 0,
            items: [0; _],
        };
        for number in self.iter() {
            *integers.items.get_mut(integers.len)? = number;
            integers.len += 1;
        }
        Some(integers)
    }

    fn heap_bytes(&self) -> usize {
        if self.0.spilled() {
            self.0.capacity()
        } else {
            0
        }
    }
}
