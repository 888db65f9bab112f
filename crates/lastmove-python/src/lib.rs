//! The front door for Python. Setups, requests and reports cross it as JSON, and the package in
//! `python/` makes objects of them. `python/lastmove/_native.pyi` describes what it offers.

// Stable Rust has no other way to outlive a failed allocation. `RUSTC_BOOTSTRAP` allows it for this
// crate alone, in `.cargo/config.toml` and `pyproject.toml`.
#![feature(alloc_error_hook)]

mod allowance;
mod callbacks;
mod compiled;
mod engine;
mod errors;
mod host;
mod key;
mod memory;
mod moves;
mod position;
mod report;
mod value;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;
    use std::panic::{catch_unwind, resume_unwind};

    use lastmove::{Input, judge as judges};
    use lastmove_app::error::Error;
    use lastmove_app::{examples as built_in, picture};
    use pyo3::prelude::*;

    use crate::allowance;
    #[pymodule_export]
    use crate::engine::Engine;
    use crate::errors::guarded;
    use crate::memory;
    #[pymodule_export]
    use crate::moves::Move;
    #[pymodule_export]
    use crate::report::Report;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        memory::unwind_when_exhausted();
        module.add("POLL_ADDRESS", crate::compiled::poll as *const () as usize)
    }

    #[pyfunction]
    fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        match py.detach(|| catch_unwind(|| lastmove_cli::run(&arguments))) {
            Ok(code) => code,
            Err(_) if memory::recover() => lastmove_cli::exit_for_lack_of_memory(),
            Err(panic) => resume_unwind(panic),
        }
    }

    #[pyfunction]
    fn examples() -> Vec<(&'static str, &'static str)> {
        let all = built_in::ALL.iter();
        all.map(|example| (example.name(), example.about)).collect()
    }

    #[pyfunction]
    fn judge(py: Python<'_>, problem: &str, name: &str, cases: &[u8]) -> PyResult<String> {
        let input = || Input::new(name, cases);
        let answer = || match problem {
            "poj2599" | "timus1045" => Ok(judges::poj2599(input())?),
            "cf455b" => Ok(judges::cf455b(input())?),
            _ => Err(Error::usage(format!(
                "the problems are poj2599, timus1045 and cf455b, not \"{problem}\""
            ))),
        };
        guarded(py, || py.detach(answer))
    }

    /// As JSON.
    #[pyfunction]
    fn evaluate(py: Python<'_>, expression: &str) -> PyResult<String> {
        let found = || Ok(lastmove::evaluate(expression, &allowance::unlimited())?);
        Ok(serde_json::json!(guarded(py, || py.detach(found))?).to_string())
    }

    #[pyfunction]
    fn thermograph(py: Python<'_>, expression: &str) -> PyResult<String> {
        let found = || Ok(lastmove::evaluate(expression, &allowance::unlimited())?);
        Ok(picture::thermograph(&guarded(py, || py.detach(found))?))
    }

    /// -1, 0 or 1; or `None` where the two are confused.
    #[pyfunction]
    fn compare(py: Python<'_>, one: &str, other: &str) -> PyResult<Option<i8>> {
        let found = || Ok(lastmove::compare(one, other, &allowance::unlimited())?);
        Ok(guarded(py, || py.detach(found))?.map(|order| order as i8))
    }

    /// Spells out limits that may be written as on the command line.
    #[pyfunction]
    fn read_limits(py: Python<'_>, limits: &str) -> PyResult<String> {
        let limits = guarded(py, || allowance::read_limits(limits))?;
        Ok(serde_json::json!(limits).to_string())
    }
}
