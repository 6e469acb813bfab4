//! A game between people who are apart. There is no network, clock or storage in it: a server
//! brings those, and so does a window.
//!
//! A [`Match`] puts the referee between four [`Seat`]s. It takes an [`Ask`] from one, and gives back
//! a [`Move`] to be stored. Each seat's [`News`] holds only what that seat may know, and a [`Guest`]
//! is made of that alone.
//!
//! ```
//! use skedaddle_online::{Ask, Guest, Match, Moment, Proposal, Request, Seat, Spares};
//! use skedaddle_rules::Side;
//!
//! let proposal = Proposal { fog: Some(true), ..Proposal::of("yorktown") };
//! let (mut game, _) = Match::begin("a-name", &proposal.read()?, proposal.terms()?, 7, &Spares::default())?;
//! let end = Request { number: 0, id: "first".into(), ask: Ask::Order("end".into()) };
//! game.ask(Seat::Confederate, end, Moment::default())?;
//!
//! let union = Guest::new(game.news(Seat::Union, None, 0));
//! assert_eq!(union.status().to_act, Some(Side::Union));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod game;
mod guest;
mod link;
mod marks;
mod moves;
mod news;
mod numbering;
mod orders;
mod play;
mod proposal;
mod protocol;
mod resting;
mod staff;

pub use game::{Match, Moment};
pub use guest::{Engagement, Guest};
pub use link::{Link, Secret, seed_hash};
pub use moves::Move;
pub use proposal::{Battles, Proposal, Terms};
pub use protocol::{
    Ask, Denial, Invitation, Message, News, Outcome, Receipt, Rematch, Request, Seat, Status,
};
pub use resting::{Resting, Spares};
