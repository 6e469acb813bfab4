//! A standing order in words. The desk can read them back.

use crate::{Posture, Scenario, Target, Task, Verb};

impl Target {
    /// It by name.
    pub fn words(self, scenario: &Scenario) -> String {
        match self {
            Self::Unit(unit) => scenario[unit].name.clone(),
            Self::Hex(hex) => scenario.locate(hex),
        }
    }
}

impl Task {
    /// Some tasks in words, with every name in full.
    pub fn words(tasks: &[Self], scenario: &Scenario) -> String {
        let mut via = Vec::new();
        let mut parts: Vec<String> = Vec::new();
        for (place, task) in tasks.iter().enumerate() {
            let goes_on = place > 0 && tasks[place - 1].lasts();
            let part = match task {
                Self::March { to, passing: true, .. } => {
                    via.push(scenario.locate_any(to));
                    continue;
                }
                Self::March { to, .. }
                    if place > 0
                        && to.len() == 1
                        && tasks[place - 1] == Self::Attack(Target::Hex(to[0])) =>
                {
                    parts.pop();
                    format!("take {}", scenario.locate(to[0]))
                }
                Self::March { to, forced, by_road, along, posture, .. } => {
                    let verb = match posture {
                        Posture::March if *forced => "force the march to",
                        Posture::March => "march to",
                        Posture::Scout => "scout toward",
                        Posture::Contact => "advance to contact toward",
                        Posture::Delay => "delay toward",
                    };
                    let way = if via.is_empty() { "" } else { " by way of " };
                    let via = std::mem::take(&mut via).join(" and ");
                    let road = match along {
                        Some(road) => format!(" by the {}", road.name.trim_start_matches("The ")),
                        None if *by_road => " by road".into(),
                        None => String::new(),
                    };
                    let pace = if *forced && *posture != Posture::March { ", forced" } else { "" };
                    format!("{verb} {}{way}{via}{road}{pace}", scenario.locate_any(to))
                }
                Self::Attack(at) => format!("attack {}", at.words(scenario)),
                Self::Bombard(at) => format!("bombard {}", at.words(scenario)),
                Self::Embark(mode) => format!("embark {mode}"),
                &Self::Obstruct([from, to]) => {
                    let verb = if scenario.map.is_bridged(from, to) { "burn" } else { "obstruct" };
                    format!("{verb} {}", scenario.crossing_name([from, to]))
                }
                Self::Do(Verb::Advance) => "advance if the hex is won".into(),
                Self::Do(Verb::Rearguard) => "take post as rearguard".into(),
                Self::Do(verb) => verb.title().to_lowercase(),
                Self::StandFast => "stand fast".into(),
                &Self::Follow(unit) => format!("follow {}", scenario[unit].name),
                &Self::Support(unit) => format!("support {}", scenario[unit].name),
                Self::Screen(what) => format!("screen {}", what.words(scenario)),
                Self::Until(cue) => {
                    let before = parts.pop_if(|_| goes_on).unwrap_or("wait".into());
                    format!("{before} until {}", cue.words(scenario))
                }
                Self::If { cue, then, otherwise } => {
                    let [then, otherwise] = [then, otherwise].map(|own| Self::words(own, scenario));
                    format!("if {}, {then}; otherwise {otherwise}", cue.words(scenario))
                }
            };
            parts.push(part);
        }
        if parts.is_empty() { "hold".into() } else { parts.join(", then ") }
    }
}
