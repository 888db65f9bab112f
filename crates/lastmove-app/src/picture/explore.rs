//! Judges the positions that follow, the likeliest to be looked at first.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use lastmove::{Budget, Outcome, Player, Row, Rows, Solution, Value};

use crate::catalog::profile::Subject;
use crate::error::Result;
use crate::report::scene::Scene;
use crate::session::Session;
use crate::view::sentences::{self, SOME_MOVES};

/// How far to explore.
#[derive(Clone, Copy)]
pub struct Reach {
    positions: usize,
    moves: usize,
    /// The first moves are followed before best play is, unless they are many.
    shows_all_first: bool,
}

pub const PICTURE: Reach = Reach {
    positions: 24,
    moves: 10_000,
    shows_all_first: false,
};
/// For a picture beside a list of the moves.
pub const GLIMPSE: Reach = Reach {
    positions: 9,
    ..PICTURE
};
pub const PAGE: Reach = Reach {
    positions: 3000,
    moves: 60_000,
    shows_all_first: true,
};

/// The most moves that are kept of one position.
const MOST_MOVES_EACH: usize = 400;

const FEW_FIRST_MOVES: usize = 32;

/// So many positions are visited even when the time is up, with what is known of them.
const FEWEST_POSITIONS: usize = 6;

/// The first position gets one part in so many of the time left, and each later one a smaller part.
const FIRST_SHARE: u32 = 2;
const LATER_SHARE: u32 = 8;

pub struct Visit {
    pub scene: Scene,
    /// The move that first led here, where moves have names.
    pub after: Option<String>,
    pub solution: Solution,
    pub sentences: Vec<String>,
    /// Each with the visit that it leads to, if there is one.
    pub moves: Vec<(Row, Option<usize>)>,
    /// How many moves there are, kept or not.
    pub total: usize,
    /// The moves that lead here from the game's start.
    line: Vec<String>,
}

/// The figure that stands beside a position or a move.
pub fn figure_of(grundy: Option<u64>, score: Option<i64>, value: Option<&Value>) -> Option<String> {
    match (grundy, score, value) {
        (_, _, Some(value)) => Some(format!("value {}", value.form)),
        (Some(grundy), _, _) => Some(format!("value {grundy}")),
        (_, Some(score), _) => Some(format!("score {score}")),
        _ => None,
    }
}

/// What makes two visits one: the position, who moves if that matters, and the lead.
type VisitKey = (String, Option<Player>, Option<i64>);

/// A move that is still to be followed. The least is the likeliest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct PendingMove {
    distance: u32,
    visit: usize,
    index: usize,
}

pub struct Explorer<'a> {
    session: &'a mut Session,
    reach: Reach,
    budget: &'a Budget,
    /// Whether a position's name says all about it. On a map, it does not say what is used up.
    merges: bool,
    visits: Vec<Visit>,
    known: HashMap<VisitKey, usize>,
    waiting: BinaryHeap<Reverse<PendingMove>>,
    moves_kept: usize,
}

impl<'a> Explorer<'a> {
    pub fn new(session: &'a mut Session, reach: Reach, budget: &'a Budget) -> Self {
        let subject = session.profile().subject;
        Self {
            merges: !matches!(subject, Subject::Map { .. } | Subject::Keys),
            session,
            reach,
            budget,
            visits: Vec::new(),
            known: HashMap::new(),
            waiting: BinaryHeap::new(),
            moves_kept: 0,
        }
    }

    /// The first visit is the solver's position, to which it returns. It keeps the best move of a
    /// verdict that is `stated` already.
    pub fn run(mut self, stated: Option<&Solution>) -> Result<Vec<Visit>> {
        let first = self.judge_here(FIRST_SHARE, stated)?;
        self.add(first, 0);
        while let Some(Reverse(pending)) = self.waiting.pop() {
            let mut next = self.visited_after(&pending)?;
            if next.is_none() && self.has_room() {
                next = Some(self.follow(&pending)?);
            }
            self.visits[pending.visit].moves[pending.index].1 = next;
        }
        self.session.solver.go_to(&self.visits[0].line)?;
        Ok(self.visits)
    }

    fn has_room(&self) -> bool {
        let fits = self.visits.len() < self.reach.positions && self.moves_kept < self.reach.moves;
        let is_too_few = self.merges && self.visits.len() < FEWEST_POSITIONS;
        fits && (is_too_few || self.budget.stopped().is_none())
    }

    /// In a match, it matters too who started the round.
    fn key(&self, scene: &Scene) -> VisitKey {
        let mover_matters = scene.rounds > 1 || scene.sides.is_some();
        let mover = mover_matters.then_some(scene.mover);
        (scene.position.clone(), mover, scene.lead)
    }

