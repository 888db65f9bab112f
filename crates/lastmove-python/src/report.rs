//! An answer, whose rows are spelled out only when Python reads them.

use lastmove_app::error::{Error, Result};
use lastmove_app::report;
use lastmove_app::view::{self, Format};
use pyo3::prelude::*;
use serde::Serialize;

use crate::errors::guarded;

#[pyclass(frozen, module = "lastmove._native")]
pub struct Report {
    report: report::Report,
    /// The JSON of all but the rows.
    #[pyo3(get)]
    head: String,
}

pub fn to_json(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(value)?)
}

impl Report {
    pub fn new(mut report: report::Report) -> Result<Self> {
        let mut is_summary = false;
        if let Some(listing) = report.listing_mut() {
            listing.outlive_budget();
            is_summary = std::mem::replace(&mut listing.is_summary, true);
        }
        let head = to_json(&report)?;
        if let Some(listing) = report.listing_mut() {
            listing.is_summary = is_summary;
        }
        Ok(Self { report, head })
    }

    fn write(&self, py: Python<'_>, format: Format) -> PyResult<String> {
        let write = || {
            let mut bytes = Vec::new();
            view::write(&mut bytes, format, &self.report)
                .map_err(|error| Error::usage(error.to_string()))?;
            Ok(String::from_utf8_lossy(&bytes).into_owned())
        };
        guarded(py, || py.detach(write))
    }
}

#[pymethods]
impl Report {
    /// `None` for an answer without rows, or for a summary.
    #[getter]
    fn row_count(&self) -> Option<usize> {
        let listing = self.report.listing()?;
        (!listing.is_summary).then(|| listing.rows.len())
    }

    fn rows(&self, py: Python<'_>, start: usize, stop: usize) -> PyResult<String> {
        let listing = self.report.listing();
        guarded(py, || {
            to_json(&listing.map(|listing| listing.fields(start..stop)))
        })
    }

    fn text(&self, py: Python<'_>) -> PyResult<String> {
        self.write(py, Format::Text)
    }

    fn csv(&self, py: Python<'_>) -> PyResult<String> {
        self.write(py, Format::Csv)
    }
}
