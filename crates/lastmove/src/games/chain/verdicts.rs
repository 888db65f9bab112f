//! Judges a word chain on its network.

use std::sync::Arc;

use super::game::ChainArena;
use super::rows::{Killers, word_rows};
use crate::answer::{Convention, Core, Moves, Outcome, Result, Row, Rows, Solution, Table};
use crate::arena::{
    Arena, Maps, Proofs, Question, Remainder, SavedSearches, Scope, Strategies, WordLists,
};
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

    /// Judges these keys as starts. A start has no word used, whatever has been played since.
    fn judge_keys(&mut self, keys: Vec<u32>, question: Question) -> Table {
        for &word in self.rules.used_words() {
            self.trails.put_back(word);
        }
        let table = self.judge_keys_in_stock(keys, question);
        for &word in self.rules.used_words() {
            self.trails.take(word);
        }
        table
    }

    fn judge_keys_in_stock(&self, keys: Vec<u32>, question: Question) -> Table {
        let (convention, meter) = (question.convention, question.meter);
        let keyed = Arc::clone(&self.rules.keyed);
        let steps: Vec<u32> = keys.iter().map(|&key| self.trails.key_step(key)).collect();
        let places = keys.iter().map(|&key| self.trails.key_places[key as usize]);

        // For each key, what the reductions alone say. Empty where there are none.
        let mut settled = Vec::new();
        let mut core = None;
        if let Some(survey) = self.trails.survey(convention) {
            settled.extend(places.clone().map(|place| survey.outcomes[place as usize]));
            core = Some(describe_core(&survey, &settled));
        }
        let mut known = settled.clone();
        known.resize(keys.len(), Outcome::Unknown);
        let analysis = self.trails.endless_analysis(convention);
        let depths = Vec::from_iter(places.map(|place| analysis.plies(place)));
        let rows = Rows::new(known, move |index| Row {
            depth: depths[index],
            needs_search: settled.get(index) == Some(&Outcome::Unknown),
            ..Row::named(keyed.key(keys[index]))
        });
        let meter = &meter.with_preview(meter.preview().of_rows(&rows, std::convert::identity));
        let (outcomes, method) = self.trails.decide(&steps, question.with_meter(meter));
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
    fn solve_or_guess(&mut self, question: Question) -> Result<Solution> {
        let share = question.meter.share(PROVING_SHARE);
        let moves = self.judge_moves(question.with_meter(&share).until_a_win())?;
        let mut solution = moves.solution;
        if solution.outcome == Outcome::Unknown {
            let words = self.rules.legal_words();
            let judged = words.into_iter().zip(moves.rows.outcomes);
            let open = judged.filter(|&(_, outcome)| outcome == Outcome::Unknown);
            let open = Vec::from_iter(open.map(|(word, _)| word));
            if let Some((word, outcome)) = self.trails.guess(self.place(), &open, question) {
                solution.outcome = outcome;
                solution.best = Some(self.spell(word));
            }
        }
        Ok(solution)
    }

    fn judge_moves(&mut self, question: Question) -> Result<Moves> {
        let (convention, meter) = (question.convention, question.meter);
        let words = self.rules.legal_words();
        let steps = self.trails.word_steps(&words);
        let mut depths = Vec::new();
        if question.goal == Goal::All {
            let analysis = self.trails.endless_analysis(convention);
            let depth =
                |&word: &u32| Some(analysis.plies(self.trails.place_after(word))? as u32 + 1);
            depths.extend(words.iter().map(depth));
        }
        let rows = word_rows(&self.rules, words, depths);
        let meter = &meter.with_preview(meter.preview().of_rows(&rows, Outcome::for_opponent));
        let (after, method) = self.trails.decide(&steps, question.with_meter(meter));
        let rows = rows.completed(after.into_iter().map(Outcome::for_opponent));
        let moves = Moves::new(rows, convention.if_stuck(), method);
        if method == BY_SEARCH
            && let Some(place) = self.place()
        {
            let outcome = moves.solution.outcome;
            self.trails.search.keep_verdict(place, outcome, convention);
        }
        Ok(moves)
    }

    fn judge_chosen(&mut self, moves: &[String], question: Question) -> Result<Vec<Outcome>> {
        let mut steps = Vec::new();
        for text in moves {
            let word = self.rules.play(text)?;
            self.rules.undo();
            steps.push(self.trails.word_step(word));
        }
        let all_steps = self.trails.word_steps(&self.rules.legal_words());
        let (after, _) = self.trails.decide_among(&steps, &all_steps, question);
        Ok(after.into_iter().map(Outcome::for_opponent).collect())
    }

    fn judge_starts(&mut self, question: Question) -> Result<Table> {
        let keys = (0..self.rules.keyed.keys.len() as u32).collect();
        Ok(self.judge_keys(keys, question))
    }

    fn judge_given(&mut self, starts: &Starts, question: Question) -> Result<Table> {
        let keys = starts.read_singles(|typed| self.rules.start_key(typed))?;
        Ok(Table {
            core: None,
            ..self.judge_keys(keys, question)
        })
    }

    fn quick_win(&mut self, convention: Convention) -> Option<String> {
        let analysis = self.trails.endless_analysis(convention);
        let wins = |&word: &u32| analysis.outcome(self.trails.place_after(word)) == Outcome::Loss;
        let killer = self.killer(convention);
        let word = killer.or_else(|| self.best_by(&analysis).filter(wins))?;
        Some(self.spell(word))
    }

    /// With reuse, only the quickest win is sure to end.
    fn advise(&mut self, question: Question) -> Result<Option<String>> {
        if !self.rules.reuse {
            return Ok(self.solve(question)?.best);
        }
        let analysis = self.trails.endless_analysis(question.convention);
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
    fn judge_remaining(&mut self, question: Question) -> Result<Table> {
        let keys = (0..self.rules.keyed.keys.len() as u32).collect();
        Ok(self.judge_keys_in_stock(keys, question))
    }
}
