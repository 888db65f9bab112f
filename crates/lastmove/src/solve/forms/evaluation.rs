//! All that is said of a value: its form, who wins it, and its thermograph.

use std::cmp::Ordering;

use hashbrown::HashMap;

use super::expression::Term;
use super::notation::number_up_star;
use super::number::Dyadic;
use super::store::{Calculator, SIDES};
use crate::answer::{Evaluation, Winner};
use crate::solve::expansion::Stop;

impl Calculator<'_, '_> {
    pub fn evaluate(&mut self, Term { form, star }: Term) -> Result<Evaluation, Stop> {
        // Beside a number, all nimbers have the same outcome and the same thermograph.
        let star_of_form = star.min(1);
        let form = self.form_of(Term {
            form,
            star: star_of_form,
        })?;
        let stops = self.store.info(form).stops;
        let thermograph = self.thermograph(form, &mut HashMap::new())?;
        let winner = match SIDES.map(|side| self.mover_wins(form, side)) {
            [Err(stop), _] | [_, Err(stop)] => return Err(stop),
            [Ok(true), Ok(true)] => Winner::First,
            [Ok(true), Ok(false)] => Winner::Left,
            [Ok(false), Ok(true)] => Winner::Right,
            [Ok(false), Ok(false)] => Winner::Second,
        };
        let spell = |corners: Vec<[Dyadic; 2]>| {
            corners
                .iter()
                .map(|corner| corner.map(Dyadic::to_f64))
                .collect()
        };
        Ok(Evaluation {
            value: match star {
                0 => self.text(form)?,
                _ => number_up_star(stops[0], 0, star),
            },
            temperature: thermograph.temperature.to_string(),
            mean: thermograph.mean().to_string(),
            stops: stops.map(|stop| stop.to_string()),
            winner,
            walls: SIDES.map(|side| spell(thermograph.corners(side))),
        })
    }

    /// `None` where the two are confused with each other.
    pub fn compare(&mut self, one: Term, other: Term) -> Result<Option<Ordering>, Stop> {
        let numbers = [one, other].map(|term| self.store.as_number(term.form));
        let mut star = one.star ^ other.star;
        if !numbers.contains(&None) {
            star = star.min(1);
        }
        let one = self.form_of(Term { star, ..one })?;
        Ok(
            match [
                self.is_at_most(one, other.form)?,
                self.is_at_most(other.form, one)?,
            ] {
                [true, true] => Some(Ordering::Equal),
                [true, false] => Some(Ordering::Less),
                [false, true] => Some(Ordering::Greater),
                [false, false] => None,
            },
        )
    }
}
