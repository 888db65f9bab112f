//! Holds `canonical` and `parts` against the moves.
//!
//! The searches swap each position for what those two give. That is sound just if every position's
//! own moves give it the value of what it is swapped for. So this is tested on each position that
//! is written out, and in a large game on the small positions at the end of some random playouts.

use fastrand::Rng;
use hashbrown::HashSet;

use super::short_search::{Equivalence, ShortSearch};
use super::{Analyser, Query};
use crate::answer::{Convention, Error, Outcome, Result, quote};
use crate::arena::Question;
use crate::games::custom::situation::name_of_parts;
use crate::games::custom::tuning::{
    LONGEST_PLAYOUT, MOST_MOVES_LISTED, MOST_TOO_LARGE, NODES_PER_PLAYOUT, PLAYOUTS,
    SIBLINGS_TESTED,
};
use crate::rules::{Feature, MoveList, Rules, Seat};
use crate::solve::expansion;
use crate::solve::explicit_graph::ExplicitGraph;
use crate::solve::explore::{GraphNode, NodeKind};

impl<R: Rules> Analyser<R> {
    pub(super) fn short_search(&self, question: Question) -> ShortSearch<R::Position> {
        ShortSearch::new(&self.terms, self.wants, question)
    }

    fn has_reductions(&self, convention: Convention) -> bool {
        let splits = self.terms.has_parts && !convention.is_misere();
        !self.terms.is_built_in && (splits || !self.terms.lacks_canonical)
    }

    /// Tests random playouts, unless that is done for what this question needs. It takes at most half
    /// of the time, and a later question goes on with the playouts that are left.
    pub fn audit_playouts(&mut self, query: &Query<R>) -> Result<()> {
        let convention = query.convention;
        if !self.has_reductions(convention) || self.has_met_cycle || query.roots.is_empty() {
            return Ok(());
        }
        let half = query.meter.share(2);
        let mut short_search = self.short_search(Question::new(convention, &half));
        let Some(equivalence) = short_search.equivalence(&self.pool) else {
            return Ok(());
        };
        let purpose = (convention, equivalence);
        let done = self.audited_playouts.get(&purpose).copied();
        let mut tested = HashSet::new();
        let known = self.pool.known;
        let mut has_new_features = false;
        for number in done.unwrap_or(0)..PLAYOUTS {
            if short_search.meter.is_spent() {
                break;
            }
            self.without_noting_features(|analyser| {
                let playout = analyser.random_playout(query, number)?;
                let ended = analyser.test_playout(playout, &mut tested, &mut short_search);
                has_new_features |= analyser.pool.known != known;
                ended
            })?;
            self.audited_playouts.insert(purpose, number + 1);
        }
        // A search would not meet a feature again that lies behind a position of its table.
        let nodes = short_search.meter.nodes();
        let can_be_kept = !has_new_features && nodes < query.meter.nodes_left();
        if can_be_kept && self.start_from(short_search, purpose) {
            query.meter.count_nodes(nodes);
        }
        Ok(())
    }

    /// Gives a search that knows nothing yet what the tests have proved, which it would prove again.
    /// Returns whether it did.
    fn start_from(
        &mut self,
        tests: ShortSearch<R::Position>,
        (convention, equivalence): (Convention, Equivalence),
    ) -> bool {
        let nimbers = &mut self.single.tables[convention as usize].nimbers;
        match equivalence {
            Equivalence::Form if self.forms.is_empty() => self.forms = tests.forms,
            Equivalence::Winner | Equivalence::GrundyValue if nimbers.is_empty() => {
                *nimbers = tests.tables.nimbers
            }
            _ => return false,
        }
        true
    }

    /// Tests every position that is written out, the deepest first.
    pub fn audit_written(
        &mut self,
        written: &mut ExplicitGraph<R::Position>,
        question: Question,
    ) -> Result<()> {
        let convention = question.convention;
        if !self.has_reductions(convention) || !written.is_complete() {
            return Ok(());
        }
        let mut short_search = self.short_search(question);
        let equivalence = short_search.equivalence(&self.pool);
        let has_outcomes = !self.terms.is_scored && !written.explored.features.has(Feature::Sum);
        let needs_only_outcomes =
            matches!(equivalence, Some(Equivalence::Winner | Equivalence::Worth));
        self.without_noting_features(|analyser| {
            for number in (0..written.explored.numbering.len()).rev() {
                let node = written.explored.numbering.items[number].clone();
                let NodeKind::Turn(seat) = node.kind else {
                    continue;
                };
                if question.meter.is_spent() {
                    return Err(Error::out_of_budget());
                }
                let is_compared =
                    has_outcomes && analyser.test_outcome(written, &node, seat, convention)?;
                let is_settled = is_compared && needs_only_outcomes;
                if !is_settled && !analyser.pool.known.has(Feature::Cycle) {
                    analyser.test(&node.position, seat, &mut short_search)?;
                }
            }
            let audited = equivalence.map(|equivalence| ((convention, equivalence), PLAYOUTS));
            analyser.audited_playouts.extend(audited);
            Ok(())
        })
    }

    /// Runs an audit. The features that it meets do not choose the question's method, and if it
    /// runs out of time, the question goes on without it.
    fn without_noting_features(
        &mut self,
        audit: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let known = self.pool.known;
        let audited = audit(self);
        self.pool.known = known;
        match audited {
            Err(Error::Budget(_)) => Ok(()),
            audited => audited,
        }
    }

