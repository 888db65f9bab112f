//! Reduces the position after each move, and has the search that learns boxes prove them all.

use std::collections::BTreeSet;

use lastmove_check::format::{ProofStep, Reduction};
use lastmove_check::trails::stock::Stock;

use super::open_link::OpenLink;
use super::reducer::reduce;
use crate::answer::Result;
use crate::collections::NONE;
use crate::prove::claim::{Sink, out_of_budget};
use crate::question::Meter;
use crate::solve::components::reachable;
use crate::solve::dfpn::SearchJob;
use crate::solve::trails::boxes::{Journal, NoJournal, search_with_journal};
use crate::solve::trails::packed::{BitLayout, MOST_NUMBERS, NodeLink, Opening};

/// A position that the reductions leave open.
struct ReducedOpening {
    token: u32,
    /// The links in play, with their counts.
    links: Vec<(u32, u32)>,
    misere_places: Vec<u32>,
}

/// Returns false, with nothing written, if no board holds the positions.
pub(super) fn prove(
    core: &Stock,
    wanted: &[OpenLink],
    sink: &mut Sink,
    meter: &Meter,
) -> Result<bool> {
    // For each link: its reductions, and the index of its job if it needs one.
    let mut openings: Vec<(Vec<Reduction>, Option<usize>)> = Vec::new();
    let mut positions = Vec::new();
    let mut jobs = Vec::new();
    let mut bytes = 0;
    for &OpenLink { link, moves, .. } in wanted {
        if meter.is_spent() || !meter.allows_memory(bytes) {
            return Err(out_of_budget());
        }
        let mut stock = core.clone();
        let token = stock.network.link(link).to;
        stock.take(link, 1);
        let reductions = reduce(&mut stock, token);
        bytes += size_of_val(&reductions[..]) + 3 * size_of_val(&stock.in_play[..]);
        let is_open = stock.mover_wins(token).is_none();
        openings.push((reductions, is_open.then_some(jobs.len())));
        if !is_open {
            continue;
        }
        let reached = stock.is_reached.iter().filter(|&&is_reached| is_reached);
        if reached.count() > MOST_NUMBERS {
            return Ok(false);
        }
        let mut job = SearchJob::new(jobs.len() as u32);
        job.questions = moves;
        jobs.push(job);
        let with_count = |&link: &u32| (link, stock.count(link));
        let places = 0..stock.is_normal.len() as u32;
        let misere_places = places.filter(|&place| !stock.is_normal[place as usize]);
        positions.push(ReducedOpening {
            token,
            links: stock.in_play.iter().map(with_count).collect(),
            misere_places: misere_places.collect(),
        });
    }
    let mut boxes_of_jobs = Vec::new();
    if !jobs.is_empty() {
        let Some(layout) = lay_out(core, &positions) else {
            return Ok(false);
        };
        let in_layout = |position| opening(&layout, position);
        let numbered = positions.iter().map(in_layout).collect();
        boxes_of_jobs = match search_with_journal(&layout, numbered, &jobs, &meter.without(bytes)) {
            Ok(journal) => write_boxes(&journal, sink)?,
            Err(NoJournal::TooLarge) => return Ok(false),
            Err(NoJournal::OutOfBudget) => return Err(out_of_budget()),
        };
    }
    for (wanted, (reductions, job)) in wanted.iter().zip(openings) {
        sink.step(&ProofStep::Opening {
            link: wanted.link,
            reductions,
            inside: job.map(|job| boxes_of_jobs[job]),
        })?;
    }
    Ok(true)
}

/// Writes the entries that the jobs rest on, and returns the number of each job's box.
fn write_boxes(journal: &Journal, sink: &mut Sink) -> Result<Vec<u32>> {
    let rests_on = |id| journal.answers(id).map(|[_, after]| after);
    let is_needed = reachable(journal.len(), journal.roots.clone(), rests_on);
    let needed = (0..journal.len()).filter(|&id| is_needed[id]);
    let mut numbers = vec![NONE; journal.len()];
    for (id, number) in needed.zip(0..) {
        numbers[id] = number;
        sink.step(&journal.step(id as u32, &numbers))?;
    }
    let roots = journal.roots.iter();
    Ok(roots.map(|&id| numbers[id as usize]).collect())
}

/// A layout of all that is in play in any of the positions, unless that is too much.
fn lay_out(core: &Stock, positions: &[ReducedOpening]) -> Option<BitLayout> {
    let network = &core.network;
    let mut is_used = vec![false; network.links.len()];
    for &(link, _) in positions.iter().flat_map(|position| &position.links) {
        is_used[link as usize] = true;
    }
    let in_play = core.in_play.iter().copied();
    let links = in_play.filter(|&link| is_used[link as usize]);
    let heads: BTreeSet<u32> = links.clone().map(|link| network.link(link).head).collect();
    let targets = links.clone().map(|link| network.link(link).to);
    let tokens = positions.iter().map(|position| position.token);
    let places: BTreeSet<u32> = targets.chain(tokens).collect();
    if heads.len().max(places.len()) > MOST_NUMBERS {
        return None;
    }
    let own_heads = |place: u32| {
        let allowed = network.heads_of.of(place).iter().copied();
        allowed.filter(|head| heads.contains(head))
    };
    let links = links.map(|link| NodeLink {
        arc: link,
        head: network.link(link).head,
        to: network.link(link).to,
        count: core.count(link),
    });
    let places = places.iter().map(|&place| (place, own_heads(place)));
    let head_list = heads.iter().copied().collect();
    Some(BitLayout::new(places, head_list, links, |_| false))
}

fn opening(layout: &BitLayout, position: &ReducedOpening) -> Opening {
    let mut counts = vec![0; layout.links.len()];
    for &(link, count) in &position.links {
        counts[layout.links.partition_point(|numbered| numbered.arc < link)] = count;
    }
    let number = |&place: &u32| layout.number_of(place);
    Opening {
        token: layout.number_of(position.token),
        is_flipped: false,
        counts,
        misere_places: position.misere_places.iter().map(number).collect(),
    }
}
