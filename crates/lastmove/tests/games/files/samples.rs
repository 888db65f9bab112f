//! Small files, and what they must be read as. `tests/files` holds one small graph as networkx,
//! SciPy, Graphviz and nauty write it.

use std::io::Write;
use std::path::Path;

use lastmove::{Graph, WordList};
use unicode_normalization::UnicodeNormalization;

pub fn fixture(name: &str) -> Vec<u8> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files");
    std::fs::read(folder.join(name)).unwrap()
}

/// The names of fixtures, and the graph that each of them holds.
pub const WRITTEN: [(&[&str], &str); 8] = [
    (
        &[
            "networkx-undirected.graphml",
            "networkx-undirected.json",
            "graphviz-undirected.gv",
        ],
        "5: Oslo-São Paulo Oslo-서울 São Paulo-a&\"b\" São Paulo-서울",
    ),
    (
        &[
            "networkx-directed.graphml",
            "networkx-directed.json",
            "graphviz-directed.gv",
        ],
        "5: Oslo>서울 São Paulo>Oslo São Paulo>a&\"b\" 서울>São Paulo",
    ),
    (
        &["scipy-undirected.mtx", "scipy-array-undirected.mtx"],
        "5: 1-2 1-3 2-3 3-4",
    ),
    (
        &["scipy-directed.mtx", "scipy-array-directed.mtx"],
        "5: 1>2 2>3 3>1 3>4",
    ),
    (
        &["networkx.g6", "networkx.s6", "networkx.adjlist"],
        "5: 0-1 0-2 1-2 2-3",
    ),
    (
        &["networkx-data.txt", "networkx-weighted.txt"],
        "4: 0-1 0-2 1-2 2-3",
    ),
    (&["nauty.d6"], "5: 0>1 1>2 2>0 2>3"),
    (
        &["networkx-tuples.txt"],
        "4: (0, 0)-(0, 1) (0, 0)-(1, 0) (0, 1)-(1, 1) (1, 0)-(1, 1)",
    ),
];

