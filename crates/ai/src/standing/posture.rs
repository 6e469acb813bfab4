//! Marches that are about the enemy: scouting, advancing to contact, and delaying.

use skedaddle_rules::{Posture, Progress};

use super::route::{Destination, Routes};
use super::step::{Actor, Step};

impl Actor<'_> {
    /// The next step, where it is not an ordinary march's.
    pub(super) fn in_posture(
        &self,
        posture: Posture,
        to: &Destination,
        forced: bool,
        routes: &mut Routes,
    ) -> Option<Step> {
        let &Self { view, unit, .. } = self;
        let (here, side) = (view[unit].hex(), self.side());
        let is_safe = |hex| !view.threatened(side, hex);
        let found = |hex, what: &str| {
            let near = view.map().within_a_step(hex).filter(|&hex| view.enemy_held(side, hex));
            let enemies: Vec<_> = near.flat_map(|hex| view.stack(hex)).copied().collect();
            let news = format!("{what} {}", view.scenario().names(&enemies));
            (!enemies.is_empty()).then_some(Step::Done(Some(news)))
        };
        let has_moved = view[unit].activity.progress != Progress::Fresh;
        match posture {
            Posture::March => None,
            Posture::Contact => found(here, "it is in contact with"),
            Posture::Scout if has_moved && !is_safe(here) => found(here, "it has run into"),
            Posture::Scout => {
                let route = routes.route(view, unit, to.clone());
                // Under fog it goes a hex at a time, and so sees what is ahead before it gets there.
                let next = route.ahead().find(|&hex| view.has_room(unit, hex) || !is_safe(hex))?;
                let near = |hex| is_safe(hex) && (view.viewer().is_none() || hex == next);
                match route.next_halt_where(forced, near) {
                    Some(halt) => Some(self.set_out(halt, forced)),
                    None => found(next, "it halts in sight of").or(Some(Step::Wait)),
                }
            }
            Posture::Delay if is_safe(here) || has_moved => Some(Step::Wait),
            Posture::Delay if view[unit].posted() => Some(self.set_out(here, false)),
            Posture::Delay => {
                let route = routes.route(view, unit, to.clone());
                let halt = route.nearest_halt_where(is_safe).or_else(|| route.next_halt(false));
                Some(halt.map_or(Step::Wait, |halt| self.set_out(halt, false)))
            }
        }
    }
}
