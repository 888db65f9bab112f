//! Provers, which write out the steps of a verdict for the checker.

pub(crate) mod boards;
pub(crate) mod claim;
pub(crate) mod nimbers;
pub(crate) mod positions;
pub(crate) mod trails;
