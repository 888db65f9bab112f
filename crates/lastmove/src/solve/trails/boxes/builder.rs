//! Builds a box from the reasons why a position is won or lost.

use super::board::{BoxBoard, LinkId, Threshold};
use super::bounds::BoxBounds;
use super::journal::{EntryId, Journal};
use super::label_recorder::{JournalNotes, LabelRecorder};
use super::position::{BoxPosition, HeadReason, PlaceReason};
use crate::collections::bits::Bits;

const UNBOUNDED: Threshold = Threshold::MAX;

#[derive(Debug)]
pub(super) struct BoxBuilder<const W: usize> {
    /// For each link, its tightest bounds so far: 0 and [`UNBOUNDED`] if there are none.
    lows: Vec<Threshold>,
    highs: Vec<Threshold>,
    /// One bit for each link that has a bound.
    bounded: Vec<u64>,
    losers_heads: Bits<W>,
    /// The move whose bounds are being added. Before it, its link had one copy more.
    moved: Option<LinkId>,
    /// The labels whose reasons are added already.
    explained_heads: Bits<W>,
    explained_places: Bits<W>,
    /// Heads whose reasons are still to be added.
    waiting: Vec<usize>,
    finished: Vec<Threshold>,
    pub notes: JournalNotes,
}

impl<const W: usize> BoxBuilder<W> {
    pub fn new(board: &BoxBoard<W>) -> Self {
        let links = board.links.len();
        Self {
            lows: vec![0; links],
            highs: vec![UNBOUNDED; links],
            bounded: vec![0; links.div_ceil(64)],
            losers_heads: Bits::EMPTY,
            moved: None,
            explained_heads: Bits::EMPTY,
            explained_places: Bits::EMPTY,
            waiting: Vec::new(),
            finished: Vec::new(),
            notes: JournalNotes::new(board.size),
        }
    }

    /// Marks a link as bounded. Returns 1 if it is the link just played, whose bounds rise by one.
    #[inline(always)]
    fn mark_bounded(&mut self, link: LinkId) -> Threshold {
        self.bounded[usize::from(link) / 64] |= 1 << (link % 64);
        Threshold::from(self.moved == Some(link))
    }

    /// Adds a low bound: the threshold must be met.
    #[inline(always)]
    fn add_low(&mut self, link: LinkId, threshold: Threshold) {
        let shifted = threshold + self.mark_bounded(link);
        let low = &mut self.lows[usize::from(link)];
        *low = shifted.max(*low);
    }

    /// Adds a high bound: the threshold must not be met.
    #[inline(always)]
    fn add_high(&mut self, link: LinkId, threshold: Threshold) {
        let shifted = threshold + self.mark_bounded(link);
        let high = &mut self.highs[usize::from(link)];
        *high = shifted.min(*high);
    }

    pub fn require_copy(&mut self, board: &BoxBoard<W>, link: LinkId) {
        self.add_low(link, board.link(link).first);
    }

    fn forbid(&mut self, board: &BoxBoard<W>, link: LinkId) {
        self.add_high(link, board.link(link).first);
    }

    /// Adds the bounds of a box that holds the position after a move.
    pub fn add_box(&mut self, position: &BoxPosition<W>, link: LinkId, bounds: BoxBounds<W>) {
        let board = &*position.board;
        self.moved = Some(link);
        self.losers_heads |= bounds.losers_heads;
        for &high in bounds.highs {
            self.add_high(board.link_of[usize::from(high)], high);
        }
        for &low in bounds.lows {
            self.add_low(board.link_of[usize::from(low)], low);
        }
        for &rare in &position.rare {
            if bounds.forbids(board, rare) {
                self.forbid(board, rare);
            }
        }
        self.moved = None;
    }

    /// Adds the bounds of a move that backward induction decides.
    pub fn add_labels(
        &mut self,
        position: &mut BoxPosition<W>,
        link: LinkId,
        journal: Option<&mut Journal>,
    ) {
        let before = position.labels;
        position.play(link);
        self.moved = Some(link);
        let to = position.board.link(link).to.into();
        self.explain_place(position, to);
        self.explain_waiting_heads(position);
        if let Some(journal) = journal {
            let after = self.recorder(journal, position).label(to);
            self.notes.answers.push([link.into(), after]);
        }
        self.moved = None;
        self.explained_heads = Bits::EMPTY;
        self.explained_places = Bits::EMPTY;
        position.undo(link, &before);
    }

