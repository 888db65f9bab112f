//! Records in the journal the labels that the builder has just explained.

use super::board::LinkId;
use super::journal::{EntryId, Journal, JournalMove};
use super::position::{BoxPosition, HeadReason, PlaceReason};
use crate::collections::bits::Bits;

/// One thread's notes on the box that it is building.
#[derive(Debug)]
pub(super) struct JournalNotes {
    /// The moves of the box, so far.
    pub answers: Vec<JournalMove>,
    /// For each place on which the loser must move, the link that the builder has chosen for that.
    pub forced: Vec<Option<LinkId>>,
    /// For each place that is recorded, its entry.
    entries: Vec<EntryId>,
}

impl JournalNotes {
    pub fn new(places: usize) -> Self {
        Self {
            answers: Vec::new(),
            forced: vec![None; places],
            entries: vec![0; places],
        }
    }
}

pub(super) struct LabelRecorder<'a, const W: usize> {
    pub journal: &'a mut Journal,
    pub notes: &'a mut JournalNotes,
    pub position: &'a BoxPosition<W>,
    /// The won places whose reasons the builder has.
    pub explained: Bits<W>,
    pub recorded: Bits<W>,
}

impl<'a, const W: usize> LabelRecorder<'a, W> {
    /// The entry of a labelled place. Each label rests on earlier ones, so the board's size bounds
    /// the recursion.
    pub fn label(&mut self, place: usize) -> EntryId {
        if self.recorded.has(place) {
            return self.notes.entries[place];
        }
        let position = self.position;
        let id = if !position.labels.won.has(place) {
            let answers = self.other_moves(place);
            self.journal.lost(place, &answers, self.notes.forced[place])
        } else if let PlaceReason::Head(head) = position.place_reasons[place].reason {
            let by = self.winning_move(head.into());
            self.journal.won(place, Some(by))
        } else {
            self.journal.won(place, None)
        };
        self.recorded.set(place, true);
        self.notes.entries[place] = id;
        id
    }

    fn winning_move(&mut self, head: usize) -> JournalMove {
        let (HeadReason::Wins(link) | HeadReason::OddLoop(link)) =
            self.position.head_reasons[head].reason
        else {
            unreachable!("a dead head wins no place");
        };
        let to = usize::from(self.position.board.link(link).to);
        if let HeadReason::Wins(_) = self.position.head_reasons[head].reason {
            return [link.into(), self.label(to)];
        }
        // The players use up the loop in turn, from its end backwards.
        let forced = self.notes.forced[to];
        let mut answers = self.other_moves(to);
        let mut lost = self.journal.lost(to, &answers, forced);
        for _ in 0..self.position.count(link) / 2 {
            let won = self.journal.won(to, Some([link.into(), lost]));
            answers.push([link.into(), won]);
            lost = self.journal.lost(to, &answers, forced);
            answers.pop();
        }
        [link.into(), lost]
    }

    /// The links from a place into places that were won before its heads were closed.
    pub fn other_moves(&mut self, place: usize) -> Vec<JournalMove> {
        let position = self.position;
        let mut answers = Vec::new();
        for head in position.board.heads_of[place] {
            let is_open = position.labels.heads.has(head);
            let time = if is_open {
                u32::MAX
            } else {
                position.head_reasons[head].time
            };
            for &link in &position.links_of[head] {
                let to = usize::from(position.board.link(link).to);
                if self.explained.has(to) && position.place_reasons[to].time <= time {
                    answers.push([link.into(), self.label(to)]);
                }
            }
        }
        answers
    }
}
