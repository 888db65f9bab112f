//! The variants that add letters elsewhere than at the end: superghost and its kin.

mod growth;
mod search;
mod table;

use std::collections::HashSet;
use std::sync::Arc;

use growth::{Addition, Ends, Fit, Gaps, Growth, MAX_LETTERS, Pool};
use search::Search;

use super::Variant;
use super::lexicon::Lexicon;
use crate::answer::{Moves, Row, Rows, Solution, Table};
use crate::arena::{Arena, Form};
use crate::error::{Error, Result, quote};
use crate::meter::Meter;
use crate::outcome::{Convention, Outcome};
use crate::solve::symbols::{Span, Symbol};
use crate::solver::Solver;

const METHOD: &str = "fragment search";
const BLUFF: &str = "it is a bluff: it fits no word";

pub(super) fn solver<S: Symbol>(
    mut lexicon: Lexicon<S>,
    variant: Variant,
    start: &str,
    notices: Vec<String>,
) -> Result<Solver> {
    if let Some(word) = lexicon
        .words
        .iter()
        .find(|word| word.len as usize > MAX_LETTERS)
    {
        let word = quote(&lexicon.spell(word.of(&lexicon.symbols)));
        return Err(Error::Limit(format!(
            "this variant takes words of up to {MAX_LETTERS} letters, and {word} has more"
        )));
    }
    let mut words: Vec<Fit> = std::mem::take(&mut lexicon.words)
        .into_iter()
        .map(Fit::of)
        .collect();
    words.dedup_by_key(|fit| fit.word().of(&lexicon.symbols));
    lexicon.renumber_from_one();
    Ok(match variant {
        Variant::Superghost => Solver::new(
            Fragments::new(Ends::<false>, lexicon, words, start)?,
            notices,
        ),
        Variant::Superduperghost => Solver::new(
            Fragments::new(Ends::<true>, lexicon, words, start)?,
            notices,
        ),
        Variant::Xghost => Solver::new(
            Fragments::new(Gaps::default(), lexicon, words, start)?,
            notices,
        ),
        _ => Solver::new(
            Fragments::new(
                Pool::new(&lexicon.symbols, lexicon.codes(), &mut words),
                lexicon,
                words,
                start,
            )?,
            notices,
        ),
    })
}

/// A fragment, and every way in which it fits a word.
struct Stage<S> {
    fragment: Vec<S>,
    fits: Vec<Fit>,
    /// The legal moves in order, once they are listed.
    moves: Option<Arc<[Move<S>]>>,
}

impl<S> Stage<S> {
    /// The word that the fragment spells.
    fn completed(&self) -> Option<Span> {
        self.fits
            .iter()
            .find(|fit| usize::from(fit.len) == self.fragment.len() && !fit.is_reversed())
            .map(|fit| fit.word())
    }
}

struct Move<S> {
    fragment: Vec<S>,
    addition: Addition<S>,
    /// The fragment is turned round after the addition.
    reversed: bool,
    /// The shortest word that it fits.
    example: Span,
}

impl<S> Move<S> {
    fn completes(&self) -> bool {
        self.example.len as usize == self.fragment.len()
    }
}

struct Fragments<S, G> {
    lexicon: Arc<Lexicon<S>>,
    search: Search<S, G>,
    /// The empty fragment's stage, the start's, and one for each move since.
    stages: Vec<Stage<S>>,
    /// The words and the fragments of the cheat sheet that is being made.
    sheet: HashSet<u32>,
    advised: HashSet<Vec<S>>,
}

impl<S: Symbol, G: Growth<S>> Fragments<S, G> {
    fn new(growth: G, lexicon: Lexicon<S>, words: Vec<Fit>, start: &str) -> Result<Self> {
        let (search, mut fragment) = (Search::new(growth, lexicon.codes()), lexicon.encode(start));
        let stages = vec![Stage {
            fragment: Vec::new(),
            fits: words,
            moves: None,
        }];
        let mut game = Self {
            lexicon: Arc::new(lexicon),
            search,
            stages,
            sheet: HashSet::new(),
            advised: HashSet::new(),
        };
        G::normalise(&mut fragment);
        if !fragment.is_empty() {
            let stage = game
                .find(&fragment)
                .ok_or_else(|| Error::start(start, BLUFF, game.nearest_fitting(&fragment)))?;
            game.stages.push(stage);
        }
        Ok(game)
    }

    fn stage(&self) -> &Stage<S> {
        self.stages
            .last()
            .expect("the empty fragment is never taken back")
    }

    fn grow(&self, stage: &Stage<S>, addition: Addition<S>, reversed: bool) -> Stage<S> {
        let (mut fragment, mut fits) = (stage.fragment.clone(), Vec::new());
        G::add(&mut fragment, addition);
        G::narrow(
            &self.lexicon.symbols,
            &fragment,
            addition,
            &stage.fits,
            &mut fits,
        );
        if reversed {
            fragment.reverse();
            fits.iter_mut().for_each(Fit::reverse);
        }
        Stage {
            fragment,
            fits,
            moves: None,
        }
    }

