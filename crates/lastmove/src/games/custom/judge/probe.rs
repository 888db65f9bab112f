//! Short searches with tables of their own, which test what the real searches would believe.

use std::hash::Hash;

use super::choice::{self, Method, Wants};
use super::searches::Tables;
use crate::answer::{Convention, Result};
use crate::question::Meter;
use crate::rules::{Feature, Rules, Seat, Terms};
use crate::saved::NimberFact;
use crate::solve::alpha_beta::{Turn, margin};
use crate::solve::depth_first::Team;
use crate::solve::forms::FormSearch;
use crate::solve::referee::Stop;

/// A position that takes more nodes than this is not small, and is passed over.
const MOST_NODES: u64 = 512;

/// What two positions must share for one to stand for the other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Likeness {
    /// In a game without sides, ties, points or extra turns.
    Winner,
    GrundyValue,
    /// The outcome, and the score if there is one.
    Worth,
    Form,
}

pub(super) struct Probe<P: Clone + Eq + Hash + Send> {
    terms: Terms,
    wants: Wants,
    convention: Convention,
    tables: Tables<P>,
    forms: FormSearch<P>,
    /// It counts nothing against the question.
    pub meter: Meter,
}

impl<P: Clone + Eq + Hash + Send> Probe<P> {
    pub fn new(terms: &Terms, wants: Wants, convention: Convention, meter: &Meter) -> Self {
        let mut tables = Tables::new(terms, convention);
        tables.pruning.expand_images();
        Self {
            terms: terms.clone(),
            wants: wants.under(convention),
            convention,
            tables,
            forms: FormSearch::new(terms),
            meter: meter.uncounted(),
        }
    }

    /// `None` where no search would use `canonical` or `parts`.
    pub fn likeness<R>(&self, team: &Team<R>) -> Option<Likeness> {
        let has_sums = team.known.has(Feature::Sum);
        let is_misere = self.convention.is_misere();
        if (has_sums && is_misere) || choice::check(&self.terms, team.known, self.wants).is_err() {
            return None;
        }
        let adds_values = !is_misere && (has_sums || self.terms.has_parts || self.wants.any());
        Some(
            match choice::search_for(&self.terms, team.known, self.wants, self.convention) {
                Method::Nimbers if adds_values => Likeness::GrundyValue,
                Method::Nimbers => Likeness::Winner,
                Method::Forms | Method::Race => Likeness::Form,
                Method::Pruning | Method::Written => Likeness::Worth,
            },
        )
    }

    /// Runs a short search, again after each new feature. `None` if it is too long or meets a cycle.
    fn attempt<R: Rules<Position = P>, T>(
        &mut self,
        team: &mut Team<R>,
        search: impl Fn(&mut Self, &mut Team<R>, Likeness, &Meter) -> Result<T, Stop>,
    ) -> Result<Option<T>> {
        let meter = self.meter.with_nodes(MOST_NODES);
        while let Some(likeness) = self.likeness(team) {
            match search(self, team, likeness, &meter) {
                Ok(found) => return Ok(Some(found)),
                Err(Stop::Found(features)) if !features.has(Feature::Cycle) => {
                    team.known.add_all(features);
                }
                Err(Stop::Failed(error)) => return Err(*error),
                Err(Stop::Budget | Stop::Found(_)) => break,
            }
        }
        Ok(None)
    }

    /// Describes a position by its own moves, and then as `canonical` and `parts` have it.
    pub fn describe_both<R: Rules<Position = P>>(
        &mut self,
        team: &mut Team<R>,
        position: &P,
        seat: Seat,
    ) -> Result<Option<[String; 2]>> {
        self.attempt(team, |probe, team, likeness, meter| {
            let Tables { nimbers, pruning } = &mut probe.tables;
            let sum = std::slice::from_ref(position);
            Ok(match likeness {
                Likeness::Winner => [
                    nimbers.wins_unreduced(team, position, meter)?,
                    nimbers.mover_wins(team, sum, meter)?,
                ]
                .map(|wins| if wins { "a win" } else { "a loss" }.to_owned()),
                Likeness::GrundyValue => [
                    nimbers.value_unreduced(team, position, meter)?,
                    nimbers.value(team, sum, meter)?,
                ]
                .map(|value| format!("the Grundy value {value}")),
                Likeness::Worth => {
                    let image = team.rules.canonical(position)?;
                    let image = image.as_ref().unwrap_or(position);
                    let mut worth = |position| pruning.worth(team, &Turn { position, seat }, meter);
                    [worth(position)?, worth(image)?].map(|worth| describe(worth, &probe.terms))
                }
                Likeness::Form => {
                    let forms = &mut probe.forms;
                    let own = forms.form_unreduced(team, position, meter)?;
                    let reduced = forms.form(team, sum, meter)?;
                    let mut text = |form| forms.value(form, meter).map(|value| value.form);
                    if own == reduced {
                        Default::default()
                    } else {
                        [text(own)?, text(reduced)?].map(|form| format!("the value {form}"))
                    }
                }
            })
        })
    }

    /// Whether a search shows a saved fact to be false.
    pub fn refutes_nimber<R: Rules<Position = P>>(
        &mut self,
        team: &mut Team<R>,
        position: &P,
        fact: NimberFact,
    ) -> Result<bool> {
        let refuted = self.attempt(team, |probe, team, likeness, meter| {
            let nimbers = &mut probe.tables.nimbers;
            Ok(match likeness {
                Likeness::Winner | Likeness::GrundyValue if fact.is_exact || fact.least > 0 => {
                    nimbers.wins_unreduced(team, position, meter)? != (fact.least > 0)
                }
                _ => false,
            })
        })?;
        Ok(refuted == Some(true))
    }

    /// The same for the least and the most that a position is worth.
    pub fn refutes_bounds<R: Rules<Position = P>>(
        &mut self,
        team: &mut Team<R>,
        turn: &Turn<P>,
        [least, most]: [i64; 2],
    ) -> Result<bool> {
        let refuted = self.attempt(team, |probe, team, _, meter| {
            if team.known.has(Feature::Sum) {
                return Ok(false);
            }
            Ok(!(least..=most).contains(&probe.tables.pruning.worth(team, turn, meter)?))
        })?;
        Ok(refuted == Some(true))
    }
}

fn describe(worth: i64, terms: &Terms) -> String {
    match margin(worth) {
        Some(points) if terms.is_scored => format!("a margin of {points}"),
        Some(_) => "a tie".into(),
        None if worth > 0 => "a win".into(),
        None => "a loss".into(),
    }
}
