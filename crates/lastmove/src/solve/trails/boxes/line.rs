//! One thread's search of one opening.
//!
//! It is depth first, since only a position that is finished gives a box. But a move gives way once
//! its work, over its chance to win, is well past that of the next best. On a stack of its own:
//!
//! ```text
//! search(position):
//!     enter    a box if some move leads to a loss that is known; else list the moves
//!     choose   until the share of work is used: search the most promising move for a while
//!              a box if it wins, or if no move is left
//! ```

use std::sync::atomic::Ordering::Relaxed;

use super::board::Link;
use super::draft::Draft;
use super::efforts::Efforts;
use super::index::Queues;
use super::library::{Found, Library};
use super::model::{Features, Model};
use super::position::{Labels, Position};
use super::signature::Signature;

/// How far a move may fall behind the next best before it gives way: a factor, and then positions.
const PATIENCE: f32 = 3.0;
const SLACK: f32 = 50.0;

/// The model's guess at a proof's cost weighs so many times more than work that is done.
const WORK_OF_A_GUESS: f32 = 4.0;

/// How much dearer a move looks while another thread is at work on it.
const CROWDING: f32 = 4.0;

/// A move's boxes are sought again once so many positions have been searched since.
const STALE: u64 = 64;

/// What the threads share.
#[derive(Clone, Copy)]
pub(super) struct Commons<'a, const W: usize> {
    pub library: &'a Library<W>,
    pub efforts: &'a Efforts,
    pub has_company: bool,
}

/// What a thread keeps from one opening to the next.
#[derive(Debug)]
pub(super) struct Tools<const W: usize> {
    pub model: Model,
    pub draft: Draft<W>,
    /// Scratch space: the features of a position's moves, each with its index.
    pub features: Vec<(usize, Features)>,
}

/// What is known of the position after a move.
#[derive(Debug, Clone, Copy)]
enum Proof {
    /// No box said that it is lost, or that it is won, when so many positions had been searched.
    Lacking {
        loss_sought: u64,
        win_sought: Option<u64>,
    },
    Labels,
    Box(Found),
}

#[derive(Debug, Clone, Copy)]
struct Move {
    link: Link,
    proof: Proof,
    /// The positions that it has had.
    work: f32,
    chance: f32,
    /// The work that is expected for each win that it brings.
    price: f32,
}

impl Move {
    #[inline]
    fn appraise(&mut self, features: &Features, model: &Model) {
        let guess = model.guess(features);
        let odds_against = 1.0 + (-guess.losing.clamp(-15.0, 15.0)).exp();
        self.chance = 1.0 / (odds_against * odds_against.sqrt() * features.moves as f32);
        self.price = (WORK_OF_A_GUESS * guess.cost.min(30.0).exp() + self.work) / self.chance;
    }
}

/// A position on the line.
#[derive(Debug)]
struct Frame<const W: usize> {
    token: usize,
    labels: Labels<W>,
    signature: Signature,
    /// Where its moves begin among those of all frames, and the one that is being searched.
    first_move: usize,
    current: usize,
    /// How many positions had been searched when it was entered, and may be before it is left.
    began: u64,
    until: u64,
    /// The work that it had before.
    earlier: f32,
    is_marked_busy: bool,
}

/// How the search of an opening ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    Proved { mover_wins: bool },
    OutOfWork,
}

/// What the search does next.
enum Action {
    Choose,
    /// Closes the top frame, with its box if it is decided.
    Leave(Option<Found>),
}

#[derive(Debug)]
pub(super) struct Line<const W: usize> {
    position: Position<W>,
    token: usize,
    work: u64,
    frames: Vec<Frame<W>>,
    moves: Vec<Move>,
    queues: Queues,
    /// That of the library, when the signatures and the boxes on the line were taken.
    edition: u32,
    pub searched: u64,
}

impl<const W: usize> Line<W> {
    /// A search that ends after about so many positions.
    pub fn new(position: Position<W>, token: usize, work: u64) -> Self {
        Self {
            position,
            token,
            work,
            frames: Vec::new(),
            moves: Vec::new(),
            queues: Queues::default(),
            edition: 0,
            searched: 0,
        }
    }

