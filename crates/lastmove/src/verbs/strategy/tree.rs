//! Grows a strategy's tree breadth first, so that whatever is cut is furthest away.

use std::collections::HashMap;

use super::plan::{Plan, Reply, Step};
use crate::answer::{Convention, Error, Outcome, Result};
use crate::question::Meter;
use crate::solver::Solver;

/// Without a depth, a tree is cut where it would have more replies than this.
const REPLIES_SHOWN: usize = 120;

/// Past what is shown, a tree is only counted. That gets a few hundredths of a second: so much
/// work, of which each move takes some, and a search of so many positions.
const MEASURING_WORK: usize = 2_000_000;
const WORK_PER_MOVE: usize = 100;
const MEASURING_NODES: u64 = 20_000;

/// Looking for wins in one may try so many moves, and so many more for each reply. Without a limit,
/// it would cost far more than the strategy where positions have thousands of moves.
const FIRST_TRIES: usize = 50_000;
const TRIES_PER_REPLY: usize = 4;

/// About what a reply and a step cost besides their texts, in arrays that double.
const BYTES_PER_REPLY: usize = 3 * size_of::<Reply>();
const BYTES_PER_STEP: usize = 3 * size_of::<Step>() + 160;

/// The steps that are to be shown: the first so many.
pub(super) struct Shown {
    pub steps: usize,
    /// False if the budget ended them, and not the depth.
    pub is_complete: bool,
}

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

pub(super) struct Tree<'a> {
    solver: &'a mut Solver,
    convention: Convention,
    /// In the order of their depths. The first `expanded` have all their replies.
    steps: Vec<Step>,
    expanded: usize,
    origins: Vec<Origin>,
    by_key: HashMap<String, usize>,
    /// The steps that are on the board, each with the length of the history there.
    line: Vec<(usize, usize)>,
    replies: usize,
    bytes: usize,
    /// How much more work may be done. Only measuring has a limit.
    work_left: usize,
    /// The moves that were listed in search of a win in one.
    tries: usize,
}