    /// Spells a fragment from the left, passing over each letter that would make it fit nothing.
    fn spell_towards(&self, fragment: &[S]) -> Option<Stage<S>> {
        fragment
            .iter()
            .filter(|&&letter| letter != S::default())
            .fold(None, |stage, &letter| {
                let from = stage.as_ref().unwrap_or(&self.stages[0]);
                let grown = self.grow(
                    from,
                    Addition {
                        slot: G::last_slot(from.fragment.len()),
                        letter,
                    },
                    false,
                );
                if grown.fits.iter().any(|fit| !fit.is_reversed()) {
                    Some(grown)
                } else {
                    stage
                }
            })
    }

    fn find(&self, fragment: &[S]) -> Option<Stage<S>> {
        self.spell_towards(fragment)
            .filter(|stage| stage.fragment == fragment)
    }

    /// Fragments that fit: what is left of the bluff without a letter, and the moves from there.
    fn nearest_fitting(&mut self, bluff: &[S]) -> Vec<String> {
        let bluff = &bluff[..bluff.len().min(32)];
        let mut fitting = Vec::new();
        for skipped in 0..bluff.len() {
            let rest = [&bluff[..skipped], &bluff[skipped + 1..]].concat();
            let stage = self.spell_towards(&rest).unwrap_or(Stage {
                fragment: Vec::new(),
                fits: self.stages[0].fits.clone(),
                moves: None,
            });
            fitting.extend(
                list_moves(&mut self.search.growth, &self.lexicon, &stage)
                    .into_iter()
                    .map(|next| next.fragment),
            );
            fitting.extend(Some(stage.fragment).filter(|fragment| !fragment.is_empty()));
        }
        self.lexicon
            .nearest(bluff, fitting.iter().map(Vec::as_slice).collect())
    }

    fn moves(&mut self) -> Arc<[Move<S>]> {
        let stage = self
            .stages
            .last_mut()
            .expect("the empty fragment is never taken back");
        if stage.moves.is_none() {
            stage.moves = Some(list_moves(&mut self.search.growth, &self.lexicon, stage).into());
        }
        stage.moves.clone().unwrap_or_default()
    }

    /// The outcome of a move for the player who makes it.
    fn judge(&mut self, next: &Move<S>, convention: Convention, meter: &Meter) -> Outcome {
        let misere = convention.is_misere();
        if next.completes() {
            return Outcome::win_if(misere);
        }
        let known = self.search.known(&next.fragment, misere);
        let opponent_wins = known.or_else(|| {
            let stage = self.grow(self.stage(), next.addition, next.reversed);
            self.search.mover_wins(
                &self.lexicon.symbols,
                &stage.fragment,
                &stage.fits,
                misere,
                meter,
            )
        });
        opponent_wins.map_or(Outcome::Unknown, |wins| Outcome::win_if(!wins))
    }

    /// Judges the moves in order, up to the first that wins if `one_is_enough`.
    fn judge_all(&mut self, convention: Convention, one_is_enough: bool, meter: &Meter) -> Moves {
        let moves = self.moves();
        let mut outcomes = vec![Outcome::Unknown; moves.len()];
        let mut decided = 0;
        for (index, next) in moves.iter().enumerate() {
            outcomes[index] = self.judge(next, convention, meter);
            if outcomes[index] != Outcome::Unknown {
                decided += 1;
            }
            meter.report(decided, moves.len());
            if one_is_enough && outcomes[index] == Outcome::Win {
                break;
            }
        }
        Moves::new(
            self.rows(outcomes),
            Outcome::win_if(!convention.is_misere()),
            METHOD,
        )
    }

    fn rows(&mut self, outcomes: Vec<Outcome>) -> Rows {
        let (moves, lexicon) = (self.moves(), Arc::clone(&self.lexicon));
        self.lexicon
            .in_natural_order(Rows::new(outcomes, move |index| {
                row(&lexicon, &moves[index].fragment, moves[index].example)
            }))
    }
}

fn row<S: Symbol>(lexicon: &Lexicon<S>, fragment: &[S], example: Span) -> Row {
    Row {
        example: Some(lexicon.spell(example.of(&lexicon.symbols))),
        ..Row::named(lexicon.spell(fragment))
    }
}

