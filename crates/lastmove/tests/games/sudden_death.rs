//! Rules in which a result in one part ends the whole sum, and rules that read their input.

use std::collections::HashMap;

use fastrand::Rng;
use lastmove::{Budget, Input, Outcome, Script, Solver, Starts};

use crate::oracle::win_if;
use crate::prover::check_proofs;

/// Its input has a line for each position from 0: its result or `-`, and the parts that each move leaves.
const RULES: &str = r#"
local args, results, moves = ..., {}, {}
for result, rest in args.input:gmatch("(%S+)([^\n]*)\n") do
  local own = {}
  for move in rest:gmatch("%S+") do
    local parts = {}
    for part in move:gmatch("%d+") do parts[#parts + 1] = tonumber(part) end
    own[#own + 1] = {parts = parts}
  end
  results[#moves + 1], moves[#moves + 1] = result ~= "-" and result, own
end
return {
  sudden_death = true,
  result = function(n) return results[n + 1] end,
  moves = function(n) return moves[n + 1] end,
}"#;

struct Table {
    results: Vec<&'static str>,
    moves: Vec<Vec<Vec<usize>>>,
}

impl Table {
    fn random(rng: &mut Rng) -> Self {
        let (mut results, mut moves) = (vec!["loss", "win", "-"], vec![Vec::new(); 3]);
        for position in 3..11 {
            let (count, least) = (rng.usize(..4), [0, 1, 2, 2][rng.usize(..4)]);
            let parts =
                |_| Vec::from_iter((0..rng.usize(1..3)).map(|_| rng.usize(least..position)));
            moves.push((0..count).map(parts).collect());
            results.push("-");
        }
        Self { results, moves }
    }

    fn solver(&self, start: &[usize]) -> lastmove::Result<Solver> {
        let line = |(result, moves): (&&str, &Vec<Vec<usize>>)| {
            let moves = moves
                .iter()
                .map(|parts| format!(" {parts:?}").replace(", ", ","));
            format!("{result}{}\n", String::from_iter(moves))
        };
        let input = String::from_iter(self.results.iter().zip(&self.moves).map(line));
        let script = Script::new(Input::new("rules.lua", RULES)).input(Input::new("input", input));
        script
            .sum(start.iter().map(usize::to_string))
            .solver(&Budget::default())
    }

    /// By the statement, on the whole sum. A move that leaves both results wins.
    fn mover_wins(&self, mut sum: Vec<usize>, known: &mut HashMap<Vec<usize>, bool>) -> bool {
        sum.sort_unstable();
        if let Some(&result @ ("loss" | "win")) = self.results.get(sum[0]) {
            return result == "win";
        }
        if !known.contains_key(&sum) {
            let wins = (0..sum.len()).any(|index| {
                let after = |parts: &Vec<usize>| [&sum[..index], parts, &sum[index + 1..]].concat();
                self.moves[sum[index]]
                    .iter()
                    .any(|parts| !self.mover_wins(after(parts), known))
            });
            known.insert(sum.clone(), wins);
        }
        known[&sum]
    }
}

#[test]
fn a_result_in_one_part_ends_the_sum() {
    let (mut rng, budget) = (Rng::with_seed(95), Budget::default());
    let mut sums = 0;
    for _ in 0..400 {
        let (table, known) = (Table::random(&mut rng), &mut HashMap::new());
        let start = Vec::from_iter((0..rng.usize(1..3)).map(|_| rng.usize(2..11)));
        let mut solver = match table.solver(&start) {
            Ok(solver) => solver,
            Err(refusal) => {
                assert!(
                    start.len() > 1 && refusal.to_string().contains("decides any sum"),
                    "{refusal}"
                );
                continue;
            }
        };
        sums += start.len() - 1;
        let moves = solver.moves(&budget).unwrap();
        let outcome = win_if(table.mover_wins(start.clone(), known));
        assert_eq!(
            moves.solution.outcome, outcome,
            "{:?} {start:?}",
            table.moves
        );
        for row in moves.rows.iter() {
            let after = row
                .name
                .split(" + ")
                .map(|part| part.parse().unwrap())
                .collect();
            assert_eq!(row.outcome, win_if(!table.mover_wins(after, known)));
        }
        let outcomes = moves.rows.iter().map(|row| row.outcome).collect();
        check_proofs(&mut solver, outcome, outcomes, &budget, || {
            format!("{:?}", table.moves)
        });
        assert!(solver.misere(true).solve(&budget).is_err());
    }
    assert!(sums > 80, "{sums}");
}

/// The samples of POJ 2311, and the strips that its input never has.
#[test]
fn cutting_a_sheet_is_stated_as_it_is_written() {
    let rules = r#"return {
      sudden_death = true,
      start = {2, 2},
      result = function(sheet) return sheet[1] * sheet[2] == 1 and "loss" end,
      moves = function(sheet)
        local moves, width, height = {}, sheet[1], sheet[2]
        for cut = 1, width - 1 do moves[#moves + 1] = {parts = {{cut, height}, {width - cut, height}}} end
        for cut = 1, height - 1 do moves[#moves + 1] = {parts = {{width, cut}, {width, height - cut}}} end
        return moves
      end,
    }"#;
    let budget = Budget::default();
    let mut solver = Script::new(Input::new("cut.lua", rules))
        .solver(&budget)
        .unwrap();
    let starts = Starts::read(Input::new("cases", "[2,2]\n[3,2]\n[4,2]\n[1,9]\n[1,1]\n")).unwrap();
    let rows = solver.table_of(&starts, &budget).unwrap().rows;
    assert!(rows.names(Outcome::Win).eq(["[4,2]", "[1,9]"]));
    assert_eq!(rows.count(Outcome::Loss), 3);
}
