//! An evacuation in words, and its totals in JSON.

use serde_json::{Value, json};
use skedaddle_files::time_json;
use skedaddle_rules::{Arm, Event, Men, Mode, Position, Side, UnitId, counted};

use super::playout::Playout;
use super::{Evacuation, Settlement};

/// What one way of shipping the army comes to.
struct Totals {
    /// When the last unit sails, if any does.
    hour: Option<u32>,
    sailed: Men,
    left: Vec<UnitId>,
    men_left: Men,
    guns_left: u32,
}

impl Totals {
    fn of(end: &Position) -> Self {
        let scenario = end.scenario();
        let army = || scenario.army(Side::Union).filter(|&id| scenario[id].men > Men::NONE);
        let (left, sailed): (Vec<UnitId>, Vec<UnitId>) = army().partition(|&id| end[id].in_play());
        let men = |units: &[UnitId]| units.iter().map(|&id| end[id].men()).sum();
        let guns_shipped: u32 = sailed.iter().map(|&id| end[id].strength.guns).sum();
        Self {
            hour: sailed.iter().filter_map(|&id| end[id].place.left_at).max(),
            sailed: men(&sailed),
            men_left: men(&left),
            guns_left: army().map(|id| scenario[id].guns).sum::<u32>() - guns_shipped,
            left,
        }
    }

    fn json(&self, end: &Position) -> Value {
        json!({
            "last_sailing": self.hour.map(|hour| time_json(&end.scenario().calendar, hour)),
            "men_sailed": self.sailed,
            "men_left": self.men_left,
            "guns_left": self.guns_left,
        })
    }
}

/// `light` is how it ends if all leave their equipment.
pub(super) fn tell(
    settlement: &mut Settlement,
    terms: &Evacuation,
    playout: &Playout,
    light: &Position,
) {
    let end = playout.position();
    let scenario = end.scenario();
    let (totals, light_totals) = (Totals::of(end), Totals::of(light));
    let Settlement { report, json, .. } = settlement;
    json["totals"] = totals.json(end);
    json["without_equipment"] = light_totals.json(light);

    let beaches = format!("{} beach{}", terms.beaches, if terms.beaches == 1 { "" } else { "es" });
    let sites = match (terms.ports, terms.beaches) {
        (ports, 0) => counted(ports.into(), "port"),
        (0, _) => format!("{beaches}, where no equipment can be loaded"),
        (ports, _) => format!("{} and {beaches}", counted(ports.into(), "port")),
    };
    let deadline = scenario.date_and_time(scenario.calendar.hours());
    let until = if terms.deadline.is_some() {
        format!(" It must end by {deadline}.")
    } else {
        String::new()
    };
    report.heading("The evacuation".into());
    report
        .paragraph(format!("Loading begins on {}, at {sites}.{until}", scenario.date_and_time(0)));
    report.paragraph(match totals.hour {
        None => "Nobody sails.".into(),
        Some(hour) => format!(
            "{} get away. The last ship sails on {}, after {}.",
            totals.sailed.counted(),
            scenario.date_and_time(hour),
            counted(hour, "hour")
        ),
    });
    if scenario.army(Side::Confederate).next().is_some() {
        report
            .paragraph("Only the Union embarks, so the Confederate units are passed over.".into());
    }

    let mut days: Vec<(String, Vec<String>)> = Vec::new();
    for event in &playout.events {
        let &Event::Sailed { unit, site, hour, mode, port, refit_turns } = event else { continue };
        let from = scenario.map.site(site).name(&scenario.map);
        let refit = match mode {
            Mode::WithEquipment => String::new(),
            Mode::WithoutEquipment => {
                format!(", to refit for {}", counted(refit_turns.into(), "campaign turn"))
            }
        };
        let line = format!(
            "{}: {}, from {from} to {}, {mode}{refit}.",
            scenario.time_of_day(hour),
            scenario[unit].name,
            scenario.home_ports[usize::from(port)].name
        );
        // Midnight ends a day.
        let day =
            scenario.calendar.time(hour - u32::from(scenario.time_of_day(hour) == "midnight"));
        let day = format!("Sailings on {}", day.strftime("%-d %B"));
        match days.last_mut().filter(|(last, _)| *last == day) {
            Some((_, lines)) => lines.push(line),
            None => days.push((day, vec![line])),
        }
        json["units"][unit.index()]["sailed_from"] = from.into();
    }
    for (day, lines) in days {
        report.section(&day, lines);
    }

    let army = scenario.army(Side::Union).filter(|&id| scenario[id].men > Men::NONE);
    report.section(
        "Left behind",
        army.clone().filter_map(|id| left_behind(end, id, terms)).collect(),
    );
    let keeps = |id: UnitId| {
        scenario[id].arm != Arm::Train
            && end[id].passage.voyage.is_none_or(|voyage| voyage.mode == Mode::WithEquipment)
    };
    if { army }.any(keeps)
        && !(terms.without_equipment && totals.left == light_totals.left)
        && terms.ports > 0
    {
        report.heading("If all left their equipment".into());
        report.paragraph(saving(end, &totals, &light_totals));
    }
}

fn left_behind(end: &Position, id: UnitId, terms: &Evacuation) -> Option<String> {
    let formation = &end.scenario()[id];
    let name = &formation.name;
    if !end[id].in_play() {
        let guns = formation.guns - end[id].strength.guns;
        return (guns > 0).then(|| format!("{} of {name}.", counted(guns, "gun")));
    }
    let guns = if formation.guns > 0 {
        format!(" and {}", counted(formation.guns, "gun"))
    } else {
        String::new()
    };
    let cause = match terms.ports {
        0 if terms.deadline.is_none() || formation.arm == Arm::Train => {
            "its equipment needs a port"
        }
        _ if terms.deadline.is_some() => "there is no time to load it",
        _ => "it cannot be loaded within a year",
    };
    Some(format!("{name}, with {}{guns}: {cause}.", formation.men.counted()))
}

fn saving(end: &Position, now: &Totals, light: &Totals) -> String {
    let scenario = end.scenario();
    let mut gains = Vec::new();
    if light.sailed > now.sailed {
        gains.push(format!("{} more men would get away", light.sailed - now.sailed));
    }
    if let Some(hour) = light.hour {
        let saved = now.hour.and_then(|now| now.checked_sub(hour)).filter(|&hours| hours > 0);
        let sooner = saved.map(|hours| format!(", {} sooner", counted(hours, "hour")));
        if sooner.is_some() || !gains.is_empty() {
            gains.push(format!(
                "the last ship would sail on {}{}",
                scenario.date_and_time(hour),
                sooner.unwrap_or_default()
            ));
        }
    }
    if gains.is_empty() {
        return "Nothing would be saved.".into();
    }
    let faces = scenario.rules.embarkation.refit_die;
    let (least, most) =
        (faces.into_iter().min().unwrap_or(0), faces.into_iter().max().unwrap_or(0));
    let guns = match light.guns_left.saturating_sub(now.guns_left) {
        0 => String::new(),
        guns => format!("{}, and ", counted(guns, "gun")),
    };
    format!(
        "Then {}. It would cost {guns}a refit of {least} to {most} campaign turns for each unit.",
        gains.join(", and ")
    )
}
