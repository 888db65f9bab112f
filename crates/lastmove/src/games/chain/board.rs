//! A chain in progress. Words with the same head and tail are one link of a network.

use std::sync::Arc;

use hashbrown::HashMap;

use super::keys::Keyed;
use crate::answer::{Core, Moves, Row, Rows, Solution, Table};
use crate::arena::{Arena, Scope};
use crate::collections::lists::{Lists, Side};
use crate::collections::numbering::Numbering;
use crate::error::{Error, Result, quote};
use crate::labels::nearest;
use crate::map::Map;
use crate::meter::Meter;
use crate::outcome::{Convention, Outcome};
use crate::solve::components::reaches_cycle;
use crate::solve::retrograde::Retrograde;
use crate::solve::search::Goal;
use crate::solve::trails::{Link, Network, Trails};

pub(super) struct Board {
    pub keyed: Arc<Keyed>,
    pub trails: Trails,
    /// For each word, its step in the network.
    steps: Vec<u32>,
    words_by_head: Lists,
    /// For each key, the place where play starts from it.
    pub key_places: Vec<u32>,
    /// The keys that the first word may begin with, and their place.
    start: Option<(Vec<u32>, u32)>,
    played: Vec<u32>,
    pub is_used: Vec<bool>,
    pub reuse: bool,
}

impl Board {
    pub fn new(keyed: Keyed, start: Option<&str>, reuse: bool) -> Result<Self> {
        let words_by_head = Lists::group(
            keyed.keys.len(),
            keyed.ends.iter().map(|&[head, _]| head).zip(0..),
        );
        // Tails that allow the same words are one place.
        let mut places = Numbering::<Vec<_>>::default();
        let mut place_of = |keys: &[u32]| {
            let mut heads: Vec<u32> = keys
                .iter()
                .copied()
                .filter(|&key| !words_by_head[key].is_empty())
                .collect();
            heads.sort_unstable();
            heads.dedup();
            places.insert(heads).0
        };
        let tail_places: Vec<u32> = keyed.tails.iter().map(|keys| place_of(keys)).collect();
        let key_places = keyed
            .keys
            .iter()
            .map(|key| place_of(&keyed.openers(key)))
            .collect();
        let start = start
            .map(|typed| start_keys(&keyed, typed))
            .transpose()?
            .map(|keys| (keys.clone(), place_of(&keys)));

        let ends = || {
            keyed
                .ends
                .iter()
                .map(|&[head, tail]| [head, tail_places[tail as usize]])
        };
        let mut counts: HashMap<[u32; 2], u32> = HashMap::new();
        ends().for_each(|ends| *counts.entry(ends).or_default() += 1);
        let mut counts = Vec::from_iter(counts);
        counts.sort_unstable();
        let links = counts
            .iter()
            .zip(0..)
            .map(|(&([head, to], _), stock)| Link { head, to, stock });
        let allowed = places
            .items
            .iter()
            .zip(0..)
            .flat_map(|(heads, place)| heads.iter().map(move |&head| [place, head]));
        let network = Network::new(
            [places.items.len(), keyed.keys.len()],
            allowed,
            links,
            false,
        );
        let steps = ends()
            .map(|[head, to]| {
                network
                    .link_step(head, to)
                    .expect("every word has its link")
            })
            .collect();
        let trails = Trails::new(network, counts.iter().map(|&(_, count)| count).collect());
        let is_used = vec![false; keyed.words.len()];
        Ok(Self {
            keyed: Arc::new(keyed),
            trails,
            steps,
            words_by_head,
            key_places,
            start,
            played: Vec::new(),
            is_used,
            reuse,
        })
    }

    /// The keys that the next word may begin with, unless it is free.
    pub fn allowed(&self) -> Option<&[u32]> {
        let after_last = self
            .played
            .last()
            .map(|&word| &self.keyed.tails[self.keyed.ends[word as usize][1] as usize][..]);
        after_last.or(self.start.as_ref().map(|(keys, _)| &keys[..]))
    }

    pub fn place_after(&self, word: u32) -> u32 {
        self.trails.network.arc_of(self.steps[word as usize]).to
    }

    fn place(&self) -> Option<u32> {
        self.played
            .last()
            .map(|&word| self.place_after(word))
            .or(self.start.as_ref().map(|&(_, place)| place))
    }

