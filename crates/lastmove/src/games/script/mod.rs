//! A user's rules in Lua.

mod arguments;
mod definition;
mod heap;
mod host;
mod packed;
mod pairs;
mod plain;
mod reader;
mod sandbox;
mod settings;
mod stack;
mod state;
mod ticks;
mod tokens;

use std::sync::Arc;

use arguments::Arguments;
use host::LuaHost;
use sandbox::ScriptSource;
use tokens::Code;

use crate::answer::{Error, Message, Result, quote, with_options};
use crate::games::custom::Contest;
use crate::input::Input;
use crate::input::graph::Graph;
use crate::input::text::Text;
use crate::input::words::WordList;
use crate::question::{Budget, Meter};
use crate::rules::adapter::{Adapter, Host};
use crate::rules::{Rules, Seat};
use crate::solver::Solver;

/// A game whose rules are a Lua 5.4 script.
///
/// A position is an integer, a string or a nested array of them, written as compact JSON. The
/// script returns a table of rules, or for an impartial game defines a global `moves(position)`; the
/// manual's page "Your own game" has the fields. It gets no files, processes or modules. Otherwise
/// this is the same as [`Contest`].
///
/// ```
/// use lastmove::{Budget, Input, Script};
///
/// let rules = "function moves(n) return n > 0 and {n - 1, n // 2} or {} end";
/// let mut solver = Script::new(Input::new("halve.lua", rules)).start("6").solver(&Budget::default())?;
/// assert_eq!(solver.solve(&Budget::default())?.outcome, lastmove::Outcome::Loss);
/// # Ok::<(), lastmove::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Script {
    source: Input,
    starts: Vec<String>,
    needs_start: bool,
    turn: Option<String>,
    arguments: Arguments,
    graph: Option<(Graph, Option<bool>)>,
    grundy: bool,
    value: bool,
    up_to: Option<u64>,
}

impl Script {
    /// The game that this script describes, from the script's own `start`.
    pub fn new(source: Input) -> Self {
        Self {
            source,
            starts: Vec::new(),
            needs_start: true,
            turn: None,
            arguments: Arguments::default(),
            graph: None,
            grundy: false,
            value: false,
            up_to: None,
        }
    }

    /// Begins play from this position. Text that is not JSON is taken as a string.
    #[must_use]
    pub fn start(self, position: impl Into<String>) -> Self {
        self.sum([position])
    }

    /// Begins play from the sum of these positions: each move is made in just one of them.
    #[must_use]
    pub fn sum(mut self, positions: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.starts = positions.into_iter().map(Into::into).collect();
        self
    }

    /// With false, the game is set up even without a start, for [`Solver::table_of`].
    #[must_use]
    pub fn needs_start(mut self, needs_start: bool) -> Self {
        self.needs_start = needs_start;
        self
    }

    /// Says which of the script's `players` begins.
    #[must_use]
    pub fn turn(mut self, player: impl Into<String>) -> Self {
        self.turn = Some(player.into());
        self
    }

    /// Gives the script a field in its `...`. The value is JSON if it parses as that, else text.
    #[must_use]
    pub fn set(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.arguments.settings.push((name.into(), value.into()));
        self
    }

    /// Whether its text names `attributes`. If so, read its graph with
    /// [`Input::keep_attributes`], and it gets that field.
    pub fn asks_for_attributes(&self) -> bool {
        Text::decode(self.source.clone()).is_ok_and(|text| text.body.contains("attributes"))
    }

    /// Gives the script the field `graph`. Without `directed`, its edges lead one way only if its
    /// file says so.
    #[must_use]
    pub fn graph(mut self, graph: Graph, directed: Option<bool>) -> Self {
        self.graph = Some((graph, directed));
        self
    }

    /// Gives the script the field `words`.
    #[must_use]
    pub fn words(mut self, words: WordList) -> Self {
        self.arguments.words = Some(words);
        self
    }

