//! Judges a word chain on its network.

use std::sync::Arc;

use super::game::ChainArena;
use super::rows::{self, Killers};
use crate::answer::{Convention, Core, Moves, Outcome, Result, Row, Rows, Solution, Table};
use crate::arena::{Arena, Maps, Proofs, Remainder, SavedSearches, Scope, Strategies, WordLists};
use crate::collections::lists::{Lists, Side};
use crate::input::starts::Starts;
use crate::question::Meter;
use crate::solve::components::reaches_cycle;
use crate::solve::dfpn::Goal;
use crate::solve::retrograde::Retrograde;
use crate::solve::trails::{BY_SEARCH, NetworkSurvey};

/// Before a guess, 1/4 of the budget goes to the search for a win.
const PROVING_SHARE: usize = 4;

impl ChainArena {
    /// A word that wins at once. Backward induction misses one whose only reply is itself.
    pub(super) fn killer(&self, convention: Convention) -> Option<u32> {
        if convention.is_misere() || self.rules.reuse {
            return None;
        }
        let killers = Killers::of(&self.rules);
        let mut legal = self.rules.legal_words().into_iter();
        legal.find(|&word| killers.has(word))
    }

    /// The legal word that the analysis likes best.
    pub(super) fn best_by(&self, analysis: &Retrograde) -> Option<u32> {
        let words = self.rules.legal_words().into_iter();
        words.min_by_key(|&word| analysis.rank(self.trails.place_after(word)))
    }

    /// Judges the legal words, until the goal is met.
    fn judge_words(&self, convention: Convention, goal: Goal, meter: &Meter) -> Moves {
        let words = self.rules.legal_words();
        let steps: Vec<u32> = words
            .iter()
            .map(|&word| self.trails.word_step(word))
            .collect();
        let mut depths = Vec::new();
        if goal == Goal::All {
            let analysis = self.trails.endless_analysis(convention);
            let depth =
                |&word: &u32| Some(analysis.plies(self.trails.place_after(word))? as u32 + 1);
            depths.extend(words.iter().map(depth));
        }
        let rows = rows::of_words(&self.rules, words, depths);
        let meter = &meter.with_preview(meter.preview().of_rows(&rows, Outcome::for_opponent));
        let (after, method) = self.trails.decide(&steps, convention, goal, meter);
        let rows = rows.completed(after.into_iter().map(Outcome::for_opponent));
        let moves = Moves::new(rows, Outcome::win_if(convention.is_misere()), method);
        if method == BY_SEARCH
            && let Some(place) = self.place()
        {
            self.trails
                .keep_verdict(place, moves.solution.outcome, convention);
        }
        moves
    }

    /// Judges these keys as starts. A start has no word used, whatever has been played since.
    fn judge_keys(&mut self, keys: Vec<u32>, convention: Convention, meter: &Meter) -> Table {
        for &word in self.rules.used_words() {
            self.trails.put_back(word);
        }
        let table = self.judge_keys_in_stock(keys, convention, meter);
        for &word in self.rules.used_words() {
            self.trails.take(word);
        }
        table
    }

    fn judge_keys_in_stock(&self, keys: Vec<u32>, convention: Convention, meter: &Meter) -> Table {
        let keyed = Arc::clone(&self.rules.keyed);
        let steps: Vec<u32> = keys.iter().map(|&key| self.trails.key_step(key)).collect();

        // For each key, what the reductions alone say. Empty where there are none.
        let mut settled = Vec::new();
        let mut core = None;
        if let Some(survey) = self.trails.survey(convention) {
            let places = keys.iter().map(|&key| self.trails.key_places[key as usize]);
            settled.extend(places.map(|place| survey.outcomes[place as usize]));
            core = Some(describe_core(&survey, &settled));
        }
        let mut known = settled.clone();
        known.resize(keys.len(), Outcome::Unknown);
        let analysis = self.trails.endless_analysis(convention);
        let depths: Vec<_> = keys
            .iter()
            .map(|&key| analysis.plies(self.trails.key_places[key as usize]))
            .collect();
        let rows = Rows::new(known, move |index| Row {
            depth: depths[index],
            needs_search: settled.get(index) == Some(&Outcome::Unknown),
            ..Row::named(keyed.key(keys[index]))
        });
        let meter = &meter.with_preview(meter.preview().of_rows(&rows, std::convert::identity));
        let (outcomes, method) = self.trails.decide(&steps, convention, Goal::All, meter);
        Table {
            core,
            ..Table::new(rows.completed(outcomes), method)
        }
    }
}

/// `settled` has the survey's outcome for each key.
fn describe_core(survey: &NetworkSurvey, settled: &[Outcome]) -> Core {
    let keys_with = |outcome| settled.iter().filter(|&&other| other == outcome).count();

    Core {
        winning_keys: keys_with(Outcome::Win),
        losing_keys: keys_with(Outcome::Loss),
        open_keys: keys_with(Outcome::Unknown),
        keys: survey.core_places(),
        words: survey.core_words(),
    }
}

