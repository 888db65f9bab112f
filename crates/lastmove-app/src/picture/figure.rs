//! What a picture shows, whatever it is written as.

use std::collections::BTreeSet;

use lastmove::{BoardView, Ending, Outcome};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::view::escape::terminal;

/// A label that is wider than so many columns is cut short.
const LONGEST_LABEL: usize = 28;

/// Combining marks take no column, so a label's characters need a limit of their own.
const MOST_LABEL_CHARS: usize = 4 * LONGEST_LABEL;

const MOST_BOARD_LINES: usize = 20;

/// The pixels from one line of a box to the next.
pub const LINE_HEIGHT: f64 = 17.0;

/// The pixels that a box adds to its text, across and down.
const PADDING: Dimensions = [20.0, 10.0];

/// A box without text is still wide enough to be seen.
const NARROWEST_TEXT: f64 = 10.0;

pub const SINGLE_ROUND: &str =
    "The picture is about a single round; the verdict and the best move are the match's.";

/// Pixels to the right and down, indexed by axis.
pub type Point = [f64; 2];

/// A width and a height in pixels, indexed by axis.
pub type Dimensions = [f64; 2];

pub struct Figure {
    /// The verdict, a sentence a line.
    pub headline: Vec<String>,
    /// How to read the picture, and what it leaves out.
    pub notes: Vec<String>,
    pub body: Body,
    /// A cheat sheet as HTML, for a page to print.
    pub sheet: Option<String>,
}

pub enum Body {
    Diagram(Diagram),
    Grid(Grid),
    Plot(Plot),
    Board(MarkedBoard),
}

pub struct MarkedBoard {
    pub view: BoardView,
    /// One for each move, whose name is its label.
    pub marks: Vec<Node>,
}

/// What a box stands for. Each has its own shape and lightness as well as its own colour.
/// A legend lists them in this order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum NodeKind {
    Win,
    Loss,
    Draw,
    Tie,
    Unknown,
    /// A place that play has destroyed.
    Used,
    /// An answer in a strategy. It has no colour, so it also serves for whatever has no outcome.
    #[default]
    Step,
    /// An answer in a strategy after which one word is left.
    Word,
    /// An answer in a strategy whose sequel is not drawn.
    Cut,
    /// A place whose outcome a player is not to see.
    Unjudged,
}

impl From<Outcome> for NodeKind {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Win => Self::Win,
            Outcome::Loss => Self::Loss,
            Outcome::Draw => Self::Draw,
            Outcome::Unknown => Self::Unknown,
        }
    }
}

impl NodeKind {
    pub fn of(outcome: Outcome, ending: Option<Ending>) -> Self {
        match ending {
            Some(Ending::Tie) => Self::Tie,
            _ => outcome.into(),
        }
    }

    pub fn is_hexagon(self) -> bool {
        matches!(self, Self::Draw | Self::Tie)
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Win => "the player to move from here wins",
            Self::Loss => "the player to move from here loses",
            Self::Draw => "play goes on for ever",
            Self::Tie => "best play ends in a tie",
            Self::Unknown => "not decided in time",
            Self::Used => "destroyed",
            Self::Step => "the winner's answer",
            Self::Word => "the answer, and the only word left",
            Self::Cut => "the picture is cut here",
            Self::Unjudged => "a vertex",
        }
    }

    pub fn fill(self) -> &'static str {
        match self {
            Self::Win | Self::Word => "#cfe6fa",
            Self::Loss => "#8a3b00",
            Self::Draw => "#e3c84a",
            Self::Tie => "#d9d9d9",
            Self::Unknown | Self::Used | Self::Step | Self::Cut | Self::Unjudged => "#ffffff",
        }
    }

    /// The text's colour.
    pub fn ink(self) -> &'static str {
        match self {
            Self::Loss => "#ffffff",
            Self::Used => "#767676",
            _ => "#111111",
        }
    }
}

