//! Judges superghost and its kin: each move by a search, and the table by a walk over all lines.

use std::collections::HashSet;
use std::sync::Arc;

use lastmove_check::examiner::Examiner;

use super::familiar::{KnownNeeds, NeedsWalk};
use super::growth::Growth;
use super::rules::{FragmentRules, Move};
use super::search::FragmentSearch;
use super::table::judge_reachable;
use super::team::{judge_together, threads_for};
use crate::answer::{Convention, Moves, Outcome, Result, Row, Rows, Solution, Table};
use crate::arena::{Arena, Form};
use crate::games::ghost::variant::Variant;
use crate::input::starts::Starts;
use crate::prove::claim::{Claim, Sink};
use crate::prove::positions::{Plain, prove_plain};
use crate::question::Meter;
use crate::saved::{Facts, Identity, Selection};
use crate::solve::dfpn::Goal;
use crate::solve::symbols::Symbol;

const METHOD: &str = "fragment search";

/// Indexing the words costs about as much as searching so many first moves without the index.
const MOVES_BEFORE_INDEXING: usize = 3;

/// A word that a cheat sheet may have to add costs as much as very many others, which only break
/// ties.
const NEW_ENDING_COST: u64 = 1 << 16;
const UNFAMILIAR_ENDING_COST: u64 = 1 << 22;

pub(super) struct FragmentArena<S, G> {
    variant: Variant,
    rules: FragmentRules<S, G>,
    search: FragmentSearch<S, G>,
    /// The words of the cheat sheet that is being made, by where they start among the symbols.
    sheet_words: HashSet<u32>,
    /// The fragments that the sheet moves to.
    sheet_moves: HashSet<Vec<S>>,
    needs: KnownNeeds<S>,
}

impl<S: Symbol, G: Growth<S>> FragmentArena<S, G> {
    pub fn new(variant: Variant, rules: FragmentRules<S, G>) -> Self {
        Self {
            variant,
            search: FragmentSearch::new(&rules),
            rules,
            sheet_words: HashSet::new(),
            sheet_moves: HashSet::new(),
            needs: KnownNeeds::new(),
        }
    }

    /// Judges the moves, until the goal is met.
    fn judge_additions(&mut self, convention: Convention, goal: Goal, meter: &Meter) -> Moves {
        let moves = self.rules.moves();
        let mut threads = 1;
        if goal == Goal::All {
            self.index_if_opening(meter);
            threads = threads_for(&self.search, &self.rules, &moves, convention, meter);
        }
        let outcomes = if threads > 1 {
            judge_together(
                &mut self.search,
                &self.rules,
                &moves,
                convention,
                threads,
                meter,
            )
        } else {
            self.judge_in_turn(&moves, convention, goal, meter)
        };
        let if_over = Outcome::win_if(!convention.is_misere());
        Moves::new(self.move_rows(outcomes), if_over, METHOD)
    }

    fn judge_in_turn(
        &mut self,
        moves: &[Move<S>],
        convention: Convention,
        goal: Goal,
        meter: &Meter,
    ) -> Vec<Outcome> {
        let mut outcomes = vec![Outcome::Unknown; moves.len()];
        let mut decided = 0;
        for (index, next) in moves.iter().enumerate() {
            if index == MOVES_BEFORE_INDEXING {
                self.index_if_opening(meter);
            }
            outcomes[index] = self.search.judge(&self.rules, next, convention, meter);
            decided += usize::from(outcomes[index] != Outcome::Unknown);
            meter.report(decided, moves.len());
            if goal == Goal::OneLoss && outcomes[index] == Outcome::Win {
                break;
            }
        }
        outcomes
    }

    fn index_if_opening(&mut self, meter: &Meter) {
        if self.rules.stage().fragment.is_empty() {
            self.search.index_words(&self.rules, meter);
        }
    }

    fn move_rows(&mut self, outcomes: Vec<Outcome>) -> Rows {
        let moves = self.rules.moves();
        let lexicon = Arc::clone(&self.rules.lexicon);
        let rows = Rows::new(outcomes, move |index| {
            lexicon.row(&moves[index].fragment, moves[index].example)
        });
        self.rules.lexicon.in_natural_order(rows)
    }