impl Arena for ChainArena {
    fn solve(&mut self, convention: Convention, meter: &Meter) -> Result<Solution> {
        Ok(self.judge_words(convention, Goal::OneLoss, meter).solution)
    }

    fn solve_or_guess(&mut self, convention: Convention, meter: &Meter) -> Result<Solution> {
        let Moves {
            mut solution, rows, ..
        } = self.judge_words(convention, Goal::OneLoss, &meter.share(PROVING_SHARE));
        if solution.outcome == Outcome::Unknown {
            let judged = self.rules.legal_words().into_iter().zip(rows.outcomes);
            let open: Vec<u32> = judged
                .filter(|&(_, outcome)| outcome == Outcome::Unknown)
                .map(|(word, _)| word)
                .collect();
            if let Some((word, outcome)) = self.trails.guess(self.place(), &open, convention, meter)
            {
                solution.outcome = outcome;
                solution.best = Some(self.spell(word));
            }
        }
        Ok(solution)
    }

    fn judge_moves(&mut self, convention: Convention, meter: &Meter) -> Result<Moves> {
        Ok(self.judge_words(convention, Goal::All, meter))
    }

    fn judge_chosen(
        &mut self,
        moves: &[String],
        convention: Convention,
        goal: Goal,
        meter: &Meter,
    ) -> Result<Vec<Outcome>> {
        let mut steps = Vec::new();
        for text in moves {
            let word = self.rules.play(text)?;
            self.rules.undo();
            steps.push(self.trails.word_step(word));
        }
        let legal = self.rules.legal_words().into_iter();
        let all_steps: Vec<u32> = legal.map(|word| self.trails.word_step(word)).collect();
        let (after, _) = self
            .trails
            .decide_among(&steps, &all_steps, convention, goal, meter);
        Ok(after.into_iter().map(Outcome::for_opponent).collect())
    }

    fn judge_starts(&mut self, convention: Convention, meter: &Meter) -> Result<Table> {
        let keys = (0..self.rules.keyed.keys.len() as u32).collect();
        Ok(self.judge_keys(keys, convention, meter))
    }

    fn judge_given(
        &mut self,
        starts: &Starts,
        convention: Convention,
        meter: &Meter,
    ) -> Result<Table> {
        let keys = starts.read_singles(|typed| self.rules.start_key(typed))?;
        Ok(Table {
            core: None,
            ..self.judge_keys(keys, convention, meter)
        })
    }

    fn quick_win(&mut self, convention: Convention) -> Option<String> {
        let analysis = self.trails.endless_analysis(convention);
        let wins = |&word: &u32| analysis.outcome(self.trails.place_after(word)) == Outcome::Loss;
        let word = self
            .killer(convention)
            .or_else(|| self.best_by(&analysis).filter(wins))?;
        Some(self.spell(word))
    }

    /// With reuse, only the quickest win is sure to end.
    fn advise(&mut self, convention: Convention, meter: &Meter) -> Result<Option<String>> {
        if !self.rules.reuse {
            return Ok(self.solve(convention, meter)?.best);
        }
        let analysis = self.trails.endless_analysis(convention);
        Ok(self.best_by(&analysis).map(|word| self.spell(word)))
    }

    fn can_be_endless(&mut self, scope: Scope, _: &Meter) -> Result<Option<bool>> {
        if !self.rules.reuse {
            return Ok(Some(false));
        }
        let places = self.trails.places();
        let roots = match (scope, self.place()) {
            (Scope::Position, Some(place)) => place..place + 1,
            _ => 0..places,
        };
        let moves = self.trails.endless_moves();
        let successors = Lists::of_edges(places as usize, &moves, Side::Successors);
        Ok(Some(reaches_cycle(&successors, roots)))
    }

    fn strategies(&mut self) -> Option<&mut dyn Strategies> {
        Some(self)
    }

    fn proofs(&mut self) -> Option<&mut dyn Proofs> {
        Some(self)
    }

    fn saved_searches(&mut self) -> Option<&mut dyn SavedSearches> {
        Some(self)
    }

    fn word_lists(&mut self) -> Option<&mut dyn WordLists> {
        Some(self)
    }

    fn remainder(&mut self) -> Option<&mut dyn Remainder> {
        Some(self)
    }

    fn maps(&mut self) -> Option<&mut dyn Maps> {
        Some(self)
    }
}

impl Remainder for ChainArena {
    fn judge_remaining(&mut self, convention: Convention, meter: &Meter) -> Result<Table> {
        let keys = (0..self.rules.keyed.keys.len() as u32).collect();
        Ok(self.judge_keys_in_stock(keys, convention, meter))
    }
}
