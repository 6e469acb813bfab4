//! The two weakest commanders.

use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use skedaddle_rules::dots::{DotId, Order};
use skedaddle_rules::{Arm, Mode};

use super::Outlook;
use crate::dots::derive_seed;

/// Any order at all for each unit, and most often a march.
pub fn at_random(outlook: &Outlook) -> Vec<Order> {
    let view = outlook.view;
    let mut rng =
        Rng::seed_from_u64(derive_seed(outlook.temper.seed, &view.clock().turn.to_le_bytes()));
    let dots: Vec<DotId> = view.country().ids().collect();
    let orders = outlook.units.iter().filter_map(|&unit| {
        let to = *dots.choose(&mut rng)?;
        let order = match rng.random_range(0..20u32) {
            0 => Order::Halt(unit),
            1 => Order::Deploy(unit),
            2 => Order::Rearguard(unit),
            3 if rng.random_ratio(1, 5) => Order::Burn(unit),
            4 | 5 => Order::Obstruct {
                unit,
                toward: view.country().links(view[unit].dot()).choose(&mut rng)?.0,
            },
            6 => Order::Embark {
                unit,
                mode: *[Mode::WithEquipment, Mode::WithoutEquipment].choose(&mut rng)?,
            },
            7 => [Order::Surrender(unit), Order::Skedaddle(unit)].choose(&mut rng)?.clone(),
            _ => Order::March {
                unit,
                to,
                via: Vec::new(),
                forced: rng.random_ratio(1, 4),
                together: false,
            },
        };
        view.check(&order).is_ok().then_some(order)
    });
    orders.collect()
}

/// The shortest way, by day: home, or at the nearest enemy.
pub fn straight_on(outlook: &Outlook) -> Vec<Order> {
    let view = outlook.view;
    let withdraws = outlook.side == view.roll().withdrawing;
    let orders = outlook.units.iter().filter(|_| !view.is_night()).flat_map(|&unit| {
        let dot = view[unit].dot();
        let seen = outlook.enemies.iter().filter(|body| !withdraws && body.dot != dot);
        let nearest = seen.filter_map(|body| Some((body.field.at(dot)?, body.dot))).min();
        let goal = nearest.map(|(_, dot)| dot).or(outlook.home.way(dot).last());
        let site = view.country()[goal.unwrap_or(dot)].site;
        let is_beach = withdraws
            && site == Some(skedaddle_rules::SiteKind::Beach)
            && view.roll()[unit].arm != Arm::Train;
        let embark = is_beach.then_some(Order::Embark { unit, mode: Mode::WithoutEquipment });
        goal.map(|goal| Order::march(unit, goal)).into_iter().chain(embark)
    });
    orders.collect()
}