    /// Puts first the earliest of the winning moves that add fewest unfamiliar words to the sheet.
    fn put_most_familiar_first(
        &mut self,
        order: &mut [&Move<S>],
        convention: Convention,
        meter: &Meter,
    ) {
        let mut walk = NeedsWalk {
            rules: &mut self.rules,
            search: &mut self.search,
            known: &mut self.needs,
            convention,
            meter,
        };
        let mut fewest = usize::MAX;
        let mut best = 0;
        for (index, next) in order.iter().enumerate() {
            let Some(needs) = walk.after_winning(next, 0) else {
                continue;
            };
            let is_new = |word: &&u32| !self.sheet_words.contains(word);
            let added = needs.iter().filter(is_new).count();
            if added < fewest && walk.may_compare() {
                fewest = added;
                best = index;
            }
            if added == 0 || !walk.may_compare() {
                break;
            }
        }
        if best > 0 {
            order[..=best].rotate_right(1);
        }
    }

    /// For each addition's cell, a guess at how much it would add to the cheat sheet.
    fn sheet_costs(&mut self, convention: Convention) -> Vec<u64> {
        let lexicon = Arc::clone(&self.rules.lexicon);
        let codes = lexicon.codes();
        let len = self.rules.stage().fragment.len();
        let mut costs = vec![0; G::slots(len) * codes];
        self.rules.additions(|fit, addition| {
            let mover_completes = (usize::from(fit.len) - len) % 2 == 1;
            let mover_wins = mover_completes == convention.is_misere();
            let is_new_ending = mover_wins && !self.sheet_words.contains(&fit.start);
            costs[addition.cell(codes)] += if !is_new_ending {
                1
            } else if lexicon.is_unfamiliar(fit.word()) {
                UNFAMILIAR_ENDING_COST
            } else {
                NEW_ENDING_COST
            };
        });
        costs
    }
}

impl<S: Symbol, G: Growth<S>> Arena for FragmentArena<S, G> {
    fn position(&self) -> String {
        self.rules.position()
    }

    fn list_moves(&mut self, _: &Meter) -> Result<Rows> {
        let outcomes = vec![Outcome::Unknown; self.rules.moves().len()];
        Ok(self.move_rows(outcomes))
    }

    fn play(&mut self, text: &str) -> Result<String> {
        self.rules.play(text)?;
        Ok(self.position())
    }

    fn undo(&mut self) {
        self.rules.undo();
    }

    fn outcome_at_end(&mut self, convention: Convention) -> Outcome {
        Outcome::win_if(!convention.is_misere())
    }

    fn solve(&mut self, convention: Convention, meter: &Meter) -> Result<Solution> {
        let moves = self.judge_additions(convention, Goal::OneLoss, meter);
        Ok(moves.solution)
    }

    fn judge_moves(&mut self, convention: Convention, meter: &Meter) -> Result<Moves> {
        Ok(self.judge_additions(convention, Goal::All, meter))
    }

    fn judge_starts(&mut self, convention: Convention, meter: &Meter) -> Result<Table> {
        let (rows, is_complete) = judge_reachable(&mut self.rules, convention, meter);
        Ok(Table {
            is_complete,
            ..Table::new(rows, METHOD)
        })
    }

    fn judge_given(
        &mut self,
        starts: &Starts,
        convention: Convention,
        meter: &Meter,
    ) -> Result<Table> {
        let rows = starts.read_singles(|typed| {
            // Even to find a fragment is a pass over the words.
            if meter.is_spent() {
                return Ok(Row::named(typed));
            }
            self.rules.jump_to(typed)?;
            let outcome = self
                .judge_additions(convention, Goal::OneLoss, meter)
                .solution
                .outcome;
            let stage = self.rules.stage();
            let example = stage.first_word().expect("a start fits a word");
            let row = self.rules.lexicon.row(&stage.fragment, example);
            self.rules.undo();
            Ok(Row { outcome, ..row })
        })?;
        Ok(Table::new(Rows::of(rows), METHOD))
    }

