//! A game being played. The window, the desk, bots and Python all run theirs through a [`Referee`].
//!
//! It takes a [`Request`] from a [`Seat`], and gives each side what it learns as an [`Update`].
//! A [`Client`] is made of one side's updates alone, and has all that a front end needs to draw,
//! to preview and to give orders.
//!
//! ```
//! use skedaddle_files::{Players, Record, ScenarioFile};
//! use skedaddle_referee::{Client, Referee, Seat};
//! use skedaddle_rules::{Order, Side};
//!
//! let file = ScenarioFile::open("yorktown", &[])?;
//! let mut referee = Referee::new(Record::begin(&file, 7, Players::default()));
//! let mut union = Client::new(referee.sit(Side::Union));
//!
//! referee.submit(Seat::Side(Side::Confederate), Order::End.into())?;
//! union.apply(referee.update(Side::Union));
//! assert_eq!(union.to_act(), Some(Side::Union));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod client;
pub mod dots;
mod play;
mod protocol;
mod resting;
mod seats;
mod standing;
mod umpire;

pub use client::Client;
pub use play::Referee;
pub use protocol::{Denial, Notice, Opening, Request, Seat, Undo, Update};
pub use resting::Resting;
