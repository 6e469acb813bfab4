//! What the umpire has asked for.

use skedaddle_files::Source;
use skedaddle_rules::Side;

use super::Settled;

/// How a campaign's posts are to be adjudicated.
#[derive(Debug, Clone, Default)]
pub struct Desk {
    /// The umpire's own hand, which is carried out first.
    pub umpires: Option<Source>,
    /// Whether play stops at a battle, so that it can be fought elsewhere.
    pub asks: bool,
    /// What came of the battle that play has stopped at.
    pub result: Option<Settled>,
    /// The sides whose staffs are to play their next halves.
    pub silent: Vec<Side>,
    /// Whose each post is, where the umpire has said. A blank one is then for the staff to write.
    pub writers: Vec<Side>,
    /// The one player who is to read any refusal.
    pub audience: Option<Side>,
}
