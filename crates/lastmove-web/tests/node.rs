//! Runs the WebAssembly module in Node.js. `LASTMOVE_WASM` names the module: see `.ci/check-wasm`.

use std::process::Command;

use serde_json::{Value, json};

/// Prints the report of each request, or why it was refused.
const DRIVER: &str = "
const { Game } = require('./lastmove_web.js');
const answer = request => {
  const [setup, question, limits] = request.map(part => JSON.stringify(part));
  try { return JSON.parse(new Game(setup).ask(question, limits)); } catch (error) { return error.message; }
};
console.log(JSON.stringify(JSON.parse(process.argv[1]).map(answer)));
";

fn answers(module: &str, requests: &Value) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let mut bindings = wasm_bindgen_cli_support::Bindgen::new();
    bindings.input_path(module).nodejs(true).unwrap();
    bindings.generate(folder.path()).unwrap();
    let mut node = Command::new("node");
    node.args(["--eval", DRIVER, &requests.to_string()]);
    let output = node.current_dir(folder.path()).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
#[ignore = "needs the module, which .ci/check-wasm builds"]
fn the_module_answers_and_stops_at_its_timeout() {
    let module = std::env::var("LASTMOVE_WASM").unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    let edges: String = (0..3000)
        .map(|edge| format!("{} {}\n", edge % 100, rng.u32(..100)))
        .collect();
    let hard = json!({"name": "hard.txt", "text": edges});
    let solve = json!({"verb": "solve"});
    let timed = json!({"timeout": 60});
    let found = answers(
        &module,
        &json!([
            [{"game": "geography", "graph": "example:europe", "start": "France"}, solve, timed],
            [{"game": "ghost", "words": "example:animals", "variant": "superghost"}, solve, timed],
            [{"game": "chain", "words": "example:shiritori", "after": ["しりとり"]}, {"verb": "moves"}, timed],
            [{"game": "heaps", "rule": "kayles", "start": ["10^18", 7]}, solve, timed],
            [{"game": "geography", "graph": hard, "directed": true, "burn": "edge"}, {"verb": "moves"}, {"timeout": 0.2}],
            [{"game": "heaps", "rule": "nim"}, solve, {}],
        ]),
    );
    assert_eq!(found[0]["best"], "Andorra");
    assert!(found[1]["best"].is_string() && found[1]["nodes"].as_u64() > Some(0));
    assert_eq!(
        found[2]["counts"],
        json!({"win": 2, "loss": 1, "draw": 0, "unknown": 0})
    );
    assert_eq!(found[3]["grundy"], 3);
    assert_eq!(found[4]["stopped"], "timeout");
    assert_eq!(
        found[5],
        "name the heaps to start from, as in `start` 3,4,5"
    );
}
