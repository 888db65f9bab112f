//! The `render` verb: a game becomes a figure, and a figure becomes SVG, DOT or a page.

mod charts;
mod diagrams;
mod dot;
mod explore;
mod figure;
mod html;
mod layout;
mod springs;
mod svg;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use lastmove::{Budget, Outcome, Solution, Solver};

use crate::args::Request;
use crate::failure::{Failure, Result, Status, notice};
use crate::files;
use crate::games::Subject;
use crate::limits::{CtrlC, Limits};
use crate::verbs::set_up;
use crate::view::sentences::verdict;
use crate::view::{self, Answer, Scene};
use figure::{Figure, SINGLE_ROUND};

/// A picture is worth having with some of it unknown, so its search always ends.
const DEFAULT_TIME: Duration = Duration::from_secs(10);

#[derive(Debug, Args)]
pub struct Options {
    /// Where to write the picture: FILE.svg, FILE.html or FILE.dot
    #[arg(long, short, global = true, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    request: Request,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Medium {
    Svg,
    Html,
    Dot,
}

/// Shares the time among the steps that search.
struct Clock {
    limits: Limits,
    began: Instant,
    total: Duration,
}

impl Clock {
    fn left(&self) -> Duration {
        if self.limits.status(true) == Status::Interrupted {
            Duration::ZERO
        } else {
            self.total.saturating_sub(self.began.elapsed())
        }
    }

    /// One of so many parts of the time that is left.
    fn share(&self, parts: u32) -> Budget {
        self.limits.quiet_budget(Some(self.left() / parts))
    }
}

pub fn run(Options { output, request }: &Options) -> Result<Status> {
    let extension = output
        .as_ref()
        .and_then(|path| path.extension()?.to_str())
        .map(str::to_lowercase);
    let (path, medium) = match (output, extension.as_deref()) {
        (Some(path), Some("svg")) => (path, Medium::Svg),
        (Some(path), Some("html" | "htm")) => (path, Medium::Html),
        (Some(path), Some("dot" | "gv")) => (path, Medium::Dot),
        _ => {
            return Err(Failure::Usage(
                "name the picture's file with --output; it must end in .svg, .html or .dot".into(),
            ));
        }
    };
    let mut solver = set_up(request)?;
    let clock = Clock {
        limits: Limits::new(request, CtrlC::StopsSearch),
        began: Instant::now(),
        total: request.timeout.unwrap_or(DEFAULT_TIME),
    };
    let scene = Scene::new(request, &solver, false);
    // Heaps have their values even without a start.
    let has_position = !matches!(request.game.parts().0.subject(), Subject::Values(_))
        || !scene.position.is_empty();
    let mut solution = has_position
        .then(|| solver.solve(&clock.share(2)))
        .transpose()?;
    let is_explored = medium == Medium::Html && has_position;
    let mut figure = draw(
        request,
        &mut solver,
        solution.as_mut(),
        &clock.share(1 + u32::from(is_explored)),
        &clock,
    )?;
    figure.headline = solution
        .iter()
        .flat_map(|solution| verdict(solution, &scene))
        .collect();
    let text = match medium {
        Medium::Svg => svg::write(&figure),
        Medium::Dot => dot::write(&figure),
        Medium::Html => {
            let visits = is_explored
                .then(|| explore::explore(request, &mut solver, explore::PAGE, &clock))
                .transpose()?;
            html::write(&figure, &visits.unwrap_or_default())
        }
    };
    files::write(path, &text)?;
    let is_known = solution
        .as_ref()
        .is_none_or(|solution| solution.outcome != Outcome::Unknown)
        && !figure.has_unknowns();
    if let Some(solution) = solution {
        view::write(
            &mut io::stdout(),
            request.format,
            &Answer::Solution(solution),
            &scene,
        )?;
        io::stdout().flush()?;
    }
    notice(&format!(
        "wrote {}{}",
        path.display(),
        if is_known {
            ""
        } else {
            ", with some of it unknown; a longer --timeout may decide more"
        }
    ));
    Ok(clock.limits.status(is_known))
}

fn draw(
    request: &Request,
    solver: &mut Solver,
    solution: Option<&mut Solution>,
    budget: &Budget,
    clock: &Clock,
) -> Result<Figure> {
    let rules = request.game.parts().0;
    let figure = match rules.subject() {
        Subject::Map => {
            let best = solution
                .filter(|solution| solution.outcome != Outcome::Loss)
                .and_then(|solution| solution.best.as_deref());
            solver
                .map(best, diagrams::MOST_PLACES, budget)?
                .map(|map| diagrams::of_map(map, rules.wording(), request.rounds))
        }
        Subject::Strategy => {
            let strategy = solver.strategy(None, None, budget)?;
            // The headline must name the winning move that the picture follows.
            if let Some((solution, first)) = solution.zip(strategy.first.clone()) {
                solution.best = Some(first);
            }
            diagrams::of_strategy(&strategy, &solver.position())
        }
        Subject::Values(heaps) => {
            let mut figure = charts::of_heaps(heaps, request.misere, &solver.position(), budget)?;
            figure
                .notes
                .extend((request.rounds > 1).then(|| SINGLE_ROUND.into()));
            Some(figure)
        }
        Subject::Positions => None,
    };
    match figure {
        Some(figure) => Ok(figure),
        None => Ok(diagrams::of_positions(&explore::explore(
            request,
            solver,
            explore::PICTURE,
            clock,
        )?)),
    }
}
