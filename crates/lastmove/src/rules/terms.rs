//! What kind of game a set of rules describes, who plays it, and how it can end.

use crate::answer::{Error, Message, Result, quote, with_options};

/// One of the two sides of a game. In a game without sides, it is always `One`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Seat {
    /// The first of [`Terms::players`], who is Left in a value.
    One,
    /// The second, who is Right.
    Two,
}

impl Seat {
    /// The opposite seat.
    #[must_use]
    #[inline]
    pub fn other(self) -> Self {
        match self {
            Self::One => Self::Two,
            Self::Two => Self::One,
        }
    }

    /// 0 or 1.
    #[inline]
    pub fn index(self) -> usize {
        self as usize
    }
}

/// How a game has ended for the player about to move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Finish {
    /// That player has won, whatever the points.
    Win,
    /// That player has lost, whatever the points.
    Loss,
    /// Neither has. A scored game ties by its points, and never by this.
    Tie,
}

/// The least and the most that the player about to move can still get.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Bounds {
    /// How the game ends at worst, and at best. In a scored game these are outright results.
    Results(Finish, Finish),
    /// In a scored game that nobody wins outright: that player's points from here on, less the
    /// opponent's.
    Margins(i64, i64),
}

impl Bounds {
    /// Why these cannot be the bounds of any position of such a game.
    #[inline]
    pub(crate) fn fault(self, is_scored: bool) -> Option<&'static str> {
        use Finish::{Loss, Tie, Win};
        let reversed = "the first bound is the least, and must not be above the second";
        match self {
            Self::Margins(..) if !is_scored => {
                Some(r#"in a game that is not scored, a bound is "win", "tie" or "loss""#)
            }
            Self::Margins(least, most) => (least > most).then_some(reversed),
            Self::Results(Tie, _) | Self::Results(_, Tie) if is_scored => {
                Some(r#"a scored game ties by its points, so a bound cannot be "tie""#)
            }
            Self::Results(Win, Tie | Loss) | Self::Results(Tie, Loss) => Some(reversed),
            Self::Results(..) => None,
        }
    }
}

/// What kind of game a set of rules describes.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Terms {
    pub(crate) players: Option<[String; 2]>,
    pub(crate) is_scored: bool,
    pub(crate) has_parts: bool,
    pub(crate) has_bounds: bool,
    /// It is known that `canonical` changes no position.
    pub(crate) lacks_canonical: bool,
    pub(crate) always_ends: bool,
    /// The rules are a built-in board's. Their `canonical` and `parts` need no audit.
    pub(crate) is_built_in: bool,
    /// It is known that play can end in a tie.
    pub(crate) has_ties: bool,
    /// A result in one part ends a whole sum, and moves that lose at once are left out.
    pub(crate) has_sudden_death: bool,
    /// The name of a script, and the line of its `moves`.
    pub(crate) source: Option<(String, Option<usize>)>,
    pub(crate) identity: Option<String>,
}

impl Terms {
    /// The game has two sides of these names, whose moves may differ.
    #[must_use]
    pub fn players(mut self, one: impl Into<String>, two: impl Into<String>) -> Self {
        self.players = Some([one.into(), two.into()]);
        self
    }

    /// Moves give points. Play ends when no move is left, and more points win.
    #[must_use]
    pub fn scored(mut self) -> Self {
        self.is_scored = true;
        self
    }

    /// The rules split positions, with [`Rules::parts`](super::Rules::parts).
    #[must_use]
    pub fn with_parts(mut self) -> Self {
        self.has_parts = true;
        self
    }

    /// The rules bound what positions are worth, with [`Rules::bounds`](super::Rules::bounds).
    #[must_use]
    pub fn with_bounds(mut self) -> Self {
        self.has_bounds = true;
        self
    }

    /// Promises that play never returns to a position, which saves a little work.
    #[must_use]
    pub fn always_ends(mut self) -> Self {
        self.always_ends = true;
        self
    }

    /// Names these rules with all their parameters, so that what is proved of them can be
    /// [exported](crate::Solver::export_facts). It must change whenever they do.
    #[must_use]
    pub fn identity(mut self, identity: impl Into<String>) -> Self {
        self.identity = Some(identity.into());
        self
    }

    /// The seat of the player of this name, or else of player 1 or 2. Case counts only where it tells the two apart.
    pub fn seat(&self, name: &str) -> Result<Seat> {
        let Some([one, two]) = &self.players else {
            return Err(self.refuse(with_options(
                "[turn] names one of the `players`, and these rules have none",
            )));
        };
        let is_alike = |player: &str| player.to_lowercase() == name.to_lowercase();
        if name == one || (name != two && is_alike(one)) {
            return Ok(Seat::One);
        }
        if is_alike(two) {
            return Ok(Seat::Two);
        }
        match name {
            "1" => return Ok(Seat::One),
            "2" => return Ok(Seat::Two),
            _ => {}
        }
        let (one, two, name) = (quote(one), quote(two), quote(name));
        Err(self.refuse(format!("the players are {one} and {two}, not {name}")))
    }

    #[inline]
    pub(crate) fn has_sides(&self) -> bool {
        self.players.is_some()
    }

    /// An error in what `moves` gave.
    pub(crate) fn blame(&self, cause: impl Into<Message>) -> Error {
        match &self.source {
            Some((name, line)) => Error::input(name, *line, cause),
            None => Error::Rules(cause.into()),
        }
    }

    /// An error in the rules as a whole, or in what is asked of them.
    pub(crate) fn refuse(&self, cause: impl Into<Message>) -> Error {
        match &self.source {
            Some((name, _)) => Error::Rules(cause.into().at(name)),
            None => Error::Rules(cause.into()),
        }
    }

    /// The seat of the opponent of whoever is in this one.
    #[inline]
    pub(crate) fn opposite(&self, seat: Seat) -> Seat {
        if self.has_sides() { seat.other() } else { seat }
    }
}