    /// Searches about so many more positions, unless it ends first.
    pub fn advance(
        &mut self,
        positions: u64,
        tools: &mut Tools<W>,
        commons: Commons<W>,
    ) -> Option<Ending> {
        let pause = self.searched + positions;
        let mut action = Action::Choose;
        if self.frames.is_empty() {
            let signature = commons.library.signer.sign(&self.position.is_met);
            if let Some(mover_wins) = self.known_verdict(&signature, commons) {
                return Some(Ending::Proved { mover_wins });
            }
            self.edition = commons.library.edition;
            action = self.enter(self.token, signature, self.work, 0.0, tools, commons);
        } else if self.edition != commons.library.edition {
            self.refresh(commons);
        }
        loop {
            action = match action {
                Action::Choose if self.searched >= pause => return None,
                Action::Choose => self.choose(tools, commons),
                Action::Leave(found) => {
                    self.pop(commons);
                    if self.frames.is_empty() {
                        let verdict = found.map(|found| found.mover_wins());
                        return Some(verdict.map_or(Ending::OutOfWork, |mover_wins| {
                            Ending::Proved { mover_wins }
                        }));
                    }
                    self.come_back(found, tools, commons)
                }
            };
        }
    }

    /// Keeps the boxes that refute the line's moves from being forgotten.
    pub fn pin_boxes(&self, library: &Library<W>) {
        if self.edition != library.edition {
            return;
        }
        for next in &self.moves {
            if let Proof::Box(found) = next.proof {
                library.pin(found);
            }
        }
    }

    /// Makes the search end as soon as it is advanced.
    pub fn cut_short(&mut self) {
        for frame in &mut self.frames {
            frame.until = 0;
        }
    }

    fn known_verdict(&mut self, signature: &Signature, commons: Commons<W>) -> Option<bool> {
        let labels = &self.position.labels;
        if !labels.places.has(self.token) {
            return Some(labels.won.has(self.token));
        }
        let is_known = |&wins: &bool| {
            commons
                .library
                .find(
                    &self.position,
                    signature,
                    self.token,
                    wins,
                    &mut self.queues,
                )
                .is_some()
        };
        [false, true].into_iter().find(is_known)
    }

    /// Signs the line's positions anew, and lets go of its boxes, which are sought again.
    fn refresh(&mut self, commons: Commons<W>) {
        let signer = &commons.library.signer;
        self.edition = commons.library.edition;
        let (top, below) = self.frames.split_last_mut().expect("the line is open");
        top.signature = signer.sign(&self.position.is_met);
        let mut signature = top.signature;
        let mut counts = self.position.counts.clone();
        for frame in below.iter_mut().rev() {
            let link = self.moves[frame.current].link;
            let count = &mut counts[usize::from(link)];
            signature = signer.flipped(signature, self.position.board.link(link).first + *count);
            *count += 1;
            frame.signature = signature;
        }
        for next in &mut self.moves {
            if let Proof::Box(_) = next.proof {
                next.proof = Proof::Lacking {
                    loss_sought: 0,
                    win_sought: None,
                };
                next.price = 0.0;
            }
        }
    }

    /// Plays a move of the top frame. Returns its place and the signature there.
    #[inline(always)]
    fn play(&mut self, link: Link, commons: Commons<W>) -> (usize, Signature) {
        self.position.play(link);
        let info = self.position.board.link(link);
        let frame = self.frames.last().expect("a move has a frame");
        let threshold = info.first + self.position.count(link);
        (
            info.to.into(),
            commons.library.signer.flipped(frame.signature, threshold),
        )
    }

    #[inline(always)]
    fn undo(&mut self, link: Link) {
        let frame = self.frames.last().expect("a move has a frame");
        self.position.undo(link, &frame.labels);
    }

