//! The `strategy` verb: the winner's reply to everything the opponent can do.

use std::collections::{BTreeSet, HashMap};

use super::stake::Stake;
use crate::answer::Solution;
use crate::arena::Form;
use crate::budget::{Budget, Stopped};
use crate::error::Result;
use crate::meter::Meter;
use crate::outcome::{Convention, Outcome, Player};
use crate::solver::Solver;

/// Without a depth, a tree is cut where it would have more replies than this.
const REPLIES_SHOWN: usize = 120;

/// Past what is shown, a tree is measured until this many moves have been made.
const MOVES_MEASURED: usize = 20_000;

/// What one player must remember. In a match, it covers the current round.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Strategy {
    /// The verdict on the position, for the player about to move.
    pub solution: Solution,
    /// Whose strategy this is.
    pub player: Player,
    /// The best that this player can force.
    pub outcome: Outcome,
    /// The move to begin with, if it is this player's turn and the game is not lost.
    pub first: Option<String>,
    /// What to do after that.
    pub plan: Plan,
    /// False if the budget ran out before the plan was whole.
    pub is_complete: bool,
    /// Why the search stopped, if the plan is not whole.
    pub stopped: Option<Stopped>,
}

/// A strategy in the shortest form that its game allows. The opponent is to move.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Plan {
    /// The outcome is unknown, or this round of a match changes nothing.
    Nothing,
    /// When the opponent moves to one of a pair, move to the other.
    Pairs(Vec<[String; 2]>),
    /// A cheat sheet for a word game.
    #[non_exhaustive]
    Words {
        /// Every word that the game can end on, in order.
        words: Vec<String>,
        /// The same words, by the opponent's next move.
        groups: Vec<Group>,
        /// The replies, up to where only one word is left.
        steps: Vec<Step>,
    },
    /// A reply to each move, with positions that repeat merged.
    #[non_exhaustive]
    Tree {
        /// The positions shown, nearest first. Play begins at the first. There is none if the
        /// opponent's moves are too many to list.
        steps: Vec<Step>,
        /// How many positions the whole tree has; at least so many unless `is_measured`.
        size: usize,
        /// Whether the whole tree was counted.
        is_measured: bool,
    },
    /// The player cannot force a win, and these are the opponent's ways to go wrong.
    Chances(Vec<Chance>),
}

/// A position of a strategy in which the opponent is to move.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The position, as a person would name it.
    pub position: String,
    /// How many moves the opponent has made to get here, at the least.
    pub depth: usize,
    /// One for each move of the opponent.
    pub replies: Vec<Reply>,
    /// In a word game, the only word that is left. There are no replies then.
    pub word: Option<String>,
}

/// The answer to one move of the opponent.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reply {
    /// The opponent's move.
    pub opponent: String,
    /// The answer, unless that move ended the game.
    pub answer: Option<String>,
    /// The index of the step that follows, unless the game is over or the tree is cut here.
    pub next: Option<usize>,
    /// The game goes on, but the tree is cut here.
    pub is_cut: bool,
}

/// The words of a cheat sheet that serve against one move.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Group {
    /// The opponent's move.
    pub opponent: String,
    /// The answer, unless that move ended the game.
    pub answer: Option<String>,
    /// The words that the game can end on from there.
    pub words: Vec<String>,
}

/// The moves with which the opponent would throw a won game away.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chance {
    /// The player's own move that comes first, if it is the player's turn.
    pub after: Option<String>,
    /// The opponent's moves that do not win.
    pub mistakes: Vec<String>,
    /// How many moves the opponent has in all.
    pub choices: usize,
}

impl Solver {
    /// What a player must remember: by default the winner, or the mover if there is none.
    ///
    /// A tree is cut after `depth` moves of the opponent; without one, where it gets too long to
    /// read. Pairs and words are always whole.
    pub fn strategy(
        &mut self,
        player: Option<Player>,
        depth: Option<usize>,
        budget: &Budget,
    ) -> Result<Strategy> {
        self.metered(budget, |solver, meter| {
            let mut strategy = solver.strategy_within(player, depth, meter)?;
            if !strategy.is_complete {
                strategy.stopped = Some(meter.stopped());
            }
            Ok(strategy)
        })
    }