    fn recorder<'a>(
        &'a mut self,
        journal: &'a mut Journal,
        position: &'a BoxPosition<W>,
    ) -> LabelRecorder<'a, W> {
        LabelRecorder {
            journal,
            notes: &mut self.notes,
            position,
            explained: self.explained_places & position.labels.won,
            recorded: Bits::EMPTY,
        }
    }

    /// Records a labelled place in the journal. The builder must be empty, and stays so.
    pub fn record_label(
        &mut self,
        position: &BoxPosition<W>,
        place: usize,
        journal: &mut Journal,
    ) -> EntryId {
        self.explain_place(position, place);
        self.explain_waiting_heads(position);
        let id = self.recorder(journal, position).label(place);
        self.finish(position);
        id
    }

    /// Records in the journal the box that is being built.
    pub fn record_box(
        &mut self,
        position: &BoxPosition<W>,
        place: usize,
        mover_wins: bool,
        journal: &mut Journal,
    ) -> EntryId {
        if mover_wins {
            return journal.won(place, self.notes.answers.pop());
        }
        let mut answers = self.recorder(journal, position).other_moves(place);
        answers.append(&mut self.notes.answers);
        journal.lost(place, &answers, self.notes.forced[place])
    }

    /// For a place whose open moves all lose, adds the bounds that deny it a better one.
    pub fn add_other_moves(&mut self, position: &BoxPosition<W>, place: usize) {
        let heads = position.board.heads_of[place];
        self.explain_heads(heads - position.labels.heads);
        for head in heads & position.labels.heads {
            self.explain_places(position, position.exits[head] & position.labels.won);
        }
        self.explain_waiting_heads(position);
        for head in heads & position.labels.heads {
            self.forbid_missing(position, head, u32::MAX);
        }
        self.add_forced_move(position, place, u32::MAX);
    }

    /// Queues those of these heads that are new, for `explain_waiting_heads`.
    #[inline(always)]
    fn explain_heads(&mut self, heads: Bits<W>) {
        for head in heads - self.explained_heads {
            self.waiting.push(head);
        }
        self.explained_heads |= heads;
    }

    #[inline(always)]
    fn explain_places(&mut self, position: &BoxPosition<W>, places: Bits<W>) {
        for place in places {
            self.explain_place(position, place);
        }
    }

    /// Adds the bounds that keep a place's label true, and queues the heads that it rests on.
    fn explain_place(&mut self, position: &BoxPosition<W>, place: usize) {
        if self.explained_places.has(place) {
            return;
        }
        self.explained_places.set(place, true);
        let board = &*position.board;
        if !position.labels.won.has(place) {
            self.explain_heads(board.heads_of[place]);
            self.add_forced_move(position, place, u32::MAX);
            return;
        }
        match position.place_reasons[place].reason {
            PlaceReason::Head(head) => self.explain_heads(Bits::only(head.into())),
            PlaceReason::Stuck => {
                self.losers_heads |= board.heads_of[place];
                let links = board.heads_of[place].flat_map(|head| &position.links_of[head]);
                for &link in links.chain(&board.escapes[place]) {
                    self.forbid(board, link);
                }
            }
        }
    }

    /// Explains the label of each waiting head, and of all the places and heads that it rests on.
    fn explain_waiting_heads(&mut self, position: &BoxPosition<W>) {
        // The heads at which the box's loser moves, so that all their links need an answer.
        let mut losers_heads = Bits::<W>::EMPTY;
        while let Some(head) = self.waiting.pop() {
            let label = position.head_reasons[head];
            match label.reason {
                HeadReason::Wins(link) => {
                    self.require_copy(&position.board, link);
                    self.explain_place(position, position.board.link(link).to.into());
                }
                HeadReason::Dead => {
                    losers_heads.set(head, true);
                    self.explain_places(position, position.exits[head]);
                }
                HeadReason::OddLoop(link) => {
                    // Both players take the loop in turn, so the loser moves at this head too.
                    losers_heads.set(head, true);
                    let to = self.explain_odd_loop(position, link, label.time);
                    self.explain_places(position, position.exits[head] - Bits::only(to));
                }
            }
        }
        // This comes last because a link into a place that is explained by now needs no bound.
        for head in losers_heads {
            self.forbid_missing(position, head, position.head_reasons[head].time);
        }
    }

    /// A loop wins by the parity of its copies, so their number must stay exactly as it is. And
    /// the loser must have no other way out of the loop's place, which is returned.
    fn explain_odd_loop(&mut self, position: &BoxPosition<W>, link: LinkId, time: u32) -> usize {
        let info = position.board.link(link);
        let one_copy_more = info.first + position.count(link);
        self.add_low(link, one_copy_more - 1);
        self.add_high(link, one_copy_more);
        let place = usize::from(info.to);
        self.explain_heads(position.board.heads_of[place]);
        self.add_forced_move(position, place, time);
        place
    }

    /// Forbids the links that a loser's head lacks. A link into a place that was won before `time`
    /// is harmless, and stays allowed if the box has that place's reasons anyway.
    fn forbid_missing(&mut self, position: &BoxPosition<W>, head: usize, time: u32) {
        let board = &*position.board;
        self.losers_heads.set(head, true);
        let explained = position.labels.won & self.explained_places;
        for &link in &position.links_of[head] {
            if position.count(link) > 0 {
                continue;
            }
            let to = usize::from(board.link(link).to);
            if !explained.has(to) || position.place_reasons[to].time > time {
                self.forbid(board, link);
            }
        }
    }

    /// Under misère, makes sure that a loser on this place has some move. If there is a `time`, the
    /// move must lead into a place that was won before it.
    fn add_forced_move(&mut self, position: &BoxPosition<W>, place: usize, time: u32) {
        let board = &*position.board;
        let Some(escape) = board.escapes[place] else {
            return;
        };
        if position.count(escape) > 0 {
            self.notes.forced[place] = None;
            return self.require_copy(board, escape);
        }
        let is_fit = |&link: &LinkId| {
            let to = usize::from(board.link(link).to);
            let is_won_early =
                position.labels.won.has(to) && position.place_reasons[to].time < time;
            position.count(link) > 0 && (time == u32::MAX || is_won_early)
        };
        let links = board.heads_of[place].flat_map(|head| &position.links_of[head]);
        // One that is needed anyway costs nothing, and one with many copies little.
        let ease = |&link: &LinkId| (self.lows[usize::from(link)] > 0, position.count(link));
        let link = links.copied().filter(is_fit).max_by_key(ease);
        self.notes.forced[place] = link;
        self.require_copy(board, link.expect("a loser under misère has a move"));
    }

    /// Returns the box, and leaves the builder empty.
    pub fn finish(&mut self, position: &BoxPosition<W>) -> BoxBounds<'_, W> {
        let board = &*position.board;
        let losers_heads = std::mem::replace(&mut self.losers_heads, Bits::EMPTY);
        // The proof has answered the rare links that this opening has, so the box allows them.
        for &link in &position.rare {
            let info = board.link(link);
            if losers_heads.has(info.head.into()) {
                self.add_high(link, info.first + info.most);
            }
        }
        self.explained_heads = Bits::EMPTY;
        self.explained_places = Bits::EMPTY;
        self.finished.clear();
        for link in members(&self.bounded) {
            let high = std::mem::replace(&mut self.highs[link], UNBOUNDED);
            if high == UNBOUNDED {
                continue;
            }
            let info = &board.links[link];
            let is_worth_naming = if info.is_rare {
                high > info.first && position.rare.contains(&(link as LinkId))
            } else {
                high < info.first + info.most
            };
            if is_worth_naming {
                self.finished.push(high);
            }
        }
        let highs = self.finished.len();
        for link in members(&self.bounded) {
            let low = std::mem::take(&mut self.lows[link]);
            if low > 0 {
                self.finished.push(low);
            }
        }
        self.bounded.fill(0);
        let (highs, lows) = self.finished.split_at(highs);
        BoxBounds {
            highs,
            lows,
            losers_heads,
        }
    }
}

/// The bits that are set.
#[inline(always)]
fn members(words: &[u64]) -> impl Iterator<Item = usize> {
    let numbered = words.iter().enumerate();
    numbered.flat_map(|(index, &word)| Bits([word]).map(move |bit| 64 * index + bit))
}
