//! Passes what a running search has proved up to the solver's previewer.
//!
//! Each layer on the way down asks about fewer or other questions, and says how their outcomes
//! become those of the layer above. Nothing is worked out unless the previewer asks.

use std::fmt;
use std::sync::Arc;

use super::outcome::Outcome;
use super::rows::Rows;

pub(crate) type Previewer = dyn Fn(&dyn Fn() -> Rows) + Send + Sync;

type Listener = dyn Fn(&dyn Fn() -> Vec<Outcome>) + Send + Sync;

/// Hears the outcomes of one list of questions, if anybody listens.
#[derive(Clone, Default)]
pub(crate) struct Preview {
    /// Until a game has said what its rows are.
    previewer: Option<Arc<Previewer>>,
    listener: Option<Arc<Listener>>,
}

impl Preview {
    pub fn new(previewer: Option<Arc<Previewer>>) -> Self {
        Self {
            previewer,
            listener: None,
        }
    }

    fn heard_by(listener: impl Fn(&dyn Fn() -> Vec<Outcome>) + Send + Sync + 'static) -> Self {
        Self {
            previewer: None,
            listener: Some(Arc::new(listener)),
        }
    }

    pub fn offer(&self, outcomes: &dyn Fn() -> Vec<Outcome>) {
        if let Some(listener) = &self.listener {
            listener(outcomes);
        }
    }

    /// For a question for each of these rows, whose outcome is what `as_row` makes of the question's.
    /// A row that is decided already stays so.
    pub fn of_rows(&self, rows: &Rows, as_row: fn(Outcome) -> Outcome) -> Self {
        let Some(previewer) = self.previewer.clone() else {
            return Self::default();
        };
        let rows = rows.clone();
        Self::heard_by(move |found| {
            previewer(&|| rows.clone().completed(found().into_iter().map(as_row)));
        })
    }

    /// For the questions at the places `open`, where the others have the `known` outcomes.
    pub fn of_open(&self, known: &[Outcome], open: &[usize]) -> Self {
        let Some(above) = self.listener.clone() else {
            return Self::default();
        };
        let known = known.to_vec();
        let open = open.to_vec();
        Self::heard_by(move |found| {
            above(&|| {
                let mut outcomes = known.clone();
                for (&index, outcome) in open.iter().zip(found()) {
                    outcomes[index] = outcome;
                }
                outcomes
            });
        })
    }

    /// For jobs, where each question has the outcome of its own.
    pub fn of_jobs(&self, job_of_question: &[usize]) -> Self {
        let Some(above) = self.listener.clone() else {
            return Self::default();
        };
        let jobs = job_of_question.to_vec();
        Self::heard_by(move |found| {
            above(&|| {
                let found = found();
                jobs.iter().map(|&job| found[job]).collect()
            });
        })
    }
}

impl fmt::Debug for Preview {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Preview")
    }
}