    fn strategy_within(
        &mut self,
        player: Option<Player>,
        depth: Option<usize>,
        meter: &Meter,
    ) -> Result<Strategy> {
        let (solution, mover) = (self.solve_within(meter)?, self.mover());
        let player = player.unwrap_or(if solution.outcome == Outcome::Loss {
            mover.opponent()
        } else {
            mover
        });
        let outcome = if player == mover {
            solution.outcome
        } else {
            solution.outcome.for_opponent()
        };
        let mut strategy = Strategy {
            solution,
            player,
            outcome,
            first: None,
            plan: Plan::Nothing,
            stopped: None,
            is_complete: outcome != Outcome::Unknown,
        };
        let (Stake::Round(convention), _) = self.stake(meter)? else {
            return Ok(strategy);
        };
        let mut planner = Planner {
            solver: self,
            convention,
            meter,
            played: 0,
            moves_made: 0,
            is_complete: true,
        };
        let planned = match outcome {
            Outcome::Unknown => Ok(()),
            Outcome::Loss => planner
                .chances(player == mover)
                .map(|chances| strategy.plan = Plan::Chances(chances)),
            _ => planner.plan(&mut strategy, player == mover, depth),
        };
        strategy.is_complete &= planner.is_complete;
        planner.go_back_to(0);
        planned.map(|()| strategy)
    }
}

struct Planner<'a> {
    solver: &'a mut Solver,
    convention: Convention,
    meter: &'a Meter,
    /// Moves that are on the board for the plan's sake, and all that were ever made for it.
    played: usize,
    moves_made: usize,
    is_complete: bool,
}

impl Planner<'_> {
    fn play(&mut self, text: &str) -> Result<()> {
        self.solver.arena.play(text)?;
        self.played += 1;
        self.moves_made += 1;
        Ok(())
    }

    fn go_back_to(&mut self, played: usize) {
        (played..self.played).for_each(|_| self.solver.arena.undo());
        self.played = played;
    }

    fn legal_moves(&mut self) -> Result<Vec<String>> {
        Ok(self
            .solver
            .arena
            .list_moves(self.meter)?
            .names(Outcome::Unknown)
            .collect())
    }

    /// Makes the player's move, unless the game is over or the budget is.
    fn answer(&mut self) -> Result<Option<String>> {
        let answer = self.solver.arena.advise(self.convention, self.meter)?;
        match &answer {
            Some(answer) => self.play(answer)?,
            None => self.is_complete &= !self.solver.arena.has_moves(self.meter)?,
        }
        Ok(answer)
    }

    fn chances(&mut self, moves_first: bool) -> Result<Vec<Chance>> {
        if !self.solver.arena.lists_all_moves() {
            return Ok(Vec::new());
        }
        let own_moves = if moves_first {
            self.legal_moves()?.into_iter().map(Some).collect()
        } else {
            vec![None]
        };
        let mut chances = Vec::new();
        for after in own_moves {
            after.iter().try_for_each(|own| self.play(own))?;
            let rows = self
                .solver
                .arena
                .judge_moves(self.convention, self.meter)?
                .rows;
            let mistakes = rows
                .iter()
                .filter(|row| matches!(row.outcome, Outcome::Loss | Outcome::Draw))
                .map(|row| row.name)
                .collect();
            chances.push(Chance {
                after,
                mistakes,
                choices: rows.len(),
            });
            self.go_back_to(0);
            if rows.count(Outcome::Unknown) > 0 || self.meter.is_spent() {
                self.is_complete = false;
                break;
            }
        }
        Ok(chances)
    }

    fn plan(
        &mut self,
        strategy: &mut Strategy,
        moves_first: bool,
        depth: Option<usize>,
    ) -> Result<()> {
        if moves_first {
            strategy.first = self.answer()?;
        }
        if !self.is_complete {
            return Ok(());
        }
        strategy.plan = match self.solver.arena.begin_strategy(self.convention) {
            Form::Pairs(pairs) => Plan::Pairs(pairs),
            Form::Words => cheat_sheet(self.grow(Some(usize::MAX))?.steps),
            Form::Tree => {
                let Grown {
                    mut steps,
                    shown,
                    expanded,
                } = self.grow(depth)?;
                let (size, is_measured) = (steps.len(), expanded == steps.len());
                steps.truncate(shown);
                cut_off(&mut steps);
                Plan::Tree {
                    steps,
                    size,
                    is_measured,
                }
            }
        };
        Ok(())
    }

    /// Builds the tree breadth first, so that whatever is cut is furthest away.
    fn grow(&mut self, depth: Option<usize>) -> Result<Grown> {
        let mut tree = Tree {
            steps: Vec::new(),
            routes: Vec::new(),
            known: HashMap::new(),
            line: vec![0],
            base: self.played,
        };
        self.note_position(&mut tree, 0, (0, 0));
        let (mut expanded, mut shown, mut replies, mut measured_from) = (0, 0, 0, None);
        while expanded < tree.steps.len()
            && measured_from.is_none_or(|from| self.moves_made < from + MOVES_MEASURED)
        {
            let level = tree.steps[expanded].depth;
            self.go_to(&mut tree, expanded)?;
            if !self.solver.arena.lists_all_moves() {
                break;
            }
            let had_budget = !self.meter.is_spent()
                && self.meter.allows_memory(replies * BYTES_PER_REPLY)
                && self.expand(&mut tree, expanded)?;
            if !had_budget {
                // What is only being measured is not missed.
                self.is_complete = measured_from.is_some();
                shown = if self.is_complete { shown } else { expanded };
                break;
            }
            replies += tree.steps[expanded].replies.len();
            expanded += 1;
            self.meter.report(expanded, tree.steps.len());
            let next_level = tree.steps.get(expanded).map(|step| step.depth);
            if measured_from.is_none() {
                let fits = depth.is_some() || level == 0 || replies <= REPLIES_SHOWN;
                shown = if fits && next_level != Some(level) {
                    expanded
                } else {
                    shown
                };
                measured_from = (!fits || depth.is_some_and(|depth| next_level >= Some(depth)))
                    .then_some(self.moves_made);
            }
        }
        Ok(Grown {
            steps: tree.steps,
            shown,
            expanded,
        })
    }

    /// Lists the replies of the step that is on the board. Returns false if the budget ran out.
    fn expand(&mut self, tree: &mut Tree, index: usize) -> Result<bool> {
        if tree.steps[index].word.is_some() {
            return Ok(true);
        }
        let (here, mut replies) = (self.played, Vec::new());
        for opponent in self.legal_moves()? {
            self.play(&opponent)?;
            let answer = self.answer()?;
            if !self.is_complete || self.meter.is_spent() {
                return Ok(false);
            }
            let goes_on = self.solver.arena.final_word().is_some()
                || self.solver.arena.has_moves(self.meter)?;
            let next = goes_on.then(|| {
                self.note_position(tree, tree.steps[index].depth + 1, (index, replies.len()))
            });
            replies.push(Reply {
                opponent,
                answer,
                next,
                is_cut: false,
            });
            self.go_back_to(here);
        }
        tree.steps[index].replies = replies;
        Ok(true)
    }

    /// The index of the current position's step, which is added if it is new.
    fn note_position(&mut self, tree: &mut Tree, depth: usize, route: (usize, usize)) -> usize {
        let arena = &mut self.solver.arena;
        *tree.known.entry(arena.key()).or_insert_with(|| {
            tree.steps.push(Step {
                position: arena.position(),
                depth,
                replies: Vec::new(),
                word: arena.final_word(),
            });
            tree.routes.push(route);
            tree.steps.len() - 1
        })
    }

    /// Brings the board to a step, by way of the nearest step that both lines share.
    fn go_to(&mut self, tree: &mut Tree, mut index: usize) -> Result<()> {
        let mut way = Vec::new();
        while tree.line.get(tree.steps[index].depth) != Some(&index) {
            way.push(index);
            index = tree.routes[index].0;
        }
        tree.line.truncate(tree.steps[index].depth + 1);
        self.go_back_to(tree.base + 2 * tree.steps[index].depth);
        for index in way.into_iter().rev() {
            let (parent, reply) = tree.routes[index];
            let reply = &tree.steps[parent].replies[reply];
            [&reply.opponent]
                .into_iter()
                .chain(&reply.answer)
                .try_for_each(|text| self.play(text))?;
            tree.line.push(index);
        }
        Ok(())
    }
}

