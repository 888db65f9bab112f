//! What a proof costs: proving against solving, and checking against proving.

use super::row::Row;
use crate::runner::{Entry, Peer, Runner};
use crate::site::{Result, Site};
use crate::{answers, inputs};

const GROUP: &str = "proofs";

#[derive(Clone, Copy)]
enum Input {
    /// By its recipe.
    Graph(&'static str),
    /// In `LASTMOVE_DATA`.
    Data(&'static str),
    Named(&'static str),
}

#[derive(Clone, Copy)]
enum Claim {
    /// About the position that these options name.
    Position(&'static [&'static str]),
    AllMoves,
}

#[derive(Clone, Copy)]
struct Work {
    name: &'static str,
    game: &'static str,
    input: Input,
    claim: Claim,
}

const WORK: [Work; 12] = [
    Work {
        name: "a start of a tree, 2×10^6 vertices",
        game: "geography",
        input: Input::Graph("tree 2000000"),
        claim: Claim::Position(&["--start", "1"]),
    },
    Work {
        name: "every start of a random graph, 10^6 vertices",
        game: "geography",
        input: Input::Graph("random 1000000 1500000"),
        claim: Claim::AllMoves,
    },
    Work {
        name: "every start of the 1000×1000 grid",
        game: "geography",
        input: Input::Graph("grid 1000 5"),
        claim: Claim::AllMoves,
    },
    Work {
        name: "a token on 10^7 edges",
        game: "token",
        input: Input::Graph("random 5000000 10000000"),
        claim: Claim::Position(&["--start", "1"]),
    },
    Work {
        name: "ghost on ENABLE",
        game: "ghost",
        input: Input::Data("words/enable1.txt"),
        claim: Claim::AllMoves,
    },
    Work {
        name: "superghost on ENABLE",
        game: "ghost",
        input: Input::Data("words/enable1.txt"),
        claim: Claim::Position(&["--variant", "superghost"]),
    },
    Work {
        name: "ru_cities_skipj, all openings",
        game: "chain",
        input: Input::Data("chain/ru_cities_skipj.tsv"),
        claim: Claim::AllMoves,
    },
    Work {
        name: "cities_1000, all openings",
        game: "chain",
        input: Input::Data("chain/cities_1000.tsv"),
        claim: Claim::AllMoves,
    },
    Work {
        name: "cities_2000, all openings",
        game: "chain",
        input: Input::Data("chain/cities_2000.tsv"),
        claim: Claim::AllMoves,
    },
    Work {
        name: "0.16 with its period",
        game: "heaps",
        input: Input::Named("0.16"),
        claim: Claim::Position(&["--start", "1000000000"]),
    },
    Work {
        name: "Connect Four 7×6",
        game: "board",
        input: Input::Named("connect4"),
        claim: Claim::Position(&[]),
    },
    Work {
        name: "Domineering 8×8",
        game: "board",
        input: Input::Named("domineering"),
        claim: Claim::Position(&[]),
    },
];

pub fn rows() -> Vec<Row> {
    let mut rows = Vec::new();
    for work in WORK {
        let name = format!("proving {}", work.name);
        rows.push(Row::new(GROUP, name, move |site| {
            let solving = Peer::new(work.solve(site)?).named("solving");
            Ok(Entry::new(work.prove(site)?, solving))
        }));
        let name = format!("checking {}", work.name);
        rows.push(Row::new(GROUP, name, move |site| {
            let proving = work.prove(site)?;
            proving.run(&proving.program.locate(site, &site.release)?)?;
            let checking = work.runner(site, "check", &["--proof", &proof(site)])?;
            Ok(Entry::new(checking, Peer::new(proving).named("proving")))
        }));
    }
    rows
}

fn proof(site: &Site) -> String {
    site.scratch.join("proof.jsonl").display().to_string()
}

impl Work {
    fn solve(self, site: &Site) -> Result<Runner> {
        match self.claim {
            Claim::Position(_) => self.runner(site, "solve", &[]),
            Claim::AllMoves => self.runner(site, "moves", &["--summary"]),
        }
    }

    fn prove(self, site: &Site) -> Result<Runner> {
        let proof = proof(site);
        let mut options = vec!["--output", &proof];
        if let Claim::AllMoves = self.claim {
            options.extend(["--all-moves", "--summary"]);
        }
        self.runner(site, "prove", &options)
    }

    fn runner(self, site: &Site, verb: &str, options: &[&str]) -> Result<Runner> {
        let input = match self.input {
            Input::Graph(recipe) => inputs::graph(site, recipe)?,
            Input::Data(name) => site.data_file(name)?,
            Input::Named(name) => name.to_owned(),
        };
        let mut arguments = vec![verb, self.game, &input];
        arguments.extend(options);
        match self.claim {
            Claim::Position(position) => {
                arguments.extend(position);
                Ok(Runner::lastmove(&arguments, answers::outcome))
            }
            Claim::AllMoves => Ok(Runner::lastmove(&arguments, answers::wins)),
        }
    }
}
