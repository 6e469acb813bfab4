//! Skedaddle's laboratory: many games between commanders, and what they show.
//!
//! A [`Study`] is one or more variants of a scenario, each played on the same seeds. Running it
//! gives [`Results`]. Those are sums of integers, so neither threads, nor stopping and resuming,
//! nor splitting a run among machines can change them.
//!
//! ```
//! use skedaddle_ai::Skill;
//! use skedaddle_lab::{Run, Study};
//!
//! let commanders = [Skill::Recruit.into(), Skill::Recruit.into()];
//! let study = Study::sweep("balls-bluff", &[], &["retreat.loss_step=50,100".parse()?], commanders)?;
//! let results = study.run(&Run::new(1..11), |_| {})?;
//! assert_eq!(results.to_json()["variants"][1]["games"], 10);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bot;
mod dots;
mod entrant;
mod findings;
mod fit;
mod incident;
mod json;
mod measure;
mod merge;
mod outcome;
mod play;
pub mod pool;
mod probing;
mod report;
mod results;
mod rows;
mod run;
mod state;
mod statistics;
mod study;
mod table;
mod training;

pub use entrant::Entrant;
pub use merge::merge_rows;
pub use outcome::Outcome;
pub use probing::Probing;
pub use results::Results;
pub use run::{Run, Shard};
pub use statistics::wilson;
pub use study::{Study, Vary};
pub use training::Training;
