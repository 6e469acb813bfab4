//! Section 8: evacuation by sea. `queue` keeps each site's queue and `orders` changes it,
//! `shipping` loads the ships hour by hour, and `home_ports` says where they go.

mod costs;
mod home_ports;
mod numbers;
mod orders;
mod queue;
mod shipping;

pub use home_ports::{Arrival, Sequel};
pub(crate) use home_ports::{Bookings, answers};
pub use numbers::{HomePort, Numbers, ShippingValue};
pub use queue::{Berth, Mode, Passage, Voyage};
pub(crate) use queue::{EmbarkationQueue, forfeit_places};
pub use shipping::Sailing;
pub(crate) use shipping::load;

use super::guns::abandon_guns;
use crate::engine::prelude::*;
use crate::engine::schedule::Ship;

pub(super) fn plugin(schedule: &mut TurnSchedule) {
    schedule
        .add::<orders::JoinQueue, _>(Resolve, orders::join_queue)
        .add::<order::Queue, _>(Resolve, orders::reorder_queue)
        .add::<order::Unqueue, _>(Resolve, forfeit_places::<order::Unqueue>)
        .add::<order::Attack, _>(Prepare, forfeit_places::<order::Attack>)
        .add::<order::Bombard, _>(Prepare, forfeit_places::<order::Bombard>)
        .add::<order::Rearguard, _>(Prepare, forfeit_places::<order::Rearguard>)
        .add::<order::Obstruct, _>(Prepare, forfeit_places::<order::Obstruct>)
        .add::<Ship, _>(Resolve, shipping::load_ships)
        .add::<Ship, _>(Aftermath, abandon_guns)
        .add::<order::Port, _>(Resolve, home_ports::book_corps)
        .add_to_refresh(queue::changes_queue, queue::line_up);
}
