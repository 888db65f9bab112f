//! Retrograde analysis: wins, losses and draws of a game graph, in linear time.

use crate::collections::lists::{Lists, Side};
use crate::collections::prefetch::{AHEAD, prefetch};
use crate::outcome::{Convention, Outcome};

/// A position's entry: the number of its moves not yet known to lose, or these flags and its plies.
const DECIDED: u32 = 1 << 31;
const WINS: u32 = 1 << 30;

#[derive(Debug)]
pub(crate) struct Retrograde {
    entries: Vec<u32>,
    /// The outcome of what is not decided.
    otherwise: Outcome,
}

impl Retrograde {
    /// Only the first `expanded` positions have all their moves among `moves`. If there are more,
    /// whatever is not proved a win or a loss is unknown.
    pub fn new(
        positions: usize,
        expanded: usize,
        moves: &[[u32; 2]],
        convention: Convention,
    ) -> Self {
        let mut entries = vec![0; positions];
        for (index, &[from, _]) in moves.iter().enumerate() {
            prefetch(
                &entries,
                moves
                    .get(index + AHEAD)
                    .map_or(0, |ahead| ahead[0] as usize),
            );
            entries[from as usize] += 1;
        }
        entries[expanded..].iter_mut().for_each(|entry| *entry += 1);
        let mut queue: Vec<u32> = Vec::with_capacity(positions);
        queue.extend((0..positions as u32).filter(|&position| entries[position as usize] == 0));
        let stuck = if convention.is_misere() {
            DECIDED | WINS
        } else {
            DECIDED
        };
        queue
            .iter()
            .for_each(|&position| entries[position as usize] = stuck);
        if !queue.is_empty() {
            spread(
                &Lists::of_edges(positions, moves, Side::Predecessors),
                &mut entries,
                queue,
            );
        }
        Self {
            entries,
            otherwise: if expanded == positions {
                Outcome::Draw
            } else {
                Outcome::Unknown
            },
        }
    }

    pub fn outcome(&self, position: u32) -> Outcome {
        let entry = self.entries[position as usize];
        if entry & DECIDED == 0 {
            self.otherwise
        } else {
            Outcome::win_if(entry & WINS != 0)
        }
    }

    /// The moves left, when the winner hurries and the loser delays.
    pub fn plies(&self, position: u32) -> Option<u64> {
        let entry = self.entries[position as usize];
        (entry & DECIDED != 0).then_some((entry & (WINS - 1)).into())
    }

    /// Orders positions as the player who moves there prefers them, the best first: quick wins,
    /// then what is open, then slow losses.
    pub fn rank(&self, position: u32) -> i64 {
        let plies = self.plies(position).unwrap_or(0) as i64;
        match self.outcome(position) {
            Outcome::Loss => plies - i64::from(WINS),
            Outcome::Win => i64::from(WINS) - plies,
            _ => 0,
        }
    }
}

/// The queue is in order of plies, so a win is found by its quickest move and a loss by its slowest.
fn spread(predecessors: &Lists, entries: &mut [u32], mut queue: Vec<u32>) {
    let (mut next, mut queued) = (0, queue.len());
    queue.resize(entries.len() + 1, 0);
    while next < queued {
        predecessors.prefetch_along(&queue[..queued], next, |&before| {
            prefetch(entries, before as usize)
        });
        prefetch(
            entries,
            queue.get(next + AHEAD).map_or(0, |&ahead| ahead as usize),
        );
        let position = queue[next];
        next += 1;
        let entry = entries[position as usize];
        // A move into a loss decides at once; a move into a win only if it is the last one open.
        let (verdict, most_open) = ((entry ^ WINS) + 1, if entry & WINS == 0 { WINS } else { 1 });
        for &before in &predecessors[position] {
            let open = entries[before as usize];
            let decides = open <= most_open;
            entries[before as usize] =
                std::hint::select_unpredictable(decides, verdict, open - u32::from(open < DECIDED));
            queue[queued] = before;
            queued += usize::from(decides);
        }
    }
}
