//! What is asked, and what it may cost.

pub(crate) mod budget;
pub(crate) mod meter;
pub(crate) mod played;
pub(crate) mod rounds;
pub(crate) mod starts;
