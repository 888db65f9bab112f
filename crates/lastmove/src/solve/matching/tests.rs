//! Matchings against the Tutte-Berge formula, and against known sizes.

use std::io::Write;

use super::{Locality, Matching, cells, karp_sipser};
use crate::collections::NONE;
use crate::collections::lists::{Lists, Side};
use crate::collections::union_find::UnionFind;

fn checked_size(vertices: usize, edges: &[[u32; 2]]) -> usize {
    let neighbours = Lists::of_edges(vertices, edges, Side::Neighbours);
    let matching = Matching::maximum(&neighbours);
    // Small graphs have local numbers and one tile, so the other ways must be asked for.
    let mates = karp_sipser(&neighbours, Locality::Scattered);
    let tiled = Matching::grown_from(mates, &neighbours, edges.len() as u32 % 8);
    size_if_maximum(&tiled, &neighbours, edges);
    assert_eq!(tiled.is_essential, matching.is_essential);
    size_if_maximum(&matching, &neighbours, edges)
}

/// Checks that it is a matching, and proves it maximum by the Tutte-Berge formula.
fn size_if_maximum(matching: &Matching, neighbours: &Lists, edges: &[[u32; 2]]) -> usize {
    let vertices = neighbours.len();
    let all = 0..vertices as u32;
    let pairs: Vec<_> = all
        .clone()
        .filter_map(|vertex| Some((vertex, matching.mate(vertex)?)))
        .collect();
    assert!(
        pairs
            .iter()
            .all(|&(a, b)| a != b && matching.mate(b) == Some(a) && neighbours[a].contains(&b))
    );
    let is_barrier = |vertex: u32| {
        matching.is_essential(vertex)
            && neighbours[vertex]
                .iter()
                .any(|&other| !matching.is_essential(other))
    };
    let mut components = UnionFind::new(vertices);
    for &[a, b] in edges {
        if !is_barrier(a) && !is_barrier(b) {
            components.join(a, b);
        }
    }
    let mut sizes = vec![0; vertices];
    for vertex in all.clone().filter(|&vertex| !is_barrier(vertex)) {
        sizes[components.find(vertex) as usize] += 1;
    }
    let odd = sizes.iter().filter(|&&size| size % 2 == 1).count();
    assert_eq!(
        vertices - pairs.len() + all.filter(|&vertex| is_barrier(vertex)).count(),
        odd
    );
    pairs.len() / 2
}

#[test]
fn a_vertex_is_essential_when_the_matching_shrinks_without_it() {
    let mut rng = fastrand::Rng::with_seed(1);
    for round in 0..9000 {
        let vertices = rng.u32(2..300);
        // Short edges make many nested blossoms; even degrees leave the heuristic guessing.
        let reach = rng.u32(2..=vertices);
        let edges: Vec<_> = (0..rng.u32(vertices..[2, 3, 4][round % 3] * vertices))
            .map(|index| {
                let from = if round % 2 == 0 {
                    index
                } else {
                    rng.u32(..vertices)
                };
                [from % vertices, (from + rng.u32(..reach)) % vertices]
            })
            .collect();
        let size = checked_size(vertices as usize, &edges);
        let gone = rng.u32(..vertices);
        let mut rest = edges.clone();
        rest.retain(|edge| !edge.contains(&gone));
        let neighbours = Lists::of_edges(vertices as usize, &edges, Side::Neighbours);
        let matching = Matching::maximum(&neighbours);
        assert_eq!(
            matching.is_essential(gone),
            checked_size(vertices as usize, &rest) < size
        );
    }
}

/// Ears that a later augmenting path runs through must lead it right.
#[test]
fn dense_clusters_with_few_edges_between_them_get_a_maximum_matching() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..6000 {
        let size = rng.u32(3..40);
        let clusters = rng.u32(2..7);
        let mut edges = Vec::new();
        for first in (0..clusters).map(|cluster| cluster * size) {
            edges.extend(
                (0..rng.u32(2 * size..4 * size)).map(|_| [(); 2].map(|()| first + rng.u32(..size))),
            );
        }
        edges.extend(
            (0..rng.u32(1..2 * clusters)).map(|_| [(); 2].map(|()| rng.u32(..size * clusters))),
        );
        checked_size((size * clusters) as usize, &edges);
    }
}

