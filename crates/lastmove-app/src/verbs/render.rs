//! The verb `render`.

use std::path::Path;
use std::time::Duration;

use lastmove::with_options;

use super::verdicts::PLAYER;
use crate::error::{Error, Result};
use crate::options::{Ability, Kind, OptionSpec};
use crate::picture::{self, Medium};
use crate::protocol::{Call, ExampleKind, Response, Saving, Time, Verb};

const OUTPUT: OptionSpec = OptionSpec::new("output", Kind::Output)
    .help("Where to write the picture: FILE.svg, FILE.html or FILE.dot")
    .short_flag('o');

const FORMAT: OptionSpec = OptionSpec::text("format")
    .help("svg, html or dot [default: the output's extension]")
    .not_in_command();

pub static RENDER: Verb = Verb {
    name: "render",
    about: "A picture: SVG, DOT, or an HTML page on which a click on a move shows what follows",
    details: Some(
        "It searches for up to --timeout seconds, 10 by default, and draws the rest as unknown.",
    ),
    options: &[OUTPUT, FORMAT, PLAYER.needs(Ability::CheatSheet)],
    examples: (
        ExampleKind::Position,
        ["--output game.svg", "--output game.html"],
    ),
    time: Time::Usual(Duration::from_secs(10)),
    saving: Saving::InSlices,
    respond,
};

/// The door writes the picture, so that only the last of several slices is written.
fn respond(call: Call) -> Result<Response> {
    let extension = call
        .options
        .file(&OUTPUT)
        .and_then(|name| Path::new(name).extension()?.to_str());
    let Some(medium) = call
        .options
        .text(&FORMAT)
        .or(extension)
        .and_then(Medium::of_extension)
    else {
        return Err(Error::usage(with_options(
            "a picture is svg, html or dot; name its file with [output], with one of these as its \
             extension",
        )));
    };
    picture::render(
        call.session,
        medium,
        call.options.choice(&PLAYER),
        call.budget,
    )
    .map(Response::Picture)
}