/// A box of a diagram, or a cell or a heading of a grid.
#[derive(Debug, Clone, Default)]
pub struct Node {
    pub label: String,
    /// The moves that this answers, which stand before the label.
    pub cues: Vec<String>,
    /// The move that led here, where moves have names.
    pub after: Option<String>,
    /// Lines of equal pitch, which are shown in place of the label.
    pub board: Vec<String>,
    /// A last line.
    pub detail: String,
    pub kind: NodeKind,
    /// Play stands here.
    pub is_here: bool,
    /// A best move leads here.
    pub is_best: bool,
}

impl Node {
    pub fn new(label: impl Into<String>, kind: impl Into<NodeKind>) -> Self {
        Self {
            label: label.into(),
            kind: kind.into(),
            ..Self::default()
        }
    }

    /// A box for a position. That at the game's start may have an empty name.
    pub fn of_position(name: &str, kind: impl Into<NodeKind>) -> Self {
        let label = if name.is_empty() { "(start)" } else { name };
        Self::new(label, kind)
    }

    pub fn here(self, is_here: bool) -> Self {
        Self { is_here, ..self }
    }

    pub fn best(self, is_best: bool) -> Self {
        Self { is_best, ..self }
    }

    /// The label as it is shown, after its star and its cues.
    pub fn first_line(&self) -> String {
        let mut line = String::new();
        if self.is_best {
            line += "★ ";
        }
        if !self.cues.is_empty() {
            let cues: Vec<_> = self.cues.iter().map(|cue| shortened(cue)).collect();
            line += &format!("if {}: ", cues.join(", "));
        }
        if let Some(name) = &self.after {
            line += &shortened(name);
            line += if self.board.is_empty() { " → " } else { "" };
        }
        if self.board.is_empty() {
            line += &shortened(&self.label);
        }
        line
    }

    pub fn lines(&self) -> Vec<String> {
        let mut lines = vec![self.first_line()];
        lines.retain(|line| !line.is_empty() || self.board.is_empty());
        let shown = self.board.iter().take(MOST_BOARD_LINES);
        let board: Vec<_> = shown.map(|line| shortened(line)).collect();
        let width = board.iter().map(|line| line.width()).max().unwrap_or(0);
        for line in board {
            // Lines are centred, and plain spaces would collapse.
            let padded = " ".repeat(width - line.width());
            lines.push((line + &padded).replace(' ', "\u{a0}"));
        }
        if self.board.len() > MOST_BOARD_LINES {
            lines.push("…".into());
        }
        if !self.detail.is_empty() {
            lines.push(shortened(&self.detail));
        }
        lines
    }

    pub fn size(&self) -> Dimensions {
        let lines = self.lines();
        let widths = lines.iter().map(|line| text_width(line));
        let width = widths.fold(NARROWEST_TEXT, f64::max);
        let height = LINE_HEIGHT * lines.len() as f64;
        [width + PADDING[0], height + PADDING[1]]
    }
}

/// How an edge is drawn. Each of these is drawn over those before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stroke {
    Used,
    /// No move: a key allows the words of another too.
    Alternative,
    Plain,
    Best,
}

/// A line between two of a diagram's nodes, which are named by their indices.
pub struct Edge {
    pub from: usize,
    pub to: usize,
    /// Only diagrams that are not layered have room for it.
    pub label: String,
    /// In a word chain, what stands for it in a list.
    pub word: String,
    pub stroke: Stroke,
    /// How many moves it stands for.
    pub count: usize,
}

impl Edge {
    /// A single move, without a label.
    pub fn new(from: usize, to: usize, stroke: Stroke) -> Self {
        Self {
            from,
            to,
            label: String::new(),
            word: String::new(),
            stroke,
            count: 1,
        }
    }
}

pub struct Diagram {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    pub is_directed: bool,
    /// It flows from its first node, and is drawn in layers.
    pub is_layered: bool,
}

impl Diagram {
    pub fn in_layers(nodes: Vec<Node>, edges: Vec<Edge>) -> Self {
        Self {
            nodes,
            edges,
            is_directed: true,
            is_layered: true,
        }
    }

