//! What the front doors of lastmove share. It has no terminal, no paths and no stable API.
//!
//! The [`catalog`] declares each game and its [`options`]. A [`Setup`](setup::Setup) picks one, and
//! a [`Session`](session::Session) opens it through a [`Door`](door::Door). Each of the [`verbs`]
//! is asked as a [`Request`](protocol::Request). Its response is mostly a
//! [`Report`](report::Report), which a [`view`] writes as text, JSON or CSV.
//!
//! ```
//! use lastmove_app::{door::InMemory, session::Session, setup::Setup, verbs};
//!
//! let setup = Setup::from_json(r#"{"game": "heaps", "rule": "nim", "start": [3, 4, 5]}"#)?;
//! let request = verbs::request_from_json(r#"{"verb": "solve", "timeout": 1}"#)?;
//! let (door, budget) = (&mut InMemory::default(), request.budget());
//! let mut session = Session::open(setup, door, &budget)?;
//! let response = request.answer(&mut session, door, &budget)?;
//! assert_eq!(serde_json::json!(response.report())["best"], "1,4,5");
//! # Ok::<(), lastmove_app::error::Error>(())
//! ```

#[cfg(doctest)]
#[doc = include_str!("../../../CONTRIBUTING.md")]
struct Contributing;

pub mod catalog;
pub mod door;
pub mod error;
pub mod examples;
pub mod limits;
pub mod options;
pub mod picture;
pub mod play;
pub mod protocol;
pub mod report;
pub mod session;
pub mod setup;
pub mod slices;
pub mod verbs;
pub mod view;
