//! A rectangle of cells: their names, their diagrams and their picture. Cells are numbered row by row.

use crate::answer::{BoardView, Error, Result, Spot, SpotContent, Tiling, count, quote};

/// What a diagram has for a cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Empty,
    /// Of player 1 or 2, as 0 or 1.
    Stone(usize),
    Hole,
}

impl Mark {
    /// Of a cell that is no hole.
    pub fn of(has_stone: [bool; 2]) -> Self {
        let side = has_stone.iter().position(|&has| has);
        side.map_or(Self::Empty, Self::Stone)
    }

    fn letter(self) -> char {
        match self {
            Self::Empty => '.',
            Self::Stone(0) => 'X',
            Self::Stone(_) => 'O',
            Self::Hole => '#',
        }
    }

    /// `None` for a hole.
    pub fn content(self) -> Option<SpotContent> {
        match self {
            Self::Empty => Some(SpotContent::Empty),
            Self::Stone(0) => Some(SpotContent::X),
            Self::Stone(_) => Some(SpotContent::O),
            Self::Hole => None,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Diagram {
    pub width: usize,
    pub marks: Vec<Mark>,
}

pub(super) fn refuse_start<T>(text: &str, cause: impl Into<String>) -> Result<T> {
    Err(Error::start(text, cause.into(), Vec::new()))
}

impl Diagram {
    pub fn empty(width: usize, height: usize) -> Self {
        let marks = vec![Mark::Empty; width * height];
        Self { width, marks }
    }

    pub fn read(text: &str) -> Result<Self> {
        let mut diagram = Self::empty(0, 0);
        let rows = text
            .split(['|', '/', '\n'])
            .filter(|row| !row.trim().is_empty());
        for (index, row) in rows.enumerate() {
            let (number, before) = (index + 1, diagram.marks.len());
            for letter in row.chars().filter(|letter| !letter.is_whitespace()) {
                diagram.marks.push(match letter {
                    '.' => Mark::Empty,
                    'X' | 'x' => Mark::Stone(0),
                    'O' | 'o' => Mark::Stone(1),
                    '#' => Mark::Hole,
                    _ => {
                        let letter = quote(&letter.to_string());
                        let known =
                            "a diagram has . for an empty cell, # for none, and X and O for stones";
                        return refuse_start(text, format!("row {number} has {letter}; {known}"));
                    }
                });
            }
            let width = diagram.marks.len() - before;
            if index > 0 && width != diagram.width {
                let (cells, first) = (count(width, "cell", "cells"), diagram.width);
                return refuse_start(
                    text,
                    format!("row {number} has {cells}, and row 1 has {first}"),
                );
            }
            diagram.width = width;
        }
        if diagram.marks.is_empty() {
            return refuse_start(text, "a diagram has rows such as X.O, joined by |");
        }
        Ok(diagram)
    }

    pub fn height(&self) -> usize {
        self.marks.len() / self.width
    }

    pub fn text(&self) -> String {
        let row = |row: &[Mark]| String::from_iter(row.iter().map(|mark| mark.letter()));
        Vec::from_iter(self.marks.chunks(self.width).map(row)).join("|")
    }

    /// The cells that have this mark.
    pub fn cells(&self, mark: Mark) -> impl Iterator<Item = usize> {
        (0..self.marks.len()).filter(move |&cell| self.marks[cell] == mark)
    }

    /// The same board, with each cell that is no hole marked anew.
    pub fn with(&self, mark_of: impl Fn(usize) -> Mark) -> Self {
        let mark = |(cell, &old): (usize, &Mark)| {
            if old == Mark::Hole {
                old
            } else {
                mark_of(cell)
            }
        };
        let marks = self.marks.iter().enumerate().map(mark).collect();
        Self { marks, ..*self }
    }

    /// Reads a diagram of the same size.
    pub fn read_alike(&self, text: &str) -> Result<Self> {
        let other = Self::read(text)?;
        if (other.width, other.height()) != (self.width, self.height()) {
            let (width, height) = (self.width, self.height());
            return refuse_start(text, format!("the board is {width} wide and {height} high"));
        }
        Ok(other)
    }

    /// Reads a diagram of the same size, with the same holes.
    pub fn read_position(&self, text: &str) -> Result<Self> {
        let other = self.read_alike(text)?;
        if !other.cells(Mark::Hole).eq(self.cells(Mark::Hole)) {
            return refuse_start(text, "its # are not those of the board");
        }
        Ok(other)
    }

    /// The cell so many columns to the right and rows down, if the board has it.
    pub fn step(&self, cell: usize, [across, down]: [isize; 2]) -> Option<usize> {
        let column = (cell % self.width).checked_add_signed(across)?;
        let next = (cell / self.width).checked_add_signed(down)? * self.width + column;
        let is_cell = column < self.width && *self.marks.get(next)? != Mark::Hole;
        is_cell.then_some(next)
    }

    pub fn cell_name(&self, cell: usize) -> String {
        format!(
            "{}{}",
            column_name(cell % self.width),
            cell / self.width + 1
        )
    }

    /// The cells, under their letters and beside their numbers.
    pub fn view(&self) -> BoardView {
        let letters =
            (0..self.width).map(|column| Spot::label(column_name(column), [column + 1, 0]));
        let numbers = (1..=self.height()).map(|row| Spot::label(row, [0, row]));
        let cells = self.marks.iter().enumerate().filter_map(|(cell, mark)| {
            let at = [cell % self.width + 1, cell / self.width + 1];
            Some(Spot::new(self.cell_name(cell), at, mark.content()?))
        });
        BoardView::new(
            Tiling::Squares,
            letters.chain(numbers).chain(cells).collect(),
        )
    }

    /// The cells as vertices of these names, in a circle.
    pub fn view_in_circle(&self, names: &[String]) -> BoardView {
        let radius = (names.len() as f64 * 0.35).max(1.5);
        let spot = |(index, (name, mark)): (usize, (&String, &Mark))| {
            let angle = std::f64::consts::TAU * index as f64 / names.len() as f64;
            let at = [radius * (1.0 + angle.sin()), radius * (1.0 - angle.cos())];
            Some(Spot::anywhere(name.clone(), at, mark.content()?))
        };
        let spots = names.iter().zip(&self.marks).enumerate().filter_map(spot);
        BoardView::new(Tiling::Vertices, spots.collect())
    }
}

/// a to z, and then aa, ab and so on.
pub(super) fn column_name(column: usize) -> String {
    let last = char::from(b'a' + (column % 26) as u8);
    match column / 26 {
        0 => last.to_string(),
        before => format!("{}{last}", column_name(before - 1)),
    }
}
