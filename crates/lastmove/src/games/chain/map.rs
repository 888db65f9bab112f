//! A chain's keys as a graph.

use std::collections::BTreeSet;

use hashbrown::HashMap;

use super::game::ChainArena;
use super::keyed::Keyed;
use crate::answer::{Convention, Map, Result, WholeMap};
use crate::arena::{Maps, Question};

/// How many words the reductions leave from a head to a place.
type CoreCounts = HashMap<[u32; 2], u32>;

/// The core of the position, or all its words where the reductions leave none. Its places are not
/// yet judged, and come with the key of each.
fn draw(
    game: &ChainArena,
    marked: Option<&str>,
    most: usize,
    convention: Convention,
) -> (Map, Vec<u32>) {
    let ChainArena { rules, trails } = game;
    let keyed = &rules.keyed;
    let marked = marked.and_then(|text| keyed.find_meant(text, |word| !rules.is_used(word)));
    let survey = trails.survey(convention);
    let links = survey.into_iter().flat_map(|survey| survey.core);
    let core = CoreCounts::from_iter(links.map(|(head, place, count)| ([head, place], count)));
    let is_core = !core.is_empty();

    let mut edges = Vec::new();
    let mut examples = HashMap::new();
    for word in shown_words(game, marked, core) {
        if let Some(edge) = edge_of(keyed, word) {
            edges.push(edge);
            examples.entry(edge).or_insert(word);
        }
    }
    let marked_edge = marked.and_then(|word| edge_of(keyed, word));
    let whole = WholeMap {
        vertices: keyed.keys.len(),
        edges: &edges,
        is_directed: true,
        here: rules.allowed().unwrap_or_default(),
        marked: marked_edge.map(|[head, tail]| (Some(head), tail)),
        keeps_lone: false,
    };
    let (mut map, keys) = whole.cut(most);
    map.is_core = is_core;
    for link in &mut map.links {
        let example = examples.get(&[keys[link.from], keys[link.to]]);
        link.example = example.map(|&word| keyed.word(word).to_owned());
    }
    for (place, &key) in map.places.iter_mut().zip(&keys) {
        place.name = keyed.key(key).to_owned();
    }
    map.alternatives = alternatives(keyed, &map, &keys);
    (map, keys)
}

/// For each key that a word leads to, the other keys that it allows, as far as they are shown.
fn alternatives(keyed: &Keyed, map: &Map, keys: &[u32]) -> Vec<[usize; 2]> {
    let tails: BTreeSet<usize> = map.links.iter().map(|link| link.to).collect();
    let mut pairs = Vec::new();
    for from in tails {
        for other in keyed.openers(keyed.key(keys[from])) {
            let to = keys.iter().position(|&key| key == other);
            pairs.extend(to.filter(|&to| to != from).map(|to| [from, to]));
        }
    }
    pairs
}

/// The marked word, then as many unused words of each link as the core has; or all of them, if the
/// core is empty.
fn shown_words(game: &ChainArena, marked: Option<u32>, mut core: CoreCounts) -> Vec<u32> {
    let ChainArena { rules, trails } = game;
    let others = (0..rules.keyed.words.len() as u32).filter(|&word| Some(word) != marked);
    let mut shown = Vec::new();
    for word in marked.into_iter().chain(others) {
        if rules.is_used(word) {
            continue;
        }
        let link = [rules.keyed.head(word), trails.place_after(word)];
        if let Some(left) = core.get_mut(&link)
            && *left > 0
        {
            *left -= 1;
            shown.push(word);
        } else if core.is_empty() || marked == Some(word) {
            shown.push(word);
        }
    }
    shown
}

/// A word that allows several keys is drawn to the first, and one that allows none is not drawn.
fn edge_of(keyed: &Keyed, word: u32) -> Option<[u32; 2]> {
    let next = keyed.keys_after(word).first()?;
    Some([keyed.head(word), *next])
}

impl Maps for ChainArena {
    fn map(&mut self, marked: Option<&str>, most: usize, question: Question) -> Result<Map> {
        let (mut map, keys) = draw(self, marked, most, question.convention);
        let steps: Vec<u32> = keys.iter().map(|&key| self.trails.key_step(key)).collect();
        let (outcomes, _) = self.trails.decide(&steps, question);
        for (place, outcome) in map.places.iter_mut().zip(outcomes) {
            place.outcome = outcome;
        }
        Ok(map)
    }
}
