//! Judges the positions that follow, the likeliest to be looked at first.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use lastmove::{Outcome, Row, Solution, Solver};

use super::Clock;
use crate::args::Request;
use crate::failure::Result;
use crate::games::Subject;
use crate::view::Scene;
use crate::view::sentences::{SOME_MOVES, verdict};

#[derive(Clone, Copy)]
pub struct Extent {
    positions: usize,
    /// Moves in all, and in one position.
    moves: usize,
    moves_each: usize,
    /// What share of the time left it may take.
    share: u32,
    /// Every first move is followed before best play is.
    shows_all_first: bool,
}

pub const PICTURE: Extent = Extent {
    positions: 24,
    moves: 10_000,
    moves_each: 400,
    share: 2,
    shows_all_first: false,
};
pub const PAGE: Extent = Extent {
    positions: 3000,
    moves: 60_000,
    moves_each: 400,
    share: 1,
    shows_all_first: true,
};

/// So many positions are visited even when the time is up, with what is known of them.
const FEWEST: usize = 6;

pub struct Visit {
    pub position: String,
    pub solution: Solution,
    pub sentences: Vec<String>,
    /// Each with the visit that it leads to, if there is one.
    pub moves: Vec<(Row, Option<usize>)>,
    /// How many moves there are, kept or not.
    pub total: usize,
    /// The moves that lead here.
    line: Vec<String>,
}

/// The first visit is the solver's position, to which it returns.
pub fn explore(
    request: &Request,
    solver: &mut Solver,
    extent: Extent,
    clock: &Clock,
) -> Result<Vec<Visit>> {
    let (base, reserve) = (
        solver.history().len(),
        clock.left() / extent.share * (extent.share - 1),
    );
    // On a map, a position's name does not say what is used up.
    let merges = !matches!(request.game.parts().0.subject(), Subject::Map);
    let key = |solver: &Solver| {
        (
            solver.position(),
            (request.rounds > 1).then(|| solver.mover()),
        )
    };
    let mut visits = vec![visit(
        request,
        solver,
        base,
        extent,
        &clock.share(2 * extent.share),
    )?];
    let mut known = HashMap::from([(key(solver), 0)]);
    let mut waiting = BinaryHeap::from_iter(ways_on(&visits[0], 0, 0, extent));
    let mut moves = 0;
    while let Some(Reverse((distance, from, index))) = waiting.pop() {
        let has_room = visits.len() < extent.positions
            && moves < extent.moves
            && (clock.left() > reserve || (merges && visits.len() < FEWEST));
        if !has_room && !merges {
            break;
        }
        let text = &visits[from].moves[index].0.name;
        // Where positions merge, a move is named by its position, so linking needs no play.
        let mover = (request.rounds > 1).then(|| mover_after(base + visits[from].line.len() + 1));
        let mut next = known
            .get(&(text.clone(), mover))
            .copied()
            .filter(|_| merges);
        if next.is_none() && has_room {
            go_to(solver, base, &visits[from].line)?;
            solver.play(text)?;
            let found = visit(
                request,
                solver,
                base,
                extent,
                &clock.share(8 * extent.share),
            )?;
            moves += found.moves.len();
            next = Some(visits.len());
            known.insert(key(solver), visits.len());
            waiting.extend(ways_on(&found, visits.len(), distance, extent));
            visits.push(found);
        }
        visits[from].moves[index].1 = next;
    }
    go_to(solver, base, &[])?;
    Ok(visits)
}

fn mover_after(moves: usize) -> lastmove::Player {
    if moves.is_multiple_of(2) {
        lastmove::Player::First
    } else {
        lastmove::Player::Second
    }
}

/// Each move with how unlikely it is to be followed. Best play is the likeliest, so it goes deepest.
fn ways_on(
    visit: &Visit,
    from: usize,
    distance: u32,
    extent: Extent,
) -> impl Iterator<Item = Reverse<(u32, usize, usize)>> {
    let choice = visit.total.max(1).ilog2();
    visit
        .moves
        .iter()
        .enumerate()
        .map(move |(index, (row, _))| {
            let cost = match row.outcome {
                _ if visit.solution.best.as_ref() == Some(&row.name) => 1,
                _ if from == 0 && extent.shows_all_first => 1,
                outcome if outcome == visit.solution.outcome => 1 + choice,
                _ => 4 + choice,
            };
            Reverse((distance + cost, from, index))
        })
}

fn visit(
    request: &Request,
    solver: &mut Solver,
    base: usize,
    extent: Extent,
    budget: &lastmove::Budget,
) -> Result<Visit> {
    let found = solver.moves(budget)?;
    let order = [Outcome::Win, Outcome::Draw, Outcome::Unknown, Outcome::Loss]
        .into_iter()
        .filter(|&outcome| found.rows.count(outcome) > 0);
    let rows =
        order.flat_map(|outcome| found.rows.iter().filter(move |row| row.outcome == outcome));
    let mut scene = Scene::new(request, solver, false);
    let mut sentences = verdict(&found.solution, &scene);
    sentences.extend((!found.lists_all).then(|| SOME_MOVES.into()));
    Ok(Visit {
        position: std::mem::take(&mut scene.position),
        moves: rows
            .take(extent.moves_each)
            .map(|row| (row, None))
            .collect(),
        total: found.rows.len(),
        solution: found.solution.clone(),
        sentences,
        line: solver.history()[base..].to_vec(),
    })
}

fn go_to(solver: &mut Solver, base: usize, line: &[String]) -> lastmove::Result<()> {
    let shared = solver.history()[base..]
        .iter()
        .zip(line)
        .take_while(|(a, b)| a == b)
        .count();
    while solver.history().len() > base + shared {
        solver.undo();
    }
    line[shared..].iter().try_for_each(|text| solver.play(text))
}
