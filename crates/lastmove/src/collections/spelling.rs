//! The bytes that a value feeds to a hasher, which are all that can be seen of a user's position.

use std::hash::{Hash, Hasher};

/// Hands the bytes to a function.
struct Reader<F>(F);

impl<F: FnMut(&[u8])> Hasher for Reader<F> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0(bytes);
    }

    fn finish(&self) -> u64 {
        0
    }
}

/// Replaces `bytes` with those of the value.
#[inline]
pub(crate) fn spell(value: &impl Hash, bytes: &mut Vec<u8>) {
    bytes.clear();
    value.hash(&mut Reader(|more: &[u8]| bytes.extend_from_slice(more)));
}

/// How many bytes spell the value.
#[inline]
pub(crate) fn spelled_len(value: &impl Hash) -> usize {
    let mut len = 0;
    value.hash(&mut Reader(|more: &[u8]| len += more.len()));
    len
}