    /// Opens a frame for the position, which no box holds.
    fn enter(
        &mut self,
        token: usize,
        signature: Signature,
        until: u64,
        earlier: f32,
        tools: &mut Tools<W>,
        commons: Commons<W>,
    ) -> Action {
        let first_move = self.moves.len();
        self.frames.push(Frame {
            token,
            labels: self.position.labels,
            signature,
            first_move,
            current: first_move,
            began: self.searched,
            until,
            earlier,
            is_marked_busy: commons.has_company,
        });
        self.searched += 1;
        if commons.has_company {
            commons
                .efforts
                .busy(self.position.key(token))
                .fetch_add(1, Relaxed);
        }
        for head in self.position.open_heads(token) {
            for to in self.position.open_exits(head) {
                self.moves.push(Move {
                    link: self.position.board.between(head, to),
                    proof: Proof::Lacking {
                        loss_sought: self.searched,
                        win_sought: None,
                    },
                    work: 0.0,
                    chance: 1.0,
                    price: 0.0,
                });
            }
        }
        if let Some(winning) = self.find_winning_move(first_move, commons) {
            return self.conclude(Some(winning), tools, commons);
        }
        // In two passes, so that the weights are fetched side by side.
        tools.features.clear();
        for index in first_move..self.moves.len() {
            let Move { link, proof, .. } = self.moves[index];
            if let Proof::Lacking { .. } = proof {
                let (to, _) = self.play(link, commons);
                commons.efforts.prefetch(self.position.key(to));
                tools
                    .features
                    .push((index, tools.model.features(&self.position, to)));
                self.undo(link);
            }
        }
        for (index, features) in &tools.features {
            let next = &mut self.moves[*index];
            next.work = commons.efforts.work(self.position.key_after(next.link));
            next.appraise(features, &tools.model);
        }
        Action::Choose
    }

    /// The move into a known loss that gives the widest box. It notes the moves that labels refute.
    fn find_winning_move(&mut self, first_move: usize, commons: Commons<W>) -> Option<usize> {
        for index in first_move..self.moves.len() {
            let link = self.moves[index].link;
            if self.position.count(link) > 1 {
                continue;
            }
            let (to, _) = self.play(link, commons);
            let labels = self.position.labels;
            self.undo(link);
            if !labels.places.has(to) {
                self.moves[index].proof = Proof::Labels;
                if !labels.won.has(to) {
                    return Some(index);
                }
            }
        }
        let mut best: Option<(usize, Found)> = None;
        for index in first_move..self.moves.len() {
            let Move { link, proof, .. } = self.moves[index];
            if let Proof::Labels = proof {
                continue;
            }
            let (to, signature) = self.play(link, commons);
            let found =
                commons
                    .library
                    .find(&self.position, &signature, to, false, &mut self.queues);
            self.undo(link);
            if let Some(found) = found
                && best.is_none_or(|(_, best)| found.narrowness < best.narrowness)
            {
                best = Some((index, found));
            }
        }
        let (index, found) = best?;
        self.moves[index].proof = Proof::Box(found);
        Some(index)
    }

    /// The cheapest open move of the top frame, and the next.
    #[inline]
    fn cheapest(&self, commons: Commons<W>) -> [Option<(usize, f32)>; 2] {
        let frame = self.frames.last().expect("a move has a frame");
        let mut best: [Option<(usize, f32)>; 2] = [None; 2];
        for (index, next) in self.moves.iter().enumerate().skip(frame.first_move) {
            let Proof::Lacking { .. } = next.proof else {
                continue;
            };
            let mut price = next.price;
            if commons.has_company
                && commons
                    .efforts
                    .busy(self.position.key_after(next.link))
                    .load(Relaxed)
                    > 0
            {
                price *= CROWDING;
            }
            if best[0].is_none_or(|(_, least)| price < least) {
                best = [Some((index, price)), best[0]];
            } else if best[1].is_none_or(|(_, second)| price < second) {
                best[1] = Some((index, price));
            }
        }
        best
    }

    /// Looks for a move's box, unless that was done of late. Returns the box.
    fn seek(&mut self, index: usize, commons: Commons<W>) -> Option<Found> {
        let Move { link, proof, .. } = self.moves[index];
        let Proof::Lacking {
            mut loss_sought,
            mut win_sought,
        } = proof
        else {
            return None;
        };
        let is_stale = |sought: u64| self.searched - sought > STALE;
        let seeks_win = win_sought.is_none_or(is_stale);
        let seeks_loss = is_stale(loss_sought);
        if !seeks_win && !seeks_loss {
            return None;
        }
        let (to, signature) = self.play(link, commons);
        let mut found = None;
        if seeks_win {
            win_sought = Some(self.searched);
            found = commons
                .library
                .find(&self.position, &signature, to, true, &mut self.queues);
        }
        if seeks_loss && found.is_none() {
            loss_sought = self.searched;
            found = commons
                .library
                .find(&self.position, &signature, to, false, &mut self.queues);
        }
        self.undo(link);
        self.moves[index].proof = found.map_or(
            Proof::Lacking {
                loss_sought,
                win_sought,
            },
            Proof::Box,
        );
        found
    }

