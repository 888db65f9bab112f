//! Lists of heaps.

/// Heaps in ascending order, none of them empty. Stairs keep their order and their zeros.
pub(super) type Position = Vec<u64>;

pub(super) fn position(heaps: impl IntoIterator<Item = u64>) -> Position {
    let mut heaps: Vec<u64> = heaps.into_iter().filter(|&heap| heap > 0).collect();
    heaps.sort_unstable();
    heaps
}

pub(super) fn name(heaps: &[u64]) -> String {
    if heaps.is_empty() {
        return "0".into();
    }
    let heaps: Vec<_> = heaps.iter().map(u64::to_string).collect();
    heaps.join(",")
}

/// The two largest heaps, with empty ones put back.
pub(super) fn pair(heaps: &[u64]) -> [u64; 2] {
    match *heaps {
        [] => [0, 0],
        [only] => [0, only],
        [.., small, large] => [small, large],
    }
}

/// The position after one heap gives way to others.
pub(super) fn replaced<const N: usize>(heaps: &[u64], index: usize, left: [u64; N]) -> Position {
    let others = heaps[..index].iter().chain(&heaps[index + 1..]);
    position(others.copied().chain(left))
}

pub(super) fn is_first_of_size(heaps: &[u64], index: usize) -> bool {
    index == 0 || heaps[index - 1] != heaps[index]
}

/// The index of the first heap of each size.
pub(super) fn distinct(heaps: &[u64]) -> impl Iterator<Item = usize> {
    (0..heaps.len()).filter(|&index| is_first_of_size(heaps, index))
}

/// The heaps of one position that the other lacks, in one pass over both.
pub(super) fn surplus(heaps: &[u64], other: &[u64]) -> Vec<u64> {
    let mut other = other.iter().peekable();
    let mut surplus = Vec::new();
    for heap in heaps {
        while other.next_if(|&smaller| smaller < heap).is_some() {}
        if other.next_if_eq(&heap).is_none() {
            surplus.push(*heap);
        }
    }
    surplus
}
