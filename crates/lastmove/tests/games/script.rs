use std::time::Duration;

use lastmove::{Budget, Error, Input, Outcome, Script, Solution};

fn solve(source: &str, start: &str) -> lastmove::Result<Solution> {
    // Only a script that never returns is meant to meet its timeout.
    let never_returns = source.contains("while true");
    let timeout = Duration::from_millis(if never_returns { 100 } else { 60_000 });
    let budget = Budget::default().memory(32 << 20).timeout(timeout);
    Script::new(Input::new("rules.lua", source))
        .start(start)
        .grundy(true)
        .solver(&budget)?
        .solve(&budget)
}

#[test]
fn positions_are_compact_json_and_integers_stay_exact() {
    let rules = "function moves(p) if p[1] == 0 then return {} end return {{0, p[1] + 1, {p[2] .. '\"', 4 / 2}}} end";
    let solution = solve(rules, "[9007199254740992, \"é\"]").unwrap();
    assert_eq!(solution.best.unwrap(), r#"[0,9007199254740993,["é\"",2]]"#);

    let rules = "function moves(n) return n > 0 and {[2] = 0, [1] = n - 1} or {} end";
    assert_eq!(solve(rules, "2").unwrap().grundy, Some(2));
}

#[test]
fn an_array_is_read_whole_however_lua_has_stored_it() {
    for len in 0..20 {
        // Taking the length of a shrunken array makes Lua keep only a hint of its room.
        let rules = format!(
            "function moves(n)
               if n ~= 1 then return {{}} end
               local t = {{}}
               for i = 1, 32 do t[i] = i end
               for i = 32, {len} + 1, -1 do t[i] = nil; local _ = #t end
               t[#t + 1] = 300
               return {{{{t}}}}
             end"
        );
        let items: Vec<String> = (1..=len)
            .chain([300])
            .map(|item| item.to_string())
            .collect();
        assert_eq!(
            solve(&rules, "1").unwrap().best,
            Some(format!("[[{}]]", items.join(",")))
        );
    }
}

#[test]
fn a_metamethod_may_change_the_move_that_is_being_read() {
    let rules = "return {players = {'a', 'b'}, moves = function(position)
        if position ~= 1 then return {} end
        local move = {again = false}
        move.to = setmetatable({0}, {__len = function()
          move.to, move.again = nil
          for i = 1, 5000 do move['k' .. i] = {} end
          return 1
        end})
        return {move}
      end}";
    let mut solver = Script::new(Input::new("rules.lua", rules))
        .start("1")
        .solver(&Budget::default())
        .unwrap();
    assert_eq!(
        solver.solve(&Budget::default()).unwrap().best.unwrap(),
        "[0]"
    );
}

#[test]
fn errors_name_the_line_and_the_position() {
    for (source, message) in [
        (
            "function moves(n)\n  return {n + nil}\nend",
            "rules.lua, line 2: attempt to perform arithmetic on a nil value, in moves(7)",
        ),
        ("\nfunction moves(n", "rules.lua, line 2: "),
        (
            "\nfunction moves(n) return {n / 2} end",
            "rules.lua, line 2: a position is an integer, a string or an array of them, not 3.5, in moves(7)",
        ),
        ("function moves(n) return {1, nil, 3} end", "holes"),
        (
            "function moves(n) return {{1, x = 1}} end",
            "keys other than",
        ),
        ("function moves(n) return {{x = 1}} end", "this one has `x`"),
        (
            "function moves(n) local t = {} t[1] = t return t end",
            "nested deeper",
        ),
        (
            "function moves(n) return setmetatable({}, {__len = function() return 1 end}) end",
            "metatable",
        ),
        (
            "function moves(n)\n return setmetatable({}, {__len = function() error('no') end}) end",
            "rules.lua, line 2: no",
        ),
        ("function moves(n) end", "must return an array"),
        ("x = 1", "must define a global function moves"),
    ] {
        let error = solve(source, "7").unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn keywords_in_strings_and_comments_stay_as_they_are() {
    let rules = r#"_ticks0_, undo = 0, {} --[==[ do ]] " ]==] -- it's [[
        function undo.it(a --[[)]], b) return a .. b end
        function moves(n) for i = 1, 300 do if i > 0 then goto next end ::next:: end
          return n == 1 and {undo.it("do \" do", 'repeat\\') .. [=[goto ]] do]=]} or {} end -- end"#;
    assert_eq!(
        solve(rules, "1").unwrap().best.unwrap(),
        r#""do \" dorepeat\\goto ]] do""#
    );
}

#[test]
fn a_script_has_no_files_processes_or_modules() {
    let rules = "function moves(n) assert(not (io or os or package or require or dofile or loadfile or load or debug)) return {} end";
    assert_eq!(solve(rules, "1").unwrap().outcome, Outcome::Loss);
}

#[test]
fn runaway_scripts_end_at_the_budget() {
    for source in [
        "function moves(n) while true do end end",
        "function moves(n) repeat until false --[[while true]] end",
        "function moves(n) ::again:: goto again --while true\n end",
        "function moves(n) for _ = 1, math.huge do end return 'while true' end",
        "function moves(n --[=[)]=]) return moves(n, 'while true') end",
        "function moves(n) local s = 'x' for i = 1, 60 do s = s .. s end end",
        "function moves(n) return {n + 1} end",
    ] {
        let solution = solve(source, "1").unwrap();
        assert_eq!(solution.outcome, Outcome::Unknown, "{source}");
    }
    let never_loads = solve("while true do end", "1");
    assert!(matches!(never_loads, Err(Error::Budget(_))));
}

#[test]
fn globals_are_searched_as_a_table_of_rules_is() {
    // From 9, the move to 0 wins at once. The move to -4 wins too, and comes first by its name.
    let moves = "function(n) return n == 9 and {-4, {to = 0}} or n < 0 and {n + 1} or {} end";
    let as_table = solve(&format!("return {{moves = {moves}}}"), "9").unwrap();
    assert_eq!(as_table.best.as_deref(), Some("0"));
    assert_eq!(solve(&format!("moves = {moves}"), "9").unwrap(), as_table);
}
