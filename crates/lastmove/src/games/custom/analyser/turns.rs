//! Judges situations in turns, so that easy ones never wait for hard ones.
//!
//! Each round is longer than the last. The first open situation gets the round, and its search
//! goes on where it paused. If it is still open then, the others share a quarter as much.
//! After each search that is not finished, the lookahead has a short turn.

use std::collections::VecDeque;

use super::{Analyser, Place, Precision, Query, Verdict};
use crate::answer::{Outcome, Result};
use crate::games::custom::situation::Situation;
use crate::games::custom::tuning::{
    FIRST_ROUND_NODES, GLANCE_NODES, MOST_GLANCED_AT, MOST_NODES_WHILE_WAITING, MOST_UNKNOWN_ROWS,
    ROUND_GROWTH, SHARE_OF_OTHERS,
};
use crate::question::Meter;
use crate::rules::Rules;
use crate::solve::expansion::Stop;

/// A situation that has no verdict yet.
struct Task<'a, P> {
    index: usize,
    situation: &'a Situation<P>,
    precision: Precision,
    /// Its figures are out of reach, and only its outcome is still wanted.
    lacks_figures: bool,
}

/// The verdicts so far.
struct Tally<F> {
    verdicts: Vec<Verdict>,
    decided: usize,
    unknown: usize,
    report: F,
}

impl<F: Fn(usize)> Tally<F> {
    fn record(&mut self, index: usize, verdict: Verdict) {
        if verdict.outcome == Outcome::Unknown {
            self.unknown += 1;
        } else {
            self.decided += 1;
            (self.report)(self.decided);
        }
        self.verdicts[index] = verdict;
    }
}

impl<R: Rules> Analyser<R> {
    pub fn verdict(
        &mut self,
        situation: &Situation<R::Position>,
        precision: Precision,
        query: &Query<R>,
    ) -> Result<Verdict> {
        let mut verdicts = self.verdicts(&[situation], precision, query, |_| {})?;
        Ok(verdicts.remove(0))
    }

    /// `report` is told how many are decided.
    pub fn verdicts(
        &mut self,
        situations: &[&Situation<R::Position>],
        precision: Precision,
        query: &Query<R>,
        report: impl Fn(usize),
    ) -> Result<Vec<Verdict>> {
        let wants_figures = self.wants_figures(query.convention);
        let task = |(index, &situation)| Task {
            index,
            situation,
            precision: if wants_figures {
                precision
            } else {
                Precision::Outcome
            },
            lacks_figures: false,
        };
        let mut open = VecDeque::from_iter(situations.iter().enumerate().map(task));
        let mut tally = Tally {
            verdicts: vec![Verdict::of(Outcome::Unknown); situations.len()],
            decided: 0,
            unknown: 0,
            report,
        };
        let mut nodes = FIRST_ROUND_NODES;
        while !open.is_empty() {
            self.play_round(&mut open, &mut tally, nodes, query)?;
            nodes = nodes.saturating_mul(ROUND_GROWTH);
        }
        self.single.tables[query.convention as usize].end_pauses();
        self.product.tables[query.convention as usize].end_pauses();
        Ok(tally.verdicts)
    }

    fn play_round(
        &mut self,
        open: &mut VecDeque<Task<R::Position>>,
        tally: &mut Tally<impl Fn(usize)>,
        nodes: u64,
        query: &Query<R>,
    ) -> Result<()> {
        let lap = query.meter.with_nodes(nodes);
        let (first, nodes_of_first) = loop {
            if tally.unknown > MOST_UNKNOWN_ROWS && query.meter.is_spent() {
                open.clear();
            }
            let Some(mut task) = open.pop_front() else {
                return Ok(());
            };
            let nodes_left = lap.nodes_left();
            match self.take_turn(&mut task, Place::First, &lap, query)? {
                Some(verdict) => tally.record(task.index, verdict),
                None => break (task, nodes_left),
            }
        };
        // Where situations are being decided one after another, none is waiting for a hard one.
        let is_stuck = nodes_of_first > nodes / 2;
        let nodes_of_each = nodes_of_each(nodes, open.len());
        if is_stuck && nodes_of_each > 0 {
            for mut task in std::mem::take(open) {
                let lap = query.meter.with_nodes(nodes_of_each);
                match self.take_turn(&mut task, Place::Later, &lap, query)? {
                    Some(verdict) => tally.record(task.index, verdict),
                    None => open.push_back(task),
                }
            }
        }
        open.push_front(first);
        Ok(())
    }

    /// What the first situation's search writes down may serve the later ones too.
    fn waits_for_first(&self, place: Place) -> bool {
        place == Place::Later && (self.has_met_cycle || self.uses_array())
    }

    /// `None` if the situation needs another turn.
    fn take_turn(
        &mut self,
        task: &mut Task<R::Position>,
        place: Place,
        lap: &Meter,
        query: &Query<R>,
    ) -> Result<Option<Verdict>> {
        let granted = lap.nodes_left();
        let lap = &lap.with_nodes(if self.waits_for_first(place) {
            MOST_NODES_WHILE_WAITING
        } else {
            u64::MAX
        });
        let earlier_reason = query.meter.stopped();
        let mut has_looked_ahead = false;
        loop {
            if let Some(mut verdict) = self.search_task(task, place, lap, query)? {
                verdict.lacks_figures |= task.lacks_figures;
                return Ok(Some(verdict));
            }
            let is_turn_over = lap.nodes_left() == 0 || self.waits_for_first(place);
            // The end of a turn is no reason why anything stays unknown.
            let reason = if is_turn_over {
                earlier_reason
            } else {
                lap.stopped()
            };
            let lookahead_nodes = match place {
                Place::First => granted - lap.nodes_left(),
                Place::Later => granted,
            };
            let has_short_win =
                !has_looked_ahead && self.look_ahead(task.situation, lookahead_nodes, query)?;
            has_looked_ahead = true;
            query.meter.give_up(reason);
            if has_short_win {
                continue;
            }
            if is_turn_over && !query.meter.is_spent() {
                return Ok(None);
            }
            if task.precision == Precision::Outcome {
                let mut verdict = Verdict::of(Outcome::Unknown);
                verdict.lacks_figures = task.lacks_figures;
                return Ok(Some(verdict));
            }
            // Where the figures are out of reach, the outcome may be known all the same.
            task.precision = Precision::Outcome;
            task.lacks_figures = true;
        }
    }

    /// `None` if the lap or the memory runs out. A search that meets a new feature of the rules begins again.
    fn search_task(
        &mut self,
        task: &Task<R::Position>,
        place: Place,
        lap: &Meter,
        query: &Query<R>,
    ) -> Result<Option<Verdict>> {
        let in_lap = Query {
            meter: lap,
            ..*query
        };
        loop {
            let attempt = match task.precision {
                Precision::Outcome => self.outcome(task.situation, place, &in_lap),
                Precision::Figures => self.figures(task.situation, place, &in_lap),
            };
            match attempt {
                Ok(verdict) => return Ok(Some(verdict)),
                Err(Stop::Budget) => return Ok(None),
                Err(Stop::Failed(error)) => return Err(*error),
                Err(Stop::Found(features)) => self.meet_features(features, query)?,
            }
        }
    }
}

/// The nodes for each of so many later situations, in a round of this length.
fn nodes_of_each(round: u64, others: usize) -> u64 {
    let share = round / SHARE_OF_OTHERS / others.max(1) as u64;
    match share {
        GLANCE_NODES.. => share,
        _ if others <= MOST_GLANCED_AT => GLANCE_NODES,
        _ => 0,
    }
}