    /// Puts the nodes in an order that does not depend on the position, and so neither does their layout.
    pub fn sort_by_label(&mut self) {
        let mut numbered = Vec::from_iter(self.nodes.drain(..).enumerate());
        numbered.sort_by(|(_, one), (_, other)| one.label.cmp(&other.label));
        let mut new_index = vec![0; numbered.len()];
        for (old_index, node) in numbered {
            new_index[old_index] = self.nodes.len();
            self.nodes.push(node);
        }
        for edge in &mut self.edges {
            edge.from = new_index[edge.from];
            edge.to = new_index[edge.to];
        }
        self.edges
            .sort_by_key(|edge| (edge.from.min(edge.to), edge.from.max(edge.to)));
    }
}

/// Cells by row and column. The headings are nodes too, or plain text where their kind is `Step`.
#[derive(Default)]
pub struct Grid {
    pub rows: Vec<Node>,
    pub columns: Vec<Node>,
    pub cells: Vec<([usize; 2], Node)>,
}

impl Grid {
    /// The cells, without the headings.
    pub fn nodes(&self) -> impl Iterator<Item = &Node> {
        self.cells.iter().map(|(_, cell)| cell)
    }
}

/// A Grundy value for each heap from the first.
pub struct Plot {
    pub first: u64,
    /// `None` for a heap that was not reached in time.
    pub values: Vec<Option<u64>>,
    /// The heaps of the position.
    pub here: Vec<u64>,
}

impl Figure {
    pub fn new(body: Body, notes: Vec<String>) -> Self {
        Self {
            headline: Vec::new(),
            notes,
            body,
            sheet: None,
        }
    }

    pub fn has_unknowns(&self) -> bool {
        let is_unknown = |node: &Node| node.kind == NodeKind::Unknown;
        match &self.body {
            Body::Diagram(diagram) => diagram.nodes.iter().any(is_unknown),
            Body::Grid(grid) => grid.nodes().any(is_unknown),
            Body::Board(board) => board.marks.iter().any(is_unknown),
            Body::Plot(plot) => plot.values.contains(&None),
        }
    }
}

/// A sample of each way in which these nodes are drawn, with its meaning.
pub fn legend<'a>(nodes: impl IntoIterator<Item = &'a Node>) -> Vec<(Node, &'static str)> {
    let nodes: Vec<_> = nodes.into_iter().collect();
    let kinds: BTreeSet<_> = nodes.iter().map(|node| node.kind).collect();
    let entry = |kind: NodeKind| (Node::new("", kind), kind.meaning());
    let mut entries: Vec<_> = kinds.into_iter().map(entry).collect();
    if nodes.iter().any(|node| node.is_here) {
        entries.push((Node::default().here(true), "play stands here"));
    }
    if nodes.iter().any(|node| node.is_best) {
        entries.push((Node::default().best(true), "a best move leads here"));
    }
    entries
}

/// The label with its control characters spelled out, and cut short if it is long.
pub fn shortened(label: &str) -> String {
    let mut kept = String::new();
    let mut columns = 0;
    for (index, c) in terminal(label).chars().enumerate() {
        columns += c.width().unwrap_or(0);
        if columns > LONGEST_LABEL || index == MOST_LABEL_CHARS {
            return kept + "…";
        }
        kept.push(c);
    }
    kept
}

/// About how wide text is at 13 pixels. The viewer picks the font, so this errs on the wide side.
pub fn text_width(text: &str) -> f64 {
    const COLUMN_WIDTH: f64 = 7.6;
    COLUMN_WIDTH * text.width() as f64 + text.chars().map(extra_width).sum::<f64>()
}

/// How many pixels wider than its columns a character may be.
fn extra_width(c: char) -> f64 {
    match c {
        'W' | 'M' | '@' | '%' | '★' | 'Ж' | 'Ш' | 'Щ' | 'Ю' => 5.6,
        'm' | 'w' | 'ж' | 'ш' | 'щ' | 'ю' => 3.6,
        c if c.is_uppercase() => 2.5,
        _ => 0.0,
    }
}
