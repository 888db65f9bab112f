//! Hackenbush: cut an edge, and all that no longer reaches the ground falls.
//!
//! A *limb* is a part of the drawing that touches the others only at the ground. The classic theory
//! values green limbs, and trees of blue and red. Other drawings, and misère play, need a search.

mod drawing;
mod green;
mod number;
mod search;
mod trees;

use std::cmp::Ordering;

pub(crate) use drawing::{Drawing, GROUND, Walk};
use green::GreenLimbs;
pub(crate) use search::{DrawingSearch, MOST_SEARCHED_EDGES};
use trees::ColouredTrees;

use crate::answer::{Colour, Value};
use crate::question::Meter;
use crate::rules::Seat;
use crate::solve::expansion::Stop;

/// A position whose value is a number plus a nimber, under normal play.
pub(crate) struct Classic<'a> {
    walk: &'a Walk<'a>,
    green: GreenLimbs,
    trees: ColouredTrees,
}

fn favouring(seat: Seat) -> Ordering {
    match seat {
        Seat::One => Ordering::Greater,
        Seat::Two => Ordering::Less,
    }
}

impl<'a> Classic<'a> {
    /// The walk must be [classic](Walk::is_classic).
    pub fn new(walk: &'a Walk, meter: &Meter) -> Result<Self, Stop> {
        Ok(Self {
            green: GreenLimbs::new(walk),
            trees: ColouredTrees::new(walk, meter)?,
            walk,
        })
    }

    pub fn nimber(&self) -> u32 {
        self.green.nimber_on(GROUND)
    }

    pub fn value(&self) -> Value {
        let (number, star) = (self.trees.number(), Value::of_grundy(self.nimber()));
        match (number.sign(), self.nimber()) {
            (Ordering::Equal, _) => star,
            (_, 0) => Value {
                form: number.to_string(),
                temperature: number.temperature().to_string(),
            },
            _ => Value {
                form: format!("{number}{}", star.form),
                ..star
            },
        }
    }

    pub fn mover_wins(&self, seat: Seat) -> bool {
        match self.trees.number().sign() {
            Ordering::Equal => self.nimber() != 0,
            sign => sign == favouring(seat),
        }
    }

    /// For each edge that the player in this seat may cut, whether that wins.
    pub fn winning_cuts(self, seat: Seat, meter: &Meter) -> Result<Vec<bool>, Stop> {
        let (sign, nimber) = (self.trees.number().sign(), self.nimber());
        let mut wins = match sign {
            Ordering::Equal => self.green.cuts_to_zero(self.walk, meter)?,
            _ => vec![sign == favouring(seat); self.walk.drawing.len()],
        };
        let signs = self.trees.signs_after_cuts(self.walk, meter)?;
        for (edge, sign) in signs.into_iter().enumerate() {
            if self.walk.drawing.colours[edge] != Colour::Green {
                wins[edge] = sign == favouring(seat) || (sign.is_eq() && nimber == 0);
            }
        }
        Ok(wins)
    }
}
