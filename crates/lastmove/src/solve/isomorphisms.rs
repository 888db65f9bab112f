//! Finds the symmetries of a small graph, by refining colours and trying what is left (McKay, 1981).

use crate::collections::hash::mix;

/// The search gives up after looking at so many vertices and edges, which takes some milliseconds.
const MOST_WORK: usize = 1 << 23;

/// It also gives up on a graph in which more vertices than this must be fixed to fix all.
const MOST_FIXED: usize = 32;

/// The first graph's colours after some vertices are fixed.
struct Stage {
    colours: Vec<u64>,
    rounds: usize,
    /// The vertex to fix next, unless all colours differ.
    next: Option<usize>,
}

struct Finder<'a> {
    neighbours: &'a [Vec<usize>],
    given: [&'a [u64]; 2],
    work_left: usize,
    most: usize,
    found: Vec<Vec<usize>>,
}

/// Up to `most` permutations that keep the edges, and take each vertex of a colour in the first
/// colouring to one of that colour in the second. Some may be missed. Each list must be sorted.
pub(crate) fn isomorphisms(
    neighbours: &[Vec<usize>],
    colourings: [&[u64]; 2],
    most: usize,
) -> Vec<Vec<usize>> {
    let mut finder = Finder {
        neighbours,
        given: colourings,
        work_left: MOST_WORK,
        most,
        found: Vec::new(),
    };
    if let Some(stages) = finder.stages() {
        finder.follow(&stages, colourings[1].to_vec());
    }
    finder.found
}

fn sorted(colours: &[u64]) -> Vec<u64> {
    let mut sorted = colours.to_vec();
    sorted.sort_unstable();
    sorted
}

fn classes(colours: &[u64]) -> usize {
    sorted(colours).chunk_by(u64::eq).count()
}

fn with_fixed(colours: &[u64], vertex: usize) -> Vec<u64> {
    let mut colours = colours.to_vec();
    colours[vertex] = mix(!colours[vertex]);
    colours
}

impl Finder<'_> {
    /// Gives each vertex a colour that also stands for those of its neighbours.
    fn refine(&mut self, colours: &[u64]) -> Option<Vec<u64>> {
        let mut refined = Vec::with_capacity(colours.len());
        for (&colour, neighbours) in colours.iter().zip(self.neighbours) {
            self.work_left = self.work_left.checked_sub(8 + neighbours.len())?;
            let around = neighbours.iter().map(|&other| colours[other]);
            refined.push(mix(around.fold(mix(colour ^ 1), u64::wrapping_add)));
        }
        Some(refined)
    }

    fn stages(&mut self) -> Option<Vec<Stage>> {
        let mut stages = Vec::new();
        let mut colours = self.given[0].to_vec();
        while stages.len() <= MOST_FIXED {
            let (mut rounds, mut before) = (0, 0);
            while before < classes(&colours) {
                before = classes(&colours);
                colours = self.refine(&colours)?;
                rounds += 1;
            }
            let order = sorted(&colours);
            let shared = order.windows(2).find(|pair| pair[0] == pair[1]);
            let next = shared.and_then(|pair| colours.iter().position(|&one| one == pair[0]));
            let fixed = next.map(|vertex| with_fixed(&colours, vertex));
            stages.push(Stage {
                colours,
                rounds,
                next,
            });
            match fixed {
                Some(fixed) => colours = fixed,
                None => return Some(stages),
            }
        }
        None
    }

    /// Tries each way to take the second colouring through these stages. `None` ends the search.
    fn follow(&mut self, stages: &[Stage], mut colours: Vec<u64>) -> Option<()> {
        let (stage, later) = stages.split_first()?;
        for _ in 0..stage.rounds {
            colours = self.refine(&colours)?;
        }
        if sorted(&colours) != sorted(&stage.colours) {
            return Some(());
        }
        let Some(vertex) = stage.next else {
            self.add_if_sound(&stage.colours, &colours);
            return (self.found.len() < self.most).then_some(());
        };
        for image in (0..colours.len()).filter(|&image| colours[image] == stage.colours[vertex]) {
            self.follow(later, with_fixed(&colours, image))?;
        }
        Some(())
    }

    /// Colours are hashes, so the permutation that they suggest is checked edge by edge.
    fn add_if_sound(&mut self, from: &[u64], to: &[u64]) {
        let mut order = Vec::from_iter(0..to.len());
        order.sort_unstable_by_key(|&vertex| to[vertex]);
        let image_of = |&colour: &u64| order[order.partition_point(|&other| to[other] < colour)];
        let images = Vec::from_iter(from.iter().map(image_of));
        let is_kept = |(vertex, &image): (usize, &usize)| {
            let (own, others) = (&self.neighbours[vertex], &self.neighbours[image]);
            let has_image = |&neighbour: &usize| others.binary_search(&images[neighbour]).is_ok();
            self.given[0][vertex] == self.given[1][image]
                && own.len() == others.len()
                && own.iter().all(has_image)
        };
        if images.iter().enumerate().all(is_kept) {
            self.found.push(images);
        }
    }
}

#[test]
fn a_cycle_has_its_turns_and_reflections() {
    let cycle = Vec::from_iter((0..6).map(|vertex| {
        let mut neighbours = vec![(vertex + 1) % 6, (vertex + 5) % 6];
        neighbours.sort_unstable();
        neighbours
    }));
    let (plain, even, odd) = ([0; 6], [0, 1, 0, 1, 0, 1], [1, 0, 1, 0, 1, 0]);
    assert_eq!(isomorphisms(&cycle, [&plain; 2], 99).len(), 12);
    assert_eq!(isomorphisms(&cycle, [&plain; 2], 5).len(), 5);
    let swapping = isomorphisms(&cycle, [&even, &odd], 99);
    assert_eq!(swapping.len(), 6);
    assert!(swapping.iter().all(|images| images[0] % 2 == 1));
}
