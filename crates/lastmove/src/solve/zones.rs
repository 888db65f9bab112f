//! Depth-first search of games in which an extra stone never hurts.
//!
//! Each verdict has a *zone*: empty cells such that the winner would still win if the loser were given
//! all the others. So once a move has failed, every move outside its zone fails in the same way.

use super::duel::{Duel, GoodMove};
use super::expansion::Stop;
use super::symmetries::Symmetries;
use super::team::{Member, Team, threads_for};
use crate::collections::cells::Cells;
use crate::collections::exact_table::{Entry, Key};
use crate::machine::cpu::Cpu;
use crate::question::Meter;

/// Positions with more stones than this seldom meet their mirror images.
const MOST_SYMMETRIC_STONES: u32 = 8;

/// The units of work that a position counts for.
const WORK_OF_NODE: usize = 64;

#[derive(Debug, Clone, Copy)]
pub(crate) struct ZoneNode<C> {
    pub stones: [C; 2],
    pub mover: usize,
    /// The game may keep notes by depth. The last node of each lower depth led to this one.
    pub depth: usize,
}

impl<C: Cells> ZoneNode<C> {
    pub fn of(duel: Duel) -> Self {
        Self {
            stones: duel.stones.map(C::narrow),
            mover: duel.mover,
            depth: 0,
        }
    }

