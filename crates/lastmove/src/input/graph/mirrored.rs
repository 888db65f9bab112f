//! Lists that give each undirected edge from both its ends.

/// Whether there are edges other than loops, and each is listed as often backwards as forwards.
pub(super) fn is_mirrored(edges: &[[u32; 2]]) -> bool {
    let mut rising = Vec::new();
    let mut falling_reversed = Vec::new();
    for &[from, to] in edges {
        if from < to {
            rising.push([from, to]);
        } else if from > to {
            falling_reversed.push([to, from]);
        }
    }
    if rising.is_empty() || rising.len() != falling_reversed.len() {
        return false;
    }
    rising.sort_unstable();
    falling_reversed.sort_unstable();
    rising == falling_reversed
}
