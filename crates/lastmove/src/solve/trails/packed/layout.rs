//! Renumbers the part of a network that needs search, so that it fits bit sets.

use crate::collections::NONE;
use crate::collections::bits::WIDEST;
use crate::solve::components::reachable;
use crate::solve::trails::tuning;
use crate::solve::trails::walker::Walker;

/// The largest size of a layout.
pub(crate) const MOST_NUMBERS: usize = 64 * WIDEST;

/// Places and heads each have a number below `size`. Where a place allows just one head, the two
/// have the same number, so that in most games a set of places is also their set of heads.
#[derive(Debug)]
pub(crate) struct BitLayout {
    pub size: usize,
    pub places: Vec<LayoutPlace>,
    /// For each head, its node in the network.
    pub heads: Vec<u32>,
    /// In the order of their arcs.
    pub links: Vec<LayoutLink>,
    /// Each place's node and number, in the order of the nodes.
    numbers: Vec<(u32, usize)>,
}

#[derive(Debug, Clone)]
pub(crate) struct LayoutPlace {
    /// Its node in the network, or `NONE` if no place has this number.
    pub node: u32,
    pub heads: Vec<usize>,
    pub is_misere_place: bool,
}

impl LayoutPlace {
    const VACANT: Self = Self {
        node: NONE,
        heads: Vec::new(),
        is_misere_place: false,
    };

    fn is_vacant(&self) -> bool {
        self.node == NONE
    }
}

/// A link, whose head and place are given by their numbers in the layout.
#[derive(Debug, Clone, Copy)]
pub(crate) struct LayoutLink<N = usize> {
    /// Its index among the network's arcs.
    pub arc: u32,
    pub head: N,
    pub to: N,
    pub count: u32,
}

/// A link whose head and place are given as nodes of the network.
pub(crate) type NodeLink = LayoutLink<u32>;

/// A move of the token in a layout. The search knows it packed into one number:
///
/// ```text
///  31   16 15    0
/// |  head |  to   |
/// ```
#[derive(Debug, Clone, Copy)]
pub(super) struct PackedStep {
    /// The layout's size for a step that uses nothing that the search can reach.
    pub head: usize,
    pub to: usize,
}

impl PackedStep {
    #[inline(always)]
    pub fn unpack(step: u32) -> Self {
        Self {
            head: step as usize >> 16,
            to: step as usize & 0xffff,
        }
    }

    #[inline(always)]
    pub fn pack(self) -> u32 {
        debug_assert!(self.head <= MOST_NUMBERS && self.to < MOST_NUMBERS);
        (self.head << 16 | self.to) as u32
    }
}

impl BitLayout {
    /// Lays out what can be reached from `roots`, if bit sets can hold it within `memory`. They
    /// serve only one-way networks.
    pub(in crate::solve::trails) fn of_reach(
        walker: &Walker,
        roots: impl Iterator<Item = u32>,
        memory: usize,
    ) -> Option<Self> {
        let network = walker.network;
        if network.two_way {
            return None;
        }
        let all = network.arcs.len();
        let is_reached = reachable(all, roots.collect(), |node| walker.targets(node));
        let nodes = Vec::from_iter((0..all as u32).filter(|&node| is_reached[node as usize]));
        let first_head = nodes.partition_point(|&node| network.is_place(node));
        let (places, heads) = nodes.split_at(first_head);
        let affordable = (memory / tuning::BUDGET_PER_PAIR).isqrt();
        if places.len().max(heads.len())
            > affordable.clamp(tuning::ALWAYS_ALLOWED_SIZE, MOST_NUMBERS)
        {
            return None;
        }
        let places = places.iter().map(|&place| (place, walker.targets(place)));
        let links = heads.iter().flat_map(|&head| {
            walker.live_arcs(head).map(move |arc| NodeLink {
                arc: arc as u32,
                head,
                to: network.target(arc),
                count: walker.count(arc),
            })
        });
        let is_misere_place = |place| walker.is_misere_place(place);
        Some(Self::new(places, heads.to_vec(), links, is_misere_place))
    }

    /// All are given as nodes of the network: each place with its heads, the heads in order, and
    /// the links in the order of their arcs.
    pub fn new(
        places: impl Iterator<Item = (u32, impl Iterator<Item = u32>)>,
        heads: Vec<u32>,
        links: impl Iterator<Item = NodeLink>,
        is_misere_place: impl Fn(u32) -> bool,
    ) -> Self {
        debug_assert!(heads.is_sorted());
        let head_number = |node: u32| heads.partition_point(|&head| head < node);
        let places = places.map(|(node, own)| LayoutPlace {
            node,
            heads: own.map(head_number).collect(),
            is_misere_place: is_misere_place(node),
        });
        let places = number_places(places, heads.len());
        let mut numbers: Vec<_> = places.iter().map(|place| place.node).zip(0..).collect();
        numbers.sort_unstable();
        let links = links
            .map(|link| LayoutLink {
                arc: link.arc,
                head: head_number(link.head),
                to: number_in(&numbers, link.to),
                count: link.count,
            })
            .collect();
        Self {
            size: places.len(),
            places,
            heads,
            links,
            numbers,
        }
    }

    /// The number of the place that is this node of the network.
    pub fn number_of(&self, place: u32) -> usize {
        number_in(&self.numbers, place)
    }

    /// A step of the network, which leads to `place`, as a step here.
    pub fn step(&self, step: u32, place: u32) -> u32 {
        let head = match self.links.binary_search_by_key(&step, |link| link.arc) {
            Ok(index) => self.links[index].head,
            Err(_) => self.size,
        };
        let to = self.number_of(place);
        PackedStep { head, to }.pack()
    }
}

/// Puts each place at the index that is to be its number.
fn number_places(places: impl Iterator<Item = LayoutPlace>, heads: usize) -> Vec<LayoutPlace> {
    let mut numbered = vec![LayoutPlace::VACANT; heads];
    let mut others = Vec::new();
    for place in places {
        match place.heads[..] {
            [head] if numbered[head].is_vacant() => numbered[head] = place,
            _ => others.push(place),
        }
    }
    // A place with several heads takes the number of one of them, so that others stay paired.
    let mut rest = Vec::new();
    for place in others {
        match place.heads.iter().find(|&&head| numbered[head].is_vacant()) {
            Some(&head) => numbered[head] = place,
            None => rest.push(place),
        }
    }
    let mut rest = rest.into_iter();
    let vacancies = numbered.iter_mut().filter(|place| place.is_vacant());
    for (vacancy, place) in vacancies.zip(&mut rest) {
        *vacancy = place;
    }
    numbered.extend(rest);
    numbered
}

fn number_in(numbers: &[(u32, usize)], place: u32) -> usize {
    numbers[numbers.partition_point(|&(node, _)| node < place)].1
}
