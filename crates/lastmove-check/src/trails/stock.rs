//! What is left of a one-way network, and the reductions, none of which changes who wins.
//!
//! A player without a move loses on a *normal* place, and wins on any other. Under normal play all
//! places are normal, and under misère none is at first.

use std::rc::Rc;

use super::network::{BareLink, BareNetwork};
use crate::format::Reduction;

/// Why a reduction does not apply.
pub type Refusal = &'static str;

#[derive(Debug, Clone)]
pub struct Stock {
    pub network: Rc<BareNetwork>,
    pub counts: Vec<u32>,
    /// The links that had copies when it was last trimmed.
    pub in_play: Vec<u32>,
    /// For each head, how many of its links have copies; and for each place, how many of its heads
    /// have.
    links_left: Vec<u32>,
    heads_left: Vec<u32>,
    pub is_normal: Vec<bool>,
    /// The places that are won, and that no link leads to any more.
    pub is_closed: Vec<bool>,
    /// The token cannot come to the others.
    pub is_reached: Vec<bool>,
    /// For each head, how often it can be used at most.
    pub most_uses: Vec<u64>,
}

impl Stock {
    pub fn new(network: Rc<BareNetwork>, counts: Vec<u32>, misere: bool) -> Self {
        let places = network.places();
        let in_play: Vec<u32> = (0..counts.len() as u32)
            .filter(|&link| counts[link as usize] > 0)
            .collect();
        let mut links_left = vec![0; network.heads()];
        for &link in &in_play {
            links_left[network.link(link).head as usize] += 1;
        }
        let heads_left = |place| {
            let heads = network.heads_of.of(place).iter();
            heads.filter(|&&head| links_left[head as usize] > 0).count() as u32
        };
        Self {
            heads_left: (0..places as u32).map(heads_left).collect(),
            most_uses: vec![u64::MAX; network.heads()],
            network,
            counts,
            in_play,
            links_left,
            is_normal: vec![!misere; places],
            is_closed: vec![false; places],
            is_reached: vec![true; places],
        }
    }

    pub fn count(&self, link: u32) -> u32 {
        self.counts[link as usize]
    }

    pub fn is_stuck(&self, place: u32) -> bool {
        self.heads_left[place as usize] == 0
    }

    /// Whether the player to move on a place that the token can be on wins, if that is plain.
    pub fn mover_wins(&self, place: u32) -> Option<bool> {
        if self.is_closed[place as usize] {
            return Some(true);
        }
        self.is_stuck(place)
            .then(|| !self.is_normal[place as usize])
    }

    /// Takes away up to so many copies.
    pub fn take(&mut self, link: u32, copies: u32) {
        let before = self.count(link);
        self.counts[link as usize] = before.saturating_sub(copies);
        if before == 0 || before > copies {
            return;
        }
        let head = self.network.link(link).head;
        self.links_left[head as usize] -= 1;
        if self.links_left[head as usize] == 0 {
            for &place in self.network.places_of.of(head) {
                self.heads_left[place as usize] -= 1;
            }
        }
    }

    pub fn reduce(&mut self, reduction: Reduction, token: u32) -> Result<(), Refusal> {
        if self.is_closed[token as usize] {
            return Err("the token's place is closed already");
        }
        match reduction {
            Reduction::Close(place, link) => self.close(place, link),
            Reduction::Trim => {
                self.trim(vec![token]);
                Ok(())
            }
            Reduction::Cancel(there, back) => self.cancel(there, back),
            Reduction::Count(head) => self.count_uses(head, token),
        }
    }

    /// A move into a place whose mover wins at once is as good as none, but keeps its maker from
    /// winning by being stuck.
    pub fn close(&mut self, place: u32, link: Option<u32>) -> Result<(), Refusal> {
        let network = Rc::clone(&self.network);
        if self.is_closed.get(place as usize) != Some(&false) {
            return Err("there is no such open place");
        }
        let is_won = match link {
            None => self.is_stuck(place) && !self.is_normal[place as usize],
            Some(number) => network.links.get(number as usize).is_some_and(|link| {
                network.allows(place, link.head)
                    && self.count(number) > 0
                    && self.mover_wins(link.to) == Some(false)
            }),
        };
        if !is_won {
            return Err("the place is not won at once");
        }
        self.is_closed[place as usize] = true;
        for &entry in network.entries.of(place) {
            if self.count(entry) > 0 {
                self.take(entry, u32::MAX);
                for &source in network.places_of.of(network.link(entry).head) {
                    self.is_normal[source as usize] = true;
                }
            }
        }
        Ok(())
    }