    fn legal(&self) -> Vec<u32> {
        let Some(keys) = self.allowed() else {
            return (0..self.steps.len() as u32).collect();
        };
        let mut words: Vec<u32> = keys
            .iter()
            .flat_map(|&key| &self.words_by_head[key])
            .copied()
            .filter(|&word| !self.is_used[word as usize])
            .collect();
        words.sort_unstable();
        words.dedup();
        words
    }

    fn mark(&mut self, word: u32, is_used: bool) {
        if !self.reuse {
            self.is_used[word as usize] = is_used;
            let left = &mut self.trails.stock
                [self.trails.network.arc_of(self.steps[word as usize]).stock as usize];
            *left = if is_used { *left - 1 } else { *left + 1 };
        }
    }

    fn rows(&self, words: Vec<u32>, outcomes: Vec<Outcome>) -> Rows {
        let mut supply: Vec<usize> = (0..self.keyed.keys.len() as u32)
            .map(|key| self.words_by_head[key].len())
            .collect();
        self.played
            .iter()
            .filter(|_| !self.reuse)
            .for_each(|&word| supply[self.keyed.ends[word as usize][0] as usize] -= 1);
        let (keyed, reuse) = (Arc::clone(&self.keyed), self.reuse);
        Rows::new(outcomes, move |index| {
            let [head, tail] = keyed.ends[words[index] as usize];
            let is_killer = keyed.tails[tail as usize]
                .iter()
                .all(|&key| supply[key as usize] <= usize::from(key == head && !reuse));
            Row {
                is_killer,
                ..Row::named(keyed.words.get(words[index] as usize))
            }
        })
    }

    /// The moves between places when words may be used again.
    fn endless_moves(&self) -> Vec<[u32; 2]> {
        let arcs = &self.trails.network.arcs;
        (0..self.trails.network.places)
            .flat_map(|place| {
                arcs[place]
                    .iter()
                    .flat_map(move |head| arcs[head.to].iter().map(move |link| [place, link.to]))
            })
            .collect()
    }

    fn endless_analysis(&self, convention: Convention) -> Retrograde {
        let places = self.trails.network.places as usize;
        Retrograde::new(places, places, &self.endless_moves(), convention)
    }

    /// For each step, the outcome for the player to move after it; and the method.
    pub fn decide(
        &self,
        steps: &[u32],
        convention: Convention,
        goal: Goal,
        meter: &Meter,
    ) -> (Vec<Outcome>, &'static str) {
        if !self.reuse {
            return self.trails.decide(steps, convention, goal, meter);
        }
        let analysis = self.endless_analysis(convention);
        (
            steps
                .iter()
                .map(|&step| analysis.outcome(self.trails.network.arc_of(step).to))
                .collect(),
            "retrograde analysis",
        )
    }

    fn judge(&self, convention: Convention, goal: Goal, meter: &Meter) -> Moves {
        let words = self.legal();
        let steps: Vec<u32> = words
            .iter()
            .map(|&word| self.steps[word as usize])
            .collect();
        let (outcomes, method) = self.decide(&steps, convention, goal, meter);
        let rows = self.rows(
            words,
            outcomes.into_iter().map(Outcome::for_opponent).collect(),
        );
        Moves::new(rows, Outcome::win_if(convention.is_misere()), method)
    }

    fn with_no_word_used<T>(&mut self, job: impl FnOnce(&Self) -> T) -> T {
        self.played
            .clone()
            .into_iter()
            .for_each(|word| self.mark(word, false));
        let result = job(self);
        self.played
            .clone()
            .into_iter()
            .for_each(|word| self.mark(word, true));
        result
    }

    fn table(&self, convention: Convention, meter: &Meter) -> Table {
        let steps: Vec<u32> = self
            .key_places
            .iter()
            .map(|&place| self.trails.network.jump_step(place))
            .collect();
        let (outcomes, method) = self.decide(&steps, convention, Goal::All, meter);
        let survey = (!self.reuse).then(|| self.trails.survey(convention));
        let settled: Vec<Outcome> = survey
            .iter()
            .flat_map(|survey| {
                self.key_places
                    .iter()
                    .map(|&place| survey.outcomes[place as usize])
            })
            .collect();
        let count = |outcome| settled.iter().filter(|&&other| other == outcome).count();
        let core = survey.map(|survey| Core {
            winning_keys: count(Outcome::Win),
            losing_keys: count(Outcome::Loss),
            open_keys: count(Outcome::Unknown),
            keys: survey.core_places(),
            words: survey
                .core
                .iter()
                .map(|&(_, _, count)| count as usize)
                .sum(),
        });
        let keyed = Arc::clone(&self.keyed);
        let row = move |key: usize| Row {
            needs_search: settled.get(key) == Some(&Outcome::Unknown),
            ..Row::named(keyed.keys.get(key))
        };
        Table {
            core,
            ..Table::new(Rows::new(outcomes, row), method)
        }
    }
}