    #[inline(always)]
    pub fn after(mut self, cell: C) -> Self {
        self.stones[self.mover & 1] |= cell;
        self.mover ^= 1;
        self.depth += 1;
        self
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct ZoneVerdict<C> {
    pub mover_wins: bool,
    pub zone: C,
    /// The winning move. Where every move wins, it may be no cell.
    pub best: C,
}

impl<C: Cells> ZoneVerdict<C> {
    #[inline(always)]
    pub fn won(best: C, zone: C) -> Self {
        Self {
            mover_wins: true,
            zone: zone | best,
            best,
        }
    }

    #[inline(always)]
    pub fn lost(zone: C) -> Self {
        Self {
            mover_wins: false,
            zone,
            best: C::NONE,
        }
    }

    /// The verdict on the position before this one, if its move is the only one.
    #[inline(always)]
    fn before(self, cell: C) -> Self {
        match self.mover_wins {
            true => Self::lost(self.zone | cell),
            false => Self::won(cell, self.zone),
        }
    }
}

pub(crate) enum Glance<C> {
    Decided(ZoneVerdict<C>),
    /// Every other move loses at once.
    Forced(C),
    Open,
}

pub(crate) trait ZoneGame<C> {
    /// The first look at a node, which is quicker than the table. It may fill in cells whose owners are plain.
    fn glance(&mut self, node: &mut ZoneNode<C>) -> Glance<C>;

    /// A closer look. Either it decides the node, or it adds the moves to try, the best first, and
    /// gives the zone in which all other moves fail.
    fn study(&mut self, node: &ZoneNode<C>, moves: &mut Vec<C>) -> Result<ZoneVerdict<C>, C>;

    /// Adds to a zone what `glance` has relied on.
    fn widen(&self, node: &ZoneNode<C>, verdict: ZoneVerdict<C>) -> C;
}

/// A node's place in the table, whose entries are about its least image.
#[derive(Debug, Clone, Copy)]
pub(crate) struct ZoneKey<C> {
    pub key: Key<[C; 2]>,
    pub symmetry: Option<usize>,
}

/// An entry's first value is its zone. The second is for other searches, whose notes are 0.
pub(crate) struct ZoneSearch<'a, 'm, C, G> {
    pub game: &'a mut G,
    pub symmetries: &'a Symmetries<C>,
    pub member: &'a mut Member<'m, [C; 2], [C; 2]>,
    pub cpu: Cpu,
    /// Those of the nodes on the line.
    moves: Vec<C>,
}

/// A note is this for a loss. For a win it is one more for no cell, or two more than the best cell.
const LOST: u16 = 1;

impl<C: Cells, G: ZoneGame<C>> ZoneSearch<'_, '_, C, G> {
    pub fn search(&mut self, mut node: ZoneNode<C>) -> Result<ZoneVerdict<C>, Stop> {
        self.cpu.run(
            #[inline(always)]
            |_| {
                let mut verdict = match self.game.glance(&mut node) {
                    Glance::Decided(verdict) => verdict,
                    Glance::Forced(cell) => self.search(node.after(cell))?.before(cell),
                    Glance::Open => self.search_open(&node)?,
                };
                verdict.zone = self.game.widen(&node, verdict);
                Ok(verdict)
            },
        )
    }

    #[inline(always)]
    pub fn key(&self, node: &ZoneNode<C>) -> ZoneKey<C> {
        let [one, other] = node.stones;
        let (stones, symmetry) = match (one | other).count() {
            ..=MOST_SYMMETRIC_STONES => self.symmetries.least(node.stones),
            _ => (node.stones, None),
        };
        let key = Key::new(stones, node.mover);
        ZoneKey { key, symmetry }
    }

    #[inline(always)]
    pub fn verdict_of(&self, entry: Entry<[C; 2]>, at: &ZoneKey<C>) -> Option<ZoneVerdict<C>> {
        let undo = |cells| self.symmetries.undo(at.symmetry, cells);
        Some(match entry.note.checked_sub(LOST)? {
            0 => ZoneVerdict::lost(undo(entry.value[0])),
            1 => ZoneVerdict::won(C::NONE, undo(entry.value[0])),
            more => ZoneVerdict::won(undo(C::only(usize::from(more) - 2)), undo(entry.value[0])),
        })
    }

    /// The note and the value that stand for a verdict.
    #[inline(always)]
    pub fn entry_of(&self, verdict: ZoneVerdict<C>, at: &ZoneKey<C>) -> (u16, [C; 2]) {
        let apply = |cells| self.symmetries.apply(at.symmetry, cells);
        let note = match (verdict.mover_wins, verdict.best.any()) {
            (false, _) => LOST,
            (true, false) => LOST + 1,
            (true, true) => LOST + 2 + apply(verdict.best).first() as u16,
        };
        (note, [apply(verdict.zone), C::NONE])
    }

    #[inline(always)]
    fn search_open(&mut self, node: &ZoneNode<C>) -> Result<ZoneVerdict<C>, Stop> {
        let at = self.key(node);
        let entry = self.member.table.get(&at.key);
        if let Some(verdict) = entry.and_then(|entry| self.verdict_of(entry, &at)) {
            return Ok(verdict);
        }
        let entered = self.member.enter(&at.key, 0, WORK_OF_NODE)?;
        let first = self.moves.len();
        let verdict = match self.game.study(node, &mut self.moves) {
            Ok(verdict) => verdict,
            Err(zone) => self.try_moves(node, first, zone)?,
        };
        self.moves.truncate(first);
        let (note, value) = self.entry_of(verdict, &at);
        self.member.leave(entered, &at.key, note, value);
        Ok(verdict)
    }

    #[inline(always)]
    fn try_moves(
        &mut self,
        node: &ZoneNode<C>,
        first: usize,
        mut zone: C,
    ) -> Result<ZoneVerdict<C>, Stop> {
        let can_wait = first + 1..self.moves.len();
        let mut relevant = !C::NONE;
        let mut at = first;
        while let Some(&cell) = self.moves.get(at) {
            let may_wait = self.member.has_company() && can_wait.contains(&at);
            at += 1;
            if !relevant.meets(cell) {
                continue;
            }
            let child = node.after(cell);
            if may_wait && self.member.is_busy(&self.key(&child).key) {
                self.moves.push(cell);
                continue;
            }
            let verdict = self.search(child)?;
            if !verdict.mover_wins {
                return Ok(verdict.before(cell));
            }
            relevant &= verdict.zone;
            zone |= verdict.zone;
        }
        Ok(ZoneVerdict::lost(zone))
    }
}

/// A game's table, and a copy of the game for each thread.
pub(crate) struct ZoneTeam<C, G> {
    pub games: Vec<G>,
    pub team: Team<[C; 2], [C; 2]>,
    symmetries: Symmetries<C>,
    all: u128,
}

impl<C: Cells, G: ZoneGame<C> + Clone + Send> ZoneTeam<C, G> {
    pub fn new(game: G, all: u128, symmetries: Vec<Vec<usize>>) -> Self {
        Self {
            games: vec![game],
            team: Team::new(),
            symmetries: Symmetries::new(symmetries),
            all,
        }
    }

    pub fn run<T: Send>(
        &mut self,
        meter: &Meter,
        work: impl Fn(&mut ZoneSearch<C, G>) -> Result<T, Stop> + Sync,
    ) -> Result<T, Stop> {
        let threads = threads_for(meter);
        while self.games.len() < threads {
            self.games.push(self.games[0].clone());
        }
        let symmetries = &self.symmetries;
        self.team
            .run(&mut self.games[..threads], meter, |game, member| {
                work(&mut ZoneSearch {
                    game,
                    symmetries,
                    member,
                    cpu: Cpu::best(),
                    moves: Vec::new(),
                })
            })
    }

    pub fn good_move(&mut self, duel: Duel, meter: &Meter) -> Result<Option<GoodMove>, Stop> {
        let verdict = self.run(meter, |search| search.search(ZoneNode::of(duel)))?;
        let empty = self.all & !(duel.stones[0] | duel.stones[1]);
        let candidates = [verdict.best.wide(), verdict.zone.wide() & empty, empty];
        let cells = candidates.into_iter().find(|&cells| cells != 0);
        Ok(cells.filter(|_| verdict.mover_wins).map(|cells| GoodMove {
            cell: cells.lowest(),
            zone: verdict.zone.wide(),
        }))
    }
}