    fn has_cheat_sheets(&self) -> bool {
        true
    }

    fn is_unfamiliar(&self, word: &str) -> bool {
        self.rules.lexicon.is_unfamiliar_text(word)
    }

    fn begin_strategy(&mut self, _: Convention, _: &Meter) -> Result<Form> {
        self.sheet_words.clear();
        self.sheet_moves.clear();
        Ok(Form::Words)
    }

    fn end_strategy(&mut self) {
        self.needs = KnownNeeds::new();
    }

    /// Goes where the sheet has been already, or else where the fewest new words can end the game.
    fn advise(&mut self, convention: Convention, meter: &Meter) -> Result<Option<String>> {
        let codes = self.rules.lexicon.codes();
        let costs = self.sheet_costs(convention);
        let moves = self.rules.moves();
        let mut order: Vec<&Move<S>> = moves.iter().collect();
        order.sort_by_cached_key(|next| {
            let is_new = !self.sheet_moves.contains(&next.fragment);
            let wins_at_once = next.completes() && convention.is_misere();
            (!wins_at_once, is_new, costs[next.addition.cell(codes)])
        });
        if self.rules.lexicon.has_preferences() {
            self.put_most_familiar_first(&mut order, convention, meter);
        }
        for next in order {
            if self.search.judge(&self.rules, next, convention, meter) == Outcome::Win {
                self.sheet_moves.insert(next.fragment.clone());
                return Ok(Some(self.rules.lexicon.spell(&next.fragment)));
            }
        }
        Ok(None)
    }

    fn prove(&mut self, claim: &Claim, sink: &mut Sink, meter: &Meter) -> Result<()> {
        let proved = prove_plain(self, claim, sink, meter);
        self.sheet_moves.clear();
        proved
    }

    fn examiner(&mut self, convention: Convention, _: &Meter) -> Result<Box<dyn Examiner + '_>> {
        Ok(self
            .rules
            .lexicon
            .examiner(self.variant, &self.rules.stage().fragment, convention))
    }

    fn identity(&self) -> Result<Identity> {
        Ok(self.rules.lexicon.identity(self.variant))
    }

    fn export_facts(&mut self, _: Selection) -> Vec<Facts> {
        let facts = |misere| {
            let known = self.search.known(misere);
            let spelled = known.map(|(fragment, wins)| (self.rules.lexicon.spell(&fragment), wins));
            Facts::Fragments {
                misere,
                verdicts: spelled.collect(),
            }
        };
        [false, true].map(facts).into()
    }

    fn import_facts(&mut self, facts: Facts, meter: &Meter) -> Result<()> {
        if let Facts::Fragments { misere, verdicts } = facts {
            for (fragment, wins) in verdicts {
                let fragment = self.rules.lexicon.encode(&fragment);
                if !fragment.contains(&S::default()) {
                    self.search.learn(&fragment, misere, wins, meter);
                }
            }
        }
        Ok(())
    }

    fn final_word(&mut self) -> Option<String> {
        let stage = self.rules.stage();
        let word = stage.completed().or_else(|| stage.only_word())?;
        self.sheet_words.insert(word.start);
        Some(self.rules.lexicon.spell_word(word))
    }
}

impl<S: Symbol, G: Growth<S>> Plain for FragmentArena<S, G> {
    fn name_in_proof(&self) -> String {
        self.position()
    }

    /// If all words take an even number of moves, or all an odd one, no move changes anything.
    fn plainly_wins(&self, convention: Convention) -> Option<bool> {
        let stage = self.rules.stage();
        let mut odds = stage
            .fits
            .iter()
            .map(|fit| (usize::from(fit.len) - stage.fragment.len()) % 2 == 1);
        let mover_completes = odds.next()?;
        odds.all(|is_odd| is_odd == mover_completes)
            .then_some(mover_completes == convention.is_misere())
    }
}
