//! The searches over one kind of position, and what each has proved so far.

use std::hash::Hash;

use super::choice::Method;
use super::verdict::Verdict;
use crate::answer::{Convention, Outcome, Result};
use crate::question::Meter;
use crate::rules::{Effect, Rules, Seat, Terms};
use crate::solve::alpha_beta::{AlphaBetaSearch, SeatedPosition, WorthBounds, margin};
use crate::solve::array::ArraySearch;
use crate::solve::depth_first::{RulesPool, WhenFull};
use crate::solve::expansion::Stop;
use crate::solve::explicit_graph::ExplicitGraph;
use crate::solve::explore::GraphNode;
use crate::solve::lookahead::Lookahead;
use crate::solve::nimbers::NimberSearch;

/// Where a search starts: a situation, without its points so far.
#[derive(Debug)]
pub(super) struct Start<'a, P> {
    /// One position, except for Grundy values.
    pub sum: &'a [P],
    pub seat: Seat,
    /// Of the move that led here.
    pub effect: Effect,
}

impl<'a, P: Clone> Start<'a, P> {
    pub fn turn(&self) -> SeatedPosition<'a, P> {
        SeatedPosition {
            position: &self.sum[0],
            seat: self.seat,
        }
    }

    /// The same turn, at the position of another game.
    pub fn with_sum<'b, Q>(&self, sum: &'b [Q]) -> Start<'b, Q> {
        Start {
            sum,
            seat: self.seat,
            effect: self.effect,
        }
    }

    pub fn node(&self) -> GraphNode<P> {
        GraphNode::after(self.sum[0].clone(), self.seat, self.effect)
    }
}

/// The searches for one convention.
pub(super) struct Tables<P: Clone + Eq + Hash + Send> {
    pub nimbers: NimberSearch<P>,
    /// Its table also has what the lookahead and the guesses prove, whatever the method.
    pub alpha_beta: AlphaBetaSearch<P>,
    pub lookahead: Lookahead<P>,
    pub array: Option<ArraySearch<P>>,
}

impl<P: Clone + Eq + Hash + Send> Tables<P> {
    pub fn new(terms: &Terms, convention: Convention) -> Self {
        Self {
            nimbers: NimberSearch::new(terms, convention, WhenFull::Forget),
            alpha_beta: AlphaBetaSearch::new(terms, convention),
            lookahead: Lookahead::default(),
            array: None,
        }
    }

    pub fn bytes(&self) -> usize {
        self.nimbers.bytes() + self.alpha_beta.bytes() + self.lookahead.bytes() + self.array_bytes()
    }

    pub fn array_bytes(&self) -> usize {
        self.array.as_ref().map_or(0, ArraySearch::bytes)
    }

    pub fn end_pauses(&mut self) {
        self.nimbers.end_pause();
        self.alpha_beta.end_pause();
    }

    pub fn has_forgotten(&self) -> bool {
        self.nimbers.has_forgotten() || self.alpha_beta.has_forgotten()
    }

    /// The move into the loss that was proved first. Its proof rests only on losses that were proved
    /// earlier still, so a winner who always takes that move never meets a position twice.
    fn earliest_proved(
        &mut self,
        rules: &mut impl Rules<Position = P>,
        moves: &[Start<P>],
    ) -> Result<Option<usize>, Stop> {
        let mut proved = Vec::new();
        for (index, next) in moves.iter().enumerate() {
            if let Some(times) = self.nimbers.when_proved_lost(rules, next.sum)? {
                proved.push((times, index));
            }
        }
        Ok(proved.into_iter().min().map(|(_, index)| index))
    }

    /// The move that is proved to be worth most, if it wins outright or no move can be better.
    /// A win's proof is shorter than that of the position before it, so these moves end the game.
    fn best_proved(
        &mut self,
        rules: &mut impl Rules<Position = P>,
        here: Start<P>,
        moves: &[Start<P>],
    ) -> Result<Option<usize>, Stop> {
        let own = self.alpha_beta.known(rules, &here.turn())?;
        let mut best = (None, WorthBounds::ANY.lower);
        for (index, next) in moves.iter().enumerate() {
            let after = self.alpha_beta.known(rules, &next.turn())?;
            let least = after.before(next.effect).lower;
            if least > best.1 {
                best = (Some(index), least);
            }
        }
        let (index, least) = best;
        let wins_outright = least >= own.lower.max(1) && margin(least).is_none();
        Ok(index.filter(|_| wins_outright || least >= own.upper))
    }

    /// Searches by nimbers if that is the method, and else by alpha-beta.
    pub fn search<R: Rules<Position = P>>(
        &mut self,
        method: Method,
        pool: &mut RulesPool<R>,
        start: Start<P>,
        lead: i64,
        meter: &Meter,
    ) -> Result<Verdict, Stop> {
        Ok(Verdict::of(match method {
            Method::Nimbers => Outcome::win_if(self.nimbers.mover_wins(pool, start.sum, meter)?),
            _ => self.alpha_beta.outcome(pool, &start.turn(), lead, meter)?,
        }))
    }
}

pub(super) struct Searches<P: Clone + Eq + Hash + Send> {
    /// By convention.
    pub tables: [Tables<P>; 2],
    /// The game from the start, or from a later position, as far as it is written out.
    pub written: Option<ExplicitGraph<P>>,
}

impl<P: Clone + Eq + Hash + Send> Searches<P> {
    pub fn new(terms: &Terms) -> Self {
        Self {
            tables: [Convention::Normal, Convention::Misere]
                .map(|convention| Tables::new(terms, convention)),
            written: None,
        }
    }

    pub fn table_bytes(&self) -> usize {
        self.tables.iter().map(Tables::bytes).sum()
    }

    pub fn bytes(&self) -> usize {
        let written = self.written.as_ref();
        self.table_bytes() + written.map_or(0, |written| written.explored.bytes())
    }

    pub fn by_written(&mut self, node: &GraphNode<P>, convention: Convention) -> Verdict {
        let Some(written) = &mut self.written else {
            return Verdict::of(Outcome::Unknown);
        };
        let mut verdict = Verdict::of(written.outcome(node, convention));
        if verdict.outcome == Outcome::Draw {
            let number = written.number(node);
            verdict.ending = number.and_then(|number| written.ending(number));
        }
        verdict
    }

    /// The index of the move that this method has proved to be good.
    pub fn proved_move(
        &mut self,
        rules: &mut impl Rules<Position = P>,
        method: Method,
        here: Start<P>,
        moves: &[Start<P>],
        convention: Convention,
    ) -> Result<Option<usize>, Stop> {
        let tables = &mut self.tables[convention as usize];
        match method {
            Method::Retrograde => Ok(self.best_written(here, moves, convention)),
            Method::Nimbers => tables.earliest_proved(rules, moves),
            Method::AlphaBeta | Method::Race => tables.best_proved(rules, here, moves),
            // A form rests on all positions after it, so play cannot cycle, and any winning move will do.
            Method::Forms => Ok(None),
        }
    }

    /// The quickest win or the slowest loss, if what is written decides the position.
    fn best_written(
        &mut self,
        here: Start<P>,
        moves: &[Start<P>],
        convention: Convention,
    ) -> Option<usize> {
        let written = self.written.as_mut()?;
        let outcome = written.outcome(&here.node(), convention);
        let best =
            (0..moves.len()).min_by_key(|&index| written.rank(&moves[index].node(), convention))?;
        // A position that equals only itself is written out, but its twin in another call is not.
        let after = written.outcome(&moves[best].node(), convention);
        (outcome != Outcome::Unknown && after.for_opponent() == outcome).then_some(best)
    }
}