fn start_keys(keyed: &Keyed, typed: &str) -> Result<Vec<u32>> {
    let folded = keyed.fold(typed);
    let keys = keyed.openers(&folded);
    if keys.is_empty() {
        let cause = if keyed.find(typed).is_some() {
            "it is a word, not a key; --after plays a word"
        } else {
            "no word begins or ends with this key"
        };
        Err(Error::start(
            typed,
            cause,
            nearest(&folded, keyed.keys.iter()),
        ))
    } else {
        Ok(keys)
    }
}

impl Arena for Board {
    fn position(&self) -> String {
        self.allowed()
            .unwrap_or_default()
            .iter()
            .map(|&key| self.keyed.keys.get(key as usize))
            .collect::<Vec<_>>()
            .join("|")
    }

    fn list_moves(&mut self, _: &Meter) -> Result<Rows> {
        let words = self.legal();
        let outcomes = vec![Outcome::Unknown; words.len()];
        Ok(self.rows(words, outcomes))
    }

    fn play(&mut self, text: &str) -> Result<String> {
        let word = self
            .keyed
            .find(text)
            .ok_or_else(|| Error::illegal(text, self.keyed.objection(text)))?;
        let head = self.keyed.ends[word][0];
        if self.allowed().is_some_and(|keys| !keys.contains(&head)) {
            let (found, wanted) = (
                quote(self.keyed.keys.get(head as usize)),
                quote(&self.position()),
            );
            return Err(Error::illegal(
                text,
                format!("it begins with {found}, and the next word must begin with {wanted}"),
            ));
        }
        if self.is_used[word] {
            return Err(Error::illegal(text, "it has been used already"));
        }
        self.mark(word as u32, true);
        self.played.push(word as u32);
        Ok(self.keyed.words.get(word).to_owned())
    }

    fn undo(&mut self) {
        self.played
            .pop()
            .into_iter()
            .for_each(|word| self.mark(word, false));
    }

    fn solve(&mut self, convention: Convention, meter: &Meter) -> Result<Solution> {
        Ok(self.judge(convention, Goal::OneLoss, meter).solution)
    }

    fn judge_moves(&mut self, convention: Convention, meter: &Meter) -> Result<Moves> {
        Ok(self.judge(convention, Goal::All, meter))
    }

    fn judge_starts(&mut self, convention: Convention, meter: &Meter) -> Result<Table> {
        Ok(self.with_no_word_used(|board| board.table(convention, meter)))
    }

    /// Words that share their keys are different moves, so a strategy tells them apart.
    fn key(&mut self) -> String {
        let mut used: Vec<u32> = self
            .played
            .iter()
            .copied()
            .filter(|_| !self.reuse)
            .collect();
        used.sort_unstable();
        format!("{:?} {used:?}", self.place())
    }

    /// With reuse, only the quickest win is sure to end.
    fn advise(&mut self, convention: Convention, meter: &Meter) -> Result<Option<String>> {
        if !self.reuse {
            return Ok(self.solve(convention, meter)?.best);
        }
        let analysis = self.endless_analysis(convention);
        let best = self
            .legal()
            .into_iter()
            .min_by_key(|&word| analysis.rank(self.place_after(word)));
        Ok(best.map(|word| self.keyed.words.get(word as usize).to_owned()))
    }

    fn map(
        &mut self,
        marked: Option<&str>,
        most: usize,
        convention: Convention,
        meter: &Meter,
    ) -> Result<Option<Map>> {
        Ok(Some(super::map::draw(
            self, marked, most, convention, meter,
        )))
    }

    fn can_be_endless(&mut self, scope: Scope, _: &Meter) -> Result<Option<bool>> {
        let places = self.trails.network.places;
        let roots = self
            .place()
            .filter(|_| scope == Scope::Position)
            .map_or(0..places, |place| place..place + 1);
        Ok(Some(
            self.reuse
                && reaches_cycle(
                    &Lists::of_edges(places as usize, &self.endless_moves(), Side::Successors),
                    roots,
                ),
        ))
    }
}
