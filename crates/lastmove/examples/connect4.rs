//! Who wins Connect Four: `cargo run --release --example connect4 COLUMNS ROWS [THREADS]`.
//!
//! It shows sides and ties, and three ways in which rules can help the search: `bounds` tells
//! what is plain without one, `canonical` forgets what no longer matters, and `effort` orders moves.

use std::process::ExitCode;

use lastmove::rules::{Bounds, Finish, MoveList, Rules, Seat, Terms};
use lastmove::{Budget, Contest, Result, Solution};

/// A bit for each cell, column by column from the bottom, with a spare bit above each column.
type Cells = u64;

/// A stone that is in both sets belongs to nobody: it only stands in the way.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Board {
    movers: Cells,
    others: Cells,
}

#[derive(Debug, Clone)]
struct ConnectFour {
    /// The bits from one column to the next.
    height: u32,
    /// The cells of each column with its number, the middle one first.
    columns: Vec<(Cells, u32)>,
    bottom: Cells,
    all: Cells,
    /// The top row, and every second one below it.
    upper_of_pairs: Cells,
}

impl ConnectFour {
    fn new(columns: u32, rows: u32) -> Self {
        let height = rows + 1;
        let column = |number: u32| ((1 << rows) - 1) << (number * height);
        let mut numbers: Vec<u32> = (0..columns).collect();
        numbers.sort_by_key(|number| (2 * number).abs_diff(columns - 1));
        let bottom: Cells = numbers.iter().map(|number| 1 << (number * height)).sum();
        Self {
            height,
            columns: numbers
                .iter()
                .map(|&number| (column(number), number))
                .collect(),
            bottom,
            upper_of_pairs: (0..rows).rev().step_by(2).map(|row| bottom << row).sum(),
            all: numbers.iter().map(|&number| column(number)).sum(),
        }
    }

    /// The bits from one cell of a line to the next: up, across, and along the two diagonals.
    fn steps(&self) -> [u32; 4] {
        [1, self.height, self.height - 1, self.height + 1]
    }

    /// The empty cells that would complete a line for the first of two players.
    fn threats(&self, own: Cells, opposed: Cells) -> Cells {
        let stones = own & !opposed;
        let mut cells = 0;
        for step in self.steps() {
            let two_below = stones << step & stones << (2 * step);
            let two_above = stones >> step & stones >> (2 * step);
            cells |= two_below & (stones << (3 * step) | stones >> step);
            cells |= two_above & (stones >> (3 * step) | stones << step);
        }
        cells & self.all & !(own | opposed)
    }

    /// The cells of all lines that lie within these.
    fn lines_within(&self, free: Cells) -> Cells {
        let mut cells = 0;
        for step in self.steps() {
            let pairs = free & free >> step;
            let firsts = pairs & pairs >> (2 * step);
            let pairs = firsts | firsts << (2 * step);
            cells |= pairs | pairs << step;
        }
        cells
    }

    /// The cells of all lines that these stones do not block.
    fn open_lines(&self, blockers: Cells) -> Cells {
        self.lines_within(self.all & !blockers)
    }

    fn has_line(&self, cells: Cells) -> bool {
        let firsts = self.steps().map(|step| {
            let pairs = cells & cells >> step;
            pairs & pairs >> (2 * step)
        });
        firsts != [0; 4]
    }

    /// The most that the mover gets if each move is answered just above it (Allis's claimeven). A
    /// column with an odd number of empty cells is answered in another such column.
    fn most_against_follow_up(&self, board: &Board) -> Finish {
        let taken = board.movers | board.others;
        let empty = self.all & !taken;
        let unpaired = (taken + self.bottom) & self.upper_of_pairs;
        if unpaired.count_ones() % 2 == 1 {
            return Finish::Win;
        }
        let followers = empty & self.upper_of_pairs & !unpaired;
        if self.has_line(board.movers & !board.others | empty & !followers) {
            Finish::Win
        } else if self.has_line(board.others & !board.movers | followers) {
            Finish::Loss
        } else {
            Finish::Tie
        }
    }

    /// The cells that the mover can take without losing to the reply.
    fn safe_cells(&self, board: &Board) -> Cells {
        let playable = ((board.movers | board.others) + self.bottom) & self.all;
        let threats = self.threats(board.others, board.movers);
        let candidates = match (playable & threats).count_ones() {
            0 => playable,
            1 => playable & threats,
            _ => 0,
        };
        candidates & !(threats >> 1)
    }

