//! The files of one setup.

use lastmove::Input;
use lastmove_app::door::InMemory;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
#[derive(Default)]
pub struct Inputs(pub(crate) InMemory);

#[wasm_bindgen]
impl Inputs {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// The setup calls it `key`, since two files may have the same name of their own.
    pub fn add(&mut self, key: String, name: String, bytes: Vec<u8>) {
        self.0.inputs.insert(key.into(), Input::new(name, bytes));
    }
}
