//! Ordinal sums: a game that stands on one edge, and is gone once that is cut.

use hashbrown::HashMap;

use super::number::Dyadic;
use super::store::{Calculator, FormId, SIDES};
use super::tuning;
use crate::rules::Seat;
use crate::solve::expansion::Stop;

/// By who may cut the edge, and the game on it.
pub(crate) type OrdinalSums = HashMap<([bool; 2], FormId), FormId>;

impl Calculator<'_, '_> {
    pub fn nimber(&mut self, star: u32) -> Result<FormId, Stop> {
        self.star(Dyadic::ZERO, star)
    }

    /// `may_cut` is by side. By the colon principle, only the value of the upper game matters.
    pub fn on_edge(
        &mut self,
        may_cut: [bool; 2],
        upper: FormId,
        known: &mut OrdinalSums,
    ) -> Result<FormId, Stop> {
        if let Some(&form) = known.get(&(may_cut, upper)) {
            return Ok(form);
        }
        let form = self.recurse(tuning::WORK_OF_SUM, |calculator| {
            let mut options = [Vec::new(), Vec::new()];
            for side in SIDES {
                let own = &mut options[side.index()];
                for option in calculator.all_options(upper, side) {
                    own.push(calculator.on_edge(may_cut, option, known)?);
                }
                if may_cut[side.index()] {
                    own.push(calculator.store.number(Dyadic::ZERO));
                }
            }
            calculator.game(options)
        })?;
        known.insert((may_cut, upper), form);
        Ok(form)
    }

    /// Those of the canonical form, even of a number.
    fn all_options(&mut self, form: FormId, side: Seat) -> Vec<FormId> {
        let Some(number) = self.store.as_number(form) else {
            return self.store.options(form, side).to_vec();
        };
        let (step, own) = match side {
            Seat::One => (-number.step(), number),
            Seat::Two => (number.step(), -number),
        };
        let has_move = own > Dyadic::ZERO || number.step() < Dyadic::whole(1);
        Vec::from_iter(has_move.then(|| self.store.number(number + step)))
    }
}