/// About what a reply costs, with its share of a step.
const BYTES_PER_REPLY: usize = 400;

struct Tree {
    steps: Vec<Step>,
    /// For each step, the step and the reply by which it was first reached.
    routes: Vec<(usize, usize)>,
    known: HashMap<String, usize>,
    /// The steps that are on the board, and the moves played before the first.
    line: Vec<usize>,
    base: usize,
}

struct Grown {
    steps: Vec<Step>,
    /// How many steps are within the depth, and how many have their replies.
    shown: usize,
    expanded: usize,
}

/// Marks the replies that lead past the last step.
fn cut_off(steps: &mut [Step]) {
    let len = steps.len();
    for reply in steps
        .iter_mut()
        .flat_map(|step| &mut step.replies)
        .filter(|reply| reply.next >= Some(len))
    {
        (reply.next, reply.is_cut) = (None, true);
    }
}

fn cheat_sheet(steps: Vec<Step>) -> Plan {
    let words_from = |first: Option<usize>| {
        let (mut words, mut seen, mut waiting) = (
            BTreeSet::new(),
            vec![false; steps.len()],
            Vec::from_iter(first),
        );
        while let Some(index) = waiting.pop() {
            if !std::mem::replace(&mut seen[index], true) {
                words.extend(&steps[index].word);
                waiting.extend(steps[index].replies.iter().filter_map(|reply| reply.next));
            }
        }
        words.into_iter().cloned().collect()
    };
    let group = |reply: &Reply| Group {
        opponent: reply.opponent.clone(),
        answer: reply.answer.clone(),
        words: words_from(reply.next),
    };
    Plan::Words {
        words: words_from(Some(0)),
        groups: steps[0].replies.iter().map(group).collect(),
        steps,
    }
}
