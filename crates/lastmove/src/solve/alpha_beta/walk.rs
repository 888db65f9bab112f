//! One thread's alpha-beta search.

use std::hash::Hash;

use super::bounds::Bounds;
use super::line::{Frame, Move, Place};
use super::order::{Order, Sighting, Situation};
use crate::answer::error::Error;
use crate::rules::{Finish, MoveList, Rules, Seat, Terms};
use crate::solve::depth_first::eagerness::Eagerness;
use crate::solve::depth_first::{Desk, Note, Root, Walk, empty};
use crate::solve::referee::Stop;

/// In a scored game, eagerness starts once positions are searched twice on average.
const POSITIONS_PER_REPEAT: usize = 1;

/// Moves are looked over for a win in one while one position in so many has a winner by `result`.
const POSITIONS_PER_SUDDEN_END: u64 = 8;

#[derive(Debug)]
pub(crate) struct PruningWalk<P> {
    terms: Terms,
    is_misere: bool,
    /// Otherwise a position is searched as it is, which keeps what the order learns in one frame
    /// of reference, and only its entry in the table is that of its canonical image.
    pub(super) expands_images: bool,
    frames: Vec<Frame<P>>,
    /// The open moves of all frames.
    moves: Vec<Move<P>>,
    order: Order,
    eagerness: Eagerness,
    /// The positions that this thread has found won or lost by `result`.
    sudden_ends: u64,
    /// Where among its moves the last win in one stood. A threat is often there in the next position too.
    last_win: usize,
    /// Scratch space.
    listed: MoveList<P>,
}

/// A position that must be searched.
struct Need<P> {
    place: Place<P>,
    known: Option<Bounds>,
    window: Bounds,

    last_tags: [u32; 2],
}

impl<P: Clone + Eq + Hash> PruningWalk<P> {
    pub(super) fn new(terms: Terms, is_misere: bool) -> Self {
        Self {
            terms,
            is_misere,
            expands_images: false,
            frames: Vec::new(),
            moves: Vec::new(),
            order: Order::default(),
            eagerness: Eagerness::default(),
            sudden_ends: 0,
            last_win: 0,
            listed: MoveList::new(),
        }
    }

    /// Puts a position on the line, with those of its moves that the table does not settle.
    fn enter<R: Rules<Position = P>>(
        &mut self,
        need: Need<P>,
        desk: &mut Desk<R, Bounds>,
    ) -> Result<(), Stop> {
        if self.terms.is_scored {
            check_range(need.window)?;
            self.eagerness
                .count_visit(need.known.is_some(), POSITIONS_PER_REPEAT);
        }
        let mut frame = Frame {
            place: need.place,
            window: if self.eagerness.is_on {
                Bounds::ANY
            } else {
                need.window
            },
            bounds: need.known.unwrap_or(Bounds::ANY),
            most_of_tried: Bounds::ANY.lower,
            first_move: self.moves.len(),
            cursor: self.moves.len(),
            first_clue: None,

            last_tags: need.last_tags,

            began: desk.nodes,
        };
        let place = &frame.place;
        let finish = match place.result {
            Some(finish) => finish,
            None => desk.rules.result(&place.position, place.seat)?,
        };
        desk.expand_with(&place.position, place.seat, finish, &mut self.listed)?;
        if self.listed.is_empty() {
            frame.bounds = self.worth_at_end(finish);
            self.sudden_ends += u64::from(matches!(finish, Some(Finish::Win | Finish::Loss)));
        } else {
            desk.memo.approach_any(frame.place.hash);
            self.list_moves(frame.place.seat, desk)?;
            self.sift_moves(&mut frame, desk)?;
        }
        self.frames.push(frame);
        Ok(())
    }

    #[inline]
    fn worth_at_end(&self, finish: Option<Finish>) -> Bounds {
        let if_stuck = if self.terms.is_scored {
            Finish::Tie
        } else {
            Finish::Loss
        };
        let worth = Bounds::of_finish(finish.unwrap_or(if_stuck));
        if self.is_misere {
            Bounds::exactly(-worth.lower)
        } else {
            worth
        }
    }

