//! What a picture shows, whatever it is written as.

use lastmove::Outcome;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::view::escape::terminal;

/// Longer labels are cut short.
const LONGEST_LABEL: usize = 28;

pub const SINGLE_ROUND: &str =
    "The picture is about a single round; the verdict and the best move are the match's.";

pub struct Figure {
    /// The verdict, a sentence a line.
    pub headline: Vec<String>,
    /// How to read the picture, and what it leaves out.
    pub notes: Vec<String>,
    pub body: Body,
}

pub enum Body {
    Diagram(Diagram),
    Grid(Grid),
    Plot(Plot),
}

/// What a box stands for. Each has its own shape and lightness as well as its own colour.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Win,
    Loss,
    Draw,
    Unknown,
    Used,
    Step,
    Word,
    Cut,
}

impl From<Outcome> for Kind {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Win => Self::Win,
            Outcome::Loss => Self::Loss,
            Outcome::Draw => Self::Draw,
            Outcome::Unknown => Self::Unknown,
        }
    }
}

impl Kind {
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Win => "the player to move from here wins",
            Self::Loss => "the player to move from here loses",
            Self::Draw => "play goes on for ever",
            Self::Unknown => "not decided in time",
            Self::Used => "destroyed",
            Self::Step => "the winner's answer",
            Self::Word => "the answer, and the only word left",
            Self::Cut => "the picture is cut here",
        }
    }

    /// The fill and the text's colour.
    pub fn colours(self) -> [&'static str; 2] {
        match self {
            Self::Win | Self::Word => ["#cfe6fa", "#111111"],
            Self::Loss => ["#8a3b00", "#ffffff"],
            Self::Draw => ["#e3c84a", "#111111"],
            Self::Used => ["#ffffff", "#767676"],
            Self::Unknown | Self::Step | Self::Cut => ["#ffffff", "#111111"],
        }
    }
}

#[derive(Debug, Clone)]
pub struct Node {
    pub label: String,
    /// The moves that this answers, which stand before the label.
    pub cues: Vec<String>,
    /// A second line.
    pub detail: String,
    pub kind: Kind,
    pub is_here: bool,
    pub is_best: bool,
}

impl Node {
    pub fn new(label: impl Into<String>, kind: impl Into<Kind>) -> Self {
        Self {
            label: label.into(),
            cues: Vec::new(),
            detail: String::new(),
            kind: kind.into(),
            is_here: false,
            is_best: false,
        }
    }

    pub fn lines(&self) -> Vec<String> {
        let cues: Vec<_> = self.cues.iter().map(|cue| shortened(cue)).collect();
        let cues = if cues.is_empty() {
            String::new()
        } else {
            format!("if {}: ", cues.join(", "))
        };
        let first = format!(
            "{}{cues}{}",
            if self.is_best { "★ " } else { "" },
            shortened(&self.label)
        );
        [first]
            .into_iter()
            .chain((!self.detail.is_empty()).then(|| shortened(&self.detail)))
            .collect()
    }

    pub fn size(&self) -> [f64; 2] {
        let lines = self.lines();
        [
            lines
                .iter()
                .map(|line| text_width(line))
                .fold(10.0, f64::max)
                + 20.0,
            10.0 + 17.0 * lines.len() as f64,
        ]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Line {
    Used,
    Plain,
    Best,
}

pub struct Edge {
    pub from: usize,
    pub to: usize,
    /// Only diagrams that are not layered have room for it.
    pub label: String,
    pub line: Line,
    /// How many it stands for.
    pub count: usize,
}

pub struct Diagram {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    pub is_directed: bool,
    /// It flows from its first node, and is drawn in layers.
    pub is_layered: bool,
}

/// Cells by row and column. The headings are nodes too, or plain text where their kind is `Step`.
pub struct Grid {
    pub rows: Vec<Node>,
    pub columns: Vec<Node>,
    pub cells: Vec<([usize; 2], Node)>,
}

/// A Grundy value for each heap from the first.
pub struct Plot {
    pub first: u64,
    pub values: Vec<Option<u64>>,
    pub here: Vec<u64>,
}

impl Figure {
    pub fn new(body: Body, notes: impl IntoIterator<Item = String>) -> Self {
        Self {
            headline: Vec::new(),
            notes: notes.into_iter().collect(),
            body,
        }
    }

    pub fn nodes(&self) -> Vec<&Node> {
        match &self.body {
            Body::Diagram(diagram) => diagram.nodes.iter().collect(),
            Body::Grid(grid) => grid.cells.iter().map(|(_, cell)| cell).collect(),
            Body::Plot(_) => Vec::new(),
        }
    }

    pub fn has_unknowns(&self) -> bool {
        matches!(&self.body, Body::Plot(plot) if plot.values.contains(&None))
            || self.nodes().iter().any(|node| node.kind == Kind::Unknown)
    }
}

/// A sample of each way in which these nodes are drawn, and what it means.
pub fn legend(nodes: &[&Node]) -> Vec<(Node, &'static str)> {
    let kinds = std::collections::BTreeSet::from_iter(nodes.iter().map(|node| node.kind));
    let blank = || Node::new("", Kind::Step);
    let here = nodes.iter().any(|node| node.is_here).then(|| {
        (
            Node {
                is_here: true,
                ..blank()
            },
            "play stands here",
        )
    });
    let best = nodes.iter().any(|node| node.is_best).then(|| {
        (
            Node {
                is_best: true,
                ..blank()
            },
            "a best move leads here",
        )
    });
    kinds
        .into_iter()
        .map(|kind| (Node::new("", kind), kind.meaning()))
        .chain(here)
        .chain(best)
        .collect()
}

pub fn shortened(label: &str) -> String {
    let (label, mut width) = (terminal(label), 0);
    let kept: String = label
        .chars()
        .take(4 * LONGEST_LABEL)
        .take_while(|c| {
            width += c.width().unwrap_or(0);
            width <= LONGEST_LABEL
        })
        .collect();
    if kept.len() < label.len() {
        kept + "…"
    } else {
        kept
    }
}

/// About how wide text is at 13 pixels. The viewer picks the font, so this errs on the wide side.
pub fn text_width(text: &str) -> f64 {
    let extra = |c: char| match c {
        'W' | 'M' | '@' | '%' | '★' | 'Ж' | 'Ш' | 'Щ' | 'Ю' => 5.6,
        'm' | 'w' | 'ж' | 'ш' | 'щ' | 'ю' => 3.6,
        _ if c.is_uppercase() => 2.5,
        _ => 0.0,
    };
    7.6 * text.width() as f64 + text.chars().map(extra).sum::<f64>()
}