    /// The positions of a playout and some beside it, in the order of play. Every other playout goes on
    /// from the reduced positions, as a search does.
    fn random_playout(
        &mut self,
        query: &Query<R>,
        number: u64,
    ) -> Result<Vec<(R::Position, Seat)>> {
        let mut rng = Rng::with_seed(number);
        let root = &query.roots[rng.usize(..query.roots.len())];
        let mut here = rng
            .choice(&root.parts)
            .map(|part| (part.clone(), root.seat));
        let mut playout = Vec::new();
        let mut moves = MoveList::new();
        let mut listed = 0;
        for _ in 0..LONGEST_PLAYOUT {
            let Some((mut position, seat)) = here.take().filter(|_| listed < MOST_MOVES_LISTED)
            else {
                break;
            };
            playout.push((position.clone(), seat));
            if number % 2 == 1 {
                let reduced = self.reduced(&position, query.convention)?;
                position = rng.choice(reduced).unwrap_or(position);
            }
            expansion::expand(&mut self.pool.rules, &position, seat, &mut moves)?;
            listed += moves.len();
            let mut after = Vec::new();
            for (parts, effect) in moves.iter() {
                let next = if effect.again {
                    seat
                } else {
                    self.terms.opposite(seat)
                };
                after.extend(parts.iter().map(|part| (part, next)));
            }
            rng.shuffle(&mut after);
            let mut after = after.into_iter().map(|(part, next)| (part.clone(), next));
            here = after.next();
            playout.extend(after.take(SIBLINGS_TESTED));
        }
        Ok(playout)
    }

    /// From the end of the playout, where positions are smallest.
    fn test_playout(
        &mut self,
        playout: Vec<(R::Position, Seat)>,
        tested: &mut HashSet<(R::Position, Seat)>,
        short_search: &mut ShortSearch<R::Position>,
    ) -> Result<()> {
        let last_node = short_search.meter.nodes() + NODES_PER_PLAYOUT;
        let mut passed_over = 0;
        for turn in playout.into_iter().rev() {
            if short_search.meter.nodes() >= last_node || passed_over == MOST_TOO_LARGE {
                break;
            }
            if tested.insert(turn.clone()) {
                passed_over += usize::from(!self.test(&turn.0, turn.1, short_search)?);
            }
        }
        Ok(())
    }

    /// What a search swaps a position for.
    fn reduced(
        &mut self,
        position: &R::Position,
        convention: Convention,
    ) -> Result<Vec<R::Position>> {
        let mut parts = Vec::new();
        let has_parts = self.terms.has_parts && !convention.is_misere();
        let rules = &mut self.pool.rules;
        expansion::split(rules, position.clone(), has_parts, &mut parts)?;
        Ok(parts)
    }

    /// Returns false if the position is too large to test.
    fn test(
        &mut self,
        position: &R::Position,
        seat: Seat,
        short_search: &mut ShortSearch<R::Position>,
    ) -> Result<bool> {
        let reduced = self.reduced(position, short_search.convention)?;
        if reduced == std::slice::from_ref(position) {
            return Ok(true);
        }
        match short_search.describe_both(&mut self.pool, position, seat)? {
            Some(both) if both[0] != both[1] => Err(self.contradiction(position, &reduced, both)),
            found => Ok(found.is_some()),
        }
    }

    /// Returns false if the position's canonical image is not written out.
    fn test_outcome(
        &mut self,
        written: &mut ExplicitGraph<R::Position>,
        node: &GraphNode<R::Position>,
        seat: Seat,
        convention: Convention,
    ) -> Result<bool> {
        let Some(image) = self.pool.rules.canonical(&node.position)? else {
            return Ok(true);
        };
        let image = GraphNode::turn(image, seat);
        let outcomes = [node, &image].map(|node| written.outcome(node, convention));
        if outcomes[1] == Outcome::Unknown || outcomes[0] == outcomes[1] {
            return Ok(outcomes[0] == outcomes[1]);
        }
        let both = outcomes.map(|outcome| match outcome {
            Outcome::Win => "a win".to_owned(),
            Outcome::Loss => "a loss".to_owned(),
            Outcome::Draw | Outcome::Unknown => "a draw".to_owned(),
        });
        Err(self.contradiction(&node.position, &[image.position], both))
    }

    fn contradiction(
        &mut self,
        position: &R::Position,
        reduced: &[R::Position],
        [own, other]: [String; 2],
    ) -> Error {
        let rules = &mut self.pool.rules;
        let mut parts = Vec::new();
        let is_split = self.terms.has_parts && rules.parts(position.clone(), &mut parts).is_ok();
        let is_image = rules
            .canonical(position)
            .is_ok_and(|image| image.as_slice() == reduced);
        let culprit = if is_split && parts == reduced {
            "`parts`"
        } else if is_image && !reduced.is_empty() {
            "`canonical`"
        } else {
            "`parts` with `canonical`"
        };
        let reduced = name_of_parts(reduced, rules);
        self.terms.refuse(format!(
            "{culprit} contradicts the moves: it takes {} for {}, but by their moves the player \
             to move has {own} in the first and {other} in the second",
            quote(&rules.name(position)),
            quote(&reduced),
        ))
    }
}
