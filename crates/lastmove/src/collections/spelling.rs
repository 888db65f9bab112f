//! The bytes that a value feeds to a hasher, which are all that can be seen of a user's position.

use std::hash::{Hash, Hasher};

struct Recorder<'a>(&'a mut Vec<u8>);

impl Hasher for Recorder<'_> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        0
    }
}

/// Replaces `bytes` with those of the value.
#[inline]
pub(crate) fn spell(value: &impl Hash, bytes: &mut Vec<u8>) {
    bytes.clear();
    value.hash(&mut Recorder(bytes));
}

struct Counter(usize);

impl Hasher for Counter {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0 += bytes.len();
    }

    fn finish(&self) -> u64 {
        0
    }
}

/// How many bytes spell the value.
#[inline]
pub(crate) fn spelled_len(value: &impl Hash) -> usize {
    let mut counter = Counter(0);
    value.hash(&mut counter);
    counter.0
}
