//! Strongly connected components, by Tarjan's algorithm without recursion.

use crate::collections::NONE;
use crate::collections::lists::Lists;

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
    let (mut open, mut path, mut count) = (Vec::new(), Vec::new(), 0);
    for root in roots {
        let mut entering = Some(root).filter(|&root| low[root as usize] == NONE);
        loop {
            if let Some(node) = entering.take() {
                low[node as usize] = open.len() as u32;
                path.push((node as usize, open.len(), arcs.range(node)));
                open.push(node);
            }
            let Some((node, place, rest)) = path.last_mut() else {
                break;
            };
            let (node, place) = (*node, *place);
            match rest.find_map(&target) {
                Some(next) if low[next as usize] == NONE => entering = Some(next),
                Some(next) if component[next as usize] == NONE => {
                    low[node] = low[node].min(low[next as usize])
                }
                Some(_) => {}
                None => {
                    path.pop();
                    if low[node] as usize == place {
                        open.drain(place..)
                            .for_each(|member| component[member as usize] = count);
                        count += 1;
                    } else if let Some(&(parent, ..)) = path.last() {
                        low[parent] = low[parent].min(low[node]);
                    }
                }
            }
        }
    }
    component
}

/// Whether a cycle can be reached from one of `roots`.
pub(crate) fn reaches_cycle(successors: &Lists, roots: impl Iterator<Item = u32>) -> bool {
    let component = strong(successors, roots, |arc| Some(successors.items[arc]));
    successors.pairs().any(|(from, &to)| {
        component[from as usize] != NONE && component[from as usize] == component[to as usize]
    })
}
