//! Captions for a stranger: sides and places by name, and no hexes, odds or dice.

use skedaddle_chart::{Cause, Words};
use skedaddle_files::Record;
use skedaddle_rules::{
    Arm, CombatResult, Event, Hex, Men, Position, RetreatKind, Scenario, Side, Trap, UnitId,
    counted,
};

use crate::incidents::Incident;

/// The units that a caption names before it counts the rest.
const NAMED: usize = 2;

/// `Union infantry (Kearny and Hooker)`. Each of these nouns takes a plural verb.
fn who(scenario: &Scenario, units: &[UnitId]) -> String {
    let Some(first) = units.first().map(|&unit| &scenario[unit]) else { return "Troops".into() };
    let arm = match first.arm {
        _ if units.iter().any(|&unit| scenario[unit].arm != first.arm) => "troops",
        Arm::Infantry => "infantry",
        Arm::Cavalry => "cavalry",
        Arm::Artillery => "gunners",
        Arm::Train => "wagons",
    };
    let names = match units.len() {
        ..=NAMED => scenario.names(units),
        count => format!("{} and {} others", first.name, count - 1),
    };
    format!("{} {arm} ({names})", first.side)
}

/// ` near Glendale`, or nothing if no place is near.
fn near(scenario: &Scenario, hex: Hex) -> String {
    let places = scenario.map.survey().places.iter();
    match places
        .map(|(place, name)| (scenario.map.distance(hex, *place), name.replacen("The ", "the ", 1)))
        .min()
    {
        Some((0, name)) => format!(" at {name}"),
        Some((1..=4, name)) => format!(" near {name}"),
        _ => String::new(),
    }
}

/// A heading and a caption.
pub fn chapter(record: &Record, incident: &Incident) -> [String; 2] {
    let position = record.position(incident.takes[0].0);
    let (scenario, first) = (&**position.scenario(), incident.first());
    let mut units: Vec<UnitId> = match &incident.fight {
        Some(fight) => fight.strikers(),
        None if matches!(first, Event::Marched { .. }) => {
            incident.events().flat_map(Event::units).collect()
        }
        None => first.units(),
    };
    units.dedup();
    let side = units.first().map_or(scenario.withdrawing, |&unit| scenario[unit].side);
    let (they, here) = (who(scenario, &units), |hex| near(scenario, hex));
    let stood = units.first().map(|&unit| here(position[unit].hex())).unwrap_or_default();
    let giving_up = giving_up(&position, incident);
    let (heading, deed) = match first {
        Event::Attacked { defenders, hex, result, .. } => {
            let (heading, end) = match result {
                _ if giving_up.is_some() => ("", "and overwhelm them"),
                CombatResult::Rout => ("A rout", "and put them to flight"),
                CombatResult::Retreat => ("Driven back", "and drive them back"),
                _ if side == scenario.withdrawing => {
                    ("A counterattack fails", "and are beaten off")
                }
                _ => ("The line holds", "and are beaten off"),
            };
            (
                format!("{heading}{}", here(*hex)),
                format!("{they} attack {}, {end}.", who(scenario, defenders)),
            )
        }
        Event::Bombarded { hex, .. } => (
            format!("Under the guns{}", here(*hex)),
            format!("{they} shell {}.", who(scenario, position.stack(*hex))),
        ),
        Event::Harried { unit, .. } => {
            let deed = format!(
                "With no rearguard to cover them, {} drop men by the road, and {they} round them up.",
                who(scenario, &[*unit])
            );
            (format!("Stragglers{}", here(position[*unit].hex())), deed)
        }
        Event::Retreated { kind, .. } => {
            let verb = if *kind == RetreatKind::Rout { "break and run" } else { "are driven back" };
            (format!("Driven back{stood}"), format!("{they} {verb}."))
        }
        Event::Burned { .. } => (
            format!("Wagons burn{stood}"),
            format!("{they} are set alight, so that the enemy shall not have them."),
        ),
        &Event::Obstructed { between: [a, b], .. } if scenario.map.is_bridged(a, b) => (
            format!("A bridge burns{}", here(a)),
            format!("{they} burn the bridge, to hold up the enemy."),
        ),
        Event::Obstructed { between: [a, _], .. } => (
            format!("The road is blocked{}", here(*a)),
            format!("{they} fell trees across it, to hold up the enemy."),
        ),
        Event::Posted { .. } => (
            format!("A rearguard stands{stood}"),
            format!("{they} turn and form line, to buy time for the rest."),
        ),
        Event::Sailed { unit, .. } => (
            format!("Aboard{stood}"),
            format!("{they} file aboard, and {} are safely away.", position[*unit].men().counted()),
        ),
        Event::Exited { .. } => (format!("Clear away{stood}"), format!("{they} reach safety.")),
        Event::Marched { path, .. } => {
            let there = path.last().map(|&hex| here(hex)).unwrap_or_default();
            if side == scenario.withdrawing {
                (
                    format!("On the march{there}"),
                    format!("{they} are on the move, with the enemy after them."),
                )
            } else {
                (
                    format!("The pursuit presses on{there}"),
                    format!("{they} march to catch the {} army.", side.enemy()),
                )
            }
        }
        Event::Surrendered { unit, .. } if !position[*unit].posted() => {
            (String::new(), format!("{they} are caught by the enemy."))
        }
        _ => (format!("A rearguard is trapped{stood}"), trapped(&position, &units, &they)),
    };
    let place = incident.fight.as_ref().and_then(crate::Fight::hex).map_or(stood.clone(), here);
    let sentences =
        [Some(deed), giving_up.clone().map(|(_, words)| words), cost(scenario, incident)];
    [
        giving_up.map_or(heading, |(word, _)| format!("{word}{place}")),
        sentences.into_iter().flatten().collect::<Vec<_>>().join(" "),
    ]
}

