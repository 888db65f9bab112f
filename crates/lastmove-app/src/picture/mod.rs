//! Pictures: a game becomes a figure, and a figure becomes SVG, DOT or a page.

mod board;
mod board_layout;
mod charts;
mod diagrams;
mod dot;
mod explore;
mod figure;
mod html;
mod layers;
mod layout;
pub mod playable;
pub mod sheet;
mod springs;
mod svg;

use explore::{Explorer, Reach};
use figure::{Body, Figure, NodeKind, SINGLE_ROUND};
use lastmove::{Budget, Outcome, Player, Solution};
pub use svg::{Parts, thermograph, thermograph_parts};

use crate::catalog::profile::Subject;
use crate::error::Result;
use crate::report::Report;
use crate::session::Session;
use crate::view::sentences;

const KEYS: &str = "Each box is a key, and each word leads from its first key to its last.";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Medium {
    Svg,
    /// A page on which a click on a move shows what follows.
    Html,
    Dot,
}

impl Medium {
    pub fn of_extension(extension: &str) -> Option<Self> {
        match extension.to_lowercase().as_str() {
            "svg" => Some(Self::Svg),
            "html" | "htm" => Some(Self::Html),
            "dot" | "gv" => Some(Self::Dot),
            _ => None,
        }
    }
}

#[derive(Debug)]
pub struct Picture {
    pub text: String,
    /// The verdict that the picture states. Heaps have their values even without a position.
    pub report: Option<Report>,
    pub has_unknowns: bool,
}

/// Draws the current position. The verdict, the figure and the page's moves share the time. Where
/// the picture is a strategy, it is this player's, or else the winner's.
pub fn render(
    session: &mut Session,
    medium: Medium,
    player: Option<Player>,
    budget: &Budget,
) -> Result<Picture> {
    let mut solution = verdict(session, budget)?;
    let is_explored = medium == Medium::Html && solution.is_some();
    let share = budget.share(if is_explored { 2 } else { 1 });
    let mut figure = draw(session, &mut solution, player, explore::PICTURE, &share)?;
    if let Some(solution) = &solution {
        figure.headline = sentences::verdict(&solution.clone().into(), &session.scene());
    }
    let text = match medium {
        Medium::Svg => svg::write(&figure),
        Medium::Dot => dot::write(&figure),
        Medium::Html if is_explored => html::write(
            &figure,
            &Explorer::new(session, explore::PAGE, budget).run(solution.as_ref())?,
        ),
        Medium::Html => html::write(&figure, &[]),
    };
    let report = solution.map(|solution| session.report_of(solution));
    let stopped = report.as_ref().and_then(|report| report.stopped);
    let has_unknowns = figure.has_unknowns() || stopped.is_some();
    Ok(Picture {
        text,
        report,
        has_unknowns,
    })
}

/// The picture of the position, for a page on which play goes on. If the page has named a `best`
/// move, that is the one to mark.
pub fn in_parts(session: &mut Session, best: Option<String>, budget: &Budget) -> Result<Parts> {
    let mut solution = verdict(session, budget)?;
    if let Some(solution) = &mut solution
        && solution.outcome != Outcome::Unknown
        && best.is_some()
    {
        solution.best = best;
    }
    let figure = draw(session, &mut solution, None, explore::GLIMPSE, budget)?;
    Ok(steady_parts(figure))
}

/// The graph without any verdict, for someone who is playing on it. Other games have none.
pub fn bare_board(session: &mut Session, budget: &Budget) -> Result<Option<Parts>> {
    let profile = session.profile();
    let Subject::Map { .. } = profile.subject else {
        return Ok(None);
    };
    let no_search = budget.clone().max_nodes(0);
    let solver = &mut session.solver;
    let Some(map) = solver.map(None, diagrams::MOST_PLACES, &no_search)? else {
        return Ok(None);
    };
    let mut figure = diagrams::of_map(map, "Each box is a vertex.", profile.wording.row, 1);
    if let Body::Diagram(diagram) = &mut figure.body {
        for node in &mut diagram.nodes {
            if node.kind != NodeKind::Used {
                node.kind = NodeKind::Unjudged;
            }
        }
    }
    Ok(Some(steady_parts(figure)))
}

/// A map's boxes keep their places from one move to the next.
fn steady_parts(mut figure: Figure) -> Parts {
    if let Body::Diagram(diagram) = &mut figure.body
        && !diagram.is_layered
    {
        diagram.sort_by_label();
    }
    svg::parts(&figure)
}

/// In half of the budget. Heaps have a picture even without a position to judge.
fn verdict(session: &mut Session, budget: &Budget) -> Result<Option<Solution>> {
    let is_chart = matches!(session.profile().subject, Subject::Values { .. });
    if is_chart && session.solver.heaps().is_none() {
        return Ok(None);
    }
    Ok(Some(session.solver.solve(&budget.share(2))?))
}

fn draw(
    session: &mut Session,
    solution: &mut Option<Solution>,
    player: Option<Player>,
    reach: Reach,
    budget: &Budget,
) -> Result<Figure> {
    let profile = session.profile();
    let Session { setup, solver } = session;
    let best = solution
        .as_ref()
        .filter(|solution| solution.outcome != Outcome::Loss)
        .and_then(|solution| solution.best.clone());
    let mut draw_map = |caption, most| -> Result<Option<Figure>> {
        let map = solver.map(best.as_deref(), most, budget)?;
        let noun = profile.wording.row;
        Ok(map.map(|map| diagrams::of_map(map, caption, noun, setup.rounds())))
    };
    let figure = match profile.subject {
        Subject::Map { caption } => draw_map(caption, diagrams::MOST_PLACES)?,
        Subject::Keys => draw_map(KEYS, diagrams::MOST_KEYS)?,
        Subject::Strategy => {
            let strategy = solver.strategy(player, None, budget)?;
            // The verdict must name the winning move that the picture follows.
            if strategy.first.is_some() {
                *solution = Some(strategy.solution.clone());
            }
            let figure = diagrams::of_strategy(&strategy, &solver.position());
            let sheet = sheet::write(&strategy);
            figure.map(|figure| Figure { sheet, ..figure })
        }
        Subject::Values { chart } => {
            let mut figure = charts::of_heaps(&chart, setup.is_misere(), solver.heaps(), budget)?;
            if setup.rounds() > 1 {
                figure.notes.push(SINGLE_ROUND.into());
            }
            Some(figure)
        }
        Subject::Board => {
            let mut moves = solver.moves(budget)?;
            moves.solution.best = best;
            let view = solver.board_view();
            view.map(|view| board::of_moves(view, &moves))
        }
        Subject::Positions => None,
    };
    if let Some(figure) = figure {
        return Ok(figure);
    }
    let visits = Explorer::new(session, reach, budget).run(solution.as_ref())?;
    Ok(diagrams::of_positions(&visits))
}
