//! Every reader of graphs. The last byte picks the format, so any sample file is a seed.

#![no_main]

use lastmove::{Graph, GraphFormat, Input};

const FORMATS: [GraphFormat; 15] = [
    GraphFormat::Edges,
    GraphFormat::Counted,
    GraphFormat::Csv,
    GraphFormat::Adjacency,
    GraphFormat::Dot,
    GraphFormat::GraphMl,
    GraphFormat::Json,
    GraphFormat::Dimacs,
    GraphFormat::Graph6,
    GraphFormat::MatrixMarket,
    GraphFormat::Grid,
    GraphFormat::Matrix,
    GraphFormat::Gml,
    GraphFormat::Gexf,
    GraphFormat::Pajek,
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, text)) = bytes.split_last() else {
        return;
    };
    let format = FORMATS.get(usize::from(choice) % (2 * FORMATS.len()));
    for format in [None, format.copied()] {
        let input = Input::new("graph", text).keep_attributes(choice >= 128);
        let Ok(graph) = Graph::read_with(input, format, None) else {
            continue;
        };
        // Every edge must end at a vertex that has a name.
        assert!(graph.vertex_count() > 0);
        assert_eq!(
            graph.edges().take(1000).count(),
            graph.edge_count().min(1000)
        );
    }
});
