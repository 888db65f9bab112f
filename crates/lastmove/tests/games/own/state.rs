//! A script means the same in every run, and one that keeps state is never believed beyond it.

#![cfg(feature = "lua")]

use lastmove::{Budget, Solver};

use super::scripts::{script, solve};

/// Nim on two heaps. Large positions are numbered as they are met, and KEEP says where.
fn numbering(keep: &str) -> String {
    format!(
        "{keep}
        local function number(a, b)
          local key = a * 1000 + b
          if a + b < 150 or a + b == 201 then return key end
          local known = store()
          if not known[key] then known[0] = (known[0] or 0) - 1 known[key], known[known[0]] = known[0], key end
          return known[key]
        end
        start = number(90, 111)
        function moves(n)
          local key = n < 0 and store()[n] or n
          local a, b, next = key // 1000, key % 1000, {{}}
          for left = 0, a - 1 do next[#next + 1] = number(left, b) end
          for left = 0, b - 1 do next[#next + 1] = number(a, left) end
          return next
        end"
    )
}

const HIDING_PLACES: [&str; 7] = [
    "local t = {} local function store() return t end",
    "local t local function store() t = t or {} return t end",
    "local function store() made = made or {} return made end",
    "local function store() math.t = math.t or {} return math.t end",
    "local function store() local m = getmetatable('') m.t = m.t or {} return m.t end",
    "local t = setmetatable({}, {}) local function store() return getmetatable(t) end",
    "local t = {[{}] = true} local function store() return (next(t)) end",
];

fn solver(source: &str) -> Solver {
    script(source).solver(&Budget::default()).unwrap()
}

#[test]
fn state_is_found_wherever_it_is_kept() {
    let budget = Budget::default();
    for keep in HIDING_PLACES {
        let source = numbering(keep);
        assert_eq!(
            solve(script(&source).grundy(true)).unwrap().grundy,
            Some(90 ^ 111),
            "{keep}"
        );
        let mut solver = solver(&source);
        let proved = solver.prove(Vec::new(), &budget).map(drop);
        for refusal in [proved, solver.export_facts().map(drop)] {
            assert!(
                refusal.unwrap_err().to_string().contains("keep state"),
                "{keep}"
            );
        }
    }
}

#[test]
fn state_that_begins_once_threads_share_the_search_changes_no_answer() {
    // The first moves are few and plain, and the numbered positions lie behind the last of them.
    let source = numbering(HIDING_PLACES[0])
        + "
        local of_heaps = moves
        function moves(n) if n == 1e6 then return {70 * 1000 + 71, 1e6 + 1} end
          return n == 1e6 + 1 and {start} or of_heaps(n) end";
    let sum = script(&source).start("1000000").grundy(true);
    for threads in [1, 2, 4] {
        let budget = Budget::default().threads(threads);
        let mut solver = sum.clone().solver(&budget).unwrap();
        // Its moves lead to the values 70 ^ 71 = 1, and 0.
        assert_eq!(solver.solve(&budget).unwrap().grundy, Some(2));
    }
}

#[test]
fn a_cache_can_be_declared_and_a_saved_search_outlives_that() {
    let caching = "local cache = {}
        start = 5000
        function moves(n) cache[n] = cache[n] or (n > 1 and {n - 1, n - 2} or {}) return cache[n] end\n";
    let budget = Budget::default();
    let mut undeclared = solver(caching);
    let nothing_yet = undeclared.export_facts().unwrap();
    undeclared.keep_facts();
    let refusal = undeclared.solve(&budget).unwrap_err().to_string();
    assert!(refusal.contains("changed `cache`"), "{refusal}");

    let mut declared = solver(&format!("only_caches = true\n{caching}"));
    declared.import_facts(&nothing_yet, &budget).unwrap();
    let mut proof = Vec::new();
    let outcome = declared.prove(&mut proof, &budget).unwrap().answer.outcome;
    assert_eq!(
        solver(caching).check(&proof[..], &budget).unwrap().outcome,
        outcome
    );
    assert!(declared.export_facts().unwrap().len() > 10_000);
}

#[test]
fn loops_and_garbage_are_no_state() {
    let mut solver = solver(
        "local steps = {a = 1, b = 3} start = 3000
         function moves(n)
           local t = {}
           for _, k in pairs(steps) do if k <= n then t[#t + 1] = n - k end end
           for _ in next, steps do table.sort(t) end
           return t
         end",
    );
    solver.solve(&Budget::default()).unwrap();
    assert!(solver.export_facts().is_ok());
}

#[test]
fn moves_that_depend_on_earlier_calls_are_refused() {
    let source = "start = 9 function moves(n) left = not left return n > 1 and {n - (left and 1 or 2)} or {} end";
    let error = solve(script(source)).unwrap_err().to_string();
    assert!(
        error.contains("line 1: it must always give the same moves"),
        "{error}"
    );
}

/// The string that some statements return.
fn value_of(statements: &str) -> String {
    let source =
        format!("start = (function() {statements} end)() function moves() return {{}} end");
    solver(&source).position().trim_matches('"').to_owned()
}

#[test]
fn keys_have_one_order() {
    let table = "local a, b, f = {}, {}, function() end
        local t = {[f] = 'i', [b] = 'h', [a] = 'g', [true] = 'f', oslo = 'e', alta = 'd', [70] = 'c', 'b', [-0.5] = 'a'}
        local s = ''";
    for (traversal, order) in [
        ("for _, v in pairs(t) do s = s .. v end", "abcdefghi"),
        ("for _, v in next, t do s = s .. v end", "abcdefghi"),
        (
            "for k, v in next, t do s = s .. v t[k], t.oslo = nil for _ in next, t do end end",
            "abcdfghi",
        ),
        (
            "for k, v in pairs(t) do s = s .. v t[k], t.oslo = nil end",
            "abcdfghi",
        ),
        (
            "while next(t) do local k, v = next(t) s, t[k] = s .. v end",
            "abcdefghi",
        ),
        (
            "s = select(2, next(t, 'alta')) .. select(2, next(t, a))",
            "eh",
        ),
        (
            "setmetatable(t, {__pairs = function() return next, {'z'} end}) for _, v in pairs(t) do s = v end",
            "z",
        ),
    ] {
        assert_eq!(
            value_of(&format!("{table} {traversal} return s")),
            order,
            "{traversal}"
        );
    }
    let many = "local t, s = {}, '' for i = 1, 40000 do t[{}] = i end
        local last = 0 for _, i in pairs(t) do assert(i == last + 1) last = i end return tostring(last)";
    assert_eq!(value_of(many), "40000");
}

/// `next` is ordered in Lua, and `pairs` of a few names in Rust.
#[test]
fn pairs_and_next_agree_on_any_number_of_names() {
    let compared = "local names = {'', 'b', 'a\\0b', 'é', 'a', 'B', '10', '9', ('long'):rep(20)}
        for i = 1, 11 do names[#names + 1] = 'k' .. i * 7 % 11 end
        for count = 0, #names do
          local t, by_next, by_pairs = setmetatable({}, {__index = function() return 0 end}), {}, {}
          for i = 1, count do t[names[i]] = i > 1 and i end
          for k, v in next, t do by_next[#by_next + 1] = k .. tostring(v) end
          for k, v in pairs(t) do by_pairs[#by_pairs + 1] = k .. tostring(v) end
          assert(#by_pairs == count and table.concat(by_pairs, ' ') == table.concat(by_next, ' '))
        end
        local t, s = {c = 3, a = 1, d = 4, b = 2}, ''
        for k, v in pairs(t) do s = s .. v t[k], t.c = nil end
        return s";
    assert_eq!(value_of(compared), "124");
}

#[test]
fn a_large_table_is_gone_through_as_it_now_is() {
    let changed = "local t = {} for i = 1, 40 do t['k' .. i + 10] = true end
        local function ends() local last for key in pairs(t) do last = key end return next(t) .. last end
        local before = ends() t.k11, t.z = nil, true
        return before .. ends()";
    assert_eq!(value_of(changed), "k11k50k12z");
}

#[test]
fn asking_whether_a_table_is_empty_keeps_its_meaning() {
    for (statements, value) in [
        ("return tostring(next({}) == nil)", "true"),
        ("return tostring(next({a = 1}) ~= nil)", "true"),
        (
            "if next({[false] = 1, [true] = 1}) then return 'a' end return 'b'",
            "b",
        ),
        (
            "local function next() return nil end return tostring(next({1}) == nil)",
            "true",
        ),
        (
            "if next({[false] = 1, a = 1}) then return 'a' end return 'b'",
            "a",
        ),
    ] {
        assert_eq!(value_of(statements), value, "{statements}");
    }
}

#[test]
fn neither_an_address_nor_the_clock_shows() {
    let name = "return tostring({})";
    assert_eq!(value_of(name), value_of(name));
    let sorted = "local t = {} for i = 1, 500 do t[i] = i end
        table.sort(t, function(a, b) return a % 2 < b % 2 end)
        return table.concat(t, ' ', 249, 252)";
    assert_eq!(value_of(sorted), "498 500 1 3");
}