    fn mirrored(&self, mut cells: Cells) -> Cells {
        let first_column = (1 << self.height) - 1;
        let mut image = 0;
        for _ in &self.columns {
            image = image << self.height | cells & first_column;
            cells >>= self.height;
        }
        image
    }
}

impl Rules for ConnectFour {
    type Position = Board;

    fn terms(&self) -> Terms {
        Terms::default()
            .players("Red", "Yellow")
            .always_ends()
            .with_bounds()
    }

    /// Only safe moves are made, so no line is ever completed: who has no safe move loses.
    fn moves(&mut self, board: &Board, _: Seat, moves: &mut MoveList<Board>) -> Result<()> {
        let safe = self.safe_cells(board);
        for &(column, number) in &self.columns {
            if safe & column != 0 {
                let next = Board {
                    movers: board.others,
                    others: board.movers | safe & column,
                };
                moves.push(next).named(number + 1);
            }
        }
        Ok(())
    }

    fn result(&mut self, board: &Board, _: Seat) -> Result<Option<Finish>> {
        Ok((board.movers | board.others == self.all).then_some(Finish::Tie))
    }

    fn bounds(&mut self, board: &Board, _: Seat) -> Result<Option<Bounds>> {
        if self.safe_cells(board) == 0 {
            return Ok(Some(Bounds::Results(Finish::Loss, Finish::Loss)));
        }
        let can_lose = self.has_line(self.all & !board.movers);
        let least = if can_lose { Finish::Loss } else { Finish::Tie };
        let most = match self.most_against_follow_up(board) {
            Finish::Win if !self.has_line(self.all & !board.others) => Finish::Tie,
            most => most,
        };
        Ok(Some(Bounds::Results(least, most)))
    }

    /// A stone that can be in no line may as well be nobody's.
    fn canonical(&mut self, board: &Board) -> Result<Option<Board>> {
        let plain = Board {
            movers: board.movers | board.others & !self.open_lines(board.movers),
            others: board.others | board.movers & !self.open_lines(board.others),
        };
        let image = Board {
            movers: self.mirrored(plain.movers),
            others: self.mirrored(plain.others),
        };
        Ok(Some(plain.min(image)))
    }

    /// The move that leaves its maker the most threats comes first.
    fn effort(&mut self, board: &Board, _: Seat) -> Result<Option<f64>> {
        Ok(Some(-f64::from(
            self.threats(board.others, board.movers).count_ones(),
        )))
    }

    fn fork(&self) -> Option<Self> {
        Some(self.clone())
    }
}

fn solve(columns: u32, rows: u32, budget: &Budget) -> Result<(Solution, u64)> {
    let mut solver = Contest::new(ConnectFour::new(columns, rows), Board::default()).solver()?;
    Ok((solver.solve(budget)?, solver.nodes()))
}

fn main() -> Result<ExitCode> {
    let numbers: Option<Vec<u32>> = std::env::args()
        .skip(1)
        .map(|word| word.parse().ok())
        .collect();
    let (columns, rows, budget) = match numbers.as_deref() {
        Some(&[columns, rows]) => (columns, rows, Budget::default()),
        Some(&[columns, rows, threads]) => {
            (columns, rows, Budget::default().threads(threads as usize))
        }
        _ => (0, 0, Budget::default()),
    };
    if !(1..=16).contains(&columns)
        || !(1..=16).contains(&rows)
        || columns * (rows + 1) > Cells::BITS
    {
        eprintln!(
            "usage: connect4 COLUMNS ROWS [THREADS], with 1 to 16 of each and COLUMNS × (ROWS + 1) ≤ 64"
        );
        return Ok(ExitCode::from(2));
    }
    let (solution, nodes) = solve(columns, rows, &budget)?;
    let best = solution.best.unwrap_or_default();
    println!(
        "{} for the first player, who begins in column {best}; {nodes} positions",
        solution.outcome
    );
    Ok(ExitCode::SUCCESS)
}

#[test]
fn small_boards_end_as_published() {
    use lastmove::Outcome::{Draw, Loss};
    for (columns, rows, outcome) in [
        (4, 4, Draw),
        (5, 4, Draw),
        (6, 4, Loss),
        (5, 5, Draw),
        (7, 4, Draw),
    ] {
        for threads in [1, 3] {
            let (solution, _) = solve(columns, rows, &Budget::default().threads(threads)).unwrap();
            assert_eq!(solution.outcome, outcome, "{columns}×{rows}");
        }
    }
}
