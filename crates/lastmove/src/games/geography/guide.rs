//! What one solve says about all the replies of a strategy, so that none needs a solve of its own.

use super::rules::{Burn, GeographyRules};
use super::shortcuts::Question;
use crate::answer::{Convention, Outcome};
use crate::question::Meter;
use crate::solve::forest::{Forest, MoveVerdicts};
use crate::solve::retrograde::Retrograde;

/// On a graph with no more edges, a kernel for each reply costs nothing, and merges more positions.
const FEW_EDGES: usize = 200;

#[derive(Default)]
pub(super) enum Guide {
    /// Each reply is solved for.
    #[default]
    Nothing,
    /// Backward induction on a directed graph. Once play is among the vertices that it decides, the
    /// plies left only fall, so nothing that play has used is ever needed again.
    Ranks(Retrograde),
    Tree(MoveVerdicts),
    /// For each vertex, whether it is in an even kernel that holds the token. Every move out of the
    /// kernel can be answered by a move back into it.
    Kernel(Vec<bool>),
}

impl Guide {
    /// For the player who is not to move, and who wins.
    pub fn new(
        rules: &GeographyRules,
        forest: Option<&Forest>,
        convention: Convention,
        meter: &Meter,
    ) -> Self {
        if let Some(forest) = forest {
            return Self::Tree(forest.verdicts(convention).by_move());
        }
        let token = rules.token();
        let question = Question {
            rules,
            edges: &rules.edges_left(),
            from: None,
            targets: token.as_slice(),
            convention,
        };
        if rules.directed {
            return Self::Ranks(question.induction());
        }
        if let Some(token) = token
            && rules.burn == Burn::Edge
            && rules.graph.edges.len() > FEW_EDGES
            && !convention.is_misere()
            && let Some(kernel) = question.kernel_through(token, meter)
        {
            return Self::Kernel(kernel);
        }
        Self::Nothing
    }

    /// A winning move, if the guide knows one.
    pub fn reply(&self, rules: &GeographyRules) -> Option<u32> {
        let token = rules.token()?;
        let mut targets = rules.targets().into_iter();
        match self {
            Self::Nothing => None,
            Self::Ranks(analysis) => {
                let best = targets.min_by_key(|&to| analysis.rank(to));
                best.filter(|&to| analysis.outcome(to) == Outcome::Loss)
            }
            Self::Tree(verdicts) => targets.find(|&to| verdicts.wins(token, to)),
            Self::Kernel(kernel) => targets.find(|&to| kernel[to as usize]),
        }
    }

    /// A key for the position, if that needs no look at the whole graph.
    pub fn key(&self, rules: &GeographyRules) -> Option<String> {
        let token = rules.token()?;
        match self {
            Self::Ranks(analysis) if analysis.outcome(token) == Outcome::Loss => {
                Some(format!("on {token}"))
            }
            Self::Tree(_) => Some(format!("{:?}", rules.path.rchunks(2).next())),
            Self::Kernel(_) => Some(format!("{token} {:x}", rules.hash_of_used())),
            _ => None,
        }
    }
}
