//! What the front doors of lastmove share. It has no terminal, no paths and no stable API.
//!
//! A [`Setup`](setup::Setup) names a game and its options. A [`Session`](session::Session) opens
//! it through a [`Door`](door::Door) and answers questions with a [`Report`](report::Report), which
//! a [`view`] writes as text, JSON or CSV. A session can also be [played](play) or
//! [drawn](picture).
//!
//! ```
//! use lastmove_app::{door::Bare, limits::Limits, question::Question, session::Session, setup};
//! use serde_json::json;
//!
//! let setup = setup::from_json(json!({"game": "heaps", "rule": "nim", "start": [3, 4, 5]}))?;
//! let budget = Limits::default().budget();
//! let mut session = Session::open(setup, &mut Bare::default(), &budget)?;
//! let report = session.ask(&Question::Solve, &mut Bare::default(), &budget)?;
//! assert_eq!(json!(report)["best"], "1,4,5");
//! # Ok::<(), lastmove_app::error::Error>(())
//! ```

pub mod door;
pub mod error;
pub mod examples;
pub mod fields;
pub mod limits;
pub mod numbers;
pub mod picture;
pub mod play;
pub mod proofs;
pub mod question;
pub mod report;
pub mod session;
pub mod setup;
pub mod slices;
pub mod view;
pub mod wording;