/// A text, and the graph that it holds.
pub const TYPED: &[(&str, &str)] = &[
    ("Person A,Person B\nAnn,Bob\nBob,Cy\n", "3: Ann-Bob Bob-Cy"),
    (
        "Team 1,Team 2\nTeam 3,Team 4\n",
        "4: Team 1-Team 2 Team 3-Team 4",
    ),
    (
        "Flights, 2020\norigin,destination\na,b\nb,c\n",
        "3: a-b b-c",
    ),
    (
        "year,home_team,away_team\n1990,a,b\n1991,b,c\n",
        "3: a-b b-c",
    ),
    ("airline,origin,dest\nx,a,b\nx,b,c\n", "3: a-b b-c"),
    ("a b\nc\n\n  b   d  # note\n", "4: a-b b-d"),
    (
        "# Nodes: 3 Edges: 2\n# FromNodeId\tToNodeId\n0\t1\n1\t5\n",
        "3: 0-1 1-5",
    ),
    ("% sym unweighted\n1 2 1 99\n2 3 1 99\n", "3: 1-2 2-3"),
    (
        "\"New York\" Boston\nBoston \"St. \"\"X\"\"\" 3\n",
        "3: Boston-New York Boston-St. \"X\"",
    ),
    (
        "New York\tBoston\nBoston\tLa Paz\n",
        "3: Boston-La Paz Boston-New York",
    ),
    ("1,1 1,2\n1,2 2,2\n", "3: 1,1-1,2 1,2-2,2"),
    ("a b 0,5\nb c 1,5\n", "3: a-b b-c"),
    (
        "source a\na target\nsource target\n",
        "3: a-source a-target source-target",
    ),
    (
        "Our flights;;\n;;\nWeight;To;From\n1,5; b ;a\n2;\"c;d\";b\n;;\n",
        "3: a-b b-c;d",
    ),
    (",source,target\n0,a,b\n1,b,c\n", "3: a-b b-c"),
    ("sep=;\nleft;right;km\na;b;5\nb;c;7\n", "3: a-b b-c"),
    (
        "Source,Target,Type,Id,Weight\na,b,Directed,0,1.0\n",
        "2: a>b",
    ),
    ("a: b c\nb:\nd: a # note\n", "4: a-b a-c a-d"),
    (
        "New York: Boston, La Paz\nBoston: Lima\n",
        "4: Boston-Lima Boston-New York La Paz-New York",
    ),
    ("a -> b\nb -> c\n", "3: a>b b>c"),
    (
        "/* x */ digraph { a -> {b 서울} -> d:n [label=<<b>x</b>>]; rankdir=LR; \"e\" + \"f\" }",
        "5: a>b a>서울 b>d 서울>d",
    ),
    (
        "strict Graph g { node [shape=box]; 1 -- 2 -- 1; subgraph s { 3, 4 } -1.5 -- subgraph s {} }",
        "5: -1.5-3 -1.5-4 1-2",
    ),
    ("digraph { edge [dir=none]; a -> b }", "2: a-b"),
    ("c a comment\np edge 4 2\ne 1 2\ne 2 3\n", "4: 1-2 2-3"),
    ("p sp 2 1\na 2 1 50\n", "2: 2>1"),
    ("#..\n..#\n", "4: 1,2-1,3 1,2-2,2 2,1-2,2"),
    (":Fa@x^\n", "7: 0-1 0-2 1-2 5-6"),
    (
        r#"{"nodes": [{"name": "x"}, {"name": "y"}], "links": [{"source": 1, "target": 0}]}"#,
        "2: x-y",
    ),
    (
        "```json\n[[1, 2, NaN], // one\n[2, [3, 4], \"#,]\"],]\n```",
        "3: 1-2 2-[3,4]",
    ),
    // What a file says of itself.
    ("\"sep=;\"\na;b\nb;c\n", "3: a-b b-c"),
    ("sep=|\na,1|b\nb|c\n", "3: a,1-b b-c"),
    (
        "# Directed graph: pages\n# Nodes: 3 Edges: 2\n1\t2\n3\t2\n",
        "3: 1>2 3>2",
    ),
    (
        "# Undirected graph: roads\n# Nodes: 3 Edges: 3\n3 2\n1 2\n2 3\n",
        "3: 1-2 2-3 2-3",
    ),
    (
        "\"from\" \"to\"\n\"1\" \"A\" \"B\"\n\"2\" \"B\" \"C\"\n",
        "3: A-B B-C",
    ),
    ("1,2,3\n0,1,0\n0,0,1\n0,0,0\n", "3: 1>2 2>3"),
    (",V1,V2,V3\n1,0,1,0\n2,0,0,1\n3,0,0,0\n", "3: 1>2 2>3"),
    (",A,B,C\nA,X,1,0\nB,0,X,1\nC,0,0,X\n", "3: A>B B>C"),
    (",A,B,C\nA,0,5,-1\nB,-1,0,3\nC,-1,-1,0\n", "3: A>B B>C"),
    ("[[1,2],[3],[3],[]]", "4: 0>1 0>2 1>3 2>3"),
    ("{\"n\":4,\"edges\":[[0,1],[1,2]]}", "4: 0-1 1-2"),
    (
        "From,To,km\nA,B,1\nB,C,2\nZusammen,,3\n,,\nSource: a map,,\n",
        "3: A-B B-C",
    ),
    ("From,To,km\nA,B,1\nB,C,2\n,,3\n", "3: A-B B-C"),
    (
        "New York -> Boston\nBoston -> New York\n",
        "2: Boston>New York New York>Boston",
    ),
    ("A: [B(3), C(4)]\nB: none\nC: []\n", "3: A-B A-C"),
    ("id,parent_id\n1,NULL\n2,1\n", "2: 1-2"),
    ("nine none\nnone bone\n", "3: bone-none nine-none"),
    ("ZA,NA\nZA,BW\n", "3: BW-ZA NA-ZA"),
    ("% asym unweighted\n% 2 4 4\n1 2\n3 2\n", "4: 1>2 3>2"),
    ("% bip unweighted\n1 1\n2 1\n", "3: L1-R1 L2-R1"),
    ("digraph { a -> b; b -> c [style=invis] }", "3: a>b"),
    (
        "digraph { a -> b; edge [style=\"bold,invis\"]; b -> c }",
        "3: a>b",
    ),
    ("digraph { a -> b; c -> b [dir=back] }", "3: a>b b>c"),
    (
        "graph { a -- b [key=k]; a -- b [key=k]; a -- b [key=l] }",
        "2: a-b a-b",
    ),
    // Titles, headers, counts and totals.
    (
        "Borders of Europe\nCountry;Neighbour\nFrance;Spain\nSpain;Portugal\n",
        "3: France-Spain Portugal-Spain",
    ),
    ("Road network\n\nfrom to\na b\nb c\n", "3: a-b b-c"),
    ("Edges:\na b\nb c\n", "3: a-b b-c"),
    ("u v\n1 2\n2 3\n", "3: 1-2 2-3"),
    ("from,to,km\na,b,3\nb,c,4\nTotal,,7\n", "3: a-b b-c"),
    ("from,to\na,b\nb,c\nSource: a survey\n", "3: a-b b-c"),
    ("from,to\na,b\nfrom,to\nb,c\n", "3: a-b b-c"),
    ("0,1\na,b\nb,c\n", "3: a-b b-c"),
    ("3 2\nAnn Bob\nBob Cy\n", "3: Ann-Bob Bob-Cy"),
    (
        "10 8\n1 2\n2 3\n3 4\n4 5\n5 6\n6 7\n7 8\n8 9\n",
        "10: 1-2 2-3 3-4 4-5 5-6 6-7 7-8 8-9",
    ),
    ("3 2\n1 2 50\n2 3 70\n", "3: 1-2 2-3"),
    // Rows that only resemble those.
    ("a b\nb c\nfrom to\nc d\n", "6: a-b b-c c-d from-to"),
    ("2 1\n3 2\n4 3\n", "4: 1-2 2-3 3-4"),
    ("a,b\nb,Total\nTotal,c\n", "4: Total-b Total-c a-b"),
    // Further columns.
    (
        "a,b,red\nb,c,red\nc,d,blue\nd,a,blue\n",
        "4: a-b a-d b-c c-d",
    ),
    ("1,Ann,Bob\n2,Bob,Cy\n", "3: Ann-Bob Bob-Cy"),
    ("name,neighbours\na,\"b, c\"\nb,c\n", "3: a-b a-c b-c"),
    ("1,2.0\n2,3.0\n", "3: 1-2 2-3"),
    // Matrices.
    ("0 1 0\n1 0 1\n0 1 0\n", "3: 0-1 0-1 1-2 1-2"),
    ("0,1,0\n0,0,1\n0,0,0\n", "3: 0>1 1>2"),
    (",a,b,c\na,0,2,0\nb,0,0,1.5\nc,0,0,0\n", "3: a>b b>c"),
    ("a,b,c\n0,1,0\n0,0,1\n0,0,0\n", "3: a>b b>c"),
    ("a,0,1,0\nb,0,0,1\nc,0,0,0\n", "3: a>b b>c"),
    ("city;c;b;a\na;;x;\nb;x;;\nc;;;\n", "3: a>b b>c"),
    ("3\n0 1 0\n0 0 1\n0 0 0\n", "3: 0>1 1>2"),
    ("[[0, 1, 0], [0, 0, 1], [0, 0, 0]]", "3: 0>1 1>2"),
    // Other formats.
    (
        "Creator \"x\"\ngraph [ directed 1\n node [ id 7 label \"S&#227;o\" graphics [ x 1 ] ]\n\
         node [ id 8 label \"b\" ]\n edge [ source 7 target 8 ] ]\n",
        "2: São>b",
    ),
    (
        "*Vertices 3\n1 \"New York\"\n2 b\n3 c\n*Edges\n1 2 0.5\n",
        "3: New York-b",
    ),
    (
        "% a note\n*Network n\n*Vertices 3\n*Arcslist\n1 2 3\n",
        "3: 1>2 1>3",
    ),
    ("*Vertices 2\n*Matrix\n0 1\n0 0\n", "2: 1>2"),
    (
        "<gexf><graph defaultedgetype='directed'><nodes><node id='0' label='a'/>\
         <node id='1' label='b'/></nodes><edges><edge source='0' target='1'/></edges></graph></gexf>",
        "2: a>b",
    ),
    (r#"{"a": ["b", "c"], "b": ["c"]}"#, "3: a>b a>c b>c"),
    (
        "{\"from\": \"a\", \"to\": \"b\"}\n{\"from\": \"b\", \"to\": \"c\"}\n",
        "3: a-b b-c",
    ),
];

/// A name and a text, which holds café, pear and plum.
pub const LISTS: &[(&str, &str)] = &[
    ("w.txt", "# fruit\ncafé\n\n  pear  \nplum, \n"),
    ("w.txt", "\"café\"\npear # ripe\nplum\n"),
    ("w.txt", "café, pear, plum\n"),
    ("w.txt", "café 120\npear 80\nplum 3\n"),
    (
        "w.csv",
        "Details,Values\nword,count\ncafé,5\npear,6\nplum,2\n",
    ),
    ("w.txt", "Week 3\n1.café\n2. pear\n3) plum\n"),
    ("w.txt", "1 6187 café n\n2 4239 pear n\n3 3093 plum adj\n"),
    ("w.txt", "café n. A1\npear n. A2\nplum n., adj. B1\n"),
    ("w.csv", "café,noun\npear,noun\nplum,adjective\n"),
    (
        "w.csv",
        "Name,Spelling word\nAlice,café\nBob,pear\nCy,plum\n",
    ),
    ("w.csv", "\"x\"\n\"café\"\n\"pear\"\n\"plum\"\n"),
    (
        "w.json",
        "{\"CA\":\"café\",\"PE\":\"pear\",\"PL\":\"plum\"}",
    ),
    ("w.csv", "word\ncafé\npear\nplum\n"),
    (
        "w.csv",
        "Our fruit\n\nrank;Word;count\n1;café;1,5\n2;\"pear\";7\n3;plum;2\n",
    ),
    ("w.tsv", "fruit\tkilos\ncafé\t5\npear\t7\nplum\t2\n"),
    (
        "w.dic",
        "3\n\tA comment\ncafé/SM\npear po:noun\nplum/S\tst:plum\n",
    ),
    ("w.txt", "[\"café\", \"pear\", \"plum\"]\n"),
    (
        "w.json",
        "[{\"word\": \"café\"}, {\"word\": \"pear\"}, {\"word\": \"plum\"}]\n",
    ),
    ("w.json", "{\"café\": 1, \"pear\": 1, \"plum\": 1}\n"),
    (
        "w.json",
        r#"{"title": "fruit", "words": ["café", "pear", "plum"]}"#,
    ),
    (
        "w.json",
        r#"{"café": ["a place"], "pear": ["a fruit"], "plum": ["a fruit", "a prize"]}"#,
    ),
    (
        "w.json",
        r#"{"word": {"0": "café", "1": "pear", "2": "plum"}}"#,
    ),
    ("w.txt", "Words\ncafé\npear\nplum\n"),
    ("w.txt", "My word list\n\ncafé\npear\nplum\n"),
    ("w.txt", "Fruit\n-----\ncafé\npear\nplum\n"),
    ("w.txt", "3\ncafé\npear\nplum\n"),
    ("w.txt", "café\npear\nplum\nTotal: 3 words\n"),
    ("w.txt", "1. café\n2. pear\n3. plum\n"),
    ("w.txt", "- café\n- pear\n- plum\n"),
    (
        "w.txt",
        "café - a place, small\npear - a fruit\nplum - a fruit\n",
    ),
    ("w.txt", "café pear plum\n"),
    (
        "w.txt",
        "| word | n |\n|---|---|\n| café | 1 |\n| pear | 2 |\n| plum | 9 |\n",
    ),
    ("w.csv", "word,count\ncafé,5\npear,3\nplum,1\nTotal,9\n"),
    ("w.csv", ",0\n0,café\n1,pear\n2,plum\n"),
    (
        "w.csv",
        "café,a place\npear,a green fruit\nplum,a blue fruit\n",
    ),
    ("w.csv", "café,noun\npear,noun\nplum,noun\n"),
    (
        "w.txt",
        "#separator:tab\n#html:true\n#guid column:1\n#deck column:2\n\
         k7(Qa\tFruit\t<b>caf&#233;</b>\tred\n\"z#4Lw\"\tFruit\tpear[sound:p.mp3]\tlong\n\
         m2{Zb\tFruit\tplum&nbsp;\tblue\n",
    ),
];

/// The number of vertices and the sorted edges, as `3: a-b b>c`.
pub fn describe(graph: &Graph) -> String {
    let spell = |(a, b): (String, String)| match graph.is_directed() {
        Some(true) => format!("{a}>{b}"),
        _ => format!("{}-{}", (&a).min(&b), (&a).max(&b)),
    };
    let mut edges: Vec<_> = graph.edges().map(spell).collect();
    edges.sort();
    format!("{}: {}", graph.vertex_count(), edges.join(" "))
}

/// The entries between spaces, or the error.
pub fn words(list: lastmove::Result<WordList>) -> String {
    match list {
        Ok(list) => list.iter().collect::<Vec<_>>().join(" "),
        Err(error) => error.to_string(),
    }
}

pub fn gzip(text: &str) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(text.as_bytes()).unwrap();
    packer.finish().unwrap()
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

/// The same text as other systems save it.
pub fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    vec![
        text.into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.replace('\n', " \n\n").into(),
        text.trim_end().into(),
        text.nfd().collect::<String>().into(),
        marked.as_str().into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(text, u16::to_le_bytes),
        utf16(text, u16::to_be_bytes),
        gzip(text),
    ]
}
