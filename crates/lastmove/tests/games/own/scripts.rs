//! Scripts that return a table of rules.

#![cfg(feature = "lua")]

use lastmove::{Budget, Ending, Graph, Input, Next, Outcome, Script, Solution, WordList};

pub fn script(source: &str) -> Script {
    Script::new(Input::new("rules.lua", source))
}

fn sample(name: &str) -> Script {
    let path = format!(
        "{}/../lastmove-app/samples/{name}.lua",
        env!("CARGO_MANIFEST_DIR")
    );
    script(&std::fs::read_to_string(path).unwrap())
}

pub fn solve(script: Script) -> lastmove::Result<Solution> {
    let budget = Budget::default().threads(2);
    script.solver(&budget)?.solve(&budget)
}

fn rows(script: Script) -> usize {
    let budget = Budget::default();
    script
        .solver(&budget)
        .unwrap()
        .table(&budget)
        .unwrap()
        .rows
        .len()
}

#[test]
fn the_samples_have_their_published_answers() {
    let tie = solve(sample("tictactoe")).unwrap();
    assert_eq!(
        (tie.outcome, tie.ending),
        (Outcome::Draw, Some(Ending::Tie))
    );
    assert_eq!(rows(sample("tictactoe")), 5478);
    assert_eq!(rows(sample("connect4").set("columns", "4")), 161_029);
    assert_eq!(solve(sample("connect4")).unwrap().outcome, Outcome::Draw);
    assert_eq!(solve(sample("dots")).unwrap().score, Some(2));
    assert_eq!(
        solve(sample("coins").set("coins", "[10,100,10]"))
            .unwrap()
            .score,
        Some(-80)
    );
    let form = |script: Script| solve(script.value(true)).unwrap().value.unwrap().form;
    assert_eq!(
        form(sample("domineering").set("rows", "2").set("columns", "4")),
        "{{2|0}|0}"
    );
    assert_eq!(
        form(sample("hackenbush").sum(["BRRB", "RB", "GG"])),
        "-1/8*2"
    );
    for (sheet, outcome) in [
        ("2,2", Outcome::Loss),
        ("3,2", Outcome::Loss),
        ("4,2", Outcome::Win),
    ] {
        assert_eq!(
            solve(sample("sheets").start(sheet)).unwrap().outcome,
            outcome
        );
    }
}

#[test]
fn node_kayles_on_a_path_is_dawsons_chess() {
    for (vertices, value) in [(2, 1), (3, 2), (4, 0), (5, 3), (13, 4), (15, 5)] {
        let path = Graph::from_edges((1..vertices).map(|vertex| (vertex, vertex + 1)));
        let game = sample("nodekayles").graph(path, None).grundy(true);
        assert_eq!(solve(game).unwrap().grundy, Some(value), "{vertices}");
    }
}

