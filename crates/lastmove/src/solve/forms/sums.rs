//! Who wins a sum of forms, found without the sum's own form, which can be vast.

use hashbrown::HashMap;

use super::number::Dyadic;
use super::store::{Calculator, FormId};
use super::temperature::Thermograph;
use super::tuning;
use crate::rules::Seat;
use crate::solve::expansion::Stop;

/// About what a thermograph and a decided sum cost to keep.
const BYTES_PER_FORM: usize = 512;
const BYTES_PER_SUM: usize = 128;

#[derive(Debug, Clone, Copy)]
struct Measures {
    mean: Dyadic,
    /// 0 for a number.
    temperature: Dyadic,
    stops: [Dyadic; 2],
    is_number: bool,
}

#[derive(Debug, Default)]
pub(crate) struct SumJudge {
    /// By the id of a form.
    measures: Vec<Option<Measures>>,
    thermographs: HashMap<FormId, Thermograph>,
    /// By the ids of the forms that are no numbers, the mover, and the words of the number beside them.
    decided: HashMap<Box<[u32]>, bool>,
    /// The terms of the sums that are being judged.
    terms: Vec<FormId>,
    key: Vec<u32>,
}

/// A sum's mean, and the temperature of its hottest term.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Outlook {
    pub mean: f32,
    pub temperature: f32,
}

impl SumJudge {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.measures[..])
            + self.thermographs.len() * BYTES_PER_FORM
            + self.decided.len() * BYTES_PER_SUM
    }

    #[inline(always)]
    fn measures(&mut self, form: FormId, calculator: &mut Calculator) -> Result<Measures, Stop> {
        match self.measures.get(form.0 as usize) {
            Some(&Some(known)) => Ok(known),
            _ => self.measure(form, calculator),
        }
    }

    #[cold]
    fn measure(&mut self, form: FormId, calculator: &mut Calculator) -> Result<Measures, Stop> {
        let thermograph = calculator.thermograph(form, &mut self.thermographs)?;
        let measures = Measures {
            mean: thermograph.mean(),
            temperature: thermograph.temperature.max(Dyadic::ZERO),
            stops: calculator.store.info(form).stops,
            is_number: calculator.store.as_number(form).is_some(),
        };
        let index = form.0 as usize;
        self.measures
            .resize(self.measures.len().max(index + 1), None);
        self.measures[index] = Some(measures);
        Ok(measures)
    }

    #[inline(always)]
    pub fn outlook(
        &mut self,
        terms: impl Iterator<Item = FormId>,
        calculator: &mut Calculator,
    ) -> Result<Outlook, Stop> {
        let (mut mean, mut temperature) = (Dyadic::ZERO, Dyadic::ZERO);
        for form in terms {
            let measures = self.measures(form, calculator)?;
            mean = mean + measures.mean;
            temperature = temperature.max(measures.temperature);
        }
        Ok(Outlook {
            mean: mean.roughly(),
            temperature: temperature.roughly(),
        })
    }

    pub fn mover_wins(
        &mut self,
        terms: impl Iterator<Item = FormId>,
        mover: Seat,
        calculator: &mut Calculator,
    ) -> Result<bool, Stop> {
        self.terms.clear();
        self.terms.extend(terms);
        self.judge(0, Dyadic::ZERO, mover, calculator)
    }

    /// Of the terms from `first` on, beside a number. Means, temperatures and stops settle most sums.
    fn judge(
        &mut self,
        first: usize,
        mut number: Dyadic,
        mover: Seat,
        calculator: &mut Calculator,
    ) -> Result<bool, Stop> {
        let [mut mean, mut best, mut worst, mut temperature, mut swing] = [Dyadic::ZERO; 5];
        let mut end = first;
        for index in first..self.terms.len() {
            let form = self.terms[index];
            let measures = self.measures(form, calculator)?;
            if measures.is_number {
                number = number + measures.mean;
                continue;
            }
            mean = mean + measures.mean;
            best = best + measures.stops[mover.index()];
            worst = worst + measures.stops[mover.other().index()];
            swing = swing.max(measures.stops[0] - measures.stops[1]);
            self.terms[end] = form;
            if measures.temperature > temperature {
                temperature = measures.temperature;
                self.terms.swap(first, end);
            }
            end += 1;
        }
        self.terms.truncate(end);
        let gain = |worth: Dyadic| match mover {
            Seat::One => number + worth,
            Seat::Two => -(number + worth),
        };
        if gain(mean).max(gain(worst) + swing) > Dyadic::ZERO {
            return Ok(true);
        }
        if end == first || (gain(mean) + temperature).min(gain(best)) < Dyadic::ZERO {
            return Ok(false);
        }
        self.key.clear();
        self.key
            .extend(self.terms[first..].iter().map(|form| form.0));
        self.key.sort_unstable();
        self.key.push(mover as u32);
        self.key
            .extend([0, 32, 64, 96].map(|shift| (number.0 >> shift) as u32));
        if let Some(&known) = self.decided.get(&self.key[..]) {
            return Ok(known);
        }
        let key = Box::from(&self.key[..]);
        let wins = calculator.recurse(tuning::WORK_OF_SUM, |calculator| {
            self.has_winning_move(first, number, mover, calculator)
        })?;
        self.decided.insert(key, wins);
        Ok(wins)
    }

    /// Nobody need move in the number while another term is left. The hottest term stands first.
    fn has_winning_move(
        &mut self,
        first: usize,
        number: Dyadic,
        mover: Seat,
        calculator: &mut Calculator,
    ) -> Result<bool, Stop> {
        let end = self.terms.len();
        for index in first..end {
            let form = self.terms[index];
            for choice in 0..calculator.store.options(form, mover).len() {
                self.terms.truncate(end);
                self.terms.extend_from_within(first..);
                self.terms[end + index - first] = calculator.store.options(form, mover)[choice];
                if !self.judge(end, number, mover.other(), calculator)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
