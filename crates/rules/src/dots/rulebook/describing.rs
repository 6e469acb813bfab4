//! A unit in a line, for reports and for the window.

use crate::dots::Position;
use crate::{Mode, SiteKind, State, Status, UnitId, counted};

impl Position {
    /// Its name, where it is and how it stands. Its `plans` are only for its owner.
    pub fn describe(&self, unit: UnitId, plans: bool) -> String {
        let (roll, force) = (self.roll(), &self[unit]);
        let at = &self.country()[force.dot()].name;
        let place = match force.station.status {
            Status::OnMap => format!("at {at}"),
            Status::Awaited => format!("due at {at} in turn {}", roll[unit].arrives),
            Status::Hidden => {
                let turn = force.sighting().map_or(1, |seen| seen.turn);
                format!("last seen at {at} in turn {turn}")
            }
            Status::Exited => format!("got away by {at}"),
            Status::Sailed => format!("sailed from {at}"),
            Status::Skedaddled => format!("skedaddled at {at}"),
            Status::Burned => format!("burned at {at}"),
            _ => return format!("{}: lost at {at}.", roll[unit].name),
        };
        format!("{}, {}: {}.", roll[unit].name, place, self.particulars(unit, plans).join(", "))
    }

    /// Its strength, and all else that is worth saying of it.
    pub fn particulars(&self, unit: UnitId, plans: bool) -> Vec<String> {
        let (roll, force) = (self.roll(), &self[unit]);
        let about = if self.is_estimate(unit) { "about " } else { "" };
        let mut parts = vec![format!(
            "{about}{} {}",
            force.men(),
            match roll[unit].arm {
                crate::Arm::Train => "teamsters".into(),
                crate::Arm::Artillery => "gunners".into(),
                arm => arm.to_string(),
            }
        )];
        let mut add = |applies: bool, words: String| parts.extend(applies.then_some(words));
        add(force.strength.guns > 0, format!("{about}{}", counted(force.strength.guns, "gun")));
        add(force.state() != State::Good, force.state().to_string());
        if let Some(voyage) = force.shipping.passage.voyage {
            let refit = counted(voyage.refit_turns.into(), "turn");
            add(
                voyage.mode == Mode::WithoutEquipment,
                format!("without equipment, {refit} to refit"),
            );
        }
        if !force.on_map() {
            return parts;
        }
        add(force.station.posted, "rearguard".into());
        add(force.station.deployed && !force.station.posted, "deployed".into());
        add(self.queue(force.dot()).contains(&unit), format!("loading {}", force.shipping.mode()));
        if self.viewer() == Some(roll[unit].side.enemy()) {
            return parts;
        }
        let is_at_a_beach = self.country()[force.dot()].site == Some(SiteKind::Beach)
            && roll[unit].side == roll.withdrawing;
        add(
            is_at_a_beach && !force.shipping.bare,
            "not loading, since a beach takes only those ordered to sail without equipment".into(),
        );
        let fatigue = force.condition.fatigue;
        add(
            fatigue > 0,
            format!("fatigue {fatigue}{}", if self.is_spent(unit) { " (spent)" } else { "" }),
        );
        add(self.is_hungry(unit), "no food".into());
        add(force.rations() > 0, format!("food for {}", counted(force.rations().into(), "day")));
        add(
            force.march.carried < 0,
            format!("owes {}", counted(force.march.carried.unsigned_abs(), "mile")),
        );
        add(force.march.late, "leader late".into());
        if let Some(&goal) = force.march.route.last().filter(|_| plans) {
            add(true, format!("bound for {}", self.country()[goal].name));
        }
        add(plans && force.station.surrenders, "will surrender if trapped".into());
        parts
    }
}
