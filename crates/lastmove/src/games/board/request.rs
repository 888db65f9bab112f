//! What is asked of a ruleset, and how it becomes a solver.

use std::fmt::Debug;
use std::hash::Hash;

use super::grid::{Diagram, Mark};
use super::ruleset::{AnyRuleset, Copied};
use crate::answer::{Error, Message, Result, option, quote, with_options};
use crate::games::custom::Contest;
use crate::games::custom::specialist::Specialist;
use crate::input::Input;
use crate::input::graph::Graph;
use crate::message;
use crate::rules::{Seat, Terms};
use crate::solver::Solver;

#[derive(Debug, Default)]
pub(super) struct Request {
    pub ruleset: &'static str,
    pub width: Option<usize>,
    pub height: Option<usize>,
    pub start: Option<String>,
    pub graph: Option<Graph>,
    pub ground: Vec<String>,
    pub mirrored_once: Option<bool>,
    pub sets: Option<Input>,
    pub line: Option<usize>,
    pub pits: Option<usize>,
    pub seeds: Option<usize>,
    pub has_empty_captures: bool,
    pub turn: Option<String>,
    pub wants_grundy: bool,
    pub wants_value: bool,
    pub notices: Vec<Message>,
}

/// A ruleset on one board.
pub(super) struct Setup<P> {
    pub rules: Box<dyn Copied<P>>,
    /// What sets this board apart from the ruleset's others.
    pub identity: String,
    /// The name of the position that play begins from.
    pub start: String,
    pub specialist: Option<Box<dyn Specialist<P>>>,
}

impl<P> Setup<P> {
    /// For a ruleset whose board is all in its diagram.
    pub fn new(rules: impl Copied<P> + 'static, start: &Diagram) -> Self {
        Self {
            rules: Box::new(rules),
            identity: start.with(|_| Mark::Empty).text(),
            start: start.text(),
            specialist: None,
        }
    }
}

impl Request {
    /// Refuses each option that is given and is not among these.
    pub fn allow(&self, allowed: &[&str]) -> Result<()> {
        let given = [
            ("width", self.width.is_some()),
            ("height", self.height.is_some()),
            ("graph", self.graph.is_some()),
            ("ground", !self.ground.is_empty()),
            ("mirrored", self.mirrored_once.is_some()),
            ("sets", self.sets.is_some()),
            ("line", self.line.is_some()),
            ("pits", self.pits.is_some()),
            ("seeds", self.seeds.is_some()),
            ("empty_captures", self.has_empty_captures),
        ];
        let ruleset = self.ruleset;
        match given
            .iter()
            .find(|(name, is_given)| *is_given && !allowed.contains(name))
        {
            Some((name, _)) => Err(Error::Rules(message!("{ruleset} takes no ", option(name)))),
            None => Ok(()),
        }
    }

    /// The width and the height. Where the usual board is square, so is one of which one side is given.
    pub fn size(&self, usual: [usize; 2]) -> Result<[usize; 2]> {
        let given = [self.width, self.height];
        if given.contains(&Some(0)) {
            return Err(Error::Rules("a board is at least 1 wide and 1 high".into()));
        }
        let side = self.width.or(self.height).filter(|_| usual[0] == usual[1]);
        Ok([0, 1].map(|axis| given[axis].or(side).unwrap_or(usual[axis])))
    }

    /// The start's diagram, or else an empty one of the size that is asked for.
    pub fn diagram(&self, usual: [usize; 2], most_cells: usize) -> Result<Diagram> {
        let given = self.start.as_deref().map(Diagram::read).transpose()?;
        let mut size = self.size(usual)?;
        if let Some(diagram) = &given {
            size = [diagram.width, diagram.height()];
            self.agree_with_start(size)?;
        }
        self.limit(size[0].saturating_mul(size[1]), most_cells, "cells")?;
        Ok(given.unwrap_or_else(|| Diagram::empty(size[0], size[1])))
    }

    pub fn agree_with_start(&self, [width, height]: [usize; 2]) -> Result<()> {
        if self.width.unwrap_or(width) != width || self.height.unwrap_or(height) != height {
            let sizes = with_options("[width] and no [height]");
            return Err(Error::Rules(message!(
                option("start"),
                " is {width} wide and {height} high, and so needs no ",
                sizes
            )));
        }
        Ok(())
    }

    pub fn limit(&self, count: usize, most: usize, noun: &str) -> Result<()> {
        if count > most {
            let ruleset = self.ruleset;
            return Err(Error::Limit(message!(
                "a board of {ruleset} has at most {most} {noun}, and this one has {count}"
            )));
        }
        Ok(())
    }

    /// Every board knows the players as X and O, as Left and Right, and as 1 and 2.
    pub fn seat(name: &str, terms: &Terms) -> Result<Seat> {
        match name.to_lowercase().as_str() {
            "1" | "x" | "left" => Ok(Seat::One),
            "2" | "o" | "right" => Ok(Seat::Two),
            _ if terms.has_sides() => terms.seat(name),
            _ => Err(Error::Rules(message!(
                "the players are 1 and 2, not ",
                quote(name)
            ))),
        }
    }

    pub fn solver<P>(self, setup: Setup<P>) -> Result<Solver>
    where
        P: Clone + Eq + Hash + Debug + Send + 'static,
    {
        let terms = setup.rules.terms();
        let seat = self.turn.as_deref().map(|name| Self::seat(name, &terms));
        let (seat, start) = (seat.transpose()?, setup.rules.parse(&setup.start)?);
        let rules = AnyRuleset {
            rules: setup.rules,
            identity: format!("{} {}", self.ruleset, setup.identity),
        };
        let mut contest = Contest::new(rules, start);
        if let Some(seat) = seat {
            contest = contest.turn(seat);
        }
        let contest = contest.grundy(self.wants_grundy).value(self.wants_value);
        contest.solver_with(setup.specialist, self.notices)
    }
}
