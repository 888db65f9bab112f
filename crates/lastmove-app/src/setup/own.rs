//! The options of a user's game, whatever language its rules are in.

use lastmove::{Budget, Contest, Player, Solver};
use serde::{Deserialize, Serialize};

use super::played::Played;
use super::rules::{Rules, Subject};
use crate::door::Door;
use crate::error::{Error, Result};
use crate::numbers::Count;
use crate::wording::Wording;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct OwnOptions {
    /// The position as JSON, such as 20 or [3,5]; repeat it for a sum [default: the script's own start]
    #[cfg_attr(
        feature = "clap",
        arg(
            long,
            value_name = "POSITION",
            allow_hyphen_values = true,
            help_heading = "Position"
        )
    )]
    #[serde(default)]
    pub(super) start: Vec<String>,
    /// Which of the script's players begins [default: the first]
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "NAME", help_heading = "Position")
    )]
    pub(super) turn: Option<String>,
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    played: Played,
    /// With table: a row for each integer from 0 to N, or for each pair of them if the start is a pair
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub(super) up_to: Option<Count>,
    /// Also find canonical forms and their temperatures
    #[serde(default)]
    #[cfg_attr(feature = "clap", arg(long))]
    pub(super) value: bool,
    /// Also find Grundy values
    #[serde(default)]
    #[cfg_attr(feature = "clap", arg(long))]
    pub(super) grundy: bool,
}

impl OwnOptions {
    /// Sets up rules that a front door has from its own language.
    pub fn solver_of(&self, rules: impl lastmove::rules::Rules + 'static) -> Result<Solver> {
        let mut starts = Vec::new();
        for name in &self.start {
            starts.push(rules.parse(name)?);
        }
        let terms = rules.terms();
        let mut contest = Contest::sum(rules, starts)
            .grundy(self.grundy)
            .value(self.value);
        if let Some(player) = &self.turn {
            contest = contest.turn(terms.seat(player)?);
        }
        if let Some(Count(last)) = self.up_to {
            contest = contest.up_to(last);
        }
        Ok(contest.solver()?)
    }
}

impl Rules for OwnOptions {
    fn solver(&self, _: &mut dyn Door, _: &Budget) -> Result<Solver> {
        Err(Error::usage("the functions of these rules are not given"))
    }

    fn played(&self) -> &Played {
        &self.played
    }

    fn wording(&self) -> Wording {
        Wording {
            moving: "moving to",
            standing: "The position is",
            row: ["position", "positions"],
            how_to_move: "Type the position that your move leads to. Who cannot move loses.",
        }
    }

    fn asks_for_values(&self) -> bool {
        self.grundy || self.value
    }

    fn wording_in(&self, solver: &Solver) -> Wording {
        let is_plain = solver.side(Player::First).is_none() && solver.lead().is_none();
        let mut wording = self.wording();
        if solver.has_named_moves() {
            wording.moving = "playing";
            wording.how_to_move = "Type the name of your move; /moves lists them.";
        } else if !is_plain {
            wording.how_to_move = "Type the position that your move leads to.";
        }
        wording
    }

    fn can_have_pattern(&self) -> bool {
        true
    }

    fn table_flag(&self) -> Option<&'static str> {
        self.up_to.map(|_| "up_to")
    }

    fn subject(&self) -> Subject {
        Subject::Positions
    }
}