    /// Goes down the top frame's cheapest move, or closes the frame.
    fn choose(&mut self, tools: &mut Tools<W>, commons: Commons<W>) -> Action {
        let [best, second] = self.cheapest(commons);
        let Some((index, _)) = best else {
            return self.conclude(None, tools, commons);
        };
        let frame = self.frames.last_mut().expect("a move has a frame");
        frame.current = index;
        let until = frame.until;
        match self.seek(index, commons) {
            Some(found) if found.mover_wins() => return Action::Choose,
            Some(_) => return self.conclude(Some(index), tools, commons),
            None => {}
        }
        if self.searched > until {
            return self.give_way(tools, commons);
        }
        let next = self.moves[index];

        let rival = second.map_or(f32::MAX, |(_, price)| price);
        let share = (next.work * (PATIENCE - 1.0)).max(rival * PATIENCE * next.chance) + SLACK;
        let until = until.min(self.searched.saturating_add(share as u64));
        let (to, signature) = self.play(next.link, commons);
        self.enter(to, signature, until, next.work, tools, commons)
    }

    /// All the work that the top frame's position has had.
    fn work_here(&self) -> f32 {
        let frame = self.frames.last().expect("work has a frame");
        (self.searched - frame.began) as f32 + frame.earlier
    }

    fn give_way(&mut self, tools: &mut Tools<W>, commons: Commons<W>) -> Action {
        let token = self.frames.last().expect("the line is open").token;
        let work = self.work_here();
        commons.efforts.record(self.position.key(token), work);
        let features = tools.model.features(&self.position, token);
        tools.model.learn_delay(&features, work);
        Action::Leave(None)
    }

    /// Makes the top frame's box: from one winning move, or from the refutations of all.
    fn conclude(
        &mut self,
        winning: Option<usize>,
        tools: &mut Tools<W>,
        commons: Commons<W>,
    ) -> Action {
        let frame = self.frames.last().expect("the line is open");
        let Tools { model, draft, .. } = tools;
        let moves = match winning {
            Some(index) => &self.moves[index..=index],
            None => &self.moves[frame.first_move..],
        };
        for next in moves {
            match next.proof {
                Proof::Box(found) => {
                    commons.library.lend(found, |bounds| {
                        draft.add_box(&self.position, next.link, bounds)
                    });
                }
                Proof::Labels => draft.add_labels(&mut self.position, next.link),
                Proof::Lacking { .. } => unreachable!("a verdict rests on proofs"),
            }
        }
        match winning {
            Some(index) => draft.need_one(&self.position.board, self.moves[index].link),
            None => draft.add_other_moves(&self.position, frame.token),
        }
        let bounds = draft.finish(&self.position);
        debug_assert!(bounds.holds(&self.position));
        let work = self.work_here();
        let found = commons
            .library
            .add(frame.token, winning.is_some(), bounds, work);
        model.learn_box(&self.position.board, bounds);
        model.learn_verdict(
            &model.features(&self.position, frame.token),
            winning.is_some(),
            work,
        );
        Action::Leave(Some(found))
    }

    /// Closes the top frame, and credits its work to the move that led there, which stays played.
    fn pop(&mut self, commons: Commons<W>) {
        let work = self.work_here();
        let frame = self.frames.pop().expect("the line is open");
        self.moves.truncate(frame.first_move);
        if frame.is_marked_busy {
            commons
                .efforts
                .busy(self.position.key(frame.token))
                .fetch_sub(1, Relaxed);
        }
        if let Some(parent) = self.frames.last() {
            self.moves[parent.current].work = work;
        }
    }

    /// Takes back the move that was searched, with what came of it.
    fn come_back(
        &mut self,
        found: Option<Found>,
        tools: &mut Tools<W>,
        commons: Commons<W>,
    ) -> Action {
        let index = self.frames.last().expect("a move has a frame").current;
        let link = self.moves[index].link;
        match found {
            Some(found) => self.moves[index].proof = Proof::Box(found),
            None => {
                let to = self.position.board.link(link).to.into();
                self.moves[index].appraise(&tools.model.features(&self.position, to), &tools.model);
            }
        }
        self.undo(link);
        if found.is_some_and(|found| !found.mover_wins()) {
            return self.conclude(Some(index), tools, commons);
        }
        Action::Choose
    }
}