#[test]
fn a_script_gets_its_settings_and_words() {
    let source = "local args = ...
        assert(args.size == 3 and args.name == 'x y' and args.deep.list[2] == true and args.words[2] == 'dog')
        return {start = 0, moves = function(n, player) assert(player == nil) return {} end}";
    let game = script(source)
        .set("size", "3")
        .set("name", "x y")
        .set("deep", r#"{"list": [1, true]}"#);
    let game = game.words(WordList::new(["cat", "dog"]));
    assert_eq!(solve(game).unwrap().outcome, Outcome::Loss);
}

#[test]
fn a_setting_that_would_be_ignored_is_refused() {
    let given = |reads: &str, name: &str| {
        let source = format!("{reads} start = 0 function moves() return {{}} end");
        let solver = script(&source).set(name, "4").solver(&Budget::default());
        solver
            .map(|solver| solver.notices().len())
            .map_err(|error| error.to_string())
    };
    let by_dot = "local args = ... local rows, columns = 3, args.columns -- args.depth\n";
    let in_a_loop =
        "local all = {columns = 5} for name, value in pairs(...) do all[name] = value end";
    for (reads, name, cause) in [
        (by_dot, "colums", "reads are \"columns\""),
        (by_dot, "rows", "reads are \"columns\""),
        (by_dot, "depth", "reads are \"columns\""),
        ("", "start", "reads are none"),
        (in_a_loop, "colums", "did you mean \"columns\"?"),
    ] {
        assert!(given(reads, name).unwrap_err().ends_with(cause), "{name}");
    }
    for reads in [
        by_dot,
        in_a_loop,
        "local args = ... local function get(key) return args[key] end get('columns')",
        "local args <const> = ... local function all(...) return {...} end x = args.columns",
        "local function size(given) return given.columns end size(...)",
        "args = ... x = args.columns",
    ] {
        assert_eq!(given(reads, "columns"), Ok(0), "{reads}");
        assert!(given(reads, "colums").is_err(), "{reads}");
    }
    assert_eq!(
        given("local args = ... x = args['heap' .. 1]", "heap1"),
        Ok(1)
    );
}

#[test]
fn what_is_evidently_meant_as_a_rule_and_is_none_is_refused() {
    let moves = "function() local result = {} return result end";
    let globals = |more: &str| solve(script(&format!("start, moves = 1, {moves} {more}")));
    let table = |more: &str| {
        solve(script(&format!(
            "return {{start = 1, moves = {moves}, {more}}}"
        )))
    };
    for (solved, cause) in [
        (
            globals("function result() end"),
            "the global `result` is no rule",
        ),
        (
            globals("players = {'A', 'B'}"),
            "`players` counts only in a table",
        ),
        (globals("function Parts() end"), "name it `parts`"),
        (globals("misere = true"), "ask for it with `misere`"),
        (
            globals("misere = true do local misere = false local _ = misere end"),
            "ask for it with `misere`",
        ),
        (table("results = function() end"), "name it `result`"),
        (table("winner = function() end"), "name it `result`"),
        (table("score = true"), "name it `scored`"),
        (table("player = {'A', 'B'}"), "name it `players`"),
        (table("misere = true"), "ask for it with `misere`"),
    ] {
        let error = solved.unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(globals("function result() end local _ = result()").is_ok());
    assert!(globals("function winner() end local tests = {winner}").is_ok());
    assert!(table("name = 'Nim', score = function() end, move = function() end").is_ok());
    let helper = "local M = {start = 1} function M.winner() end function M.moves() return M.winner() or {} end return M";
    assert!(solve(script(helper)).is_ok());
}

#[test]
fn inherited_rules_count() {
    let source = "local base = {result = function(n) return n == 0 and 'win' end}
        local own = {start = 1, moves = function(n) return {n - 1} end}
        return setmetatable(own, {__index = base})";
    assert_eq!(solve(script(source)).unwrap().outcome, Outcome::Loss);
}

#[test]
fn a_typed_position_is_of_the_kind_of_the_start() {
    let source =
        "return {start = '0101', moves = function(s) return s == '1101' and {'0000'} or {} end}";
    assert_eq!(
        solve(script(source).start("1101")).unwrap().outcome,
        Outcome::Win
    );
    let error = solve(sample("sheets").start("3 5"))
        .unwrap_err()
        .to_string();
    assert!(error.contains("commas make numbers an array"), "{error}");
}

#[test]
fn a_wrong_return_value_names_the_line_and_the_position() {
    for (field, message) in [
        (
            "moves = function() return {{too = 1}} end",
            "has `too`, in moves(7, 1)",
        ),
        (
            "moves = function() return {{name = 'a'}} end",
            "neither `to` nor `parts`",
        ),
        (
            "moves = function() return {{to = 1, parts = {1}}} end",
            "both `to` and `parts`",
        ),
        (
            "moves = function() return {{1, 2, name = 'a'}} end",
            "keys other than",
        ),
        (
            "moves = function() return {{to = 1, points = 1}} end",
            "scored = true",
        ),
        (
            "moves = function() return {{to = 1, points = 0.5}} end",
            "not 0.5",
        ),
        (
            "moves = function() return {{to = 1, again = 1}} end",
            "true or false, not 1",
        ),
        (
            "moves = function() return {{to = 1, name = {}}} end",
            "text or an integer, not table",
        ),
        ("moves = function() return {{to = true}} end", "not boolean"),
        (
            "moves = function() return {{to = 1, name = 'a'}, {to = 2, name = 'a'}} end",
            "named \"a\", in moves(7)",
        ),
        (
            "result = function() return 'draw' end",
            "not \"draw\", in result(7, 1)",
        ),
    ] {
        let source = format!(
            "return {{players = {{'A', 'B'}}, moves = function() return {{}} end,\n{field}}}"
        );
        let error = solve(script(&source).start("7")).unwrap_err().to_string();
        assert!(
            error.starts_with("rules.lua, line 2: ") && error.contains(message),
            "{error}"
        );
    }
}

#[test]
fn what_has_no_meaning_is_refused_by_name() {
    let refusal = |script| solve(script).unwrap_err().to_string();
    let circle = "return {scored = true, start = 0, moves = function(n) return {{to = 1 - n, points = 1}} end}";
    let again = "return {start = 1, moves = function(n) return n > 0 and {{to = 0, again = true}} or {} end}";
    for (script, message) in [
        (
            sample("tictactoe").grundy(true),
            "Grundy values have no meaning in a game with sides",
        ),
        (
            sample("tictactoe").value(true),
            "values have no meaning in a game with ties",
        ),
        (
            sample("tictactoe").sum(["XO.XO....", "........."]),
            "sums have no meaning in a game with ties",
        ),
        (
            sample("coins").sum(["1,2", "3,4"]),
            "sums have no meaning in a game with points",
        ),
        (
            script(again).sum(["1", "1"]),
            "sums have no meaning in a game with extra turns",
        ),
        (
            script(circle),
            "points have no meaning where play can return",
        ),
        (
            sample("hackenbush").sum(vec!["BR".repeat(40); 300]),
            "too many to list",
        ),
        (
            sample("tictactoe").turn("Z"),
            "the players are \"X\" and \"O\"",
        ),
    ] {
        let error = refusal(script);
        assert!(error.contains(message), "{error}");
    }
    for (script, obstacle) in [
        (sample("tictactoe"), "ties"),
        (sample("dots"), "points"),
        (script(again), "extra turns"),
    ] {
        let mut solver = script
            .solver(&Budget::default())
            .unwrap()
            .rounds(3, Next::Loser)
            .unwrap();
        let error = solver.solve(&Budget::default()).unwrap_err().to_string();
        assert!(
            error.ends_with(&format!("a match has no meaning in a game with {obstacle}")),
            "{error}"
        );
    }
}