/// Edges between close vertices, under shuffled numbers.
fn thin_graph(vertices: u32, per_vertex: u32, rng: &mut fastrand::Rng) -> Vec<[u32; 2]> {
    let mut labels: Vec<u32> = (0..vertices).collect();
    rng.shuffle(&mut labels);
    let ends = (0..per_vertex * vertices).map(|index| [index, index + rng.u32(1..4)]);
    ends.map(|ends| ends.map(|end| labels[(end % vertices) as usize]))
        .collect()
}

#[test]
fn new_numbers_change_no_verdict() {
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..200 {
        let vertices = rng.u32(1..2000);
        let mut edges = thin_graph(vertices, rng.u32(1..3), &mut rng);
        // Gaps leave parts that no cell reaches.
        edges.retain(|_| rng.u8(..8) > 0);
        let neighbours = Lists::of_edges(vertices as usize, &edges, Side::Neighbours);
        let matching = Matching::renumbered(&neighbours);
        size_if_maximum(&matching, &neighbours, &edges);
        let plain = Matching::as_numbered(&neighbours);
        assert_eq!(matching.is_essential, plain.is_essential);
    }
}

#[test]
fn only_large_thin_graphs_with_scattered_numbers_are_renumbered() {
    let mut rng = fastrand::Rng::with_seed(4);
    let vertices = 70_000;
    let would_help = |edges: &[[u32; 2]]| {
        cells::would_help(&Lists::of_edges(vertices as usize, edges, Side::Neighbours))
    };
    assert!(would_help(&thin_graph(vertices, 4, &mut rng)));
    let path: Vec<_> = (1..vertices).map(|end| [end - 1, end]).collect();
    assert!(!would_help(&path));
    let random = (0..2 * vertices).map(|_| [(); 2].map(|()| rng.u32(..vertices)));
    assert!(!would_help(&random.collect::<Vec<_>>()));
}

#[test]
fn grids_of_many_tiles_get_a_maximum_matching() {
    let mut rng = fastrand::Rng::with_seed(5);
    for (width, steps) in [(200, [1, 200, 200]), (200, [1, 200, 201]), (3, [1, 2, 3])] {
        let vertices = 50_000;
        let from = |cell| steps.map(|step| [cell, cell + step]);
        let mut edges: Vec<_> = (0..vertices - width - 1).flat_map(from).collect();
        edges.retain(|_| rng.u8(..5) > 1);
        checked_size(vertices as usize, &edges);
    }
}

#[test]
fn guesses_that_want_the_same_mate_all_get_one() {
    let edges: Vec<_> = (0..300).flat_map(|a| (0..a).map(move |b| [a, b])).collect();
    let neighbours = Lists::of_edges(300, &edges, Side::Neighbours);
    let mates = karp_sipser(&neighbours, Locality::Scattered);
    assert!(!mates.contains(&NONE));
}

#[test]
fn sizes_are_those_of_library_checker() {
    let Some(data) = std::env::var_os("LASTMOVE_DATA") else {
        return writeln!(
            std::io::stderr(),
            "skipped the matching sizes: LASTMOVE_DATA is not set"
        )
        .unwrap();
    };
    let paths = std::fs::read_dir(std::path::Path::new(&data).join("judge/matching"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let cases: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|extension| extension == "in"))
        .collect();
    assert!(!cases.is_empty());
    for path in cases {
        let input = crate::Input::new("case", std::fs::read(&path).unwrap());
        let graph =
            crate::Graph::read_with(input, Some(crate::GraphFormat::Counted), None).unwrap();
        let answer = std::fs::read_to_string(path.with_extension("out")).unwrap();
        assert_eq!(
            checked_size(graph.vertex_count(), &graph.edges).to_string(),
            answer.lines().next().unwrap(),
            "{path:?}"
        );
    }
}
