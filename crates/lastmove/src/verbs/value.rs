//! The calculator of values, which needs no game.

use std::cmp::Ordering;

use crate::answer::{Error, Evaluation, Result, Stopped};
use crate::question::{Budget, Meter};
use crate::solve::expansion::Stop;
use crate::solve::forms::{Calculator, FormStore};

/// Works out a sum or a difference of values, in the notation of [`Value::form`](crate::Value::form).
///
/// ```
/// let sum = lastmove::evaluate("{2|0} + {2|0} - 1/2 + *", &lastmove::Budget::default())?;
/// assert_eq!((sum.value.as_str(), sum.winner), ("3/2*", lastmove::Winner::Left));
/// # Ok::<(), lastmove::Error>(())
/// ```
pub fn evaluate(expression: &str, budget: &Budget) -> Result<Evaluation> {
    calculate(budget, |calculator| {
        let term = calculator.read(expression)?;
        calculator.evaluate(term)
    })
}

/// Compares two expressions as [`evaluate`] reads them. The greater is better for Left. `None` means
/// that they are confused: whoever moves first wins their difference.
pub fn compare(one: &str, other: &str, budget: &Budget) -> Result<Option<Ordering>> {
    calculate(budget, |calculator| {
        let (one, other) = (calculator.read(one)?, calculator.read(other)?);
        calculator.compare(one, other)
    })
}

fn calculate<T>(
    budget: &Budget,
    work: impl FnOnce(&mut Calculator) -> std::result::Result<T, Stop>,
) -> Result<T> {
    let (mut store, meter) = (FormStore::default(), Meter::new(budget));
    let found = work(&mut Calculator::new(&mut store, &mut meter.pacer()));
    found.map_err(|stop| match (stop, meter.stopped()) {
        (Stop::Budget, Stopped::Memory) => {
            Error::Budget("the value needs more memory than is allowed".into())
        }
        (Stop::Budget, Stopped::Timeout) => {
            Error::Budget("the time ran out before the value was found".into())
        }
        (stop, _) => stop.into(),
    })
}
