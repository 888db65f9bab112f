//! One moment of a user's game, and its legal moves by their names.

use super::tuning::MOST_PARTS_COPIED;
use crate::answer::{Convention, Error, Player, Result, quote, with_options};
use crate::collections::labels::{natural, tidy};
use crate::rules::{Effect, Features, Finish, MoveList, Rules, Seat, Terms};
use crate::solve::expansion;

/// A position with all that the solver keeps beside it: the turn and the points so far.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Situation<P> {
    /// The games of a sum. Most situations have one.
    pub parts: Vec<P>,
    pub seat: Seat,
    pub mover: Player,
    /// The mover's points less the opponent's.
    pub lead: i64,
}

impl<P> Situation<P> {
    pub fn start(parts: Vec<P>, seat: Seat, rules: &impl Rules<Position = P>) -> Self {
        Self {
            lead: parts
                .iter()
                .map(|part| rules.lead_at_start(part, seat))
                .sum(),
            parts,
            seat,
            mover: Player::First,
        }
    }

    pub fn name(&self, rules: &impl Rules<Position = P>) -> String {
        name_of_parts(&self.parts, rules)
    }

    fn after(&self, parts: Vec<P>, effect: Effect, terms: &Terms) -> Self {
        let lead = self.lead.saturating_add(effect.points);
        if effect.again {
            return Self {
                parts,
                lead,
                ..*self
            };
        }
        Self {
            parts,
            seat: terms.opposite(self.seat),
            mover: self.mover.opponent(),
            lead: lead.saturating_neg(),
        }
    }
}

/// Of the player who begins from these parts.
pub(super) fn seat_at<R: Rules>(parts: &[R::Position], given: Option<Seat>, rules: &R) -> Seat {
    let evident = || rules.seat_at_start(parts.first()?);
    given.or_else(evident).unwrap_or(Seat::One)
}

pub(super) fn name_of_parts<R: Rules>(parts: &[R::Position], rules: &R) -> String {
    if parts.is_empty() {
        return "nothing".into();
    }
    Vec::from_iter(parts.iter().map(|part| rules.name(part))).join(" + ")
}

#[derive(Debug)]
pub(super) struct NamedMove<P> {
    pub name: String,
    pub effect: Effect,
    pub after: Situation<P>,
}

impl<P> NamedMove<P> {
    /// Under misère the searches count points the other way.
    pub fn effect_under(&self, convention: Convention) -> Effect {
        Effect {
            points: convention.count(self.effect.points),
            ..self.effect
        }
    }
}

/// What the rules say of a situation.
#[derive(Debug)]
pub(super) struct LegalMoves<P> {
    /// In natural order, each once.
    pub moves: Vec<NamedMove<P>>,
    pub finish: Option<Finish>,
    pub features: Features,
    pub has_names: bool,
}

impl<P: Clone + Eq> LegalMoves<P> {
    pub fn new(
        situation: &Situation<P>,
        rules: &mut impl Rules<Position = P>,
        terms: &Terms,
    ) -> Result<Self> {
        let mut legal = Self {
            moves: Vec::new(),
            finish: None,
            features: Features::default(),
            has_names: false,
        };
        for (index, part) in situation.parts.iter().enumerate() {
            let mut listed = MoveList::with_names();
            legal.finish = expansion::expand(rules, part, situation.seat, &mut listed)?;
            legal.features.add_all(listed.features);
            if (legal.moves.len() + listed.len()) * (situation.parts.len() - 1) > MOST_PARTS_COPIED
            {
                let cause = with_options(
                    "the moves of this sum are too many to list; a table with [starts] judges it \
                     without them",
                );
                return Err(Error::Limit(cause));
            }
            legal.add_moves(situation, index, listed, rules, terms);
        }
        let moves = &mut legal.moves;
        moves.sort_by(|a, b| natural(&a.name, &b.name));
        moves.dedup_by(|a, b| a.name == b.name && a.after == b.after);
        if let Some(twins) = moves.windows(2).find(|pair| pair[0].name == pair[1].name) {
            let (name, position) = (quote(&twins[0].name), situation.name(rules));
            return Err(terms.blame(format!(
                "two different moves are named {name}, in moves({position})"
            )));
        }
        Ok(legal)
    }

    /// Adds the moves in the part at this index.
    fn add_moves(
        &mut self,
        situation: &Situation<P>,
        index: usize,
        mut listed: MoveList<P>,
        rules: &impl Rules<Position = P>,
        terms: &Terms,
    ) {
        let names = listed.take_names();
        self.has_names |= names.iter().any(Option::is_some);
        let (details, mut positions) = listed.drain();
        for (detail, name) in details.zip(names) {
            let mut parts = Vec::with_capacity(situation.parts.len() - 1 + detail.parts);
            parts.extend_from_slice(&situation.parts[..index]);
            parts.extend(positions.by_ref().take(detail.parts));
            parts.extend_from_slice(&situation.parts[index + 1..]);
            let effect = detail.effect;
            let after = situation.after(parts, effect, terms);
            let name = match name {
                Some(name) if situation.parts.len() > 1 => format!("{}:{}", index + 1, tidy(&name)),
                Some(name) => tidy(&name).into_owned(),
                None => after.name(rules) + &spell(effect),
            };
            self.moves.push(NamedMove {
                name,
                effect,
                after,
            });
        }
    }

    /// The move of this name, or else the only one that leads to the position of this name.
    pub fn find(&self, text: &str, rules: &impl Rules<Position = P>) -> Option<&NamedMove<P>> {
        let moves = &self.moves;
        if let Ok(index) = moves.binary_search_by(|next| natural(&next.name, text)) {
            return Some(&moves[index]);
        }
        let whole = rules.parse(text).map(|whole| vec![whole]);
        let as_sum = text.split('+').map(|part| rules.parse(part.trim()));
        let mut readings = [whole, as_sum.collect()].into_iter().flatten();
        readings.find_map(|parts: Vec<P>| {
            let mut fitting = moves.iter().filter(|next| next.after.parts == parts);
            fitting.next().filter(|_| fitting.next().is_none())
        })
    }
}

/// Tells apart moves without a name that lead to one position.
fn spell(effect: Effect) -> String {
    match (effect.points, effect.again) {
        (0, false) => String::new(),
        (0, true) => " (again)".into(),
        (points, false) => format!(" ({points:+})"),
        (points, true) => format!(" ({points:+}, again)"),
    }
}
