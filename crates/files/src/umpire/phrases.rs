//! Commands and tasks in the report's words, with every name in full.

use skedaddle_rules::{Hex, Men, Scenario, UnitId, thousands};

use crate::record::desk::{Answer, Command, Deed, StandingAnswer, Target, Task};

pub(super) fn command(command: &Command, scenario: &Scenario) -> String {
    match command {
        Command::Order(order) => order.clone(),
        Command::Plan(plan) => {
            let tasks = tasks(&plan.tasks, scenario);
            // It may be the answer to a decision, which is no march.
            let tasks = tasks
                .strip_prefix("march")
                .filter(|_| plan.retires)
                .map_or(tasks.clone(), |rest| format!("fall back{rest}"));
            format!("{}: {tasks}", scenario.names(&plan.units))
        }
        Command::Standing(standing) => answer(standing, scenario),
        Command::Cancel { side, units } if units.is_empty() => {
            format!("every {side} unit: cancel all that stands")
        }
        Command::Cancel { units, .. } => {
            format!("{}: cancel all that stands", scenario.names(units))
        }
    }
}

pub(super) fn answer(standing: &StandingAnswer, scenario: &Scenario) -> String {
    let who = match &standing.units[..] {
        [] => format!("any {} unit", standing.side),
        units => scenario.names(units),
    };
    match &standing.answer {
        Answer::Toward(hexes) => {
            format!("{who}: if driven, retreat toward {}", place(hexes, scenario))
        }
        Answer::Skedaddle => format!("{who}: if trapped, skedaddle"),
        Answer::Surrender => format!("{who}: if trapped, surrender"),
    }
}

pub(super) fn tasks<'a>(tasks: impl IntoIterator<Item = &'a Task>, scenario: &Scenario) -> String {
    let target = |target: &Target| match *target {
        Target::Unit(unit) => scenario[unit].name.clone(),
        Target::Hex(hex) => scenario.locate(hex),
    };
    let mut via = Vec::new();
    let mut parts = Vec::new();
    for task in tasks {
        parts.push(match task {
            Task::March { to, passing: true, .. } => {
                via.push(place(to, scenario));
                continue;
            }
            Task::March { to, forced, by_road, .. } => {
                let verb = if *forced { "force the march" } else { "march" };
                let way = if via.is_empty() {
                    String::new()
                } else {
                    format!(" by way of {}", via.join(" and "))
                };
                via.clear();
                let road = if *by_road { " by road" } else { "" };
                format!("{verb} to {}{way}{road}", place(to, scenario))
            }
            Task::Attack(at) => format!("attack {}", target(at)),
            Task::Bombard(at) => format!("bombard {}", target(at)),
            Task::Embark(mode) => format!("embark {mode}"),
            Task::Do(Deed::Advance) => "advance if the hex is won".into(),
            Task::Do(Deed::Post) => "take post as rearguard".into(),
            Task::Do(deed) => deed.order(UnitId(0)).verb().title().to_lowercase(),
        });
    }
    if parts.is_empty() { "hold".into() } else { parts.join(", then ") }
}

pub(super) fn place(hexes: &[Hex], scenario: &Scenario) -> String {
    let map = &scenario.map;
    if let Some(site) = map.sites().iter().find(|site| hexes.len() > 1 && site.hexes == hexes) {
        return site.name(map);
    }
    let named: Vec<String> = hexes.iter().take(4).map(|&hex| scenario.locate(hex)).collect();
    named.join(" or ") + if hexes.len() > 4 { " or the like" } else { "" }
}

/// What a skedaddle takes from one unit, as it is done on the table.
pub(crate) fn castings(scenario: &Scenario, unit: UnitId, men: Men, die: u8) -> String {
    let formation = &scenario[unit];
    let casting = scenario.rules.rearguard.casting.0.max(1);
    let castings = counted(men.0.div_ceil(casting), "casting");
    let share = match formation.regiments {
        regiments if men.0 / casting < u32::from(regiments) * u32::from(die) => {
            ", all that it had".into()
        }
        1 => String::new(),
        regiments => format!(", {die} from each of {regiments} regiments"),
    };
    format!("{}: {castings} taken{share} ({}).", formation.name, men.counted())
}

pub(crate) fn counted(count: u32, noun: &str) -> String {
    format!("{} {noun}{}", thousands(count.into()), if count == 1 { "" } else { "s" })
}