    fn visited_after(&mut self, pending: &PendingMove) -> Result<Option<usize>> {
        if !self.merges {
            return Ok(None);
        }
        let from = &self.visits[pending.visit];
        let scene = &from.scene;
        // In most games a move is named by its position, so finding that needs no play.
        if scene.sides.is_none() && scene.lead.is_none() && !self.session.solver.has_named_moves() {
            let (row, _) = &from.moves[pending.index];
            let mover = (scene.rounds > 1).then_some(scene.mover.opponent());
            return Ok(self.known.get(&(row.name.clone(), mover, None)).copied());
        }
        if !self.has_room() && self.budget.stopped().is_some() {
            return Ok(None);
        }
        self.take(pending)?;
        Ok(self.known.get(&self.key(&self.session.scene())).copied())
    }

    fn take(&mut self, pending: &PendingMove) -> Result<()> {
        let from = &self.visits[pending.visit];
        let (row, _) = &from.moves[pending.index];
        self.session.solver.go_to(&from.line)?;
        Ok(self.session.solver.play(&row.name)?)
    }

    fn follow(&mut self, pending: &PendingMove) -> Result<usize> {
        self.take(pending)?;
        let visit = self.judge_here(LATER_SHARE, None)?;
        Ok(self.add(visit, pending.distance))
    }

    fn add(&mut self, visit: Visit, distance: u32) -> usize {
        let number = self.visits.len();
        for (index, (row, _)) in visit.moves.iter().enumerate() {
            let distance = distance + self.unlikelihood(&visit, index, row);
            self.waiting.push(Reverse(PendingMove {
                distance,
                visit: number,
                index,
            }));
        }
        self.moves_kept += visit.moves.len();
        self.known.insert(self.key(&visit.scene), number);
        self.visits.push(visit);
        number
    }

    /// About the logarithm of the odds against a click on this move. Best play goes deepest.
    fn unlikelihood(&self, visit: &Visit, rank: usize, row: &Row) -> u32 {
        const MISTAKE: u32 = 3;
        let is_best = visit.solution.best.as_ref() == Some(&row.name);
        let is_first = self.visits.is_empty() && self.reach.shows_all_first;
        if is_best || (is_first && rank < FEW_FIRST_MOVES) {
            return 1;
        }
        let one_of_many = 1 + visit.total.ilog2().midpoint((rank + 1).ilog2());
        if row.outcome == visit.solution.outcome {
            one_of_many
        } else {
            one_of_many + MISTAKE
        }
    }

    fn judge_here(&mut self, share: u32, stated: Option<&Solution>) -> Result<Visit> {
        let found = self.session.solver.moves(&self.budget.share(share))?;
        let solution = match stated {
            Some(stated) if stated.outcome != Outcome::Unknown => stated.clone(),
            _ => found.solution,
        };
        let kept = by_importance(&found.rows, solution.best.as_deref());
        let moves = kept.into_iter().map(|row| (row, None)).collect();
        let scene = self.session.full_scene(self.budget)?;
        let solver = &self.session.solver;
        let is_named = solver.has_named_moves() && !self.visits.is_empty();
        let mut sentences = sentences::verdict(&solution.clone().into(), &scene);
        if !found.lists_all {
            sentences.push(SOME_MOVES.into());
        }
        Ok(Visit {
            after: solver.history().last().filter(|_| is_named).cloned(),
            solution,
            sentences,
            moves,
            total: found.rows.len(),
            line: solver.history().to_vec(),
            scene,
        })
    }
}

/// The moves that matter most, by outcome. Within one, the best move comes first, then quick wins
/// and slow losses; and a word comes after all that have a tail of their own.
fn by_importance(rows: &Rows, best: Option<&str>) -> Vec<Row> {
    let mut kept = Vec::new();
    for outcome in [Outcome::Win, Outcome::Draw, Outcome::Unknown, Outcome::Loss] {
        if kept.len() == MOST_MOVES_EACH || rows.count(outcome) == 0 {
            continue;
        }
        let mut alike: Vec<Row> = rows.iter().filter(|row| row.outcome == outcome).collect();
        let mut tails = HashSet::new();
        alike.sort_by_cached_key(|row| {
            let repeats_a_tail = row.tail.clone().is_some_and(|tail| !tails.insert(tail));
            let plies = row.plies.or(row.depth).unwrap_or(u64::MAX);
            let delay = if outcome == Outcome::Win {
                plies
            } else {
                u64::MAX - plies
            };
            (Some(row.name.as_str()) != best, repeats_a_tail, delay)
        });
        alike.truncate(MOST_MOVES_EACH - kept.len());
        kept.append(&mut alike);
    }
    kept
}
