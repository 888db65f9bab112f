//! A strategy, with the names that its JSON has.

use lastmove::{Chance, Group, Outcome, Plan, Player, Step, Strategy};
use serde::Serialize;

use super::verdict::Verdict;

#[derive(Debug, Serialize)]
pub struct StrategyReport {
    #[serde(flatten)]
    pub verdict: Verdict,
    pub player: Player,
    pub player_outcome: Outcome,
    pub first: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub further: Vec<String>,
    #[serde(flatten)]
    pub plan: Option<PlanReport>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unfamiliar: Vec<String>,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum PlanReport {
    Pairs {
        pairs: Vec<[String; 2]>,
    },
    Words {
        words: Vec<String>,
        groups: Vec<Group>,
    },
    Tree(TreeReport),
    Chances {
        chances: Vec<Chance>,
    },
}

#[derive(Debug, Serialize)]
pub struct TreeReport {
    pub size: usize,
    pub size_exact: bool,
    #[serde(rename = "tree")]
    pub steps: Vec<Step>,
}

impl From<Strategy> for StrategyReport {
    fn from(strategy: Strategy) -> Self {
        Self {
            verdict: strategy.solution.into(),
            player: strategy.player,
            player_outcome: strategy.outcome,
            first: strategy.first,
            further: strategy.further,
            plan: PlanReport::of(strategy.plan),
            unfamiliar: strategy.unfamiliar,
        }
    }
}

impl PlanReport {
    fn of(plan: Plan) -> Option<Self> {
        match plan {
            Plan::Pairs(pairs) => Some(Self::Pairs { pairs }),
            Plan::Words { words, groups, .. } => Some(Self::Words { words, groups }),
            Plan::Tree {
                steps,
                size,
                is_measured,
                ..
            } => Some(Self::Tree(TreeReport {
                size,
                size_exact: is_measured,
                steps,
            })),
            Plan::Chances(chances) => Some(Self::Chances { chances }),
            _ => None,
        }
    }
}
