//! Small games of every kind, each with neighbours that differ from it in one thing.

use fastrand::Rng;
use lastmove::rules::{Finish, MoveList, Rules, Seat, Terms};
use lastmove::{
    Burn, Chain, Contest, Geography, Ghost, Graph, Heaps, Input, Result, Solver, Token, WordList,
};

use crate::rules::ghost::VARIANTS;
use crate::terms;

const KINDS: u8 = 9;

/// Each kind reads the pairs in its own way.
#[derive(Debug, Clone)]
pub struct Sample {
    kind: u8,
    pairs: Vec<(u8, u8)>,
    switches: [bool; 3],
    terms: terms::Terms,
    /// Picks the moves that have been played.
    played: Vec<usize>,
}

impl Sample {
    pub fn random(rng: &mut Rng) -> Self {
        let size = rng.u8(3..8);
        Self {
            kind: rng.u8(..KINDS),
            pairs: (0..rng.usize(2..15))
                .map(|_| (rng.u8(..size), rng.u8(..size)))
                .collect(),
            switches: [rng.bool(), rng.bool(), rng.bool()],
            terms: if rng.u8(..4) == 0 {
                terms::Terms::random(rng)
            } else {
                terms::Terms::random_one_round(rng)
            },
            played: (0..rng.usize(..3)).map(|_| rng.usize(..100)).collect(),
        }
    }

    pub fn neighbour(&self, rng: &mut Rng) -> Self {
        let mut other = self.clone();
        let index = rng.usize(..self.pairs.len());
        match rng.u8(..7) {
            0 => other.pairs.push(self.pairs[index]),
            1 => drop(other.pairs.remove(index)),
            2 => other.pairs[index].1 = rng.u8(..3),
            3 => other.switches[rng.usize(..3)] ^= true,
            4 => other.terms.misere ^= true,
            5 => other.terms.rounds += 1,
            _ => other.played.push(rng.usize(..100)),
        }
        other
    }

    /// `None` if these rules make no game.
    pub fn solver(&self) -> Option<Solver> {
        let mut solver = self.terms.apply(self.game().ok()?);
        for &choice in &self.played {
            let moves = solver.legal_moves(&lastmove::Budget::default()).ok()?;
            if let Some(next) = moves.get(choice % moves.len().max(1)) {
                solver.play(&next.name).unwrap();
            }
        }
        Some(solver)
    }

    fn game(&self) -> Result<Solver> {
        let [one, two, three] = self.switches;
        let graph = Graph::from_edges(self.pairs.iter().copied());
        let (first, second) = self.pairs[0];
        let letter = |number: u8| char::from(b'a' + number);
        let burn = if two { Burn::Edge } else { Burn::Vertex };
        match self.kind {
            0 if three => Geography::new(graph).directed(one).burn(burn).solver(),
            0 => Geography::new(graph)
                .directed(one)
                .burn(burn)
                .start(first.to_string())
                .solver(),
            1 => {
                let bipartite = self.pairs.iter().map(|&(a, b)| (a / 2 * 2, b | 1));
                Geography::new(Graph::from_edges(bipartite))
                    .burn(burn)
                    .solver()
            }
            2 if two => Token::new(graph)
                .directed(one || three)
                .start(first.to_string())
                .start(second.to_string())
                .solver(),
            2 => Token::new(graph).directed(one || three).solver(),
            3 | 4 => {
                let mut table = "word,head,tail\n".to_owned();
                for (&(head, tail), middle) in self.pairs.iter().zip('a'..) {
                    let (head, next) = (letter(head), letter(tail + 1));
                    let also = if two && tail % 3 == 0 {
                        format!("|{next}")
                    } else {
                        String::new()
                    };
                    table += &format!("w{middle},{head},{}{also}\n", letter(tail));
                }
                Chain::new(WordList::read(Input::new("words.csv", table))?)
                    .reuse(one && three)
                    .solver()
            }
            5 => {
                let spell = |pairs: &[(u8, u8)]| {
                    let letters = pairs.iter().flat_map(|&(a, b)| [a % 3, b % 3]).map(letter);
                    String::from_iter(letters.take(2 + usize::from(pairs[0].0) % 4))
                };
                let words = (0..self.pairs.len()).map(|from| spell(&self.pairs[from..]));
                let variant = VARIANTS
                    [(usize::from(one) + 2 * usize::from(two) + 4 * usize::from(three)) % 6];
                Ghost::new(WordList::new(words))
                    .variant(variant)
                    .min_length(2)
                    .solver()
            }
            6 => {
                let rule = match (one, two) {
                    (true, true) => ["nim", "wythoff", "grundy"][usize::from(first) % 3].to_owned(),
                    (true, false) => format!("subtract:{},{}", first + 1, second + 1),
                    _ => format!("0.{first}{second}"),
                };
                let is_large = three && !self.terms.misere && self.terms.rounds == 1;
                let heap = self.pairs.len() as u64 + if is_large { 400 } else { 0 };
                Heaps::new(&rule)?
                    .start([heap, u64::from(self.pairs[self.pairs.len() - 1].1 / 2)])
                    .solver()
            }
            _ => Contest::new(Arrows(self.clone()), 7).solver(),
        }
    }
}

/// A game of your own whose moves are the pairs: one kind with sums, and one with all else.
struct Arrows(Sample);

impl Arrows {
    fn has_sums(&self) -> bool {
        self.0.kind == 7
    }
}

impl Rules for Arrows {
    type Position = u8;

    fn terms(&self) -> Terms {
        match self.0.switches {
            _ if self.has_sums() => Terms::default(),
            [true, true, _] => Terms::default().players("Left", "Right").scored(),
            [true, false, _] => Terms::default().players("Left", "Right"),
            [false, true, _] => Terms::default().scored(),
            [false, false, _] => Terms::default(),
        }
    }

    fn moves(&mut self, &position: &u8, seat: Seat, moves: &mut MoveList<u8>) -> Result<()> {
        let [_, is_scored, has_more] = self.0.switches;
        for (&(a, b), index) in self.0.pairs.iter().zip(seat.index()..) {
            if (usize::from(a + position) + index) % 3 != 0 {
                continue;
            }
            if self.has_sums() && b < position {
                moves
                    .push_sum([b].into_iter().chain((a < b).then_some(a / 2)))
                    .named(index);
            } else if b < position || !(is_scored || self.has_sums()) {
                let points = if is_scored { i64::from(a) - 2 } else { 0 };
                moves
                    .push(b)
                    .named(index)
                    .points(points)
                    .again(has_more && a == 1);
            }
        }
        Ok(())
    }

    fn result(&mut self, &position: &u8, _: Seat) -> Result<Option<Finish>> {
        let [_, is_scored, has_more] = self.0.switches;
        let ends = has_more && !self.has_sums() && position == 1;
        Ok(ends.then_some(if is_scored { Finish::Win } else { Finish::Tie }))
    }
}
