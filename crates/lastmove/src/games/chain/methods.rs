//! Judges a word chain on its network, which is kept in step with the rules.

use std::sync::Arc;

use lastmove_check::examiner::Examiner;

use super::map::draw;
use super::rows::{self, Killers};
use super::rules::ChainRules;
use super::trails::ChainTrails;
use super::{critical, proof};
use crate::answer::{
    Convention, Core, Critical, Error, Map, Moves, Outcome, Result, Row, Rows, Solution, Table,
    Words,
};
use crate::arena::{Arena, Form, Scope};
use crate::collections::lists::{Lists, Side};
use crate::input::starts::Starts;
use crate::prove::claim::{Claim, Sink, from_fault};
use crate::question::Meter;
use crate::saved::{Facts, Identity, Selection};
use crate::solve::components::reaches_cycle;
use crate::solve::dfpn::Goal;
use crate::solve::retrograde::Retrograde;
use crate::solve::trails::{BY_SEARCH, Survey};

/// With no more words, solving for each reply costs nothing.
const FEW_WORDS: usize = 200;

/// Before a guess, one of so many parts of the budget goes to the search for a win.
const PROVING_SHARE: usize = 4;

pub(super) struct ChainArena {
    rules: ChainRules,
    /// Its stock lacks exactly the words that `rules` has used.
    trails: ChainTrails,
    /// Backward induction on the places, from where the strategy that is being made begins. Once play
    /// is among those that it decides, the plies left only fall, so no word is ever needed twice.
    guide: Option<Retrograde>,
    /// Whether the guide knew the last reply.
    was_guided: bool,
}

impl ChainArena {
    pub fn new(rules: ChainRules) -> Self {
        debug_assert!(rules.last_word().is_none());
        let trails = ChainTrails::new(&rules);
        Self {
            rules,
            trails,
            guide: None,
            was_guided: false,
        }
    }

    /// Where play stands in the network, unless the next word is free.
    fn place(&self) -> Option<u32> {
        match self.rules.last_word() {
            Some(word) => Some(self.trails.place_after(word)),
            None => self.trails.start_place,
        }
    }

    /// A word that wins at once. Backward induction misses one whose only reply is itself.
    fn killer(&self, convention: Convention) -> Option<u32> {
        if convention.is_misere() || self.rules.reuse {
            return None;
        }
        let killers = Killers::of(&self.rules);
        let mut legal = self.rules.legal_words().into_iter();
        legal.find(|&word| killers.has(word))
    }

