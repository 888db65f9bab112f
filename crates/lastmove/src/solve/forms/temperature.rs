//! A form's temperature: the tax on moving at which neither side cares to move first.

use hashbrown::HashMap;

use super::number::Dyadic;
use super::store::{Calculator, FormId, too_fine};
use super::tuning;
use crate::answer::Value;
use crate::rules::Seat;
use crate::solve::expansion::Stop;

/// A tax above every temperature.
const HORIZON: Dyadic = Dyadic::whole(1 << 35);

/// What one side gets by moving first, for each tax from 0 to the horizon: the corners of a line
/// that is either level or falls by as much as the tax rises. Right's gains are counted as Right
/// sees them.
#[derive(Debug, Clone)]
struct Wall(Vec<(Dyadic, Dyadic)>);

impl Wall {
    fn level(gain: Dyadic) -> Self {
        Self(vec![(Dyadic::ZERO, gain), (HORIZON, gain)])
    }

    fn at(&self, tax: Dyadic) -> Dyadic {
        let next = self.0.partition_point(|&(corner, _)| corner < tax).max(1);
        let [(corner, gain), (_, next_gain)] = [self.0[next - 1], self.0[next]];
        if gain == next_gain {
            gain
        } else {
            gain - (tax - corner)
        }
    }

    /// What the opponent gets by moving to a game where this is the wall of the player to move.
    fn moved_into(&self) -> Self {
        let corners = self.0.iter().map(|&(tax, gain)| (tax, -gain - tax));
        Self(corners.collect())
    }

    fn taxes_with(&self, other: &Self) -> Vec<Dyadic> {
        let mut taxes: Vec<Dyadic> = self.0.iter().chain(&other.0).map(|&(tax, _)| tax).collect();
        taxes.sort_unstable();
        taxes.dedup();
        taxes
    }

    fn or_better(&self, other: &Self) -> Self {
        let taxes = self.taxes_with(other);
        let gap = |tax| self.at(tax) - other.at(tax);
        let corner = |tax| (tax, self.at(tax).max(other.at(tax)));
        let mut corners = vec![corner(Dyadic::ZERO)];
        for span in taxes.windows(2) {
            let [before, after] = [gap(span[0]), gap(span[1])];
            if before.min(after) < Dyadic::ZERO && before.max(after) > Dyadic::ZERO {
                corners.push(corner(span[0] + before.max(-before)));
            }
            corners.push(corner(span[1]));
        }
        Self(corners)
    }

    /// The same up to this tax, and level from there on.
    fn frozen_at(&self, tax: Dyadic) -> Self {
        let gain = self.at(tax);
        let mut corners = self.0.clone();
        corners.retain(|&(corner, _)| corner < tax);
        corners.extend([(tax, gain), (HORIZON, gain)]);
        Self(corners)
    }
}

/// The least tax at which the two sides' gains add up to nothing.
fn meeting([left, right]: &[Wall; 2]) -> Result<Dyadic, Stop> {
    let total = |tax| left.at(tax) + right.at(tax);
    let taxes = left.taxes_with(right);
    let span = taxes.windows(2).find(|span| total(span[1]) <= Dyadic::ZERO);
    let span = span.expect("both walls fall in the end");
    let rest = total(span[0]);
    let both_fall = rest - total(span[1]) > span[1] - span[0];
    let rise = if both_fall {
        rest.half().ok_or_else(too_fine)?
    } else {
        rest
    };
    Ok(span[0] + rise)
}

#[derive(Debug, Clone)]
pub(super) struct Thermograph {
    walls: [Wall; 2],
    pub temperature: Dyadic,
}

impl Thermograph {
    pub fn mean(&self) -> Dyadic {
        self.walls[0].at(HORIZON)
    }

    /// Where a side's wall begins, bends and meets the mast: each tax with its value for Left.
    pub fn corners(&self, side: Seat) -> Vec<[Dyadic; 2]> {
        let corners = &self.walls[side.index()].0;
        let last = corners.len() - 2;
        let is_level = |index: usize| corners[index].1 == corners[index + 1].1;
        let bends =
            |&index: &usize| index == 0 || index == last || is_level(index - 1) != is_level(index);
        let corner = |index: usize| match (corners[index], side) {
            ((tax, gain), Seat::One) => [tax, gain],
            ((tax, gain), Seat::Two) => [tax, -gain],
        };
        (0..=last).filter(bends).map(corner).collect()
    }
}

impl Calculator<'_, '_> {
    /// A number's temperature is minus one over its denominator.
    pub fn value(&mut self, form: FormId) -> Result<Value, Stop> {
        Ok(Value {
            form: self.text(form)?,
            temperature: self
                .thermograph(form, &mut HashMap::new())?
                .temperature
                .to_string(),
        })
    }

    pub(super) fn thermograph(
        &mut self,
        form: FormId,
        known: &mut HashMap<FormId, Thermograph>,
    ) -> Result<Thermograph, Stop> {
        let info = *self.store.info(form);
        if let Some(star) = info.star {
            let number = info.stops[0];
            return Ok(Thermograph {
                walls: [Wall::level(number), Wall::level(-number)],
                temperature: if star == 0 {
                    -number.step()
                } else {
                    Dyadic::ZERO
                },
            });
        }
        if let Some(thermograph) = known.get(&form) {
            return Ok(thermograph.clone());
        }
        let scaffolds = [
            self.scaffold(form, Seat::One, known)?,
            self.scaffold(form, Seat::Two, known)?,
        ];
        let temperature = meeting(&scaffolds)?;
        let thermograph = Thermograph {
            walls: scaffolds.map(|wall| wall.frozen_at(temperature)),
            temperature,
        };
        known.insert(form, thermograph.clone());
        Ok(thermograph)
    }

    /// What a side gets if it must move first, whatever the tax.
    fn scaffold(
        &mut self,
        form: FormId,
        side: Seat,
        known: &mut HashMap<FormId, Thermograph>,
    ) -> Result<Wall, Stop> {
        let mut walls = Vec::new();
        for option in self.store.options(form, side).to_vec() {
            let after = self.recurse(tuning::WORK_OF_THERMOGRAPH, |calculator| {
                calculator.thermograph(option, known)
            })?;
            walls.push(after.walls[side.other().index()].moved_into());
        }
        let best = walls.into_iter().reduce(|best, wall| best.or_better(&wall));
        Ok(best.expect("only a number lacks options"))
    }
}
