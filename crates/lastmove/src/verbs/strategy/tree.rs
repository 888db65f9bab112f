//! Grows a strategy's tree breadth first, so that whatever is cut is furthest away.

use std::collections::HashMap;

use super::guided_play::GuidedPlay;
use super::plan::{Plan, Reply, Step};
use crate::answer::{Error, Outcome, Result};
use crate::question::Meter;

/// Without a depth, a tree is cut where it would have more replies than this.
const REPLIES_SHOWN: usize = 120;

/// Past what is shown, a tree is only counted. These limits on its work and on the positions
/// that it may search keep that to a few hundredths of a second.
const MEASURING_WORK: usize = 2_000_000;
const WORK_PER_MOVE: usize = 100;
const MEASURING_NODES: u64 = 20_000;

/// The moves that may be tried in search of wins in one: at first, and for each reply. Without a limit,
/// it would cost far more than the strategy where positions have thousands of moves.
const FIRST_TRIES: usize = 50_000;
const TRIES_PER_REPLY: usize = 4;

/// About what a reply and a step cost besides their texts, in arrays that double.
const BYTES_PER_REPLY: usize = 3 * size_of::<Reply>();
const BYTES_PER_STEP: usize = 3 * size_of::<Step>() + 160;

/// How listing the replies of a step ended.
#[derive(PartialEq, Eq)]
enum Expansion {
    Done,
    /// The opponent's moves are too many to list, or to show.
    TooWide,
    Stopped,
}

/// The reply by which a step was first reached.
#[derive(Clone, Copy, Default)]
struct Origin {
    step: usize,
    reply: usize,
}

pub(super) struct Tree<'a, 'g> {
    play: &'a mut GuidedPlay<'g>,
    /// In the order of their depths. The first `expanded` have all their replies.
    pub steps: Vec<Step>,
    expanded: usize,
    /// How many of the steps, from the first, are to be shown.
    shown: usize,
    origins: Vec<Origin>,
    by_key: HashMap<String, usize>,
    /// The steps from the first to the current position, each with the number of moves played there.
    path: Vec<(usize, usize)>,
    replies: usize,
    bytes: usize,
    /// How much more work may be done. Only measuring has a limit.
    work_left: usize,
    /// The moves that were listed in search of a win in one.
    tries: usize,
}

impl<'a, 'g> Tree<'a, 'g> {
    /// A tree whose one step is the current position, with the opponent to move.
    pub fn new(play: &'a mut GuidedPlay<'g>) -> Self {
        let mut tree = Self {
            path: vec![(0, play.played)],
            play,
            steps: Vec::new(),
            expanded: 0,
            shown: 0,
            origins: Vec::new(),
            by_key: HashMap::new(),
            replies: 0,
            bytes: 0,
            work_left: usize::MAX,
            tries: 0,
        };
        tree.step_here(0, Origin::default());
        tree
    }

    /// Expands whole levels, to a depth or else as many as are short enough to read. Returns
    /// false if the budget ended that first.
    pub fn grow(&mut self, depth: Option<usize>, meter: &Meter) -> Result<bool> {
        for level in 0..depth.unwrap_or(usize::MAX).max(1) {
            let level_end = self.steps.len();
            if self.expanded == level_end {
                break;
            }
            let most_replies = if depth.is_none() && level > 0 {
                REPLIES_SHOWN
            } else {
                usize::MAX
            };
            while self.expanded < level_end {
                match self.expand_next(most_replies, meter)? {
                    Expansion::Done => {}
                    Expansion::TooWide => return Ok(true),
                    Expansion::Stopped => {
                        let is_begun = !self.steps[self.expanded].replies.is_empty();
                        self.shown = self.expanded + usize::from(is_begun);
                        return Ok(false);
                    }
                }
            }
            self.shown = self.expanded;
        }
        Ok(true)
    }

    /// Goes on for a little while, to learn how large the whole tree is.
    pub fn measure(&mut self, meter: &Meter) -> Result<()> {
        self.work_left = MEASURING_WORK;
        let meter = meter.with_nodes(MEASURING_NODES);
        while self.expanded < self.steps.len() {
            let most_replies = MEASURING_WORK / WORK_PER_MOVE + self.replies;
            if self.expand_next(most_replies, &meter)? != Expansion::Done {
                break;
            }
        }
        Ok(())
    }

    /// The tree, cut after the steps that are shown.
    pub fn into_plan(self) -> Plan {
        let size = self.steps.len();
        let mut steps = self.steps;
        steps.truncate(self.shown);
        for reply in steps.iter_mut().flat_map(|step| &mut step.replies) {
            if reply.next >= Some(self.shown) {
                reply.next = None;
                reply.is_cut = true;
            }
        }
        Plan::Tree {
            steps,
            size,
            is_measured: self.expanded == size,
        }
    }

    /// Lists the replies of the first step that lacks them, unless the tree would then have too many.
    fn expand_next(&mut self, most_replies: usize, meter: &Meter) -> Result<Expansion> {
        meter.report(self.expanded, self.steps.len());
        let expansion = match self.list_replies(self.expanded, most_replies, meter) {
            Err(Error::Budget(_)) => Expansion::Stopped,
            expansion => expansion?,
        };
        if expansion == Expansion::Done {
            self.expanded += 1;
        }
        Ok(expansion)
    }

