//! Checks the two values that `bounds` returns.

use super::fault::Fault;
use super::value::Value;
use crate::rules::{Bounds, Finish};

#[derive(Debug, Clone, Copy)]
pub(super) enum Bound {
    Result(Finish),
    Margin(i64),
}

impl Bound {
    #[inline]
    pub fn of(value: Value) -> Result<Self, Fault> {
        if let Some(margin) = value.as_integer() {
            return Ok(Self::Margin(margin));
        }
        match value.as_result() {
            Ok(Some(finish)) => Ok(Self::Result(finish)),
            _ => Err(value.is_not(r#"a bound must be "win", "tie", "loss" or an integer"#)),
        }
    }
}

#[inline]
pub(super) fn joined(pair: [Bound; 2], is_scored: bool) -> Result<Bounds, Fault> {
    let bounds = match pair {
        [Bound::Result(least), Bound::Result(most)] => Bounds::Results(least, most),
        [Bound::Margin(least), Bound::Margin(most)] => Bounds::Margins(least, most),
        _ => return Err(Fault::misfit("it must return two results or two margins")),
    };
    match bounds.fault(is_scored) {
        Some(cause) => Err(Fault::misfit(cause)),
        None => Ok(bounds),
    }
}
