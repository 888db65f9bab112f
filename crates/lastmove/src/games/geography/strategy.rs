//! Strategies of geography: pairs from a matching, or replies that are looked up where they can be.

use super::game::GeographyArena;
use super::rules::{Burn, GeographyRules};
use super::shortcuts::ResidualGraph;
use crate::answer::{Outcome, Result};
use crate::arena::{Arena, Guidance, Guide, Play, Question, Strategies};
use crate::collections::lists::{Lists, Side};
use crate::solve::forest::MoveVerdicts;
use crate::solve::matching::Matching;
use crate::solve::retrograde::Retrograde;

/// On a graph with no more edges, a kernel for each reply costs nothing, and merges more positions.
const FEW_EDGES: usize = 200;

/// What one solve says about all the replies, so that none needs a solve of its own.
enum KnownReplies {
    /// Each reply is solved for.
    Nothing,
    /// Backward induction on a directed graph. Once play is among the vertices that it decides, the
    /// plies left only fall, so nothing that play has used is ever needed again.
    Ranks(Retrograde),
    Tree(MoveVerdicts),
    /// For each vertex, whether it is in an even kernel that holds the token. Every move out of the
    /// kernel can be answered by a move back into it.
    Kernel(Vec<bool>),
}

impl KnownReplies {
    /// For the player who is not to move, and who wins.
    fn new(game: &GeographyArena, question: Question) -> Self {
        let (rules, convention) = (&game.rules, question.convention);
        if let Some(forest) = game.forest() {
            return Self::Tree(forest.verdicts(convention).by_move());
        }
        let token = rules.token();
        let residual = ResidualGraph {
            rules,
            edges: &rules.edges_left(),
            from: None,
            targets: token.as_slice(),
            convention,
        };
        if rules.directed {
            return Self::Ranks(residual.induction());
        }
        if let Some(token) = token
            && rules.burn == Burn::Edge
            && rules.graph.edges.len() > FEW_EDGES
            && !convention.is_misere()
            && let Some(kernel) = residual.kernel_through(token, question.meter)
        {
            return Self::Kernel(kernel);
        }
        Self::Nothing
    }

    /// A winning move, if one is known.
    fn reply(&self, rules: &GeographyRules) -> Option<u32> {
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
    fn key(&self, rules: &GeographyRules) -> Option<String> {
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

struct GeographyGuide<'a> {
    game: &'a mut GeographyArena,
    known: KnownReplies,
    /// Whether the last reply was among the known ones.
    knew_reply: bool,
}

impl Strategies for GeographyArena {
    fn guide(&mut self, question: Question) -> Result<Guidance<'_>> {
        // In a forest the token can never come back, so burning edges is burning vertices.
        let burns_vertices = self.rules.burn == Burn::Vertex || self.forest().is_some();
        if burns_vertices && !self.rules.directed && !question.convention.is_misere() {
            let names = &self.rules.graph.names;
            let pairs = reachable_pairs(&self.rules).into_iter();
            let named = pairs.map(|pair| pair.map(|vertex| names.get(vertex)));
            return Ok(Guidance::Pairs(named.collect()));
        }
        Ok(Guidance::Replies(Box::new(GeographyGuide {
            known: KnownReplies::new(self, question),
            game: self,
            knew_reply: false,
        })))
    }
}

impl Guide for GeographyGuide<'_> {
    fn game(&mut self) -> &mut dyn Play {
        self.game
    }

    fn reply(&mut self, question: Question) -> Result<Option<String>> {
        let rules = &self.game.rules;
        let known = self.known.reply(rules);
        self.knew_reply = known.is_some() || rules.targets().is_empty();
        if self.knew_reply {
            return Ok(known.map(|to| rules.graph.names.get(to)));
        }
        self.game.advise(question)
    }

    fn reply_cost(&self) -> usize {
        let rules = &self.game.rules;
        if self.knew_reply {
            0
        } else {
            rules.vertices() + rules.graph.edges.len()
        }
    }

    fn key(&mut self) -> String {
        let known = self.known.key(&self.game.rules);
        known.unwrap_or_else(|| self.game.key())
    }
}

/// The pairs of a maximum matching that play can reach, in order.
///
/// The opponent can only move to a vertex that every maximum matching of the rest covers, and
/// the reply is its mate. A line that got stuck would be an augmenting path.
fn reachable_pairs(rules: &GeographyRules) -> Vec<[u32; 2]> {
    let mut edges = rules.edges_left().into_owned();
    if let Some(token) = rules.token() {
        edges.retain(|edge| !edge.contains(&token));
    }
    let neighbours = Lists::of_edges(rules.vertices(), &edges, Side::Neighbours);
    let matching = Matching::maximum(&neighbours);
    let mut waiting = rules.targets();
    let mut is_reached = vec![false; rules.vertices()];
    let mut pairs = Vec::new();
    while let Some(vertex) = waiting.pop() {
        if is_reached[vertex as usize] {
            continue;
        }
        is_reached[vertex as usize] = true;
        let Some(mate) = matching.mate(vertex) else {
            continue;
        };
        pairs.push([vertex.min(mate), vertex.max(mate)]);
        let onward = neighbours[mate].iter();
        waiting.extend(onward.filter(|&&other| other != vertex && other != mate));
    }
    pairs.sort_unstable();
    pairs.dedup();
    pairs
}