fn list_moves<S: Symbol, G: Growth<S>>(
    growth: &mut G,
    lexicon: &Lexicon<S>,
    stage: &Stage<S>,
) -> Vec<Move<S>> {
    if stage.completed().is_some() {
        return Vec::new();
    }
    let codes = lexicon.codes();
    // For each addition, both ways round, the shortest word.
    let mut shortest = vec![
        Span {
            start: 0,
            len: u32::MAX
        };
        2 * G::slots(stage.fragment.len()) * codes
    ];
    growth.additions(
        &lexicon.symbols,
        &stage.fragment,
        &stage.fits,
        |fit, addition| {
            let best = &mut shortest[2 * (addition.slot * codes + addition.letter.index())
                + usize::from(fit.is_reversed())];
            if u32::from(fit.len) < best.len {
                *best = fit.word();
            }
        },
    );
    let found = shortest
        .into_iter()
        .enumerate()
        .filter(|&(cell, example)| example.len != u32::MAX && !(cell / 2).is_multiple_of(codes));
    let describe = |(cell, example): (usize, Span)| {
        let (addition, reversed) = (
            Addition {
                slot: cell / 2 / codes,
                letter: S::from_code((cell / 2 % codes) as u32),
            },
            cell % 2 == 1,
        );
        let mut fragment = stage.fragment.clone();
        G::add(&mut fragment, addition);
        if reversed {
            fragment.reverse();
        }
        Move {
            fragment,
            addition,
            reversed,
            example,
        }
    };
    let mut moves: Vec<_> = found.map(describe).collect();
    moves.sort_by(|a, b| a.fragment.cmp(&b.fragment));
    moves.dedup_by(|a, b| a.fragment == b.fragment);
    moves
}

impl<S: Symbol, G: Growth<S>> Arena for Fragments<S, G> {
    fn position(&self) -> String {
        self.lexicon.spell(&self.stage().fragment)
    }

    fn list_moves(&mut self, _: &Meter) -> Result<Rows> {
        let outcomes = vec![Outcome::Unknown; self.moves().len()];
        Ok(self.rows(outcomes))
    }

    fn play(&mut self, text: &str) -> Result<String> {
        let (mut fragment, moves) = (self.lexicon.encode(text), self.moves());
        G::normalise(&mut fragment);
        let cause = match moves.binary_search_by(|next| next.fragment.cmp(&fragment)) {
            Ok(index) => {
                self.stages.push(self.grow(
                    self.stage(),
                    moves[index].addition,
                    moves[index].reversed,
                ));
                return Ok(self.position());
            }
            _ if moves.is_empty() => {
                format!(
                    "the game is over: {} completes a word",
                    quote(&self.position())
                )
            }
            _ if fragment.len() == self.stage().fragment.len() + 1
                && self.find(&fragment).is_none() =>
            {
                BLUFF.into()
            }
            _ if self.stage().fragment.is_empty() => "the first move is one letter".into(),
            _ => format!(
                "a move is the whole fragment, {}, {}",
                quote(&self.position()),
                G::RULE
            ),
        };
        Err(Error::illegal(text, cause))
    }

    fn undo(&mut self) {
        self.stages.pop();
    }

    fn solve(&mut self, convention: Convention, meter: &Meter) -> Result<Solution> {
        Ok(self.judge_all(convention, true, meter).solution)
    }

    fn judge_moves(&mut self, convention: Convention, meter: &Meter) -> Result<Moves> {
        Ok(self.judge_all(convention, false, meter))
    }

    fn judge_starts(&mut self, convention: Convention, meter: &Meter) -> Result<Table> {
        Ok(self.table(convention, meter))
    }

    fn begin_strategy(&mut self, _: Convention) -> Form {
        self.sheet.clear();
        self.advised.clear();
        Form::Words
    }

    /// Goes where the sheet has been already, or else where the fewest new words can end the game.
    fn advise(&mut self, convention: Convention, meter: &Meter) -> Result<Option<String>> {
        let (moves, codes) = (self.moves(), self.lexicon.codes());
        let stage = self
            .stages
            .last()
            .expect("the empty fragment is never taken back");
        let mut costs = vec![0u64; G::slots(stage.fragment.len()) * codes];
        self.search.growth.additions(
            &self.lexicon.symbols,
            &stage.fragment,
            &stage.fits,
            |fit, addition| {
                let mover_completes = (usize::from(fit.len) - stage.fragment.len()) % 2 == 1;
                let is_new_ending =
                    mover_completes == convention.is_misere() && !self.sheet.contains(&fit.start);
                costs[addition.slot * codes + addition.letter.index()] +=
                    if is_new_ending { 1 << 16 } else { 1 };
            },
        );
        let mut order: Vec<&Move<S>> = moves.iter().collect();
        order.sort_by_cached_key(|next| {
            (
                !self.advised.contains(&next.fragment),
                costs[next.addition.slot * codes + next.addition.letter.index()],
            )
        });
        let best = order
            .into_iter()
            .find(|next| self.judge(next, convention, meter) == Outcome::Win);
        self.advised.extend(best.map(|next| next.fragment.clone()));
        Ok(best.map(|next| self.lexicon.spell(&next.fragment)))
    }

    fn final_word(&mut self) -> Option<String> {
        let stage = self.stage();
        let only = stage
            .fits
            .first()
            .filter(|first| stage.fits.iter().all(|fit| fit.start == first.start));
        let word = stage.completed().or(only.map(|fit| fit.word()))?;
        self.sheet.insert(word.start);
        Some(self.lexicon.spell(word.of(&self.lexicon.symbols)))
    }
}
