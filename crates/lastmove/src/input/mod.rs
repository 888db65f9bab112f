//! From bytes to graphs and word lists.
//!
//! An [`Input`] is unpacked (`source`) and decoded (`decode`) into a `Text`, which `table` can
//! split into rows and columns. Each format has a file of its own on top of them. Where a
//! file can be read in several ways, `decision` takes one or refuses it.
//!
//! Helpers that do not know where they stand in the text fail with a bare cause, a `String`, to
//! which their caller adds the file and the line.

mod decision;
mod decode;
mod encoding;
pub(crate) mod graph;
mod json;
pub(crate) mod limits;
pub(crate) mod pairs;
pub(crate) mod scan;
pub(crate) mod sets;
mod sheet;
mod source;
pub(crate) mod starts;
mod table;
pub(crate) mod text;
pub(crate) mod words;

pub use source::Input;
pub(crate) use table::comments::beside_comment;
