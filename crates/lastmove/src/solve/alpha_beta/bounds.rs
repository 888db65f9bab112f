//! What a position is worth to the player about to move, and how far that is known.
//!
//! A worth is the margin of points from here on, which is 0 in a game without points. A game that
//! is won outright is worth `WON` less the moves that it takes, so the quicker win is worth more.

use crate::answer::{Error, Result};
use crate::rules::{Bounds, Effect, Finish};

pub(super) const WON: i64 = 1 << 62;

/// Worths beyond this are outright wins and losses.
const OUTRIGHT: i64 = WON / 2;

/// No search could follow a game that is longer.
pub(super) const SLOWEST_WIN: i64 = WON - (1 << 28);

/// A larger margin is an error, long before it could pass for an outright win.
const MOST_MARGIN: i64 = 1_000_000_000_000_000_000;

/// The margin that a worth stands for, unless it is an outright win or loss.
#[inline]
pub(crate) fn margin(worth: i64) -> Option<i64> {
    (worth.abs() < OUTRIGHT).then_some(worth)
}

/// The worth lies from `lower` to `upper`. As a question, they are the window: it asks whether the
/// worth is at most `lower`, at least `upper`, or else what it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct WorthBounds {
    pub lower: i64,
    pub upper: i64,
}

impl WorthBounds {
    pub const ANY: Self = Self::new(-WON, WON);

    #[inline]
    pub const fn new(lower: i64, upper: i64) -> Self {
        Self { lower, upper }
    }

    #[inline]
    pub fn exactly(worth: i64) -> Self {
        Self::new(worth, worth)
    }

    /// The window that asks only whether the worth is at least this.
    pub fn at_least(worth: i64) -> Self {
        Self::new(worth - 1, worth)
    }

    /// The worth of a position without moves.
    #[inline]
    pub fn at_end(finish: Option<Finish>, is_scored: bool, is_misere: bool) -> Self {
        let worth = match finish {
            Some(Finish::Win) => WON,
            Some(Finish::Tie) => 0,
            None if is_scored => 0,
            Some(Finish::Loss) | None => -WON,
        };
        Self::exactly(if is_misere { -worth } else { worth })
    }

    /// What the rules' own bounds say. They do not tell how long a win takes.
    #[inline]
    pub fn of_rules(bounds: Bounds) -> Self {
        match bounds {
            Bounds::Margins(least, most) => {
                // Wider bounds say nothing, since no margin may reach them.
                let within_limit = |margin: i64| margin.clamp(-MOST_MARGIN, MOST_MARGIN);
                Self::new(within_limit(least), within_limit(most))
            }
            Bounds::Results(least, most) => Self {
                lower: match least {
                    Finish::Win => SLOWEST_WIN,
                    Finish::Tie => 0,
                    Finish::Loss => -WON,
                },
                upper: match most {
                    Finish::Win => WON,
                    Finish::Tie => 0,
                    Finish::Loss => -SLOWEST_WIN,
                },
            },
        }
    }

    #[inline]
    pub fn check_range(self) -> Result<()> {
        let fits = |worth| margin(worth).is_none_or(|margin| margin.abs() <= MOST_MARGIN);
        if fits(self.lower) && fits(self.upper) {
            return Ok(());
        }
        Err(Error::Limit(
            "a margin of points is beyond the limit of 10^18".into(),
        ))
    }

    /// Turns the bounds of the position after a move into those of the move, for its maker.
    #[inline]
    pub fn before(self, effect: Effect) -> Self {
        let step = |worth: i64| match margin(worth) {
            Some(margin) => margin + effect.points,
            None => worth - worth.signum(),
        };
        let turned = self.turned(effect);
        Self::new(step(turned.lower), step(turned.upper))
    }

    /// The inverse of `before`.
    #[inline]
    pub fn after(self, effect: Effect) -> Self {
        let step = |worth: i64| match margin(worth) {
            Some(margin) => margin - effect.points,
            None => worth + worth.signum(),
        };
        Self::new(step(self.lower), step(self.upper)).turned(effect)
    }

    #[inline]
    fn turned(self, effect: Effect) -> Self {
        if effect.again {
            return self;
        }
        Self::new(-self.upper, -self.lower)
    }
}

impl From<WorthBounds> for [i64; 2] {
    fn from(bounds: WorthBounds) -> Self {
        [bounds.lower, bounds.upper]
    }
}
