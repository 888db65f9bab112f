//! Word chains and geography, as a network whose links are used up.

mod boxes;
pub mod network;
pub mod stock;
pub mod whole;

use std::collections::HashMap;

use boxes::Boxes;
use stock::Stock;
use whole::{TrailPosition, TrailRules};

use crate::examiner::{
    CheckBudget, Examiner, Finding, ProofScope, Result, out_of_place, refute, require,
};
use crate::format::{ProofOutcome, ProofStep, Reduction};
use crate::positions::PositionsExaminer;
use crate::positions::rules::BareMove;

/// A position of a network.
#[derive(Debug, Clone)]
pub struct BareTrails {
    pub stock: Stock,
    /// The link of each legal move.
    pub moves: Vec<u32>,
    pub misere: bool,
}

impl BareTrails {
    /// The links of the moves that closed places and places without moves leave open, each once.
    pub fn open_links(&self) -> Vec<u32> {
        let mut links = self.moves.clone();
        links.retain(|&link| self.plain_outcome(link).is_none());
        links.sort_unstable();
        links.dedup();
        links
    }

    /// The outcome of a legal move for its maker, if the place that it leads to says it all.
    pub fn plain_outcome(&self, link: u32) -> Option<ProofOutcome> {
        let opponent_wins = self.stock.mover_wins(self.stock.network.link(link).to)?;
        Some(ProofOutcome::win_if(!opponent_wins))
    }

    /// The stock without what cannot be reached after an open move.
    pub fn core(&self) -> Stock {
        let mut core = self.stock.clone();
        let links = self.open_links().into_iter();
        core.trim(links.map(|link| self.stock.network.link(link).to).collect());
        core
    }
}

/// What decides the moves that closed places leave open.
enum Rest {
    Nothing,
    Boxes {
        boxes: Box<Boxes>,
        /// The open links, with their outcomes once they have one.
        openings: HashMap<u32, Option<ProofOutcome>>,
    },
    Positions(Box<PositionsExaminer<TrailRules>>),
}

pub struct TrailsExaminer {
    trails: BareTrails,
    rest: Rest,
}

impl TrailsExaminer {
    pub fn new(trails: BareTrails) -> Self {
        Self {
            trails,
            rest: Rest::Nothing,
        }
    }

    fn close(&mut self, places: Vec<(u32, Option<u32>)>) -> Result<()> {
        require!(!places.is_empty(), "the step adds nothing");
        for (place, link) in places {
            if let Err(cause) = self.trails.stock.close(place, link) {
                return refute(format!("place {place} cannot be closed: {cause}"));
            }
        }
        Ok(())
    }

    fn begin_rest(&mut self, step: &ProofStep) {
        let is_box = matches!(
            step,
            ProofStep::Won { .. } | ProofStep::Lost { .. } | ProofStep::Opening { .. }
        );
        self.rest = if is_box && !self.trails.stock.network.is_two_way {
            let links = self.trails.open_links().into_iter();
            Rest::Boxes {
                boxes: Box::new(Boxes::new(self.trails.core())),
                openings: links.map(|link| (link, None)).collect(),
            }
        } else {
            let whole = TrailRules(self.trails.stock.clone());
            let examiner = PositionsExaminer::new(whole, TrailPosition::default(), 0);
            Rest::Positions(Box::new(examiner))
        };
    }

    /// For each legal move, its outcome if the steps establish it.
    pub fn outcomes(&mut self, budget: &CheckBudget) -> Result<Vec<Option<ProofOutcome>>> {
        let mut decided = HashMap::new();
        match &mut self.rest {
            Rest::Nothing => {}
            Rest::Boxes { openings, .. } => decided = std::mem::take(openings),
            Rest::Positions(positions) => {
                let whole = TrailRules(self.trails.stock.clone());
                let links = self.trails.open_links();
                let after =
                    |&link: &u32| BareMove::plain(whole.after(&TrailPosition::default(), link));
                let moves: Vec<_> = links.iter().map(after).collect();
                let outcomes = positions.conclude_for(&moves, budget)?;
                decided.extend(links.into_iter().zip(outcomes));
            }
        }
        let outcome = |link| {
            self.trails
                .plain_outcome(link)
                .or_else(|| *decided.get(&link)?)
        };
        Ok(self.trails.moves.iter().copied().map(outcome).collect())
    }
}

/// The outcome of an open first move for its maker.
fn examine_opening(
    boxes: &Boxes,
    link: u32,
    reductions: &[Reduction],
    inside: Option<u32>,
    budget: &CheckBudget,
) -> Result<ProofOutcome> {
    let mut stock = boxes.base.clone();
    let token = stock.network.link(link).to;
    stock.take(link, 1);
    for (&reduction, number) in reductions.iter().zip(1..) {
        budget.poll()?;
        if let Err(cause) = stock.reduce(reduction, token) {
            return refute(format!("reduction {number} does not apply: {cause}"));
        }
    }
    let opponent_wins = match (stock.mover_wins(token), inside) {
        (Some(wins), None) => wins,
        (None, Some(number)) => boxes.mover_wins(number, &stock, token)?,
        _ => return refute("an opening has a box if its reductions leave it open, and only then"),
    };
    Ok(ProofOutcome::win_if(!opponent_wins))
}

impl Examiner for TrailsExaminer {
    fn size(&self) -> usize {
        self.trails.stock.counts.len() + self.trails.stock.network.places()
    }

    fn step(&mut self, step: ProofStep, line: usize, budget: &CheckBudget) -> Result<()> {
        if let Rest::Nothing = self.rest {
            match step {
                ProofStep::Closed(_) if self.trails.stock.network.is_two_way => {
                    return out_of_place();
                }
                ProofStep::Closed(places) => return self.close(places),
                _ => self.begin_rest(&step),
            }
        }
        let (boxes, openings) = match &mut self.rest {
            Rest::Boxes { boxes, openings } => (boxes, openings),
            Rest::Positions(positions) => return positions.step(step, line, budget),
            Rest::Nothing => return out_of_place(),
        };
        match step {
            ProofStep::Won { place, by } => boxes.add_won(place, by, budget),
            ProofStep::Lost {
                place,
                answers,
                forced,
            } => boxes.add_lost(place, &answers, forced, budget),
            ProofStep::Opening {
                link,
                reductions,
                inside,
            } => {
                require!(
                    openings.get(&link) == Some(&None),
                    "link {link} is no open move"
                );
                let outcome = examine_opening(boxes, link, &reductions, inside, budget)?;
                openings.insert(link, Some(outcome));
                Ok(())
            }
            _ => out_of_place(),
        }
    }

    fn conclude(&mut self, _: ProofScope, budget: &CheckBudget) -> Result<Finding> {
        let if_stuck = ProofOutcome::win_if(self.trails.misere);
        Ok(Finding::of_moves(self.outcomes(budget)?, if_stuck))
    }
}
