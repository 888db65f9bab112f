//! The `solve` and `moves` verbs: the verdict on a position, and on each of its moves.

use super::matches::Objective;
use super::plies::PlyCounter;
use crate::answer::{Error, Moves, Outcome, Player, Result, RoundGoal, Row, Rows, Solution};
use crate::arena::Question;
use crate::question::{Budget, Meter};
use crate::solver::Solver;

impl Solver {
    /// Who wins from here, and a best move. Stops as soon as that is known.
    pub fn solve(&mut self, budget: &Budget) -> Result<Solution> {
        self.metered(budget, |solver, meter| {
            let mut solution = solver.solve_within(meter)?;
            solver.add_plies_to_solution(&mut solution, &mut solver.counters(), meter)?;
            Ok(solution)
        })
    }

    /// Every legal move here, and how it ends.
    pub fn moves(&mut self, budget: &Budget) -> Result<Moves> {
        self.metered(budget, |solver, meter| {
            let mut moves = solver.moves_within(&solver.previewing(meter))?;
            solver.add_plies_to_moves(&mut moves, meter)?;
            Ok(moves)
        })
    }

    pub(super) fn solve_within(&mut self, meter: &Meter) -> Result<Solution> {
        let (objective, goal) = self.objective(meter)?;
        let mut solution = match objective {
            Objective::WinRound(convention) => {
                self.arena.solve(Question::new(convention, meter))?
            }
            Objective::Settled(outcome) => self.all_moves_alike(outcome, meter)?.solution,
        };
        self.refuse_drawn_round(solution.outcome == Outcome::Draw, meter)?;
        self.finish(&mut solution, goal, meter)?;
        Ok(solution)
    }

    pub(super) fn moves_within(&mut self, meter: &Meter) -> Result<Moves> {
        let (objective, goal) = self.objective(meter)?;
        let mut moves = match objective {
            Objective::WinRound(convention) => {
                self.arena.judge_moves(Question::new(convention, meter))?
            }
            Objective::Settled(outcome) => self.all_moves_alike(outcome, meter)?,
        };
        moves.complete_if_lost();
        self.refuse_drawn_round(moves.rows.count(Outcome::Draw) > 0, meter)?;
        self.finish(&mut moves.solution, goal, meter)?;
        if self.rounds > 1 {
            moves.rows = moves.rows.for_match();
            moves.stopped = None;
        }
        if moves.solution.stopped.is_some() || moves.rows.count(Outcome::Unknown) > 0 {
            moves.stopped = moves.solution.stopped.or(Some(meter.stopped()));
        }
        Ok(moves)
    }

    /// For a win of the first player, and for one of the second.
    fn counters(&self) -> [PlyCounter; 2] {
        [Player::First, Player::Second].map(|winner| PlyCounter::new(winner, self.convention))
    }

    /// Who wins, if plies are wanted of a position with this outcome for this player.
    fn winner_to_count_for(&self, outcome: Outcome, player: Player) -> Option<Player> {
        match outcome {
            _ if !self.counts_plies || self.rounds > 1 => None,
            Outcome::Win => Some(player),
            Outcome::Loss => Some(player.opponent()),
            Outcome::Draw | Outcome::Unknown => None,
        }
    }

    fn add_plies_to_solution(
        &mut self,
        solution: &mut Solution,
        counters: &mut [PlyCounter; 2],
        meter: &Meter,
    ) -> Result<()> {
        let winner = self.winner_to_count_for(solution.outcome, self.mover());
        let Some(winner) = winner.filter(|_| solution.plies.is_none()) else {
            return Ok(());
        };
        let Some(length) = counters[winner as usize].count(self, meter)? else {
            solution.stopped = Some(meter.stopped());
            return Ok(());
        };
        solution.plies = Some(length.plies);
        if self.lead().is_none() {
            solution.best = length.best;
        }
        Ok(())
    }

    fn add_plies_to_moves(&mut self, moves: &mut Moves, meter: &Meter) -> Result<()> {
        if !self.counts_plies || self.rounds > 1 {
            return Ok(());
        }
        let mover = self.mover();
        let mut counters = self.counters();
        let mut rows: Vec<Row> = moves.rows.iter().collect();
        let mut is_missing = vec![false; rows.len()];
        meter.in_laps::<Error>(rows.len(), |index, lap| {
            let row = &mut rows[index];
            let winner = self.winner_to_count_for(row.outcome, mover);
            if let Some(winner) = winner.filter(|_| row.plies.is_none()) {
                if !meter.is_spent() {
                    self.play_as_spelled(&row.name)?;
                    let length = counters[winner as usize].count(self, lap);
                    self.undo();
                    row.plies = length?.map(|length| length.plies + 1);
                }
                is_missing[index] = row.plies.is_none();
            }
            Ok(())
        })?;
        moves.rows = Rows::of(rows);
        self.add_plies_to_solution(&mut moves.solution, &mut counters, meter)?;
        if is_missing.contains(&true) || moves.solution.stopped.is_some() {
            moves.stopped.get_or_insert(meter.stopped());
        }
        Ok(())
    }

    fn all_moves_alike(&mut self, outcome: Outcome, meter: &Meter) -> Result<Moves> {
        let mut rows = self.arena.list_moves(meter)?;
        rows.outcomes.fill(outcome);
        let mut moves = Moves::new(rows, outcome, "match");
        moves.lists_all = self.arena.lists_all_moves();
        Ok(moves)
    }

    /// Adds what the game cannot know: the match, and why the search stopped.
    fn finish(
        &mut self,
        solution: &mut Solution,
        goal: Option<RoundGoal>,
        meter: &Meter,
    ) -> Result<()> {
        if self.rounds > 1 {
            solution.grundy = None;
            solution.plies = None;
            solution.value = None;
            solution.round = goal;
            // All that a game can have missed besides the outcome is a Grundy value.
            solution.stopped = None;
        }
        if solution.outcome != Outcome::Draw {
            solution.ending = None;
        }
        let lacks_move = match solution.outcome {
            Outcome::Win | Outcome::Draw if solution.best.is_none() => {
                self.arena.has_moves(meter)?
            }
            outcome => outcome == Outcome::Unknown,
        };
        if lacks_move {
            solution.stopped = Some(meter.stopped());
        }
        Ok(())
    }
}
