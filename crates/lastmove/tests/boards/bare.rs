//! Each ruleset's rules, in the plainest form, and minimax over them.

use std::collections::HashMap;

/// The rows of a diagram. In Kalah, each player's pits.
pub type Rows = Vec<Vec<u8>>;
type Cell = (isize, isize);

/// What a won game is worth, less its plies.
pub const WIN: i64 = 1000;

const MARKS: [u8; 2] = *b"XO";
const SIDES: [Cell; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const DIAGONALS: [Cell; 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

pub struct Move {
    pub name: String,
    pub after: Rows,
    pub points: i64,
    pub again: bool,
}

#[derive(Debug, Clone, Default)]
pub struct Bare {
    pub ruleset: &'static str,
    pub line: isize,
    pub has_empty_captures: bool,
    /// The diagram is then one row, and cell n is named n + 1.
    pub edges: Option<Vec<(usize, usize)>>,
    pub sets: Vec<Vec<usize>>,
    pub is_misere: bool,
}

fn at(rows: &Rows, (x, y): Cell) -> u8 {
    let row = rows.get(y as usize);
    *row.and_then(|row| row.get(x as usize)).unwrap_or(&b'#')
}

fn cells(rows: &Rows, mark: u8) -> Vec<Cell> {
    let all =
        (0..rows.len() as isize).flat_map(|y| (0..rows[0].len() as isize).map(move |x| (x, y)));
    all.filter(|&cell| at(rows, cell) == mark).collect()
}

fn with(rows: &Rows, cells: &[Cell], mark: u8) -> Rows {
    let mut rows = rows.clone();
    cells
        .iter()
        .for_each(|&(x, y)| rows[y as usize][x as usize] = mark);
    rows
}

fn plus((x, y): Cell, (across, down): Cell, times: isize) -> Cell {
    (x + times * across, y + times * down)
}

fn group(rows: &Rows, first: Cell, steps: &[Cell]) -> Vec<Cell> {
    let mut group = vec![first];
    let mut next = 0;
    while let Some(&cell) = group.get(next) {
        for &step in steps {
            let other = plus(cell, step, 1);
            if at(rows, other) == at(rows, first) && !group.contains(&other) {
                group.push(other);
            }
        }
        next += 1;
    }
    group
}

impl Bare {
    pub fn is_scored(&self) -> bool {
        matches!(self.ruleset, "dots" | "othello" | "kalah")
    }

    pub fn has_ties(&self) -> bool {
        matches!(self.ruleset, "tictactoe" | "connect4" | "sets")
    }

    pub fn text(&self, rows: &Rows) -> String {
        let row = |row: &Vec<u8>| match self.ruleset {
            "kalah" => Vec::from_iter(row.iter().map(u8::to_string)).join(","),
            _ => String::from_utf8(row.clone()).unwrap(),
        };
        Vec::from_iter(rows.iter().map(row)).join("|")
    }

    pub fn lead(&self, rows: &Rows, side: usize) -> i64 {
        let counts = |&(x, y): &Cell| {
            self.ruleset == "othello" || self.ruleset == "dots" && x % 2 == 1 && y % 2 == 1
        };
        let count = |side: usize| {
            cells(rows, MARKS[side])
                .iter()
                .filter(|cell| counts(cell))
                .count() as i64
        };
        count(side) - count(1 - side)
    }

    fn name(&self, cells: &[Cell]) -> String {
        let name = |&(x, y): &Cell| match self.edges.is_some() || self.ruleset == "sets" {
            true => (x + 1).to_string(),
            false => format!("{}{}", char::from(b'a' + x as u8), y + 1),
        };
        Vec::from_iter(cells.iter().map(name)).join("-")
    }

    fn neighbours(&self, cell: Cell) -> Vec<Cell> {
        let Some(edges) = &self.edges else {
            return SIDES.map(|step| plus(cell, step, 1)).into();
        };
        let ends = edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
        ends.filter(|&(a, _)| a as isize == cell.0)
            .map(|(_, b)| (b as isize, 0))
            .collect()
    }

    pub fn has_won(&self, rows: &Rows, side: usize) -> bool {
        let (mark, own) = (MARKS[side], cells(rows, MARKS[side]));
        let is_line =
            |cell, step| (0..self.line).all(|times| at(rows, plus(cell, step, times)) == mark);
        match self.ruleset {
            "tictactoe" | "connect4" => own.iter().any(|&cell| {
                SIDES
                    .iter()
                    .chain(&DIAGONALS)
                    .any(|&step| is_line(cell, step))
            }),
            "sets" => self
                .sets
                .iter()
                .any(|set| set.iter().all(|&cell| rows[0][cell] == mark)),
            "hex" => own.iter().any(|&cell| {
                let group = group(rows, cell, &[&SIDES[..], &[(1, -1), (-1, 1)]].concat());
                let along = |&(x, y): &Cell| [y, x][side] as usize;
                let last = [rows.len(), rows[0].len()][side] - 1;
                [0, last]
                    .iter()
                    .all(|&edge| group.iter().any(|cell| along(cell) == edge))
            }),
            _ => false,
        }
    }

    fn may_place(&self, rows: &Rows, cell: Cell, side: usize) -> bool {
        let touches = |mark| {
            self.neighbours(cell)
                .iter()
                .any(|&other| at(rows, other) == mark)
        };
        match self.ruleset {
            "connect4" => {
                (1..rows.len() as isize).all(|down| at(rows, plus(cell, (0, 1), down)) != b'.')
            }
            "col" => !touches(MARKS[side]),
            "snort" => !touches(MARKS[1 - side]),
            "nodekayles" => !touches(b'X') && !touches(b'O'),
            "queens" => !MARKS
                .iter()
                .flat_map(|&mark| cells(rows, mark))
                .any(|(x, y)| {
                    x == cell.0 || y == cell.1 || x.abs_diff(cell.0) == y.abs_diff(cell.1)
                }),
            "nogo" => {
                let rows = with(rows, &[cell], MARKS[side]);
                let is_free = |&cell: &Cell| {
                    SIDES
                        .iter()
                        .any(|&step| at(&rows, plus(cell, step, 1)) == b'.')
                };
                let mut stones = MARKS.iter().flat_map(|&mark| cells(&rows, mark));
                stones.all(|stone| group(&rows, stone, &SIDES).iter().any(is_free))
            }
            _ => true,
        }
    }

    pub fn moves(&self, rows: &Rows, side: usize) -> Vec<Move> {
        let (own, other) = (MARKS[side], MARKS[1 - side]);
        let mut moves = Vec::new();
        let mut add = |name: String, after: Rows| {
            moves.push(Move {
                name,
                after,
                points: 0,
                again: false,
            })
        };
        match self.ruleset {
            _ if self.has_won(rows, 0) || self.has_won(rows, 1) => {}
            "kalah" => return self.sowings(rows, side),
            "othello" => return self.enclosures(rows, side),
            "dots" => return self.lines(rows, side),
            "domineering" | "cram" | "arckayles" => {
                for cell in cells(rows, b'.') {
                    let is_domineering = self.ruleset == "domineering";
                    let is_own = |next: &Cell| !is_domineering || (next.0 == cell.0) == (side == 0);
                    for next in self.neighbours(cell).into_iter().filter(is_own) {
                        if next > cell && at(rows, next) == b'.' {
                            add(
                                self.name(&[cell, next]),
                                with(rows, &[cell, next], if is_domineering { own } else { b'X' }),
                            );
                        }
                    }
                }
            }
            "clobber" | "toads" => {
                for cell in cells(rows, own) {
                    let forward = SIDES[1 + 2 * side];
                    let hop = 1 + isize::from(at(rows, plus(cell, forward, 1)) == other);
                    let (targets, wanted) = match self.ruleset {
                        "clobber" => (self.neighbours(cell), other),
                        _ => (vec![plus(cell, forward, hop)], b'.'),
                    };
                    for next in targets.into_iter().filter(|&next| at(rows, next) == wanted) {
                        add(
                            self.name(&[cell, next]),
                            with(&with(rows, &[cell], b'.'), &[next], own),
                        );
                    }
                }
            }
            "chomp" => {
                for cell in cells(rows, b'.').into_iter().filter(|&cell| cell != (0, 0)) {
                    let mut eaten = cells(rows, b'.');
                    eaten.retain(|&(x, y)| x >= cell.0 && y >= cell.1);
                    add(self.name(&[cell]), with(rows, &eaten, b'#'));
                }
            }
            ruleset => {
                let mark = if matches!(ruleset, "nodekayles" | "queens") {
                    b'X'
                } else {
                    own
                };
                for cell in cells(rows, b'.')
                    .into_iter()
                    .filter(|&cell| self.may_place(rows, cell, side))
                {
                    let name = if ruleset == "connect4" {
                        (cell.0 + 1).to_string()
                    } else {
                        self.name(&[cell])
                    };
                    add(name, with(rows, &[cell], mark));
                }
            }
        }
        moves
    }

    fn sowings(&self, rows: &Rows, side: usize) -> Vec<Move> {
        let pits = rows[0].len();
        let sow = |pit: usize| {
            let mut ring = [&rows[side][..], &[0], &rows[1 - side]].concat();
            let mut last = pit;
            for _ in 0..std::mem::take(&mut ring[pit]) {
                last = (last + 1) % ring.len();
                ring[last] += 1;
            }
            if last < pits
                && ring[last] == 1
                && (self.has_empty_captures || ring[2 * pits - last] > 0)
            {
                ring[pits] +=
                    std::mem::take(&mut ring[last]) + std::mem::take(&mut ring[2 * pits - last]);
            }
            let mut after = vec![ring[..pits].to_vec(), ring[pits + 1..].to_vec()];
            let left = [0, 1].map(|row| {
                after[row]
                    .iter()
                    .map(|&seeds| i64::from(seeds))
                    .sum::<i64>()
            });
            let mut points = i64::from(ring[pits]);
            if left.contains(&0) {
                (points, after) = (points + left[0] - left[1], vec![vec![0; pits]; 2]);
            }
            after.rotate_left(side);
            Move {
                name: (pit + 1).to_string(),
                after,
                points,
                again: last == pits && !left.contains(&0),
            }
        };
        (0..pits)
            .filter(|&pit| rows[side][pit] > 0)
            .map(sow)
            .collect()
    }

    fn enclosures(&self, rows: &Rows, side: usize) -> Vec<Move> {
        let turned = |cell: Cell, side: usize| {
            let line = |&step: &Cell| {
                let ray = (1..).map(|times| plus(cell, step, times));
                let run = Vec::from_iter(ray.take_while(|&cell| at(rows, cell) == MARKS[1 - side]));
                let is_closed = at(rows, plus(cell, step, run.len() as isize + 1)) == MARKS[side];
                if is_closed { run } else { Vec::new() }
            };
            Vec::from_iter(SIDES.iter().chain(&DIAGONALS).flat_map(line))
        };
        let legal = |side| {
            cells(rows, b'.')
                .into_iter()
                .filter(move |&cell| !turned(cell, side).is_empty())
        };
        let play = |cell| {
            (
                self.name(&[cell]),
                with(
                    rows,
                    &[turned(cell, side), vec![cell]].concat(),
                    MARKS[side],
                ),
            )
        };
        let mut moves = Vec::from_iter(legal(side).map(play));
        if moves.is_empty() && legal(1 - side).next().is_some() {
            moves.push(("pass".into(), rows.clone()));
        }
        let scored = |(name, after): (String, Rows)| {
            let points = self.lead(&after, side) - self.lead(rows, side);
            Move {
                name,
                after,
                points,
                again: false,
            }
        };
        moves.into_iter().map(scored).collect()
    }

    fn lines(&self, rows: &Rows, side: usize) -> Vec<Move> {
        let draw = |(x, y): Cell| {
            let drawn = with(rows, &[(x, y)], b'X');
            let is_closed = |&cell: &Cell| {
                SIDES
                    .iter()
                    .all(|&step| at(&drawn, plus(cell, step, 1)) == b'X')
            };
            let mut boxes = self.neighbours((x, y));
            boxes.retain(|cell| at(rows, *cell) == b'.' && is_closed(cell));
            Move {
                name: self.name(&[(x / 2, y / 2), ((x + 1) / 2, (y + 1) / 2)]),
                after: with(&drawn, &boxes, MARKS[side]),
                points: boxes.len() as i64,
                again: !boxes.is_empty(),
            }
        };
        cells(rows, b'.')
            .into_iter()
            .filter(|(x, y)| (x + y) % 2 == 1)
            .map(draw)
            .collect()
    }
}

pub struct Minimax<'a> {
    pub bare: &'a Bare,
    pub known: HashMap<(Rows, usize), i64>,
}

impl Minimax<'_> {
    /// The mover's margin from here on; or, without points, `WIN` less the plies, its negative, or 0.
    pub fn worth(&mut self, rows: &Rows, side: usize) -> i64 {
        if let Some(&known) = self.known.get(&(rows.clone(), side)) {
            return known;
        }
        let (bare, moves) = (self.bare, self.bare.moves(rows, side));
        let at_end = || match (bare.has_won(rows, side), bare.has_won(rows, 1 - side)) {
            (true, _) => WIN,
            (_, false) if bare.is_scored() || bare.has_ties() => 0,
            _ => -WIN,
        };
        let best = moves.iter().map(|next| self.of_move(next, side)).max();
        let worth = best.unwrap_or_else(|| self.counted(at_end()));
        self.known.insert((rows.clone(), side), worth);
        worth
    }

    pub fn counted(&self, worth: i64) -> i64 {
        if self.bare.is_misere { -worth } else { worth }
    }

    pub fn of_move(&mut self, next: &Move, side: usize) -> i64 {
        let worth = match next.again {
            true => self.worth(&next.after, side),
            false => -self.worth(&next.after, 1 - side),
        };
        match self.bare.is_scored() {
            true => worth + self.counted(next.points),
            false => worth - worth.signum(),
        }
    }
}
