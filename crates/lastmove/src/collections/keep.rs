//! Filtering a list without a branch.

/// As `Vec::retain`, for a test whose result could not be predicted.
#[inline(always)]
pub(crate) fn keep<T: Copy>(items: &mut Vec<T>, is_wanted: impl Fn(T) -> bool) {
    let mut kept = 0;
    for index in 0..items.len() {
        let item = items[index];
        items[kept] = item;
        kept += usize::from(is_wanted(item));
    }
    items.truncate(kept);
}
