//! Lists that give each undirected edge from both its ends.

use hashbrown::HashMap;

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

/// The indices of the edges that are left when each falling one is matched with a rising one.
pub(super) fn without_mirror_images(edges: &[[u32; 2]]) -> Vec<usize> {
    let mut unmatched: HashMap<[u32; 2], usize> = HashMap::new();
    for &[from, to] in edges.iter().filter(|[from, to]| from < to) {
        *unmatched.entry([to, from]).or_default() += 1;
    }
    let is_kept = |&index: &usize| match unmatched.get_mut(&edges[index]) {
        Some(left @ 1..) => {
            *left -= 1;
            false
        }
        _ => true,
    };
    (0..edges.len()).filter(is_kept).collect()
}