    /// Adds the listed moves. All slots are asked for before any is read, so that the waits overlap.
    #[inline]
    fn list_moves<R: Rules<Position = P>>(
        &mut self,
        seat: Seat,
        desk: &mut Desk<R, Bounds>,
    ) -> Result<(), Stop> {
        let first = self.moves.len();
        let (details, positions) = self.listed.drain();
        for (detail, mut position) in details.zip(positions) {
            let mut effect = detail.effect;
            if self.terms.is_scored
                && effect.points.unsigned_abs() > MoveList::<P>::MOST_POINTS as u64
            {
                return Err(Error::Limit(
                    "a move gives more points than the limit of 10^12".into(),
                )
                .into());
            }
            if self.is_misere {
                effect.points = -effect.points;
            }
            let seat = if effect.again {
                seat
            } else {
                self.terms.opposite(seat)
            };
            let mut image = desk.rules.canonical(&position)?;
            if let Some(image) = image.take_if(|_| self.expands_images) {
                position = image;
            }
            let hash = desk
                .memo
                .announce(image.as_ref().unwrap_or(&position), seat);
            self.moves.push(Move {
                place: Place {
                    position,
                    image,
                    seat,
                    hash,
                    result: None,
                },
                effect,
                effort: 0.0,
                sighting: Sighting::default(),
                is_put_off: false,
            });
        }
        for next in &self.moves[first..] {
            desk.memo.approach(next.place.hash);
        }
        Ok(())
    }

    /// Closes the moves that the table settles, and orders the rest.
    #[inline]
    fn sift_moves<R: Rules<Position = P>>(
        &mut self,
        frame: &mut Frame<P>,
        desk: &mut Desk<R, Bounds>,
    ) -> Result<(), Stop> {
        let situation = Situation {
            seat: frame.place.seat,
            depth: self.frames.len(),
            last_tags: frame.last_tags,
            moves: self.moves.len() - frame.first_move,
        };
        let moves = &mut self.moves[frame.first_move..];
        let mut open = 0;
        for index in 0..moves.len() {
            let Move { place, effect, .. } = &moves[index];
            let known = desk.memo.get_hashed(place.key(), place.seat, place.hash);
            let worth = known.map(|known| known.before(*effect));
            let Some(worth) = worth.filter(|worth| worth.answer(frame.open_window())) else {
                moves.swap(open, index);
                open += 1;
                continue;
            };
            frame.close_move(worth);
            if frame.is_done() {
                if self.order.is_in_use() {
                    show(&mut self.order, frame, moves);
                    let sighting = self.order.see(&place.position, *effect, situation);
                    self.order.reward(&sighting, situation.depth);
                }
                return Ok(());
            }
        }
        if self.sudden_ends * POSITIONS_PER_SUDDEN_END > desk.nodes
            && let Some(index) = find_win_in_one(
                &mut moves[..open],
                self.last_win,
                self.is_misere,
                desk.rules,
            )?
        {
            self.last_win = index;
            moves.swap(0, index);
        } else if !self.eagerness.is_on {
            for index in 0..open {
                let Move { place, effect, .. } = &moves[index];
                if let Some(effort) = desk.rules.effort(&place.position, place.seat)? {
                    moves[index].effort = effort as f32;
                    continue;
                }
                show(&mut self.order, frame, moves);
                moves[index].sighting = self.order.see(&place.position, *effect, situation);
                moves[index].effort = -self.order.promise(&moves[index].sighting);
            }
            moves[..open].sort_by(|a, b| a.effort.total_cmp(&b.effort));
        }
        self.moves.truncate(frame.first_move + open);
        Ok(())
    }

    /// Works on the top frame as far as the table allows.
    #[inline]
    fn advance<R: Rules<Position = P>>(&mut self, desk: &mut Desk<R, Bounds>) -> Option<Need<P>> {
        loop {
            let frame = self.frames.last_mut().filter(|frame| !frame.is_done())?;
            let Some(next) = self.moves.get_mut(frame.cursor) else {
                frame.run_out_of_moves();
                return None;
            };
            let place = &next.place;
            let window = frame.open_window().after(next.effect);
            let known = desk.memo.get_hashed(place.key(), place.seat, place.hash);
            if let Some(known) = known.filter(|known| known.answer(window)) {
                self.close_move(known);
            } else if desk.is_busy(place.hash)
                && !next.is_put_off
                && frame.cursor > frame.first_move
            {
                next.is_put_off = true;
                self.moves[frame.cursor..].rotate_left(1);
            } else {
                return Some(Need {
                    place: place.clone(),
                    known,
                    window,

                    last_tags: [next.sighting.tag, frame.last_tags[0]],
                });
            }
        }
    }

    /// Takes note of the bounds of the position after the move under the cursor.
    #[inline]
    fn close_move(&mut self, bounds: Bounds) {
        let depth = self.frames.len() - 1;
        let frame = &mut self.frames[depth];
        let next = &self.moves[frame.cursor];
        frame.close_move(bounds.before(next.effect));
        if frame.first_clue.is_some() && frame.is_done() {
            for tried in &self.moves[frame.first_move..frame.cursor] {
                self.order.blame(&tried.sighting);
            }
            self.order.reward(&next.sighting, depth);
        }
        frame.cursor += 1;
    }

