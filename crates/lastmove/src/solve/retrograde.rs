//! Retrograde analysis: wins, losses and draws of a game graph, in linear time.

use crate::answer::{Convention, Outcome};
use crate::collections::lists::{Lists, Side};
use crate::collections::prefetch::{AHEAD, prefetch};

// A position's entry has one of two forms, so that every open entry is less than every decided one:
//
//     31     30    29                              0
//   |  0  |   0  | its moves not yet known to lose  |
//   |  1  | wins | its plies                        |
const DECIDED: u32 = 1 << 31;
const WINS: u32 = 1 << 30;
const PLIES: u32 = WINS - 1;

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
            let later = moves.get(index + AHEAD).map_or(0, |&[from, _]| from);
            prefetch(&entries, later as usize);
            entries[from as usize] += 1;
        }
        // A move that is never refuted stands for those that are not listed.
        for entry in &mut entries[expanded..] {
            *entry += 1;
        }
        let mut queue: Vec<u32> = Vec::with_capacity(positions);
        queue.extend((0..positions as u32).filter(|&position| entries[position as usize] == 0));
        let stuck = if convention.is_misere() {
            DECIDED | WINS
        } else {
            DECIDED
        };
        for &position in &queue {
            entries[position as usize] = stuck;
        }
        if !queue.is_empty() {
            let predecessors = Lists::of_edges(positions, moves, Side::Predecessors);
            spread(&predecessors, &mut entries, queue);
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
        (entry & DECIDED != 0).then_some((entry & PLIES).into())
    }

    /// For each position: 0 if it is not decided, else a number that grows with its plies and is
    /// even for a win.
    pub fn ranks(&self) -> Vec<u32> {
        let rank = |&entry: &u32| {
            let least = (entry & PLIES) + 1;
            let is_odd = entry & WINS == 0;
            if entry & DECIDED == 0 {
                0
            } else {
                least + u32::from((least % 2 == 1) != is_odd)
            }
        };
        self.entries.iter().map(rank).collect()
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

/// The queue is in order of plies, so a win gets its quickest move and a loss its slowest.
fn spread(predecessors: &Lists, entries: &mut [u32], mut queue: Vec<u32>) {
    let mut next = 0;
    let mut queued = queue.len();
    // Pushes are unconditional writes, since a branch could not be predicted.
    queue.resize(entries.len() + 1, 0);
    while next < queued {
        predecessors.prefetch_along(&queue[..queued], next, |&before| {
            prefetch(entries, before as usize)
        });
        let later = queue.get(next + AHEAD).copied().unwrap_or(0);
        prefetch(entries, later as usize);
        let position = queue[next];
        next += 1;
        let entry = entries[position as usize];
        // A move into a loss decides at once; a move into a win only if it is the last one open.
        let most_open = if entry & WINS == 0 { WINS } else { 1 };
        // The other outcome, one ply later.
        let verdict = (entry ^ WINS) + 1;
        for &before in &predecessors[position] {
            let open = entries[before as usize];
            let decides = open <= most_open;
            let one_fewer = open - u32::from(open < DECIDED);
            entries[before as usize] = std::hint::select_unpredictable(decides, verdict, one_fewer);
            queue[queued] = before;
            queued += usize::from(decides);
        }
    }
}
