//! Which method fits a game, as far as it is known, and which questions have no meaning for it.

use crate::answer::{Convention, Result, with_options};
use crate::rules::{Feature, Features, Terms};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Method {
    /// Grundy values, or under misère the same search for wins and losses.
    Nimbers,
    /// Alpha-beta.
    AlphaBeta,
    /// Canonical forms.
    Forms,
    /// Forms and alpha-beta in turn. For one position that falls into parts only later, either
    /// can be faster by any factor.
    Race,
    /// Retrograde analysis of all positions.
    Retrograde,
}

/// The figures that the user has asked for, besides outcomes and scores.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct WantedFigures {
    pub grundy: bool,
    pub value: bool,
}

impl WantedFigures {
    pub fn any(self) -> bool {
        self.grundy || self.value
    }

    /// Misère play has no such figures.
    pub(super) fn under(self, convention: Convention) -> Self {
        if convention.is_misere() {
            Self::default()
        } else {
            self
        }
    }
}

/// Whether normal play needs the values of positions, and not only who wins them.
pub(super) fn needs_values(terms: &Terms, known: Features, wants: WantedFigures) -> bool {
    terms.has_parts || known.has(Feature::Sum) || wants.any()
}

/// The search for a game in which no cycle has stood in the way.
pub(super) fn search_for(
    terms: &Terms,
    known: Features,
    wants: WantedFigures,
    convention: Convention,
) -> Method {
    let can_use_bounds = terms.has_bounds && !needs_values(terms, known, wants);
    if beyond_normal_play(terms, known).is_some() || can_use_bounds {
        Method::AlphaBeta
    } else if !terms.has_sides() {
        Method::Nimbers
    } else if convention.is_misere() {
        Method::AlphaBeta
    } else if known.has(Feature::Sum) || wants.value {
        Method::Forms
    } else if terms.has_parts {
        Method::Race
    } else {
        Method::AlphaBeta
    }
}

/// What keeps a game from being one that is simply lost by who cannot move.
fn beyond_normal_play(terms: &Terms, known: Features) -> Option<&'static str> {
    let sudden_win = "the result \"win\" for the player about to move";
    beyond_rounds(terms, known).or(known.has(Feature::Win).then_some(sudden_win))
}

fn beyond_rounds(terms: &Terms, known: Features) -> Option<&'static str> {
    if terms.is_scored {
        Some("points")
    } else if known.has(Feature::Tie) {
        Some("ties")
    } else {
        known.has(Feature::ExtraTurn).then_some("extra turns")
    }
}

/// Refuses rules that contradict themselves, and figures that they cannot have.
pub(super) fn check(terms: &Terms, known: Features, wants: WantedFigures) -> Result<()> {
    let refuse = |cause: &str| Err(terms.refuse(cause));
    if known.has(Feature::Points) && !terms.is_scored {
        return refuse("a move gives points, but the rules do not say that the game is scored");
    }
    if terms.is_scored && known.has(Feature::Tie) {
        return refuse(
            "a scored game ties by its points, so its result cannot be \"tie\"; to end play, \
             leave no move",
        );
    }
    if terms.is_scored && known.has(Feature::Cycle) {
        return refuse(
            "points have no meaning where play can return to a position, and here it can",
        );
    }
    if wants.grundy && terms.has_sides() {
        return Err(terms.refuse(with_options(
            "Grundy values have no meaning in a game with sides; [value] gives its canonical form",
        )));
    }
    let asked = if known.has(Feature::Sum) || terms.has_parts {
        "sums"
    } else if wants.grundy {
        "Grundy values"
    } else if wants.value {
        "values"
    } else {
        return Ok(());
    };
    match beyond_normal_play(terms, known) {
        Some(obstacle) => refuse(&format!(
            "{asked} have no meaning in a game with {obstacle}"
        )),
        None => Ok(()),
    }
}

pub(super) fn check_for_match(terms: &Terms, known: Features) -> Result<()> {
    match beyond_rounds(terms, known) {
        Some(obstacle) => {
            Err(terms.refuse(format!("a match has no meaning in a game with {obstacle}")))
        }
        None => Ok(()),
    }
}
