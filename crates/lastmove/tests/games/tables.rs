//! What is read from a table: its pattern, its formulas and its samples.

use std::collections::BTreeSet;

use lastmove::{Budget, Heaps, Input, Outcome, Script, Starts, Table};

fn of_heaps(rule: &str, last: u64) -> Table {
    let mut solver = Heaps::new(rule).unwrap().up_to(last).solver().unwrap();
    solver.table(&Budget::default()).unwrap()
}

fn of_script(rules: &str, start: &str, last: u64) -> Table {
    let script = Script::new(Input::new("rules.lua", rules)).start(start);
    let mut solver = script.up_to(last).solver(&Budget::default()).unwrap();
    solver.table(&Budget::default()).unwrap()
}

#[test]
fn the_distance_of_two_exceptions_is_no_period() {
    // Even numbers win, but for 2, 8, 32 and so on.
    let proper_divisor = "function moves(n)
        local all = {}
        for d = 2, n - 1 do if n % d == 0 then all[#all + 1] = n - d end end
        return all
    end";
    for last in 10..260 {
        let pattern = of_script(proper_divisor, "0", last).pattern().unwrap();
        assert!(
            pattern.is_none_or(|pattern| pattern.period == 2),
            "{last}: {pattern:?}"
        );
    }
}

#[test]
fn up_to_has_each_list_of_integers_once_and_in_order() {
    let nim = "function moves(heaps)
        local all = {}
        for index, heap in ipairs(heaps) do
            for left = 0, heap - 1 do
                all[#all + 1] = {table.unpack(heaps)}
                all[#all][index] = left
            end
        end
        return all
    end";
    for (start, len, last) in [
        ("0,0,0", 3, 2),
        ("1,2,3", 3, 17),
        ("0,0,0,0", 4, 10),
        ("0,0,0,0,0", 5, 4),
    ] {
        let table = of_script(nim, start, last);
        let names = Vec::from_iter(table.rows.iter().map(|row| row.name));
        assert_eq!(names.len() as u64, (last + 1).pow(len));
        assert!(names.is_sorted_by(|a, b| a < b), "{start}");
        for row in table.rows.iter() {
            let heaps: Vec<u64> = serde_json::from_str(&row.name).unwrap();
            assert!(heaps.len() == len as usize && heaps.iter().all(|&heap| heap <= last));
            let sum = heaps.iter().fold(0, |sum, heap| sum ^ heap);
            assert_eq!(row.outcome == Outcome::Win, sum != 0, "{}", row.name);
        }
    }
}

#[test]
fn a_formula_is_written_in_both_languages() {
    let found = of_heaps("subtract:1,3,4", 100)
        .formulas(&Budget::default())
        .unwrap();
    let (wins, grundy) = (found.wins.unwrap(), found.grundy.unwrap().unwrap());
    assert_eq!(wins.python, "p % 7 not in (0, 2)");
    assert_eq!(wins.cpp, "!std::set{0, 2}.count(p % 7)");
    assert_eq!(grundy.python, "[0, 1, 0, 1, 2, 3, 2][p % 7]");
}

#[test]
fn rows_without_a_rule_get_no_formula() {
    assert_eq!(
        of_heaps("grundy", 300)
            .formulas(&Budget::default())
            .unwrap()
            .grundy,
        Some(None)
    );
    assert_eq!(
        of_heaps("nim", 3)
            .formulas(&Budget::default())
            .unwrap()
            .wins,
        None
    );
}

#[test]
fn a_formula_needs_equally_many_integers() {
    let starts = Starts::read(Input::new("starts.txt", "1 2\n1 2 3\n")).unwrap();
    let mut solver = Heaps::new("nim").unwrap().solver().unwrap();
    let table = solver.table_of(&starts, &Budget::default()).unwrap();
    assert!(
        table
            .formulas(&Budget::default())
            .unwrap_err()
            .to_string()
            .contains("1,2,3")
    );
}

#[test]
fn a_sample_is_as_even_as_the_table_allows() {
    // Of these 100 heaps, the multiples of 10 lose.
    let table = of_heaps("subtract:1-9", 99);
    for (rows, wins, losses) in [
        (0, 0, 0),
        (7, 4, 3),
        (20, 10, 10),
        (50, 40, 10),
        (500, 90, 10),
    ] {
        let sample = table.clone().sample(rows, Some(1)).rows;
        assert_eq!(
            [Outcome::Win, Outcome::Loss].map(|outcome| sample.count(outcome)),
            [wins, losses]
        );
        assert!(
            sample
                .iter()
                .all(|row| row.name.ends_with('0') == (row.outcome == Outcome::Loss))
        );
    }
    let names = |seed| {
        Vec::from_iter(
            table
                .clone()
                .sample(20, Some(seed))
                .rows
                .iter()
                .map(|row| row.name),
        )
    };
    assert_eq!(names(1), names(1));
    assert_eq!(BTreeSet::from_iter((0..200).flat_map(names)).len(), 100);
}
