//! Renumbers the part of a network that needs search, so that it fits bit sets.

use crate::collections::NONE;
use crate::solve::trails::walker::Walker;

/// Places and heads each have a number below `size`. Where a place allows just one head, the two
/// have the same number, so that in most games a set of places is also their set of heads.
#[derive(Debug)]
pub(in crate::solve::trails) struct Layout {
    pub size: usize,
    /// For each place, its node in the network or `NONE`, and its heads.
    pub places: Vec<(u32, Vec<usize>)>,
    /// For each head, its node in the network.
    pub heads: Vec<u32>,
    /// In the order of their arcs.
    pub links: Vec<LaidLink>,
    /// Each place's node and number, in the order of the nodes.
    numbers: Vec<(u32, usize)>,
}

#[derive(Debug, Clone, Copy)]
pub(in crate::solve::trails) struct LaidLink {
    /// Its index among the network's arcs.
    pub arc: u32,
    pub head: usize,
    pub to: usize,
    pub count: u32,
}

impl Layout {
    /// Lays out what can be reached from `roots`, unless that takes more than `most` numbers.
    pub fn of_reach(
        walker: &Walker,
        roots: impl Iterator<Item = u32>,
        most: usize,
    ) -> Option<Self> {
        let network = walker.network;
        let targets = |node: u32| walker.live_arcs(node).map(|arc| network.arcs.items[arc].to);
        let (mut is_reached, mut waiting, mut nodes) = (
            vec![false; network.arcs.len()],
            Vec::from_iter(roots),
            Vec::new(),
        );
        while let Some(node) = waiting.pop() {
            if !std::mem::replace(&mut is_reached[node as usize], true) {
                nodes.push(node);
                waiting.extend(targets(node));
            }
        }
        nodes.sort_unstable();
        let (places, heads) = nodes.split_at(nodes.partition_point(|&node| network.is_place(node)));
        let link = |head: u32, arc: usize| {
            [
                arc as u32,
                head,
                network.arcs.items[arc].to,
                walker.count(arc),
            ]
        };
        let links = heads
            .iter()
            .flat_map(|&head| walker.live_arcs(head).map(move |arc| link(head, arc)));
        (places.len().max(heads.len()) <= most).then(|| {
            Self::new(
                places.iter().map(|&place| (place, targets(place))),
                heads.to_vec(),
                links,
            )
        })
    }

    /// All are given as nodes of the network: each place with its heads; the heads in order; and
    /// each link's arc, head, place and count.
    pub fn new(
        places: impl Iterator<Item = (u32, impl Iterator<Item = u32>)>,
        heads: Vec<u32>,
        links: impl Iterator<Item = [u32; 4]>,
    ) -> Self {
        let head_number = |node: u32| heads.partition_point(|&head| head < node);
        let (mut laid, mut others) = (vec![(NONE, Vec::new()); heads.len()], Vec::new());
        for (place, own) in places {
            let own: Vec<usize> = own.map(head_number).collect();
            match own[..] {
                [head] if laid[head].0 == NONE => laid[head] = (place, own),
                _ => others.push((place, own)),
            }
        }
        // A place with several heads takes the number of one of them if it can, to tangle no other.
        others.retain_mut(|(place, own)| {
            let free = own.iter().copied().find(|&head| laid[head].0 == NONE);
            free.map(|head| laid[head] = (*place, std::mem::take(own)))
                .is_none()
        });
        let mut others = others.into_iter();
        laid.iter_mut()
            .filter(|(node, _)| *node == NONE)
            .zip(&mut others)
            .for_each(|(free, other)| *free = other);
        laid.extend(others);
        let mut numbers: Vec<_> = laid.iter().map(|&(node, _)| node).zip(0..).collect();
        numbers.sort_unstable();
        let links = links
            .map(|[arc, head, to, count]| LaidLink {
                arc,
                head: head_number(head),
                to: number_in(&numbers, to),
                count,
            })
            .collect();
        Self {
            size: laid.len(),
            places: laid,
            heads,
            links,
            numbers,
        }
    }

    /// A step of the network, which leads to `place`, as a step here: `head << 16 | place`. The
    /// head is `size` for a step that uses nothing that the search can reach.
    pub fn step(&self, step: u32, place: u32) -> u32 {
        let head = self
            .links
            .binary_search_by_key(&step, |link| link.arc)
            .map_or(self.size, |index| self.links[index].head);
        (head << 16 | number_in(&self.numbers, place)) as u32
    }
}

fn number_in(numbers: &[(u32, usize)], place: u32) -> usize {
    numbers[numbers.partition_point(|&(node, _)| node < place)].1
}
