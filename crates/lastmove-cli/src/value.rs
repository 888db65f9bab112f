//! The verb `value`: the calculator of values.

use std::ffi::OsStr;
use std::io;
use std::path::PathBuf;

use clap::Args;
use lastmove::with_options;
use lastmove_app::door::Door;
use lastmove_app::limits::Limits;
use lastmove_app::options::numbers::{Seconds, Size};
use lastmove_app::picture::{self, Medium};
use lastmove_app::view::{Format, evaluation};
use lastmove_host::files::Files;
use lastmove_host::memory;
use lastmove_host::output::Output;

use crate::failure::{Failure, Result, notice};

#[derive(Debug, Args)]
pub struct Calculation {
    /// Values such as -3/2, *2, ^, {2|0} and ±1, with + and - between them; `-` for standard input
    #[arg(allow_hyphen_values = true)]
    expression: String,
    /// Draw its thermograph into this SVG file
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How to print the result
    #[arg(long, default_value = "text", value_parser = ["text", "json", "csv"])]
    format: String,
    /// Give up after this time
    #[arg(long, value_name = "SECONDS")]
    timeout: Option<Seconds>,
    /// Cap on memory, such as 512M or 8G [default: 2G, or what the system allows]
    #[arg(long, value_name = "SIZE")]
    memory: Option<Size>,
}

impl Calculation {
    pub fn run(self) -> Result<()> {
        let medium = |path: &PathBuf| Medium::of_extension(path.extension()?.to_str()?);
        if self
            .output
            .as_ref()
            .is_some_and(|path| medium(path) != Some(Medium::Svg))
        {
            return Err(Failure::usage(with_options(
                "a thermograph is SVG, so [output] must end in .svg",
            )));
        }
        let output = self.output.as_deref().map(Output::new).transpose()?;
        let expression = match self.expression.as_str() {
            "-" => {
                let door: &mut dyn Door = &mut Files::new(|sentence| notice(sentence));
                String::from_utf8_lossy(door.input(OsStr::new("-"))?.bytes()).into_owned()
            }
            _ => self.expression,
        };
        let limits = Limits {
            timeout: self.timeout,
            memory: self.memory,
            ..Limits::default()
        };
        let budget = limits.budget().memory(memory::allowed(&limits).0);
        let found = lastmove::evaluate(&expression, &budget)?;
        if let Some(output) = output {
            output.write(picture::thermograph(&found).as_bytes())?;
            notice(format!("wrote {}", output.name.display()));
        }
        let format = match self.format.as_str() {
            "json" => Format::Json,
            "csv" => Format::Csv,
            _ => Format::Text,
        };
        Ok(evaluation::write(&mut io::stdout().lock(), format, &found)?)
    }
}
