//! A strategy, with the names that its JSON has.

use lastmove::{Outcome, Player, Strategy};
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
        groups: Vec<GroupReport>,
    },
    Tree(TreeReport),
    Chances {
        chances: Vec<ChanceReport>,
    },
}

#[derive(Debug, Serialize)]
pub struct GroupReport {
    #[serde(rename = "move")]
    pub opponent: String,
    pub reply: Option<String>,
    pub words: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct TreeReport {
    pub size: usize,
    pub size_exact: bool,
    #[serde(rename = "tree")]
    pub steps: Vec<StepReport>,
}

#[derive(Debug, Serialize)]
pub struct StepReport {
    pub position: String,
    pub replies: Vec<ReplyReport>,
    /// How many moves the opponent has made to get here, at the least.
    #[serde(skip)]
    pub depth: usize,
}

#[derive(Debug, Serialize)]
pub struct ReplyReport {
    #[serde(rename = "move")]
    pub opponent: String,
    pub reply: Option<String>,
    pub next: Option<usize>,
    pub cut: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub further: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct ChanceReport {
    pub after: Option<String>,
    pub mistakes: Vec<String>,
    pub choices: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub punishments: Vec<GroupReport>,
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

fn convert_all<T, U: From<T>>(items: Vec<T>) -> Vec<U> {
    items.into_iter().map(U::from).collect()
}

impl PlanReport {
    fn of(plan: lastmove::Plan) -> Option<Self> {
        use lastmove::Plan;
        match plan {
            Plan::Pairs(pairs) => Some(Self::Pairs { pairs }),
            Plan::Words { words, groups, .. } => Some(Self::Words {
                words,
                groups: convert_all(groups),
            }),
            Plan::Tree {
                steps,
                size,
                is_measured,
                ..
            } => Some(Self::Tree(TreeReport {
                size,
                size_exact: is_measured,
                steps: convert_all(steps),
            })),
            Plan::Chances(chances) => Some(Self::Chances {
                chances: convert_all(chances),
            }),
            _ => None,
        }
    }
}

impl From<lastmove::Group> for GroupReport {
    fn from(group: lastmove::Group) -> Self {
        Self {
            opponent: group.opponent,
            reply: group.answer,
            words: group.words,
        }
    }
}

impl From<lastmove::Step> for StepReport {
    fn from(step: lastmove::Step) -> Self {
        Self {
            position: step.position,
            replies: convert_all(step.replies),
            depth: step.depth,
        }
    }
}

impl From<lastmove::Reply> for ReplyReport {
    fn from(reply: lastmove::Reply) -> Self {
        Self {
            opponent: reply.opponent,
            reply: reply.answer,
            next: reply.next,
            cut: reply.is_cut,
            further: reply.further,
        }
    }
}

impl From<lastmove::Chance> for ChanceReport {
    fn from(chance: lastmove::Chance) -> Self {
        Self {
            after: chance.after,
            mistakes: chance.mistakes,
            choices: chance.choices,
            punishments: convert_all(chance.punishments),
        }
    }
}
