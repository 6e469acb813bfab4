//! What makes a sound campaign unfit to play or to show.

use skedaddle_rules::dots::{DotId, Field, Position, Theatre};
use skedaddle_rules::{Arm, Mode, Side, SiteKind, UnitId, counted, listed};

use super::TheatreFile;
use crate::Problem;
use crate::scenario::warnings::undrawable;

impl TheatreFile {
    /// Its [`warnings`](Self::warnings), and then why it could not be played or drawn as it is meant.
    pub fn all_warnings(&self) -> Vec<Problem> {
        let theatre = &*self.theatre;
        let Theatre { roll, country, .. } = theatre;
        let absent = Side::BOTH.into_iter().filter(|&side| roll.army(side).next().is_none());
        let names = country.dots.iter().map(|dot| &dot.name);
        let names = names.chain(country.features.iter().flat_map(|feature| &feature.name));
        let warnings = absent
            .map(|side| format!("the {side} side has no units"))
            .chain(islands(theatre))
            .chain(too_far(&Position::opening(self.theatre.clone())))
            .chain(too_few_ships(theatre))
            .chain(undrawable(roll, names));
        let own = warnings.map(|warning| Problem::with_file(self.source.name(), warning));
        self.warnings.iter().cloned().chain(own).collect()
    }
}

/// The dots that are not joined to the largest part of the map.
fn islands(Theatre { country, .. }: &Theatre) -> Vec<String> {
    let dots: Vec<DotId> = country.ids().filter(|&dot| country[dot].halt.is_none()).collect();
    let joined_to = |&dot: &DotId| {
        let field = Field::of_miles(country, [dot]);
        dots.iter().copied().filter(|&other| field.at(other).is_some()).collect::<Vec<_>>()
    };
    let mut parts: Vec<Vec<DotId>> = dots.iter().map(joined_to).collect();
    parts.sort_by_key(|part| (std::cmp::Reverse(part.len()), part[0]));
    parts.dedup();
    let warn = |part: &Vec<DotId>| {
        let names: Vec<&str> = part.iter().map(|&dot| &*country[dot].name).collect();
        let rest = if names.len() > 1 { " from the rest of the map" } else { "" };
        format!("no road reaches {}{rest}", listed(&names))
    };
    parts.iter().skip(1).map(warn).collect()
}

/// The miles that a unit covers in the turns that it has, by day and at its usual pace.
fn reach(theatre: &Theatre, unit: UnitId) -> u32 {
    let calendar = &theatre.roll.calendar;
    let turns = theatre.roll[unit].arrives..=calendar.turns;
    let by_day = turns.filter(|&turn| !calendar.is_night(turn)).count() as u32;
    by_day * u32::from(theatre.numbers.pace(theatre.roll[unit].arm))
}

/// Units that could not get away even unopposed, and ways out that nobody could use.
fn too_far(opening: &Position) -> Vec<String> {
    let theatre = &**opening.theatre();
    let (roll, country) = (opening.roll(), opening.country());
    let side = roll.withdrawing;
    if theatre.ways_out().next().is_none() {
        return vec![format!(
            "the {side} side is withdrawing and has no way out; give a dot `exit = \"{}\"`",
            side.to_string().to_lowercase()
        )];
    }
    let days = counted(u32::from(roll.calendar.turns / 3), "day");
    let serves = |dot: DotId, id: UnitId| {
        let is_beach =
            country[dot].site == Some(SiteKind::Beach) && country[dot].exit != Some(side);
        !(is_beach && roll[id].arm == Arm::Train)
    };
    let fields: Vec<_> =
        theatre.ways_out().map(|dot| (dot, Field::of_miles(country, [dot]))).collect();
    let miles = |field: &Field, id: UnitId| field.at(theatre.starts[id.index()]);
    let mut warnings = Vec::new();
    for (dot, field) in &fields {
        let is_in_time = |id| miles(field, id).is_some_and(|miles| miles <= reach(theatre, id));
        let nearest = roll.army(side).filter_map(|id| miles(field, id)).min();
        let name = &country[*dot].name;
        match nearest {
            _ if roll.army(side).any(is_in_time) || roll.army(side).next().is_none() => {}
            Some(miles) => warnings.push(format!(
                "the way out at {name} cannot be made in time: it is {miles} miles from the nearest \
                 {side} unit, too far to march by day in {days}"
            )),
            None => warnings.push(format!("no road leads from any {side} unit to the way out at {name}")),
        }
    }
    for id in roll.army(side).filter(|&id| roll[id].arrives <= roll.calendar.turns) {
        let ways = fields.iter().filter(|(dot, _)| serves(*dot, id));
        let nearest = ways.filter_map(|(dot, field)| Some((miles(field, id)?, *dot))).min();
        let (name, reach) = (&roll[id].name, reach(theatre, id));
        warnings.extend(match nearest {
            Some((miles, _)) if miles <= reach => None,
            Some((miles, dot)) => Some(format!(
                "{name} cannot get away in time without hurrying: {} is {miles} miles off, and it \
                 marches {reach} by day",
                country[dot].name
            )),
            None => Some(format!("{name} has no road to a way out that it can use")),
        });
    }
    warnings
}

/// Where the only ways out are by sea, and they could not lift the army even without its equipment.
fn too_few_ships(theatre: &Theatre) -> Option<String> {
    let Theatre { roll, country, .. } = theatre;
    let sites: Option<Vec<SiteKind>> = theatre
        .ways_out()
        .map(|dot| country[dot].site.filter(|_| country[dot].exit != Some(Side::Union)))
        .collect();
    let sites = sites.filter(|sites| !sites.is_empty())?;
    let lift: skedaddle_rules::ShippingPoints = sites.iter().map(|&kind| roll.lift(kind, 0)).sum();
    let demand =
        roll.army(Side::Union).map(|id| roll.shipping_value(id, Mode::WithoutEquipment)).sum();
    (lift < demand).then(|| {
        format!("the ships can load {lift} points in all, and the army needs {demand} without its equipment")
    })
}