    /// The legal word that the analysis likes best.
    fn best_by(&self, analysis: &Retrograde) -> Option<u32> {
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
fn describe_core(survey: &Survey, settled: &[Outcome]) -> Core {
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
    fn position(&self) -> String {
        self.rules.position()
    }

    fn list_moves(&mut self, _: &Meter) -> Result<Rows> {
        let words = self.rules.legal_words();
        Ok(rows::of_words(&self.rules, words, Vec::new()))
    }

    fn has_moves(&mut self, _: &Meter) -> Result<bool> {
        Ok(self.rules.has_legal_word())
    }

    fn play(&mut self, text: &str) -> Result<String> {
        let word = self.rules.play(text)?;
        self.trails.take(word);
        Ok(self.rules.keyed.word(word).to_owned())
    }

    fn knows(&self, text: &str) -> bool {
        self.rules.keyed.find_meant(text, |_| true).is_some()
    }

    fn undo(&mut self) {
        if let Some(word) = self.rules.undo() {
            self.trails.put_back(word);
        }
    }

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
                solution.best = Some(self.rules.keyed.word(word).to_owned());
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

    fn judge_remaining(&mut self, convention: Convention, meter: &Meter) -> Result<Table> {
        let keys = (0..self.rules.keyed.keys.len() as u32).collect();
        Ok(self.judge_keys_in_stock(keys, convention, meter))
    }

    fn critical_words(&mut self, convention: Convention, meter: &Meter) -> Result<Critical> {
        let Some(whole) = self.trails.survey(convention) else {
            return Err(Error::Rules(
                "where words may be used again, no word's use changes anything".into(),
            ));
        };
        Ok(critical::find(
            &self.rules,
            &self.trails,
            &whole,
            convention,
            meter,
        ))
    }

    fn words(&mut self, which: &Words, convention: Convention) -> Result<Rows> {
        rows::chosen(&self.rules, &self.trails, which, convention)
    }

    fn quick_win(&mut self, convention: Convention) -> Option<String> {
        let analysis = self.trails.endless_analysis(convention);
        let wins = |&word: &u32| analysis.outcome(self.trails.place_after(word)) == Outcome::Loss;
        let word = self
            .killer(convention)
            .or_else(|| self.best_by(&analysis).filter(wins))?;
        Some(self.rules.keyed.word(word).to_owned())
    }

    fn replies_quickly(&self) -> bool {
        true
    }

    fn end_strategy(&mut self) {
        self.guide = None;
    }

    /// Words that share their keys are different moves, so a strategy tells them apart.
    fn key(&mut self) -> String {
        if let (Some(guide), Some(place)) = (&self.guide, self.place())
            && guide.outcome(place) == Outcome::Loss
        {
            return format!("at {place}");
        }
        let mut used = self.rules.used_words().to_vec();
        used.sort_unstable();
        format!("{:?} {used:?}", self.place())
    }

    /// With reuse, only the quickest win is sure to end.
    fn advise(&mut self, convention: Convention, meter: &Meter) -> Result<Option<String>> {
        if !self.rules.reuse {
            return Ok(self.solve(convention, meter)?.best);
        }
        let analysis = self.trails.endless_analysis(convention);
        Ok(self
            .best_by(&analysis)
            .map(|word| self.rules.keyed.word(word).to_owned()))
    }

    fn begin_strategy(&mut self, convention: Convention, _: &Meter) -> Result<Form> {
        let needs_guide = self.rules.reuse || self.rules.keyed.words.len() > FEW_WORDS;
        self.guide = needs_guide.then(|| self.trails.endless_analysis(convention));
        Ok(Form::Tree)
    }

    fn reply(&mut self, convention: Convention, meter: &Meter) -> Result<Option<String>> {
        if let Some(word) = self.killer(convention) {
            return Ok(Some(self.rules.keyed.word(word).to_owned()));
        }
        let Some(guide) = &self.guide else {
            return match self.quick_win(convention) {
                Some(word) => Ok(Some(word)),
                None => self.advise(convention, meter),
            };
        };

        let best = self.best_by(guide);
        let wins = |word| guide.outcome(self.trails.place_after(word)) == Outcome::Loss;
        self.was_guided = self.rules.reuse || best.is_none_or(wins);
        if self.was_guided {
            return Ok(best.map(|word| self.rules.keyed.word(word).to_owned()));
        }
        self.advise(convention, meter)
    }

    fn reply_cost(&self) -> usize {
        if self.was_guided {
            self.rules.keyed.keys.len()
        } else {
            self.trails.links()
        }
    }

    fn map(
        &mut self,
        marked: Option<&str>,
        most: usize,
        convention: Convention,
        meter: &Meter,
    ) -> Result<Option<Map>> {
        let (mut map, keys) = draw(&self.rules, &self.trails, marked, most, convention);
        let steps: Vec<u32> = keys.iter().map(|&key| self.trails.key_step(key)).collect();
        let (outcomes, _) = self.trails.decide(&steps, convention, Goal::All, meter);
        for (place, outcome) in map.places.iter_mut().zip(outcomes) {
            place.outcome = outcome;
        }
        Ok(Some(map))
    }

    fn prove(&mut self, claim: &Claim, sink: &mut Sink, meter: &Meter) -> Result<()> {
        proof::prove(&self.rules, claim, sink, meter)
    }

    fn examiner(&mut self, convention: Convention, _: &Meter) -> Result<Box<dyn Examiner + '_>> {
        proof::bare(&self.rules, convention)
            .examiner()
            .map_err(from_fault)
    }

    fn identity(&self) -> Result<Identity> {
        Ok(self.rules.identity())
    }

    fn keep_facts(&mut self) {
        self.trails.keep_facts();
    }

    fn export_facts(&mut self, selection: Selection) -> Vec<Facts> {
        Vec::from_iter(self.trails.export_facts(selection, &self.rules))
    }

    fn import_facts(&mut self, facts: Facts, meter: &Meter) -> Result<()> {
        self.trails.import_facts(facts, &self.rules, meter);
        Ok(())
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
}
