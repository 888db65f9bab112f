//! Tells whether saved facts are about these rules, by asking the rules about some of their positions.
//!
//! An identity is only a name, which a user may forget to change.

use super::Analyser;
use crate::answer::{Convention, Error, Result, quote};
use crate::arena::Question;
use crate::games::custom::tuning::{
    FACTS_SEARCHED_AGAIN, NODES_SEARCHED_AGAIN, WITNESSES_AT_EACH_END, WITNESSES_BETWEEN,
};
use crate::question::Meter;
use crate::rules::{MoveList, Rules};
use crate::saved::{Facts, Fingerprint, Fingerprinter, Named, Witness, stored_seat};
use crate::solve::alpha_beta::SeatedPosition;
use crate::solve::expansion;

fn spread<T>(items: &[T], count: usize) -> impl Iterator<Item = &T> {
    items.iter().step_by(items.len().div_ceil(count).max(1))
}

/// Names with whether the second seat is to move. The costliest come first in a table's facts.
fn sample<T>(positions: &[(Named, T)]) -> impl Iterator<Item = (&String, bool)> {
    let (dearest, rest) = positions.split_at(WITNESSES_AT_EACH_END.min(positions.len()));
    let (rest, cheapest) = rest.split_at(rest.len().saturating_sub(WITNESSES_AT_EACH_END));
    let between = spread(rest, WITNESSES_BETWEEN);
    let chosen = dearest.iter().chain(between).chain(cheapest);
    chosen.filter_map(|(named, _)| Some((named.names.first()?, named.is_second_seat)))
}

/// Some of the cheaper half, the cheapest first.
fn cheap_sample<T>(positions: &[(Named, T)]) -> Vec<&(Named, T)> {
    let cheaper_half = &positions[positions.len() / 2..];
    let mut chosen = Vec::from_iter(spread(cheaper_half, FACTS_SEARCHED_AGAIN));
    chosen.reverse();
    chosen
}

fn other_rules(name: &str) -> Error {
    Error::Saved(format!(
        "it was saved under other rules of the same identity, which differ at the position {}",
        quote(name)
    ))
}

impl<R: Rules> Analyser<R> {
    pub fn witnesses(&mut self, facts: &[Facts]) -> Vec<Witness> {
        let mut chosen = Vec::new();
        for facts in facts {
            match facts {
                Facts::Nimbers { positions, .. } => chosen.extend(sample(positions)),
                Facts::Bounds { positions, .. } => chosen.extend(sample(positions)),
                // A form rests on the moves of both sides.
                Facts::Forms { positions, .. } => {
                    let both_seats = |(name, _)| [(name, false), (name, true)];
                    chosen.extend(sample(positions).flat_map(both_seats));
                }
                _ => {}
            }
        }
        // What is proved is worth saving even if the rules fail now.
        let witnesses = chosen.into_iter().filter_map(|(name, is_second_seat)| {
            Some(Witness {
                digest: self.digest(name, is_second_seat).ok()?,
                name: name.clone(),
                is_second_seat,
            })
        });
        witnesses.collect()
    }

    /// Refuses facts that are seen to be about other rules.
    pub fn check_facts(&mut self, facts: &[Facts], meter: &Meter) -> Result<()> {
        if self.terms.is_built_in {
            return Ok(());
        }
        let mut witnesses = facts.iter().flat_map(Facts::as_witnesses).peekable();
        if witnesses.peek().is_none() {
            let known = self.pool.known;
            let searched = facts
                .iter()
                .try_for_each(|facts| self.search_again(facts, meter));
            self.pool.known = known;
            return searched;
        }
        for witness in witnesses {
            match self.digest(&witness.name, witness.is_second_seat) {
                Ok(digest) if digest == witness.digest => {}
                Err(error @ Error::Budget(_)) => return Err(error),
                _ => return Err(other_rules(&witness.name)),
            }
        }
        Ok(())
    }

    /// Of all that the rules say of a position, but for the order and the names of its moves.
    fn digest(&mut self, name: &str, is_second_seat: bool) -> Result<Fingerprint> {
        let rules = &mut self.pool.rules;
        let position = rules.parse(name)?;
        let mut fingerprinter = Fingerprinter::default();
        fingerprinter.number(self.terms.is_scored.into());
        fingerprinter.number(self.terms.has_sides().into());
        let mut moves = MoveList::new();
        let finish = expansion::expand(rules, &position, stored_seat(is_second_seat), &mut moves)?;
        let mut moves = Vec::from_iter(moves.iter().map(|(parts, effect)| {
            let mut names = Vec::from_iter(parts.iter().map(|part| rules.name(part)));
            names.sort_unstable();
            (names, effect.points, effect.again)
        }));
        moves.sort_unstable();
        moves.dedup();
        fingerprinter.number(finish.map_or(0, |finish| finish as u64 + 1));
        fingerprinter.number(moves.len() as u64);
        for (names, points, again) in moves {
            fingerprinter.number(names.len() as u64);
            names.iter().for_each(|name| fingerprinter.text(name));
            fingerprinter.number(points as u64);
            fingerprinter.number(again.into());
        }
        Ok(fingerprinter.finish())
    }

    /// Version 1 of the format has no witnesses, so some of its facts are searched again.
    fn search_again(&mut self, facts: &Facts, meter: &Meter) -> Result<()> {
        let (misere, false) = facts.flags() else {
            return Ok(());
        };
        let question = Question::new(Convention::misere_if(misere), meter);
        let mut short_search = self.short_search(question);
        short_search.meter = short_search.meter.with_nodes(NODES_SEARCHED_AGAIN);
        let pool = &mut self.pool;
        let conclude = |name: &str, refuted| match refuted {
            Ok(false) => Ok(()),
            Ok(true) | Err(_) => Err(other_rules(name)),
        };
        if let Facts::Nimbers { positions, .. } = facts {
            for (named, fact) in cheap_sample(positions) {
                let name = named.names.concat();
                let position = pool.rules.parse(&name)?;
                conclude(&name, short_search.refutes_nimber(pool, &position, *fact))?;
            }
        } else if let Facts::Bounds { positions, .. } = facts {
            for (named, bounds) in cheap_sample(positions) {
                let name = named.names.concat();
                let position = &pool.rules.parse(&name)?;
                let seat = stored_seat(named.is_second_seat);
                let turn = SeatedPosition { position, seat };
                conclude(&name, short_search.refutes_bounds(pool, &turn, *bounds))?;
            }
        }
        Ok(())
    }
}