    /// Gives the script the field `input`: these bytes as a string, untouched.
    #[must_use]
    pub fn input(mut self, input: Input) -> Self {
        self.arguments.input = Some(input);
        self
    }

    /// Also finds Grundy values under normal play, in a game without sides.
    #[must_use]
    pub fn grundy(mut self, grundy: bool) -> Self {
        self.grundy = grundy;
        self
    }

    /// Also finds canonical forms and their temperatures under normal play.
    #[must_use]
    pub fn value(mut self, value: bool) -> Self {
        self.value = value;
        self
    }

    /// Makes the table's rows the integers from 0 to this, or all pairs of them if the start is a
    /// pair. It then needs no start.
    #[must_use]
    pub fn up_to(mut self, last: u64) -> Self {
        self.up_to = Some(last);
        self
    }

    /// Runs the script's top level within the budget, and sets the game up.
    pub fn solver(self, budget: &Budget) -> Result<Solver> {
        let (source, mut notices) = gather(self.source, self.arguments, self.graph)?;
        let source = Arc::new(source);
        let text = &source.text;
        let mut host = LuaHost::load(Arc::clone(&source), &Meter::new(budget))?;
        let definition = host.definition()?.identity(&source.identity());
        let doubts = definition.doubts.iter();
        notices.extend(doubts.map(|doubt| format!("{}: {doubt}", text.name).into()));

        let starts: Result<Vec<_>> = self.starts.iter().map(|typed| host.parse(typed)).collect();
        let mut starts = starts?;
        if starts.is_empty() {
            starts.extend(host.start()?);
        }
        if starts.is_empty() && self.needs_start && self.up_to.is_none() {
            return Err(text.error(with_options(
                "the script defines no start, so name one with [start]",
            )));
        }
        let rules = Adapter::new(host, definition);
        let seat = match &self.turn {
            Some(name) => rules.terms().seat(name)?,
            None => Seat::One,
        };
        let mut contest = Contest::sum(rules, starts)
            .turn(seat)
            .grundy(self.grundy)
            .value(self.value);
        if let Some(last) = self.up_to {
            contest = contest.up_to(last);
        }
        let mut solver = contest.solver()?;
        solver.notices = notices;
        Ok(solver)
    }
}

/// The script with all that it is given, and the notices of them all.
fn gather(
    script: Input,
    mut arguments: Arguments,
    graph: Option<(Graph, Option<bool>)>,
) -> Result<(ScriptSource, Vec<Message>)> {
    let mut text = Text::decode(script)?;
    let mut names = Vec::from_iter(arguments.settings.iter().map(|(name, _)| name.as_str()));
    names.extend(graph.as_ref().map(|_| "graph"));
    names.extend(arguments.words.as_ref().map(|_| "words"));
    names.extend(arguments.input.as_ref().map(|_| "input"));
    for (index, name) in names.iter().enumerate() {
        if names[..index].contains(name) {
            let cause = format!("the script is given {} twice", quote(name));
            return Err(Error::Rules(cause.into()));
        }
    }
    let code = Code::of(&text.body);
    let mut doubts = Vec::new();
    for name in names {
        doubts.extend(settings::check(&code, name).map_err(|cause| text.error(cause))?);
    }
    for doubt in doubts {
        text.notice(doubt);
    }
    let mut notices = std::mem::take(&mut text.notices);
    if let Some((mut graph, directed)) = graph {
        let is_directed = graph.direction(directed, false)?;
        if !is_directed {
            graph.merge_listed_twice();
            if graph.may_list_edges_twice() {
                let notice = "every edge is listed in both directions, and the script gets both";
                notices.push(notice.into());
            }
        }
        notices.append(&mut graph.notices);
        arguments.graph = Some((graph, is_directed));
    }
    if let Some(words) = &mut arguments.words {
        words.check_doubts(|_| true)?;
        notices.append(&mut words.notices);
    }
    Ok((ScriptSource { text, arguments }, notices))
}