    /// Drops all that cannot be reached from these places.
    pub fn trim(&mut self, mut waiting: Vec<u32>) {
        let network = Rc::clone(&self.network);
        self.is_reached.fill(false);
        let mut is_head_reached = vec![false; network.heads()];
        while let Some(place) = waiting.pop() {
            if std::mem::replace(&mut self.is_reached[place as usize], true) {
                continue;
            }
            for &head in network.heads_of.of(place) {
                if !std::mem::replace(&mut is_head_reached[head as usize], true) {
                    let links = network.exits.of(head).iter();
                    let links = links.filter(|&&link| self.count(link) > 0);
                    waiting.extend(links.map(|&link| network.link(link).to));
                }
            }
        }
        let mut in_play = std::mem::take(&mut self.in_play);
        for &link in &in_play {
            if !is_head_reached[network.link(link).head as usize] {
                self.take(link, u32::MAX);
            }
        }
        in_play.retain(|&link| self.count(link) > 0);
        self.in_play = in_play;
        for (is_normal, is_reached) in self.is_normal.iter_mut().zip(&self.is_reached) {
            *is_normal |= !is_reached;
        }
    }

    /// The places that allow a head, and that the token may come to.
    fn users(&self, head: u32) -> impl Iterator<Item = u32> {
        let places = self.network.places_of.of(head).iter().copied();
        places.filter(|&place| self.is_reached[place as usize])
    }

    /// Whether a place allows a head, and no other with copies that some user of that head lacks.
    fn is_floor(&self, place: u32, head: u32) -> bool {
        let network = &self.network;
        let heads = network.heads_of.of(place).iter();
        let mut live = heads.filter(|&&own| self.links_left[own as usize] > 0);
        network.allows(place, head)
            && live.all(|&own| self.users(head).all(|user| network.allows(user, own)))
    }

    /// Whoever wins without a pair of links wins with it, by answering one with the other.
    fn cancel(&mut self, there: u32, back: u32) -> Result<(), Refusal> {
        let links = &self.network.links;
        let (Some(&out), Some(&home)) = (links.get(there as usize), links.get(back as usize))
        else {
            return Err("there is no such link");
        };
        let pairs = if there == back {
            self.count(there) / 2
        } else {
            self.count(there).min(self.count(back))
        };
        if pairs == 0 {
            return Err("the links have too few copies");
        }
        if !self.is_floor(out.to, home.head) || !self.is_floor(home.to, out.head) {
            return Err("a link does not lead to a floor of the other's head");
        }
        let is_normal = |link: BareLink| {
            self.users(link.head)
                .all(|place| self.is_normal[place as usize])
        };
        let is_lone_loop = there == back
            && self.heads_left[out.to as usize] == 1
            && self.users(out.head).eq([out.to]);
        if !(is_lone_loop || (is_normal(out) && is_normal(home))) {
            return Err("a player could win by being stuck there");
        }
        self.take(there, pairs);
        self.take(back, pairs);
        Ok(())
    }

    fn copies(&self, links: impl Iterator<Item = u32>) -> u64 {
        links.map(|link| u64::from(self.count(link))).sum()
    }

    /// Bounds how often the token can stand where it may use a head. Nobody can be stuck there if
    /// the head has as many copies, or more of one link than the token has ways on from its end.
    fn count_uses(&mut self, head: u32, token: u32) -> Result<(), Refusal> {
        let network = Rc::clone(&self.network);
        if head as usize >= network.heads() {
            return Err("there is no such head");
        }
        let mut visits = u64::from(network.allows(token, head));
        for place in self.users(head) {
            for &link in network.entries.of(place) {
                let source = network.link(link).head;
                visits += u64::from(self.count(link)).min(self.most_uses[source as usize]);
            }
        }
        let most_uses = &mut self.most_uses[head as usize];
        *most_uses = visits.min(*most_uses);

        let exits = network.exits.of(head).iter().copied();
        let floods = |link: u32| {
            let count = u64::from(self.count(link));
            count > 0 && count > self.copies(network.links_from(network.link(link).to))
        };
        if self.copies(exits.clone()) >= visits || exits.clone().any(floods) {
            for &place in network.places_of.of(head) {
                self.is_normal[place as usize] = true;
            }
        }
        Ok(())
    }
}
