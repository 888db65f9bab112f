//! The options of `heaps`.

use lastmove::{Budget, Solver};
use serde::{Deserialize, Serialize};

use super::played::Played;
use super::rules::{Chart, Rules, Subject};
use crate::door::Door;
use crate::error::Result;
use crate::numbers::Count;
use crate::wording::Wording;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct HeapsOptions {
    /// nim, subtract:1,3,4, subtract:1-5, an octal code such as 0.77, kayles, dawson, officers, grundy or wythoff
    rule: String,
    /// The heaps, such as 3,4,5
    #[serde(default)]
    #[cfg_attr(
        feature = "clap",
        arg(
            long,
            value_name = "HEAPS",
            value_delimiter = ',',
            help_heading = "Position"
        )
    )]
    start: Vec<Count>,
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    played: Played,
    /// With table: the last heap
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    up_to: Option<Count>,
    /// With table: go on until a period is proved
    #[serde(default)]
    #[cfg_attr(feature = "clap", arg(long))]
    period: bool,
}

impl HeapsOptions {
    fn chart(&self) -> Chart {
        Chart {
            rule: self.rule.clone(),
            up_to: self.up_to.map(|Count(heap)| heap),
            finds_period: self.period,
        }
    }
}

impl Rules for HeapsOptions {
    fn solver(&self, _: &mut dyn Door, _: &Budget) -> Result<Solver> {
        let mut game = self.chart().game()?;
        if let Some(Count(heap)) = self.up_to {
            game = game.up_to(heap);
        }
        if !self.start.is_empty() {
            game = game.start(self.start.iter().map(|&Count(heap)| heap));
        }
        Ok(game.solver()?)
    }

    fn played(&self) -> &Played {
        &self.played
    }

    fn wording(&self) -> Wording {
        Wording {
            moving: "leaving",
            standing: "The heaps are",
            row: ["position", "positions"],
            how_to_move: "Type all the heaps that your move leaves, such as 1,4,5, or 0 for none. \
                Who cannot move loses.",
        }
    }

    fn can_have_pattern(&self) -> bool {
        true
    }

    fn table_flag(&self) -> Option<&'static str> {
        self.up_to
            .map(|_| "up_to")
            .or(self.period.then_some("period"))
    }

    fn subject(&self) -> Subject {
        Subject::Values(self.chart())
    }
}
