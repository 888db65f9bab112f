//! What can be reached in a graph, and its strongly connected components by Tarjan's algorithm.

use std::ops::Range;

use crate::collections::NONE;
use crate::collections::lists::Lists;

/// A node on the path of the depth-first search.
struct PathEntry {
    node: usize,
    /// Where it stands among the open nodes.
    place: usize,
    /// Its arcs that are still to be followed.
    rest: Range<usize>,
}

/// Numbers the components that can be reached from `roots`, so that arcs never lead to a higher
/// number. Other nodes get `NONE`. `target` says where the arc at an index leads, if it counts.
pub(crate) fn strong<T>(
    arcs: &Lists<T>,
    roots: impl Iterator<Item = u32>,
    target: impl Fn(usize) -> Option<u32>,
) -> Vec<u32> {
    let mut component = vec![NONE; arcs.len()];
    // The least place on `open` that each node is known to reach.
    let mut low = vec![NONE; arcs.len()];
    // The nodes that were visited and have no component yet.
    let mut open = Vec::new();
    let mut path = Vec::new();
    let mut count = 0;
    for root in roots {
        if low[root as usize] != NONE {
            continue;
        }
        let mut entering = Some(root);
        loop {
            if let Some(node) = entering.take() {
                low[node as usize] = open.len() as u32;
                path.push(PathEntry {
                    node: node as usize,
                    place: open.len(),
                    rest: arcs.range(node),
                });
                open.push(node);
            }
            let Some(entry) = path.last_mut() else {
                break;
            };
            let PathEntry { node, place, .. } = *entry;
            if let Some(next) = entry.rest.find_map(&target) {
                if low[next as usize] == NONE {
                    entering = Some(next);
                } else if component[next as usize] == NONE {
                    low[node] = low[node].min(low[next as usize]);
                }
                continue;
            }
            path.pop();
            if low[node] as usize == place {
                for member in open.drain(place..) {
                    component[member as usize] = count;
                }
                count += 1;
            } else if let Some(parent) = path.last() {
                low[parent.node] = low[parent.node].min(low[node]);
            }
        }
    }
    component
}

/// The nodes that can be reached from `roots`, and to which a path returns.
pub(crate) fn on_cycles(
    successors: &Lists,
    roots: impl Iterator<Item = u32>,
) -> impl Iterator<Item = u32> {
    let component = strong(successors, roots, |arc| Some(successors.items[arc]));
    (0..successors.len() as u32).filter(move |&from| {
        let own = component[from as usize];
        let is_within = |&to: &u32| component[to as usize] == own;
        own != NONE && successors[from].iter().any(is_within)
    })
}

/// Whether a cycle can be reached from one of `roots`.
pub(crate) fn reaches_cycle(successors: &Lists, roots: impl Iterator<Item = u32>) -> bool {
    on_cycles(successors, roots).next().is_some()
}

/// For each node, whether it can be reached from those that are `waiting`.
pub(crate) fn reachable<I: Iterator<Item = u32>>(
    nodes: usize,
    mut waiting: Vec<u32>,
    successors: impl Fn(u32) -> I,
) -> Vec<bool> {
    let mut is_reached = vec![false; nodes];
    while let Some(node) = waiting.pop() {
        if !std::mem::replace(&mut is_reached[node as usize], true) {
            waiting.extend(successors(node).filter(|&next| !is_reached[next as usize]));
        }
    }
    is_reached
}
