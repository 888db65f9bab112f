//! A board as something to draw.

/// A position of a built-in board. A move is named by one of its spots, or by two with a hyphen between.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct BoardView {
    /// How the spots lie.
    pub tiling: Tiling,
    /// Its cells, and the labels around them.
    pub spots: Vec<Spot>,
    /// On a graph, the indices of the two ends of each edge.
    pub links: Vec<[usize; 2]>,
    /// In Hackenbush, the edges.
    pub stems: Vec<Stem>,
    /// Who is to move: 0 for player 1, and 1 for player 2.
    pub mover: usize,
    /// A move of two spots takes a stone from the first to the second.
    pub is_directed: bool,
}

/// An edge of Hackenbush.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stem {
    /// What the move that cuts it is called.
    pub name: String,
    /// The indices of its two spots.
    pub ends: [usize; 2],
    /// Who may cut it.
    pub colour: Colour,
    /// It has not been cut, and has not fallen.
    pub is_standing: bool,
}

/// Who may cut an edge of Hackenbush.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Colour {
    /// Player 1.
    Blue,
    /// Player 2.
    Red,
    /// Either.
    Green,
}

impl Colour {
    pub(crate) fn name(self) -> &'static str {
        ["blue", "red", "green"][self as usize]
    }
}

/// How the spots of a board lie.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tiling {
    /// In rows and columns.
    Squares,
    /// The same, where a stone falls down its column.
    Columns,
    /// In rows, each half a cell further to the right than the one above it.
    Hexagons,
    /// Anywhere, each with its name beside it.
    Vertices,
    /// The same, over the ground, which is the row 0.
    Drawing,
}

/// A cell, a pit, a dot or a label.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Spot {
    /// What moves call it. It is empty where none does.
    pub name: String,
    /// Its centre, in cells to the right and down.
    pub at: [f64; 2],
    /// What is on it.
    pub content: SpotContent,
    /// Its stone is part of the line or the chain that has ended the game.
    pub is_winning: bool,
}

/// What is on a spot.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum SpotContent {
    /// A cell without a stone.
    Empty,
    /// A cell with a stone of player 1.
    X,
    /// A cell with a stone of player 2.
    O,
    /// A cell with a number of seeds.
    Seeds(u32),
    /// No cell, but a dot that lines may join.
    Dot,
    /// A line between the dots to its left and to its right.
    LineAcross,
    /// A line between the dots above and below it.
    LineUpright,
    /// No cell, but a coordinate.
    Label(String),
}

impl Spot {
    pub(crate) fn new(name: String, [x, y]: [usize; 2], content: SpotContent) -> Self {
        Self::anywhere(name, [x as f64, y as f64], content)
    }

    pub(crate) fn anywhere(name: String, at: [f64; 2], content: SpotContent) -> Self {
        Self {
            name,
            at,
            content,
            is_winning: false,
        }
    }

    pub(crate) fn label(text: impl ToString, at: [usize; 2]) -> Self {
        Self::new(String::new(), at, SpotContent::Label(text.to_string()))
    }
}

impl BoardView {
    pub(crate) fn new(tiling: Tiling, spots: Vec<Spot>) -> Self {
        Self {
            tiling,
            spots,
            links: Vec::new(),
            stems: Vec::new(),
            mover: 0,
            is_directed: false,
        }
    }

    /// Marks the stones that `winning` has too, which is the same board without any others.
    pub(crate) fn with_winning(mut self, winning: &Self) -> Self {
        for (spot, other) in self.spots.iter_mut().zip(&winning.spots) {
            spot.is_winning = matches!(other.content, SpotContent::X | SpotContent::O);
        }
        self
    }

    /// The indices of the spots that a move's name stands for. A pass has none.
    pub fn spots_of(&self, name: &str) -> Vec<usize> {
        let find = |name: &str| {
            self.spots
                .iter()
                .position(|spot| spot.name == name && !name.is_empty())
        };
        let mut halves = name
            .match_indices('-')
            .map(|(at, _)| [name[..at].trim_end(), name[at + 1..].trim_start()]);
        let of_one = find(name).map(|spot| vec![spot]);
        let of_two = || halves.find_map(|halves| halves.into_iter().map(find).collect());
        of_one.or_else(of_two).unwrap_or_default()
    }
}
