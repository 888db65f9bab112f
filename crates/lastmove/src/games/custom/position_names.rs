//! A position's name in a saved search.

use crate::answer::{Error, Result};
use crate::rules::Rules;
use crate::solve::depth_first::Naming;

pub(crate) struct PositionNames<'a, R>(pub &'a R);

impl<R: Rules> Naming<R::Position> for PositionNames<'_, R> {
    fn names(&self, position: &R::Position) -> Vec<String> {
        vec![self.0.name(position)]
    }

    fn parse(&self, names: &[String]) -> Result<R::Position> {
        let name = names.concat();
        let position = self.0.parse(&name)?;
        if self.0.name(&position) != name {
            return Err(Error::Saved(
                "these rules do not read a position back from its name".into(),
            ));
        }
        Ok(position)
    }

    fn heap_bytes(&self, position: &R::Position) -> usize {
        self.0.heap_bytes(position)
    }
}
