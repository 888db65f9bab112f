//! The bare rules of a word chain, whose keys are found already.

use std::collections::HashMap;
use std::rc::Rc;

use crate::examiner::{Examiner, Result, require};
use crate::token::OneTokenExaminer;
use crate::trails::network::{BareLink, BareNetwork};
use crate::trails::stock::Stock;
use crate::trails::{BareTrails, TrailsExaminer};

pub struct BareChain<'a> {
    pub keys: usize,
    /// For each word: the key that it begins with, and the keys that may follow it.
    pub words: Vec<(u32, &'a [u32])>,
    /// The keys that the first word may begin with, unless it is free.
    pub start: Option<&'a [u32]>,
    pub played: &'a [u32],
    pub reuse: bool,
    pub misere: bool,
}

impl BareChain<'_> {
    /// A head is a key. A place is a set of the keys that begin words, and the places are numbered
    /// as the words first lead to them. A link stands for the words of one head and one place.
    pub fn trails(&self) -> Result<BareTrails> {
        let mut begins_a_word = vec![false; self.keys];
        for &(head, _) in &self.words {
            begins_a_word[head as usize] = true;
        }
        let mut places: HashMap<Vec<u32>, u32> = HashMap::new();
        let mut heads = Vec::new();
        let mut links = Vec::new();
        for &(head, following) in &self.words {
            heads.clear();
            heads.extend(following.iter().filter(|&&key| begins_a_word[key as usize]));
            heads.sort_unstable();
            heads.dedup();
            if !places.contains_key(&heads) {
                places.insert(heads.clone(), places.len() as u32);
            }
            links.push(BareLink {
                head,
                to: places[&heads],
            });
        }
        let mut allowed = Vec::new();
        for (heads, &place) in &places {
            allowed.extend(heads.iter().map(|&head| [place, head]));
        }
        let (network, mut counts) =
            BareNetwork::new([places.len(), self.keys], allowed, links.clone(), false);
        let number = |word: usize| network.find(links[word]).expect("every word has its link");

        let mut following = self.start;
        let mut is_used = vec![false; self.words.len()];
        let is_legal = |word: usize, following: Option<&[u32]>, is_used: &[bool]| {
            !is_used[word] && following.is_none_or(|keys| keys.contains(&self.words[word].0))
        };
        for &word in self.played {
            let word = word as usize;
            require!(
                is_legal(word, following, &is_used),
                "a played word is not legal"
            );
            following = Some(self.words[word].1);
            if !self.reuse {
                is_used[word] = true;
                counts[number(word) as usize] -= 1;
            }
        }
        let legal = (0..self.words.len()).filter(|&word| is_legal(word, following, &is_used));
        Ok(BareTrails {
            moves: legal.map(number).collect(),
            stock: Stock::new(Rc::new(network), counts, self.misere),
            misere: self.misere,
        })
    }

    pub fn examiner(&self) -> Result<Box<dyn Examiner>> {
        let trails = self.trails()?;
        if self.reuse {
            return Ok(Box::new(with_reuse(&trails)));
        }
        Ok(Box::new(TrailsExaminer::new(trails)))
    }
}

/// Where nothing is used up, the game is that of a token on the places.
pub fn with_reuse(trails: &BareTrails) -> OneTokenExaminer<'static> {
    let network = &trails.stock.network;
    let mut edges = Vec::new();
    for place in 0..network.places() as u32 {
        let edge = |link| [place, network.link(link).to];
        edges.extend(network.links_from(place).map(edge));
    }
    let target = |&link: &u32| network.link(link).to;
    let targets = trails.moves.iter().map(target).collect();
    OneTokenExaminer::new(network.places(), edges.into(), targets, trails.misere)
}
