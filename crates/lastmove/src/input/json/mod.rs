//! JSON, read as a stream: nothing is built but the item at hand.

pub(super) mod rows;
mod syntax;
pub(super) mod value;
