//! Finds reductions, and lets the checker's own rules apply them.

use std::collections::HashSet;
use std::rc::Rc;

use lastmove_check::format::Reduction;
use lastmove_check::trails::network::BareLink;
use lastmove_check::trails::stock::Stock;

/// The bounds on the uses of heads only fall from round to round, so this loses little.
const MOST_COUNTING_ROUNDS: usize = 32;

/// Closes places until none is left to close, or the token's is. Returns them in order.
pub(super) fn close_all(stock: &mut Stock, token: Option<u32>) -> Vec<(u32, Option<u32>)> {
    let network = Rc::clone(&stock.network);
    let is_end = |stock: &Stock, place: u32| {
        stock.is_reached[place as usize]
            && stock.is_stuck(place)
            && !stock.is_closed[place as usize]
    };
    let places = 0..network.places() as u32;
    let mut is_met = Vec::from_iter(places.clone().map(|place| is_end(stock, place)));
    let mut ends: Vec<u32> = places.filter(|&place| is_met[place as usize]).collect();
    let mut closed = Vec::new();
    while let Some(end) = ends.pop() {
        let mut candidates = vec![(end, None)];
        for &link in network.entries.of(end) {
            let sources = network.places_of.of(network.link(link).head).iter();
            candidates.extend(sources.map(|&source| (source, Some(link))));
        }
        for (place, link) in candidates {
            if token.is_some_and(|token| stock.mover_wins(token).is_some()) {
                return closed;
            }
            if !stock.is_reached[place as usize] || stock.close(place, link).is_err() {
                continue;
            }
            closed.push((place, link));
            for &entry in network.entries.of(place) {
                for &source in network.places_of.of(network.link(entry).head) {
                    if !is_met[source as usize] && is_end(stock, source) {
                        is_met[source as usize] = true;
                        ends.push(source);
                    }
                }
            }
        }
    }
    closed
}

/// Reduces a position for as long as anything applies.
pub(super) fn reduce(stock: &mut Stock, token: u32) -> Vec<Reduction> {
    let mut reducer = Reducer {
        stock,
        token,
        applied: Vec::new(),
    };
    loop {
        for (place, link) in close_all(reducer.stock, Some(token)) {
            reducer.applied.push(Reduction::Close(place, link));
        }
        if reducer.stock.mover_wins(token).is_some() {
            return reducer.applied;
        }
        reducer.apply(Reduction::Trim);
        reducer.normalise();
        if !reducer.cancel_all() {
            return reducer.applied;
        }
    }
}

struct Reducer<'a> {
    stock: &'a mut Stock,
    token: u32,
    applied: Vec<Reduction>,
}

impl Reducer<'_> {
    fn apply(&mut self, reduction: Reduction) -> bool {
        let applies = self.stock.reduce(reduction, self.token).is_ok();
        if applies {
            self.applied.push(reduction);
        }
        applies
    }

    fn normalise(&mut self) {
        let network = Rc::clone(&self.stock.network);
        let mut seen = HashSet::new();
        let links = self.stock.in_play.iter();
        let heads = links.map(|&link| network.link(link).head);
        let heads: Vec<u32> = heads.filter(|&head| seen.insert(head)).collect();
        let misere_places = |stock: &Stock, head: u32| {
            let is_misere = |&&place: &&u32| !stock.is_normal[place as usize];
            network.places_of.of(head).iter().filter(is_misere).count()
        };
        for _ in 0..MOST_COUNTING_ROUNDS {
            let listed = self.applied.len();
            let is_normal = |&head: &u32| misere_places(self.stock, head) == 0;
            if heads.iter().all(is_normal) {
                return;
            }
            for &head in &heads {
                let state =
                    |stock: &Stock| (stock.most_uses[head as usize], misere_places(stock, head));
                let before = state(self.stock);
                if self.apply(Reduction::Count(head)) && state(self.stock) == before {
                    self.applied.pop();
                }
            }
            if self.applied.len() == listed {
                return;
            }
        }
    }

    /// Returns whether any link has cancelled.
    fn cancel_all(&mut self) -> bool {
        let network = Rc::clone(&self.stock.network);
        let listed = self.applied.len();
        for there in self.stock.in_play.clone() {
            let out = network.link(there);
            for &head in network.heads_of.of(out.to) {
                for &to in network.places_of.of(out.head) {
                    if self.stock.count(there) > 0
                        && let Some(back) = network.find(BareLink { head, to })
                    {
                        self.apply(Reduction::Cancel(there, back));
                    }
                }
            }
        }
        self.applied.len() > listed
    }
}
