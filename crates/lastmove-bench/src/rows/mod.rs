//! The rows of the benchmark.

mod boards;
mod chains;
mod ghost;
mod graphs;
mod impartial;
mod own;
mod proofs;
mod python;
mod row;
mod threads;

use self::row::Row;
use crate::site::Site;

pub fn all(site: &Site) -> Vec<Row> {
    let mut rows = graphs::rows();
    rows.extend(ghost::rows(site));
    rows.extend(chains::rows(site));
    rows.extend(impartial::rows());
    rows.extend(own::rows());
    rows.extend(boards::rows());
    rows.extend(threads::rows());
    rows.extend(proofs::rows());
    rows.extend(python::rows());
    rows
}
