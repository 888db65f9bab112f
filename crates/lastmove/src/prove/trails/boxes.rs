//! Writes the boxes of a search's journal as the steps of a proof.

use lastmove_check::format::ProofStep;

use crate::answer::Result;
use crate::collections::NONE;
use crate::prove::claim::Sink;
use crate::solve::trails::boxes::Journal;

/// Writes the entries that the jobs rest on, and returns the number of each job's box.
pub(super) fn write_boxes(journal: &Journal, sink: &mut Sink) -> Result<Vec<u32>> {
    let ids = 0..journal.len() as u32;
    let mut is_needed = vec![false; journal.len()];
    for &id in &journal.roots {
        is_needed[id as usize] = true;
    }
    for id in ids.clone().rev() {
        if is_needed[id as usize] {
            for [_, after] in journal.get(id).answers {
                is_needed[after as usize] = true;
            }
        }
    }
    let mut numbers = vec![NONE; journal.len()];
    for (id, number) in ids.filter(|&id| is_needed[id as usize]).zip(0..) {
        numbers[id as usize] = number;
        let entry = journal.get(id);
        let mut answers = entry.answers;
        for [_, after] in &mut answers {
            *after = numbers[*after as usize];
        }
        answers.sort_unstable();
        let place = entry.place;
        sink.step(&if entry.mover_wins {
            ProofStep::Won {
                place,
                by: answers.pop(),
            }
        } else {
            ProofStep::Lost {
                place,
                answers,
                forced: entry.forced,
            }
        })?;
    }
    Ok(journal
        .roots
        .iter()
        .map(|&id| numbers[id as usize])
        .collect())
}
