//! Two threads against one, outside the searches of chains and of one's own games.

use super::ghost::List;
use super::row::Row;
use crate::answers::{self, Reader};
use crate::inputs;
use crate::runner::{Entry, Peer, Runner};

const GROUP: &str = "threads";

pub fn rows() -> Vec<Row> {
    let mut rows = Vec::new();
    for variant in ["xghost", "spook"] {
        let name = format!("{variant}, first moves on two threads");
        rows.push(Row::new(GROUP, name, move |site| {
            let words = List::AsItIs.path(site)?;
            let arguments = ["moves", "ghost", &words, "--variant", variant];
            Ok(on_two_threads(&arguments, answers::winning_letters))
        }));
    }
    rows.push(Row::new(
        GROUP,
        "Officers, 2^20 values on two threads",
        |_| {
            let arguments = ["solve", "heaps", "officers", "--start", "1048576"];
            Ok(on_two_threads(&arguments, answers::grundy))
        },
    ));
    let name = "token on 10^7 edges, mostly draws, on two threads";
    rows.push(Row::new(GROUP, name, |site| {
        let graph = inputs::graph(site, "random 1000000 10000000")?;
        let arguments = ["table", "token", &graph, "--summary"];
        Ok(on_two_threads(&arguments, answers::wins))
    }));
    rows
}

fn on_two_threads(arguments: &[&str], answer: Reader) -> Entry {
    let on = |threads| Runner::lastmove(&[arguments, &["--threads", threads]].concat(), answer);
    Entry::new(on("2"), Peer::new(on("1")).named("one thread"))
}
