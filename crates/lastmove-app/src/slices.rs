//! A long request in slices of time, between which a front door can save what is proved.

use std::time::Duration;

use lastmove::Budget;

use crate::door::Door;
use crate::error::Result;
use crate::options::numbers::Count;
use crate::protocol::{Request, Response};
use crate::session::Session;

/// Whether a slice has proved anything that lasts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Gain {
    Something,
    Nothing,
}

/// Answers the request again and again, with a call of `between` after each slice but the last.
pub fn answer(
    session: &mut Session,
    request: &Request,
    door: &mut dyn Door,
    budget: &Budget,
    mut length: Duration,
    mut between: impl FnMut(&mut Session) -> Result<Gain>,
) -> Result<Response> {
    let nodes_before = session.solver.nodes();
    loop {
        let mut slice = budget.clone().timeout(length);
        if let Some(Count(most)) = request.limits.max_nodes {
            slice = slice.max_nodes(most.saturating_sub(session.solver.nodes() - nodes_before));
        }
        // A verb may share its time out, and so end well before its slice does.
        let first_third = slice.share(3);
        let mut response = request.answer(session, door, &slice)?;
        let was_cut = response.lacks_time() && first_third.stopped().is_some();
        if !was_cut || budget.stopped().is_some() {
            if let Some(report) = response.report_mut() {
                report.nodes = session.solver.nodes() - nodes_before;
                report.set_cutoff(session.cutoff(budget));
            }
            return Ok(response);
        }
        // A method that begins afresh each time must get a slice that is long enough.
        if between(session)? == Gain::Nothing {
            length *= 2;
        }
    }
}