    fn list_replies(
        &mut self,
        index: usize,
        most_replies: usize,
        meter: &Meter,
    ) -> Result<Expansion> {
        if self.steps[index].word.is_some() {
            return Ok(Expansion::Done);
        }
        self.walk_to(index)?;
        if !self.play.game().lists_all_moves() {
            return Ok(Expansion::TooWide);
        }
        let moves = self.play.game().list_moves(meter)?;
        if self.replies + moves.len() > most_replies {
            return Ok(Expansion::TooWide);
        }
        let here = self.play.played;
        for opponent in moves.names(Outcome::Unknown) {
            if self.work_left == 0 || meter.is_spent() || !meter.allows_memory(self.bytes) {
                return Ok(Expansion::Stopped);
            }
            let reply = self.answer(index, opponent, &meter.without(self.bytes));
            self.play.go_back_to(here);
            let Some(reply) = reply? else {
                return Ok(Expansion::Stopped);
            };
            self.replies += 1;
            self.bytes += BYTES_PER_REPLY
                + reply.opponent.len()
                + reply.answer.as_ref().map_or(0, String::len);
            self.steps[index].replies.push(reply);
        }
        Ok(Expansion::Done)
    }

    /// Plays a move of the opponent at a step, and the answer to it. `None` if the budget ran out.
    fn answer(&mut self, index: usize, opponent: String, meter: &Meter) -> Result<Option<Reply>> {
        let player = self.play.mover().opponent();
        self.play_counted(&opponent)?;
        let mut answer = None;
        let mut further = Vec::new();
        if self.play.mover() == player {
            answer = self.win_in_one(meter)?;
            if answer.is_none() {
                answer = self.play.reply(meter)?;
            }
            self.work_left = self.work_left.saturating_sub(self.play.guide.reply_cost());
            if let Some(answer) = &answer {
                self.play_counted(answer)?;
                let Some(moves) = self.play.play_extra_turns(player, meter)? else {
                    return Ok(None);
                };
                further = moves;
            } else if self.play.game().has_moves(meter)? {
                return Ok(None);
            }
        }
        let mut next = None;
        let is_opponents_turn = self.play.mover() != player;
        if self.play.guide.final_word().is_some()
            || (is_opponents_turn && self.play.game().has_moves(meter)?)
        {
            let origin = Origin {
                step: index,
                reply: self.steps[index].replies.len(),
            };
            next = Some(self.step_here(self.steps[index].depth + 1, origin));
        }
        Ok(Some(Reply {
            opponent,
            answer,
            next,
            is_cut: false,
            further,
        }))
    }

    fn win_in_one(&mut self, meter: &Meter) -> Result<Option<String>> {
        let most_tries = FIRST_TRIES + TRIES_PER_REPLY * self.replies;
        if self.play.guide.chooses_among_wins() || self.tries > most_tries {
            return Ok(None);
        }
        let moves = self.play.game().list_moves(meter)?;
        self.tries += moves.len();
        self.work_left = self.work_left.saturating_sub(moves.len());
        let (player, convention, here) =
            (self.play.mover(), self.play.convention, self.play.played);
        for text in moves.names(Outcome::Unknown).take(most_tries) {
            self.play.play(&text)?;
            let wanted = Outcome::win_if(self.play.mover() == player);
            let game = self.play.game();
            let is_won = !game.has_moves(meter)? && game.outcome_at_end(convention) == wanted;
            self.play.go_back_to(here);
            if is_won {
                return Ok(Some(text));
            }
        }
        Ok(None)
    }

    /// Plays a move, and counts that as work.
    fn play_counted(&mut self, text: &str) -> Result<()> {
        self.work_left = self.work_left.saturating_sub(WORK_PER_MOVE);
        self.play.play(text)
    }

    /// The index of the current position's step, which is added if it is new.
    fn step_here(&mut self, depth: usize, origin: Origin) -> usize {
        let key = self.play.guide.key();
        if let Some(&known) = self.by_key.get(&key) {
            return known;
        }
        let step = Step {
            position: self.play.game().position(),
            depth,
            replies: Vec::new(),
            word: self.play.guide.final_word(),
        };
        self.bytes += BYTES_PER_STEP + key.len() + step.position.len();
        self.by_key.insert(key, self.steps.len());
        self.steps.push(step);
        self.origins.push(origin);
        self.steps.len() - 1
    }

    /// Goes to a step, by way of its deepest ancestor on the current path.
    fn walk_to(&mut self, target: usize) -> Result<()> {
        let mut way_up = Vec::new();
        let mut index = target;
        while self
            .path
            .get(self.steps[index].depth)
            .is_none_or(|&(step, _)| step != index)
        {
            way_up.push(index);
            index = self.origins[index].step;
        }
        let depth = self.steps[index].depth;
        self.path.truncate(depth + 1);
        self.play.go_back_to(self.path[depth].1);
        for index in way_up.into_iter().rev() {
            let origin = self.origins[index];
            let reply = self.steps[origin.step].replies[origin.reply].clone();
            self.play_counted(&reply.opponent)?;
            for answer in reply.answer.iter().chain(&reply.further) {
                self.play_counted(answer)?;
            }
            self.path.push((index, self.play.played));
        }
        Ok(())
    }
}
