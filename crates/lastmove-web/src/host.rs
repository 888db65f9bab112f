//! What the worker's JavaScript does for the engine.

use std::ops::ControlFlow;

use lastmove::{Budget, Message, Rows};
use wasm_bindgen::prelude::*;

use crate::columns::{Columns, Order};

#[wasm_bindgen(raw_module = "../src/worker/host.ts")]
extern "C" {
    /// Hears how a search is going.
    #[wasm_bindgen(js_name = shouldStop)]
    fn should_stop(decided: usize, total: usize, nodes: f64) -> bool;

    #[wasm_bindgen(js_name = wantsPreview)]
    fn wants_preview() -> bool;

    #[wasm_bindgen(js_name = showPreview)]
    fn show_preview(columns: Columns);

    #[wasm_bindgen(js_name = memoryLimit)]
    fn memory_limit() -> usize;

    /// What the page calls an option.
    #[wasm_bindgen(js_name = labelOf)]
    fn label_of(field: &str) -> String;

    /// A trap says nothing, so this tells a panic from a lack of memory.
    #[wasm_bindgen(js_name = notePanic)]
    fn note_panic(message: &str);
}

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| note_panic(&panic.to_string())));
}

/// The budget of a request, which lasts until the host ends it.
pub fn budget() -> Budget {
    Budget::default().memory(memory_limit()).watch(|progress| {
        if should_stop(progress.decided, progress.total, progress.nodes as f64) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    })
}

/// Only a word chain has previews, and its rows are never in natural order.
pub fn previewer(order: Order) -> impl Fn(&dyn Fn() -> Rows) + Send + Sync {
    move |rows| {
        if wants_preview() {
            show_preview(Columns::of(&rows(), order));
        }
    }
}

/// A message with the page's labels in the place of flags.
pub fn worded(message: &Message) -> String {
    message.spell(|option| match &option.value {
        Some(value) => format!("{} {value}", label_of(&option.name)),
        None => label_of(&option.name),
    })
}
