//! What it takes to ship a unit, and what a site can load.

use crate::{
    Arm, Decimal, Mode, Position, Scenario, ShippingPoints, ShippingValue, SiteKind, State, Unit,
    UnitId,
};

impl Scenario {
    /// A unit's shipping value in good order, with no captured guns.
    pub fn shipping_value(&self, unit: UnitId, mode: Mode) -> ShippingPoints {
        let formation = &self[unit];
        let table = &self.rules.embarkation;
        let pick = |value: ShippingValue| match mode {
            Mode::WithEquipment => value.with,
            Mode::WithoutEquipment => value.without,
        };
        let per_brigade = match formation.arm {
            Arm::Infantry => pick(table.infantry),
            Arm::Cavalry => pick(table.cavalry),
            Arm::Artillery => pick(table.artillery),
            Arm::Train => table.train,
        };
        formation.shipping.map_or(per_brigade.times(formation.brigades), pick)
    }

    /// The points that a site loads in one hour.
    pub fn rate(&self, kind: SiteKind, hour: u32) -> ShippingPoints {
        let table = &self.rules.embarkation;
        let hourly = match (kind, self.calendar.is_night_hour(hour)) {
            (SiteKind::Port, false) => table.port_day,
            (SiteKind::Port, true) => table.port_night,
            (SiteKind::Beach, false) => table.beach_day,
            (SiteKind::Beach, true) => table.beach_night,
        };
        Decimal::from_thousandths(
            hourly.thousandths() * i64::from(self.calendar.minutes_counted()) / 60,
        )
    }

    /// The points that a site can load from an hour to the end of the game.
    pub fn lift(&self, kind: SiteKind, from_hour: u32) -> ShippingPoints {
        let hours = self.calendar.hours().saturating_sub(from_hour);
        // Each hour of the first day comes round again daily.
        let day = self.calendar.day();
        let recurring = |hour: u32| {
            self.rate(kind, from_hour + hour).times((hours - hour).div_ceil(day) as u16)
        };
        (0..hours.min(day)).map(recurring).sum()
    }
}

impl Position {
    /// What it would take to ship a unit as it now stands.
    pub fn shipping_cost(&self, unit: UnitId, mode: Mode) -> ShippingPoints {
        self.scenario().shipping_cost(unit, &self[unit], mode)
    }
}

impl Scenario {
    pub(crate) fn shipping_cost(&self, unit: UnitId, row: &Unit, mode: Mode) -> ShippingPoints {
        let table = &self.rules.embarkation;
        let mut cost = self.shipping_value(unit, mode);
        if mode == Mode::WithoutEquipment {
            return cost;
        }
        // Guns cost the same whoever drags them aboard, so pooling them saves nothing.
        let formation = &self[unit];
        let own = match (formation.arm, formation.shipping) {
            (Arm::Artillery, Some(_)) => formation.guns,
            (Arm::Artillery, None) => {
                formation.guns.min(u32::from(table.battery) * u32::from(formation.brigades))
            }
            _ => 0,
        };
        let lots = row.strength.guns.saturating_sub(own).div_ceil(table.extra_guns.into());
        cost += table.artillery.with.times(lots.try_into().unwrap_or(u16::MAX));
        if row.state() == State::Good { cost } else { cost.scaled(table.disordered) }
    }
}