/// A word and a sentence for those who give up, if any do.
fn giving_up(position: &Position, incident: &Incident) -> Option<(&'static str, String)> {
    incident.events().find_map(|event| match *event {
        Event::Skedaddled { .. } => {
            Some(("Skedaddle", "With no way out, it is every man for himself.".into()))
        }
        Event::Surrendered { unit, .. } => Some((
            "Captured",
            format!("{} cannot get away, and must surrender.", position.scenario()[unit].name),
        )),
        _ => None,
    })
}

fn trapped(position: &Position, units: &[UnitId], they: &str) -> String {
    let Cause { trap, enemies, .. } = Cause::of(position, units, None);
    let by = if enemies.is_empty() {
        String::new()
    } else {
        format!(" by {}", who(position.scenario(), &enemies))
    };
    format!(
        "{they}, covering the retreat, are {}{by}.",
        if trap == Trap::Pinned { "pinned down" } else { "cut off" }
    )
}

/// What each side lost, if either did.
fn cost(scenario: &Scenario, incident: &Incident) -> Option<String> {
    let of_side = |side: Side| {
        let is_own = |unit: &UnitId| scenario[*unit].side == side;
        let men: Men = incident
            .events()
            .flat_map(Event::losses)
            .filter(|(unit, _)| is_own(unit))
            .map(|(_, men)| men)
            .sum();
        let guns = incident.events().filter_map(|event| match event {
            Event::GunsLeft { unit, guns, .. } | Event::GunsWrecked { unit, guns }
                if is_own(unit) =>
            {
                Some(guns)
            }
            _ => None,
        });
        match (men, guns.sum()) {
            (Men::NONE, 0) => None,
            (men, 0) => Some(format!("{side} {}", men.counted())),
            (Men::NONE, guns) => Some(format!("{side} {}", counted(guns, "gun"))),
            (men, guns) => Some(format!("{side} {} and {}", men.counted(), counted(guns, "gun"))),
        }
    };
    let sides: Vec<String> = [scenario.withdrawing, scenario.withdrawing.enemy()]
        .into_iter()
        .filter_map(of_side)
        .collect();
    (!sides.is_empty()).then(|| format!("Lost: {}.", sides.join(", ")))
}

