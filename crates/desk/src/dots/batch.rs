//! The orders that some posts give, and which of two for one unit stands.

use skedaddle_files::{Nickname, Problem};
use skedaddle_rules::Side;
use skedaddle_rules::dots::Order;

use super::Note;
use super::meaning::Meant;

/// An order, with the line that gave it.
pub struct Item {
    pub meant: Meant,
    /// Whose it is. The umpire's own is nobody's.
    pub side: Option<Side>,
    pub file: usize,
    pub line: usize,
    pub typed: String,
    pub is_strict: bool,
}

/// What is wrong with a line, and the player who may be told so.
pub struct Fault {
    pub problem: Problem,
    pub side: Option<Side>,
    pub file: usize,
}

/// All that some files say.
#[derive(Default)]
pub struct Batch {
    pub items: Vec<Item>,
    pub passed_over: Vec<Note>,
    pub faults: Vec<Fault>,
    pub nicknames: Vec<Nickname>,
    /// The sides whose posts are blank.
    pub silent: Vec<Side>,
}

/// In prose, an order to a unit beats one to its corps or army, wherever each is written. Between
/// equals, a later march replaces an earlier. Strict orders are all given, as they come.
pub fn settle(earlier: &mut Vec<Item>, new: &mut Vec<Meant>, is_strict: bool) {
    let moves = |meant: &Meant| {
        meant.at.is_none() && matches!(meant.order, Order::March { .. } | Order::Halt(_))
    };
    let places = |meant: &Meant| {
        moves(meant)
            || (meant.at.is_none()
                && matches!(meant.order, Order::Deploy(_) | Order::Rearguard(_) | Order::Burn(_)))
    };
    let is_part = |meant: &Meant| places(meant) || meant.at.is_some();
    let is_for = |meant: &Meant, other: &Meant| meant.order.unit() == other.order.unit();
    new.retain(|meant| {
        let has_own = |item: &Item| {
            is_for(&item.meant, meant) && !item.meant.is_general && places(&item.meant)
        };
        !(meant.is_general && is_part(meant) && earlier.iter().any(has_own))
    });
    earlier.retain(|item| {
        let replaces = |meant: &Meant| {
            let is_outranked =
                item.meant.is_general && !meant.is_general && places(meant) && is_part(&item.meant);
            let is_overtaken =
                !is_strict && moves(meant) && (moves(&item.meant) || item.meant.at.is_some());
            is_for(&item.meant, meant) && (is_outranked || is_overtaken)
        };
        item.is_strict || !new.iter().any(replaces)
    });
}

/// Puts each who follows another after him, so that it does not set out alone.
pub fn followers_last(items: &mut [Item]) {
    let followers: Vec<_> = items
        .iter()
        .filter(|item| item.meant.follows.is_some())
        .map(|item| item.meant.order.unit())
        .collect();
    items.sort_by_key(|item| followers.contains(&item.meant.order.unit()));
}
