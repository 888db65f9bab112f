//! Walks through a network position by position, and asks the search for the winner's moves.

use lastmove_check::format::Worth;
use lastmove_check::trails::BareTrails;
use lastmove_check::trails::whole::{TrailPosition, TrailRules};

use super::open_link::OpenLink;
use crate::answer::{Convention, Outcome, Result};
use crate::prove::claim::Sink;
use crate::prove::positions::{Prover, Walk};
use crate::question::Meter;
use crate::rules::Effect;
use crate::solve::dfpn::Goal;
use crate::solve::trails::{HeadLink, Network, Trails};

pub(super) fn prove(
    game: BareTrails,
    wanted: &[OpenLink],
    full_counts: Vec<u32>,
    sink: &mut Sink,
    meter: &Meter,
) -> Result<()> {
    let network = &game.stock.network;
    let places = 0..network.places() as u32;
    let allowed = places.flat_map(|place| {
        let heads = network.heads_of.of(place).iter();
        heads.map(move |&head| [place, head])
    });
    // A two-way link shares its stock with the link back.
    let stock = |link: u32| network.partner(link).map_or(link, |back| back.min(link));
    let stocks: Vec<u32> = (0..network.links.len() as u32).map(stock).collect();
    let links = network.links.iter().zip(&stocks);
    let links = links.map(|(link, &stock)| HeadLink {
        head: link.head,
        to: link.to,
        stock,
    });
    let sizes = [network.places(), network.heads()];
    let searched = Network::new(sizes, allowed, links, network.is_two_way);
    let mut walk = TrailWalk {
        trails: Trails::new(searched, full_counts),
        stocks,
        convention: Convention::misere_if(game.misere),
        whole: TrailRules(game.stock),
        line: Vec::new(),
    };
    let mut prover = Prover::new(&mut walk, sink, meter);
    for wanted in wanted {
        prover.prove_move(&wanted.link, wanted.outcome)?;
    }
    Ok(())
}

struct TrailWalk {
    /// The game without its closed places.
    whole: TrailRules,
    /// The same with them, for the search; and for each link, its stock there.
    trails: Trails,
    stocks: Vec<u32>,
    convention: Convention,
    /// The links played, each with the position after it.
    line: Vec<(u32, TrailPosition)>,
}

impl TrailWalk {
    fn here(&self) -> &TrailPosition {
        &self.line.last().expect("a first move is played").1
    }
}

impl Walk for TrailWalk {
    type Move = u32;

    fn name(&mut self) -> Result<String> {
        Ok(self.here().name())
    }

    fn plain_worth(&mut self, _: &Meter) -> Result<Option<Worth>> {
        let is_over = self.whole.moves(self.here()).is_empty();
        Ok(is_over.then(|| Worth::win_if(!self.whole.0.is_normal[self.here().token as usize])))
    }

    fn moves(&mut self, _: &Meter) -> Result<Vec<u32>> {
        Ok(self.whole.moves(self.here()))
    }

    fn advise(&mut self, meter: &Meter) -> Result<Option<u32>> {
        let links = self.whole.moves(self.here());
        if let [only] = links[..] {
            return Ok(Some(only));
        }
        let step = |&link: &u32| {
            let link = self.whole.0.network.link(link);
            let step = self.trails.network.link_step(link.head, link.to);
            step.expect("both networks have the same links")
        };
        let steps: Vec<u32> = links.iter().map(step).collect();
        let (after, _) = self
            .trails
            .decide(&steps, self.convention, Goal::OneLoss, meter);
        let winning = after.iter().position(|&outcome| outcome == Outcome::Loss);
        Ok(winning.map(|index| links[index]))
    }

    fn play(&mut self, &link: &u32) -> Result<Effect> {
        let nothing_used = TrailPosition::default();
        let last = self.line.last();
        let before = last.map_or(&nothing_used, |(_, position)| position);
        let after = self.whole.after(before, link);
        self.line.push((link, after));
        self.trails.stock[self.stocks[link as usize] as usize] -= 1;
        Ok(Effect::default())
    }

    fn undo(&mut self) {
        if let Some((link, _)) = self.line.pop() {
            self.trails.stock[self.stocks[link as usize] as usize] += 1;
        }
    }
}
