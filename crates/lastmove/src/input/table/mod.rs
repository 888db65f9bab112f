//! Tables as people save them: with any separator or as JSON, under a title and above a total.

mod body;
pub(super) mod column;
pub(super) mod comments;
pub(super) mod fields;
pub(super) mod footer;
mod header;
mod margins;
pub(super) mod names;
pub(super) mod rows;
pub(super) mod separator;
mod statements;
mod title;

pub(super) use body::{Content, Rows, Table};