/// For an incident that went the other way from the score.
pub fn despite(scenario: &Scenario, swing: f64) -> String {
    let way = if swing > 0.0 { "better" } else { "worse" };
    format!(" Yet the {} army as a whole is now {way} placed.", scenario.withdrawing)
}

/// How far apart two scores are once they are printed.
pub fn shown_change([from, to]: [f64; 2]) -> f64 {
    to.round_ties_even() - from.round_ties_even()
}

/// How the projected score moved.
pub fn swing(scenario: &Scenario, [from, to]: [f64; 2]) -> String {
    let side = scenario.withdrawing;
    match shown_change([from, to]) {
        ..-0.5 => format!("Likely {side} score falls from {from:.0} to {to:.0}"),
        0.5.. => format!("Likely {side} score rises from {from:.0} to {to:.0}"),
        _ => format!("Likely {side} score stays at {to:.0}"),
    }
}

/// The score above which the withdrawing side wins.
fn winning(position: &Position) -> f64 {
    f64::from(position.snapshot().score.par) + f64::from(position.rules().score.draw)
}

pub fn opening(position: &Position) -> Words {
    let scenario = position.scenario();
    let (side, pursuer) = (scenario.withdrawing, scenario.withdrawing.enemy());
    let army = |side: Side| match position.viewer() {
        Some(viewer) if viewer != side => format!("{side} army"),
        _ => format!("{side} army of {}", position.tally(side).all.counted()),
    };
    let has_ships = side == Side::Union && !scenario.map.sites().is_empty();
    let way = match (scenario.map.exits(side).is_empty(), has_ships) {
        (true, true) => "by water",
        (false, true) => "by road or by water",
        _ => "by road",
    };
    let par = format!("It wins with a score over {:.1}", winning(position));
    Words {
        heading: format!("The {side} army must get away"),
        aside: if scenario.victory.par_is_hidden { String::new() } else { par },
        caption: format!(
            "A {} has to escape {way}, and a {} has to catch it. The score is how much of it gets away, out of 100. Blue is the Union, and grey the Confederacy.",
            army(side),
            army(pursuer)
        ),
    }
}

pub fn ending(position: &Position) -> Words {
    let (scenario, is_over) = (position.scenario(), position.clock().over);
    let side = position.viewer().unwrap_or(scenario.withdrawing);
    let (tally, score) = (position.tally(side), position.snapshot().score);
    let heading = match position.snapshot().score.winner {
        _ if !is_over => "The game goes on".into(),
        Some(winner) => format!("A {winner} victory"),
        None => "A draw".into(),
    };
    let (total, needed) = (f64::from(score.total()), winning(position));
    let scores = format!("{} score {total:.1}, where over {needed:.1} wins", scenario.withdrawing);
    let aside = if is_over { scores } else { String::new() };
    let lost = format!("{} were killed, wounded or captured", tally.lost());
    if side != scenario.withdrawing {
        let caption = format!(
            "Of {} {side} pursuers, {lost}. They could see only part of what the enemy saved and lost.",
            tally.all
        );
        return Words { heading, aside, caption };
    }
    let rest = match tally.in_play {
        Men::NONE => String::new(),
        men if is_over => format!(" Time ran out for the other {men}."),
        men => format!(" The other {men} have yet to get away."),
    };
    Words {
        heading,
        aside,
        caption: format!(
            "Of {} {side} men, {} got away, and {lost}.{rest}",
            tally.all,
            tally.saved()
        ),
    }
}

pub fn closing(position: &Position) -> Words {
    let side = position.viewer().unwrap_or(position.scenario().withdrawing);
    let tally = position.tally(side);
    let fates = [(tally.saved(), "away"), (tally.lost(), "lost"), (tally.in_play, "on the field")];
    let fates =
        fates.iter().filter(|(men, _)| *men > Men::NONE).map(|(men, fate)| format!("{men} {fate}"));
    Words {
        heading: format!("The march of the {side} army"),
        aside: fates.collect::<Vec<_>>().join(", "),
        caption: "The band is as wide as the army is strong. It narrows where men were killed, wounded or captured (red), and where they still stood at the end (amber). After Minard's map of the retreat from Moscow.".into(),
    }
}
