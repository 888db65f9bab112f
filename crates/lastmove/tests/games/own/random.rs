//! Random games, with any mix of what rules can have.

use std::sync::Arc;

use fastrand::Rng;
use lastmove::rules::{Bounds, Finish, MoveList, Rules, Seat, Terms};
use lastmove::{Budget, Error, Result};

#[derive(Debug, Clone, Copy, Default)]
pub struct Mix {
    pub sides: bool,
    pub ties: bool,
    pub wins: bool,
    pub points: bool,
    pub extra_turns: bool,
    pub cycles: bool,
    pub sums: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Move {
    pub to: Vec<usize>,
    pub points: i64,
    pub again: bool,
}

#[derive(Debug, Clone, Default)]
pub struct Turn {
    pub finish: Option<Finish>,
    pub moves: Vec<Move>,
}

/// How a game looks to the solver, which picks its methods by that.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Size {
    Small,
    /// Each position claims so much memory that the game is not written out first.
    Large,
    /// The same, and only a few dozen positions fit.
    Cramped,
}

const LARGE_POSITION: usize = 1 << 20;

impl Size {
    pub fn budget(self) -> Budget {
        let positions = if self == Self::Cramped { 200 } else { 1 << 20 };
        Budget::default().memory(positions * LARGE_POSITION)
    }
}

#[derive(Debug, Clone)]
pub struct Random {
    pub mix: Mix,
    /// By position and seat. Without cycles, moves lead to lower positions.
    pub turns: Arc<Vec<[Turn; 2]>>,
    pub size: Size,
    /// `parts` is there, and splits nothing.
    pub has_parts: bool,
    pub has_effort: bool,
    /// `evaluate` is there, and is noise.
    pub has_evaluate: bool,
    /// By position and seat.
    pub bounds: Option<Arc<Vec<[Option<Bounds>; 2]>>>,
}

impl Random {
    pub fn new(rng: &mut Rng, mix: Mix, positions: usize, size: Size) -> Self {
        let most_points = [1, 3, 1000][rng.usize(..3)];
        let mut turns = Vec::new();
        for position in 0..positions {
            let one = random_turn(rng, mix, position, positions, most_points);
            let two = if mix.sides {
                random_turn(rng, mix, position, positions, most_points)
            } else {
                one.clone()
            };
            turns.push([one, two]);
        }
        Self {
            mix,
            turns: Arc::new(turns),
            size,
            has_parts: false,
            has_effort: rng.bool(),
            has_evaluate: positions.is_multiple_of(3),
            bounds: None,
        }
    }

    pub fn last(&self) -> usize {
        self.turns.len() - 1
    }
}

fn random_turn(
    rng: &mut Rng,
    mix: Mix,
    position: usize,
    positions: usize,
    most_points: i64,
) -> Turn {
    let mut turn = Turn::default();
    if rng.usize(..(4 + position).min(40)) == 0 {
        turn.finish = match rng.usize(..3) {
            0 if mix.wins => Some(Finish::Win),
            1 => Some(Finish::Loss),
            _ => mix.ties.then_some(Finish::Tie),
        };
    }
    if position == 0 || turn.finish.is_some() {
        return turn;
    }
    let fewest = usize::from(positions > 100);
    for _ in 0..rng.usize(fewest..5) {
        let parts = if mix.sums {
            [0, 1, 1, 1, 2][rng.usize(..5)]
        } else {
            1
        };
        let reach = if mix.cycles && rng.usize(..4) == 0 {
            positions
        } else {
            position
        };
        // Two parts are each far down, so that their product stays small.
        let range = if parts == 2 {
            0..position.div_ceil(2)
        } else {
            reach.saturating_sub(positions / 20 + 8)..reach
        };
        turn.moves.push(Move {
            to: (0..parts).map(|_| rng.usize(range.clone())).collect(),
            points: if mix.points {
                rng.i64(-most_points..=most_points)
            } else {
                0
            },
            again: mix.extra_turns && rng.usize(..4) == 0,
        });
    }
    turn
}

impl Rules for Random {
    type Position = usize;

    fn terms(&self) -> Terms {
        let mut terms = Terms::default().identity("random");
        if self.mix.sides {
            terms = terms.players("Left", "Right");
        }
        if self.mix.points {
            terms = terms.scored();
        }
        if self.has_parts {
            terms = terms.with_parts();
        }
        if self.bounds.is_some() {
            terms = terms.with_bounds();
        }
        terms
    }

    fn moves(&mut self, &position: &usize, seat: Seat, moves: &mut MoveList<usize>) -> Result<()> {
        for (index, next) in self.turns[position][seat.index()].moves.iter().enumerate() {
            moves
                .push_sum(next.to.iter().copied())
                .named(index)
                .points(next.points)
                .again(next.again);
        }
        Ok(())
    }

    fn result(&mut self, &position: &usize, seat: Seat) -> Result<Option<Finish>> {
        Ok(self.turns[position][seat.index()].finish)
    }

    fn effort(&mut self, &position: &usize, _: Seat) -> Result<Option<f64>> {
        Ok(self.has_effort.then_some((position % 5) as f64 - 2.0))
    }

    fn evaluate(&mut self, &position: &usize, _: Seat) -> Result<Option<f64>> {
        Ok(self
            .has_evaluate
            .then_some((position * 7 % 11) as f64 - 5.0))
    }

    fn bounds(&mut self, &position: &usize, seat: Seat) -> Result<Option<Bounds>> {
        Ok(self.bounds.as_ref().unwrap()[position][seat.index()])
    }

    fn fork(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn parse(&self, text: &str) -> Result<usize> {
        text.parse().map_err(|_| Error::Rules("no number".into()))
    }

    fn heap_bytes(&self, _: &usize) -> usize {
        if self.size == Size::Small {
            0
        } else {
            LARGE_POSITION
        }
    }
}
