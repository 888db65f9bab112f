//! What a language does for the adapter.

use std::fmt::Debug;
use std::hash::Hash;

use super::call::Call;
use super::definition::Function;
use super::fault::Fault;
use super::list::List;
use super::value::Value;
use crate::answer::{Message, Result};
use crate::rules::{Allowance, Integers};

/// Runs a user's functions. The adapter calls only those that the rules define.
pub trait Host: Send + Sized {
    type Position: Clone + Eq + Hash + Debug + Send + 'static;

    /// Whether a call ends by itself once the budget is spent.
    const POLLS_ITSELF: bool = false;

    /// Calls `moves` or `parts`, and adds each item that it returns.
    fn list(
        &mut self,
        call: &Call<Self::Position>,
        list: &mut List<Self::Position>,
    ) -> Result<(), Fault>;

    /// Calls `canonical`, which may return nothing.
    fn position(&mut self, call: &Call<Self::Position>) -> Result<Option<Self::Position>, Fault>;

    /// Calls any other function, and has `read` judge what it returns.
    fn value<T>(
        &mut self,
        call: &Call<Self::Position>,
        read: impl FnOnce(Value) -> Result<T, Fault>,
    ) -> Result<T, Fault>;

    /// Calls `bounds`, and has `read` judge each of the two values. It may return nothing.
    fn pair<T>(
        &mut self,
        call: &Call<Self::Position>,
        read: impl Fn(Value) -> Result<T, Fault>,
    ) -> Result<Option<[T; 2]>, Fault>;

    fn name(&self, position: &Self::Position) -> String;

    fn parse(&self, text: &str) -> Result<Self::Position>;

    fn heap_bytes(position: &Self::Position) -> usize;

    /// As [`Rules::integers`](crate::rules::Rules::integers).
    fn integers(position: &Self::Position) -> Option<Integers>;

    fn of_integers(integers: Integers) -> Self::Position;

    /// False for a position that may differ from its twin in another call.
    fn is_comparable(_position: &Self::Position) -> bool {
        true
    }

    /// The line on which a function begins.
    fn line_of(&self, _function: Function) -> Option<usize> {
        None
    }

    /// What an error adds about the position of this name.
    fn hint_about(_name: &str) -> Message {
        Message::default()
    }

    fn fork(&self) -> Option<Self> {
        None
    }

    /// As [`Rules::changed_state`](crate::rules::Rules::changed_state).
    fn changed_state(&mut self) -> Option<String> {
        None
    }

    fn own_bytes(&self) -> usize {
        0
    }

    fn watch(&mut self, _allowance: Allowance) {}

    /// Called now and then, for a language that keeps within the memory that is left.
    fn share_memory(&mut self) {}
}
