//! What a position is worth to the player about to move, and how far that is known.
//!
//! A worth is the margin of points from here on, which is 0 in a game without points. A game that
//! is won outright is worth `WON` less the moves that it takes, so the quicker win is worth more.

use crate::answer::{Error, Result};
use crate::rules::{Bounds, Effect, Finish};
use crate::solve::depth_first::Knowledge;

const WON: i64 = 1 << 62;

/// Worths beyond this are outright wins and losses.
const OUTRIGHT: i64 = WON / 2;

/// No search could follow a game that is longer.
const SLOWEST_WIN: i64 = WON - (1 << 28);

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

impl Knowledge for WorthBounds {
    type Question = Self;
    type Stored = PackedBounds;

    #[inline]
    fn answers(self, window: Self) -> bool {
        self.lower >= window.upper || self.upper <= window.lower || self.lower >= self.upper
    }

    #[inline]
    fn merge(&mut self, other: Self) {
        self.lower = self.lower.max(other.lower);
        self.upper = self.upper.min(other.upper);
    }

    #[inline]
    fn merge_stored(old: PackedBounds, new: PackedBounds) -> PackedBounds {
        let mut merged = Self::from(old);
        merged.merge(new.into());
        let packed = PackedBounds::from(merged);
        if Self::from(packed) == merged {
            packed
        } else {
            new
        }
    }
}

/// Bounds in 64 bits, of which the lowest two say what the rest is. Bounds of 31 bits both fit. Of
/// two larger margins that differ, only one is kept.
#[derive(Debug, Clone, Copy)]
pub(crate) struct PackedBounds(i64);

const BOTH: i64 = 0;
const EXACT: i64 = 1;
const LOWER: i64 = 2;
const UPPER: i64 = 3;

/// As `WON` and `OUTRIGHT`, for a worth of 31 bits.
const NARROW_WON: i64 = (1 << 30) - 1;
const NARROW_OUTRIGHT: i64 = 1 << 29;

#[inline]
fn narrowed(worth: i64) -> Option<i64> {
    let narrow = margin(worth).unwrap_or(worth - worth.signum() * (WON - NARROW_WON));
    (narrow.abs() <= NARROW_WON && widened(narrow) == worth).then_some(narrow)
}

#[inline]
fn widened(narrow: i64) -> i64 {
    let is_outright = narrow.abs() >= NARROW_OUTRIGHT;
    narrow + i64::from(is_outright) * narrow.signum() * (WON - NARROW_WON)
}

impl From<WorthBounds> for PackedBounds {
    #[inline]
    fn from(WorthBounds { lower, upper }: WorthBounds) -> Self {
        if let (Some(lower), Some(upper)) = (narrowed(lower), narrowed(upper)) {
            return Self(lower << 33 | (upper & ((1 << 31) - 1)) << 2 | BOTH);
        }
        match (margin(lower), margin(upper)) {
            (Some(lower), Some(upper)) if lower == upper => Self(lower << 2 | EXACT),
            (Some(lower), _) => Self(lower << 2 | LOWER),
            (None, Some(upper)) => Self(upper << 2 | UPPER),
            // A win that takes very long still beats every margin.
            (None, None) if lower > 0 => WorthBounds::new(SLOWEST_WIN, WON).into(),
            (None, None) if upper < 0 => WorthBounds::new(-WON, -SLOWEST_WIN).into(),
            (None, None) => WorthBounds::ANY.into(),
        }
    }
}

impl From<PackedBounds> for WorthBounds {
    #[inline]
    fn from(PackedBounds(bits): PackedBounds) -> Self {
        match bits & 3 {
            BOTH => Self::new(widened(bits >> 33), widened(bits << 31 >> 33)),
            EXACT => Self::exactly(bits >> 2),
            LOWER => Self::new(bits >> 2, WON),
            _ => Self::new(-WON, bits >> 2),
        }
    }
}

#[test]
fn packed_bounds_say_no_more_and_are_whole_where_a_search_needs_them() {
    let sizes = [
        0,
        1,
        77,
        (1 << 29) - 1,
        1 << 29,
        1 << 30,
        1 << 40,
        MOST_MARGIN,
        SLOWEST_WIN,
        WON - 9,
        WON,
    ];
    let worths = Vec::from_iter(sizes.into_iter().flat_map(|size| [size, -size]));
    for &lower in &worths {
        for &upper in worths.iter().filter(|&&upper| upper >= lower) {
            let bounds = WorthBounds::new(lower, upper);
            let kept = WorthBounds::from(PackedBounds::from(bounds));
            assert!(
                kept.lower <= lower && kept.upper >= upper,
                "{bounds:?}: {kept:?}"
            );
            let is_small = |worth| margin(worth).is_none_or(|margin| margin.abs() < 1 << 29);
            if lower == upper
                || lower == -WON
                || upper == WON
                || (is_small(lower) && is_small(upper))
            {
                assert_eq!(kept, bounds);
            }
        }
    }
}