    #[inline]
    fn pop(&mut self) -> Frame<P> {
        let frame = self.frames.pop().expect("a position was entered");
        self.moves.truncate(frame.first_move);
        if let Some(first_clue) = frame.first_clue {
            self.order.clues.truncate(first_clue);
        }
        frame
    }
}

/// The order cannot see a win in one, and asking for results costs less than trying other moves first.
fn find_win_in_one<R: Rules>(
    moves: &mut [Move<R::Position>],
    first: usize,
    is_misere: bool,
    rules: &mut R,
) -> Result<Option<usize>, Stop> {
    let first = first.min(moves.len());
    for index in (first..moves.len()).chain(0..first) {
        let next = &mut moves[index];
        let winning_end = if next.effect.again == is_misere {
            Finish::Loss
        } else {
            Finish::Win
        };
        let finish = rules.result(&next.place.position, next.place.seat)?;
        next.place.result = Some(finish);
        if finish == Some(winning_end) {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

/// Shows the order a frame's position with its moves, unless that is done.
fn show<P: Hash>(order: &mut Order, frame: &mut Frame<P>, moves: &[Move<P>]) {
    if frame.first_clue.is_none() {
        frame.first_clue = Some(order.clues.len());
        order.look_at(
            &frame.place.position,
            moves.iter().map(|next| &next.place.position),
        );
    }
}

fn check_range(bounds: Bounds) -> Result<(), Stop> {
    if bounds.is_in_range() {
        return Ok(());
    }
    Err(Error::Limit("a margin of points is beyond the limit of 10^18".into()).into())
}

impl<P: Clone + Eq + Hash + Send> Walk<P> for PruningWalk<P> {
    type Note = Bounds;
    type Question = Bounds;

    fn answers(bounds: Bounds, window: Bounds) -> bool {
        bounds.answer(window)
    }

    fn fork(&self) -> Option<Self> {
        let mut order = self.order.clone();
        order.clues.clear();
        Some(Self {
            order,
            eagerness: self.eagerness.clone(),
            expands_images: self.expands_images,
            ..Self::new(self.terms.clone(), self.is_misere)
        })
    }

    fn begin<R: Rules<Position = P>>(
        &mut self,
        root: Root<P, Bounds>,
        desk: &mut Desk<R, Bounds>,
    ) -> Result<(), Stop> {
        let need = Need {
            known: desk.memo.get(&root.position, root.seat),
            place: Place {
                hash: desk.memo.hash(&root.position, root.seat),
                position: root.position,
                image: None,
                seat: root.seat,
                result: None,
            },
            window: root.question,
            last_tags: [0; 2],
        };
        self.enter(need, desk)
    }

    #[inline]
    fn step<R: Rules<Position = P>>(
        &mut self,
        desk: &mut Desk<R, Bounds>,
    ) -> Result<Option<Bounds>, Stop> {
        if let Some(need) = self.advance(desk) {
            self.enter(need, desk)?;
            return Ok(None);
        }
        let Frame {
            place,
            bounds,
            began,
            ..
        } = self.pop();
        if self.terms.is_scored {
            check_range(bounds)?;
        }
        let (seat, hash) = (place.seat, place.hash);
        desk.store(place.into_key(), seat, hash, bounds, began);
        if self.frames.is_empty() {
            return Ok(Some(bounds));
        }
        self.close_move(bounds);
        Ok(None)
    }

    #[inline]
    fn depth(&self) -> usize {
        self.frames.len()
    }

    fn place(&self, depth: usize) -> (&P, Seat) {
        let place = &self.frames[depth].place;
        (place.key(), place.seat)
    }

    fn adopt(&mut self, depth: usize, bounds: Bounds) {
        if bounds.answer(self.frames[depth].window) {
            while self.frames.len() > depth + 1 {
                self.pop();
            }
            self.frames[depth].bounds.merge(bounds);
        }
    }

    fn clear(&mut self) {
        empty(&mut self.frames);
        empty(&mut self.moves);
        empty(&mut self.order.clues);
    }

    /// An estimate, which takes every position to own as much as the last.
    #[inline]
    fn bytes(&self, rules: &impl Rules<Position = P>) -> usize {
        let last = self.frames.last();
        let owned_by_each = last.map_or(0, |frame| 2 * rules.heap_bytes(&frame.place.position));
        size_of_val(&self.frames[..])
            + size_of_val(&self.moves[..])
            + size_of_val(&self.order.clues[..])
            + owned_by_each * (self.frames.len() + self.moves.len())
    }
}
