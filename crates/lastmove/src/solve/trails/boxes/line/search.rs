//! Goes down a line and comes back up, with a box for each position that is finished.

use std::sync::MutexGuard;
use std::sync::atomic::Ordering::Relaxed;

use super::stack::{Commons, Frame, Line, Proof, Tools};
use crate::solve::trails::boxes::journal::{EntryId, Journal};
use crate::solve::trails::boxes::library::{Found, Library};
use crate::solve::trails::boxes::signature::Signature;

/// How far a move may fall behind the next best before it gives way: a factor, and then positions.
const PATIENCE: f32 = 3.0;
const SLACK: f32 = 50.0;

/// How the search of an opening ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::solve::trails::boxes) enum Ending {
    /// The entry means something only where there is a journal.
    Proved {
        mover_wins: bool,
        entry: EntryId,
    },
    OutOfWork,
}

impl Ending {
    fn of_box<const W: usize>(found: Found, library: &Library<W>) -> Self {
        Self::Proved {
            mover_wins: found.mover_wins(),
            entry: library.entry_of(found),
        }
    }
}

/// What the search does next.
enum Action {
    Choose,
    /// Closes the top frame, with its box if it is decided.
    Leave(Option<Found>),
}

impl<const W: usize> Line<W> {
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
            if let Some(known) = self.known_ending(&signature, tools, commons) {
                return Some(known);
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
                        return Some(found.map_or(Ending::OutOfWork, |found| {
                            Ending::of_box(found, commons.library)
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

    fn known_ending(
        &mut self,
        signature: &Signature,
        tools: &mut Tools<W>,
        commons: Commons<W>,
    ) -> Option<Ending> {
        let Self {
            position,
            token,
            queues,
            ..
        } = self;
        if !position.labels.places.has(*token) {
            let enter = |mut journal: MutexGuard<Journal>| {
                tools.draft.enter_label(position, *token, &mut journal)
            };
            return Some(Ending::Proved {
                mover_wins: position.labels.won.has(*token),
                entry: commons.lock_journal().map_or(0, enter),
            });
        }
        let find = |wins| {
            commons
                .library
                .find(position, signature, *token, wins, queues)
        };
        let found = [false, true].into_iter().find_map(find)?;
        Some(Ending::of_box(found, commons.library))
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
        self.list_moves(token);
        if let Some(winning) = self.find_winning_move(first_move, commons) {
            return self.conclude(Some(winning), tools, commons);
        }
        self.appraise_moves(first_move, tools, commons);
        Action::Choose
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
        let mut journal = commons.lock_journal();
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
                    if journal.is_some() {
                        draft
                            .notes
                            .answers
                            .push([next.link.into(), commons.library.entry_of(found)]);
                    }
                }
                Proof::Labels => {
                    draft.add_labels(&mut self.position, next.link, journal.as_deref_mut())
                }
                Proof::Lacking { .. } => unreachable!("a verdict rests on proofs"),
            }
        }
        match winning {
            Some(index) => draft.need_one(&self.position.board, self.moves[index].link),
            None => draft.add_other_moves(&self.position, frame.token),
        }
        let entry = journal.map_or(0, |mut journal| {
            draft.enter_box(&self.position, frame.token, winning.is_some(), &mut journal)
        });
        let bounds = draft.finish(&self.position);
        debug_assert!(bounds.holds(&self.position));
        let work = self.work_here();
        let found = commons
            .library
            .add(frame.token, winning.is_some(), bounds, work, entry);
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
