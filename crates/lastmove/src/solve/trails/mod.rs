//! Games in which a token uses up what it travels over, where no polynomial method is known.
//!
//! What backward induction decides is cut away, small components are settled once, and what is
//! left goes to proof-number search, and to the search that learns boxes.

pub(crate) mod boxes;
mod fact_store;
mod induction;
mod keys;
mod methods;
mod network;
pub(crate) mod packed;
mod survey;
mod tuning;
mod walker;

pub(crate) use fact_store::merge_facts;
pub(crate) use methods::{BY_INDUCTION, BY_SEARCH, Trails};
pub(crate) use network::{HeadLink, Network};
pub(crate) use survey::NetworkSurvey;
