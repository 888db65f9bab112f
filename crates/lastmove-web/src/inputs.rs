//! The files of one setup.

use std::collections::HashMap;
use std::ffi::OsStr;

use lastmove::{Input, Message};
use lastmove_app::door::Door;
use lastmove_app::error::Result;
use wasm_bindgen::prelude::*;

use crate::host::worded;

#[wasm_bindgen]
#[derive(Default)]
pub struct Inputs {
    /// By the name that the setup has for it, since two files may have the same one of their own.
    by_key: HashMap<String, Input>,
    notices: Vec<String>,
}

#[wasm_bindgen]
impl Inputs {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, key: String, name: String, bytes: Vec<u8>) {
        self.by_key.insert(key, Input::new(name, bytes));
    }
}

impl Inputs {
    pub fn into_notices(self) -> Vec<String> {
        self.notices
    }
}

impl Door for Inputs {
    fn open(&mut self, key: &OsStr) -> Result<Option<Input>> {
        Ok(self.by_key.remove(key.to_string_lossy().as_ref()))
    }

    fn notice(&mut self, sentence: Message) {
        self.notices.push(worded(&sentence));
    }
}
