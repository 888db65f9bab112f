//! The calculator of values, which needs no game.

use std::cmp::Ordering;

use crate::answer::{Evaluation, Result};
use crate::question::{Budget, Meter};
use crate::solve::forms::{Calculator, FormStore};

/// Works out a sum or a difference of values, in the notation of [`Value::form`](crate::Value::form).
///
/// ```
/// let sum = lastmove::evaluate("{2|0} + {2|0} - 1/2 + *", &lastmove::Budget::default())?;
/// assert_eq!((sum.value.as_str(), sum.winner), ("3/2*", lastmove::Winner::Left));
/// # Ok::<(), lastmove::Error>(())
/// ```
pub fn evaluate(expression: &str, budget: &Budget) -> Result<Evaluation> {
    let (mut store, meter) = (FormStore::default(), Meter::new(budget));
    let mut pacer = meter.pacer();
    let mut calculator = Calculator::new(&mut store, &mut pacer);
    let term = calculator.read(expression)?;
    Ok(calculator.evaluate(term)?)
}

/// Compares two expressions as [`evaluate`] reads them. The greater is better for Left. `None` means
/// that they are confused: whoever moves first wins their difference.
pub fn compare(one: &str, other: &str, budget: &Budget) -> Result<Option<Ordering>> {
    let (mut store, meter) = (FormStore::default(), Meter::new(budget));
    let mut pacer = meter.pacer();
    let mut calculator = Calculator::new(&mut store, &mut pacer);
    let (one, other) = (calculator.read(one)?, calculator.read(other)?);
    Ok(calculator.compare(one, other)?)
}