impl<'a> Tree<'a> {
    /// A tree whose one step is the solver's position, with the opponent to move.
    pub fn new(solver: &'a mut Solver, convention: Convention) -> Self {
        let mut tree = Self {
            line: vec![(0, solver.history.len())],
            solver,
            convention,
            steps: Vec::new(),
            expanded: 0,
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

    /// Expands whole levels, to a depth or else as many as are short enough to read.
    pub fn grow(&mut self, depth: Option<usize>, meter: &Meter) -> Result<Shown> {
        for level in 0..depth.unwrap_or(usize::MAX).max(1) {
            let shown = self.expanded;
            let level_end = self.steps.len();
            if shown == level_end {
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
                    Expansion::TooWide => {
                        return Ok(Shown {
                            steps: shown,
                            is_complete: true,
                        });
                    }
                    Expansion::Stopped => {
                        let is_begun = !self.steps[self.expanded].replies.is_empty();
                        return Ok(Shown {
                            steps: self.expanded + usize::from(is_begun),
                            is_complete: false,
                        });
                    }
                }
            }
        }
        Ok(Shown {
            steps: self.expanded,
            is_complete: true,
        })
    }

    /// Goes on for a little while, to learn how large the whole tree is.
    pub fn measure(&mut self, meter: &Meter) -> Result<()> {
        self.work_left = MEASURING_WORK;
        let meter = meter.with_nodes(MEASURING_NODES);
        while self.expanded < self.steps.len() {
            if self.expand_next(MEASURING_WORK / WORK_PER_MOVE + self.replies, &meter)?
                != Expansion::Done
            {
                break;
            }
        }
        Ok(())
    }

    pub fn into_steps(self) -> Vec<Step> {
        self.steps
    }

    /// The tree, cut after so many steps.
    pub fn into_plan(self, shown: usize) -> Plan {
        let size = self.steps.len();
        let mut steps = self.steps;
        steps.truncate(shown);
        for reply in steps.iter_mut().flat_map(|step| &mut step.replies) {
            if reply.next >= Some(shown) {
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
        if !self.solver.arena.lists_all_moves() {
            return Ok(Expansion::TooWide);
        }
        let moves = self.solver.arena.list_moves(meter)?;
        if self.replies + moves.len() > most_replies {
            return Ok(Expansion::TooWide);
        }
        let here = self.solver.history.len();
        for opponent in moves.names(Outcome::Unknown) {
            if self.work_left == 0 || meter.is_spent() || !meter.allows_memory(self.bytes) {
                return Ok(Expansion::Stopped);
            }
            let reply = self.answer(index, opponent, &meter.without(self.bytes));
            self.solver.go_back_to(here);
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
        let player = self.solver.mover().opponent();
        self.play(&opponent)?;
        let mut answer = None;
        let mut further = Vec::new();
        if self.solver.mover() == player {
            answer = self.win_in_one(meter)?;
            if answer.is_none() {
                answer = self.solver.arena.reply(self.convention, meter)?;
            }
            self.work_left = self
                .work_left
                .saturating_sub(self.solver.arena.reply_cost());
            if let Some(answer) = &answer {
                self.play(answer)?;
                let Some(moves) = self
                    .solver
                    .play_extra_turns(player, self.convention, meter)?
                else {
                    return Ok(None);
                };
                further = moves;
            } else if self.solver.arena.has_moves(meter)? {
                return Ok(None);
            }
        }
        let mut next = None;
        let is_opponents_turn = self.solver.mover() != player;
        if self.solver.arena.final_word().is_some()
            || (is_opponents_turn && self.solver.arena.has_moves(meter)?)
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
        let arena = &mut self.solver.arena;

        let most_tries = FIRST_TRIES + TRIES_PER_REPLY * self.replies;
        // A cheat sheet weighs words, and a scored game points.
        let has_other_aims = arena.has_cheat_sheets() || arena.lead().is_some();
        if arena.replies_quickly() || has_other_aims || self.tries > most_tries {
            return Ok(None);
        }
        let moves = arena.list_moves(meter)?;
        self.tries += moves.len();
        self.work_left = self.work_left.saturating_sub(moves.len());
        let player = self.solver.mover();
        for text in moves.names(Outcome::Unknown).take(most_tries) {
            self.solver.play_as_spelled(&text)?;
            let is_won = !self.solver.arena.has_moves(meter)?
                && self.solver.arena.outcome_at_end(self.convention)
                    == Outcome::win_if(self.solver.mover() == player);
            self.solver.undo();
            if is_won {
                return Ok(Some(text));
            }
        }
        Ok(None)
    }

    fn play(&mut self, text: &str) -> Result<()> {
        self.work_left = self.work_left.saturating_sub(WORK_PER_MOVE);
        self.solver.play_as_spelled(text)
    }

    /// The index of the current position's step, which is added if it is new.
    fn step_here(&mut self, depth: usize, origin: Origin) -> usize {
        let arena = &mut self.solver.arena;
        let key = arena.key();
        if let Some(&known) = self.by_key.get(&key) {
            return known;
        }
        let step = Step {
            position: arena.position(),
            depth,
            replies: Vec::new(),
            word: arena.final_word(),
        };
        self.bytes += BYTES_PER_STEP + key.len() + step.position.len();
        self.by_key.insert(key, self.steps.len());
        self.steps.push(step);
        self.origins.push(origin);
        self.steps.len() - 1
    }

    /// Brings the board to a step, by way of the deepest step above it that is on the board.
    fn walk_to(&mut self, target: usize) -> Result<()> {
        let mut way_up = Vec::new();
        let mut index = target;
        while self
            .line
            .get(self.steps[index].depth)
            .is_none_or(|&(step, _)| step != index)
        {
            way_up.push(index);
            index = self.origins[index].step;
        }
        let depth = self.steps[index].depth;
        self.line.truncate(depth + 1);
        self.solver.go_back_to(self.line[depth].1);
        for index in way_up.into_iter().rev() {
            let origin = self.origins[index];
            let reply = self.steps[origin.step].replies[origin.reply].clone();
            self.play(&reply.opponent)?;
            for answer in reply.answer.iter().chain(&reply.further) {
                self.play(answer)?;
            }
            self.line.push((index, self.solver.history.len()));
        }
        Ok(())
    }
}
