//! With nothing selected: whose half it is, where the player's forces are, and the news.

use bevy_egui::egui::{self, RichText, Ui};
use skedaddle_rules::dots::{DotId, Position};
use skedaddle_rules::{Side, Status, UnitId};

use super::{Buttons, Command, View};
use crate::app::words::{capitalised, shortened};
use crate::panels::campaign::dispatches;
use crate::theme::{self, FAINT, INK, WARNING, clicks, note, section, strong, title};

const IDLE: &str = "no orders";

pub fn show(ui: &mut Ui, buttons: &mut Buttons, view: &View) {
    let (position, side) = (view.campaign.view(), view.campaign.viewer());
    if let Some(battle) = view.marches.battle() {
        title(ui, &battle.position().scenario().name);
        let (clock, calendar) = (battle.position().clock(), &battle.position().scenario().calendar);
        return note(
            ui,
            format!("The staffs are fighting it. Turn {} of {}.", clock.turn, calendar.turns),
        );
    } else if !view.awaits_player() {
        let clock = if view.marches.is_behind() {
            view.marches.position().clock()
        } else {
            position.clock()
        };
        title(
            ui,
            if clock.over {
                "The campaign is over".into()
            } else {
                format!("The {} half", clock.side)
            },
        );
        if view.marches.is_behind() {
            return dispatches(ui, &view.marches.passages()[..view.marches.shown()]);
        }
        return dispatches(ui, view.campaign.news());
    }
    title(ui, format!("{side} orders"));
    if position.is_night() {
        let words = "It is night. Those who stay rest. A unit marches only if it is ordered afresh, and then tires. Nobody attacks.";
        ui.label(RichText::new(words).color(WARNING));
    } else if view.lesson.is_none() {
        note(
            ui,
            clicks(
                ui,
                "Click a counter, and then where it is to go. A long march goes on by itself, each day, as you end the turn.",
            ),
        );
    }
    let mut dots: Vec<DotId> = position.on_map(side).map(|id| position[id].dot()).collect();
    dots.sort_unstable();
    dots.dedup();
    for dot in dots {
        buttons.on(theme::entry(ui, |ui| force(ui, position, side, dot)), Command::Select(dot));
    }
    for id in
        position.roll().army(side).filter(|&id| position[id].station.status == Status::Awaited)
    {
        note(ui, position.describe(id, false));
    }
    if view.campaign.news().iter().any(|passage| !passage.beat.caption().is_empty()) {
        section(ui, "Dispatches");
        dispatches(ui, view.campaign.news());
    }
}

/// A dot, what those there are doing, and any of them who need attention.
fn force(ui: &mut Ui, position: &Position, side: Side, dot: DotId) {
    let units: Vec<UnitId> = position.at(side, dot).collect();
    let doing = |&id: &UnitId| match position[id].march.route.last() {
        _ if position.is_engaged(id) => "attacking".into(),
        Some(&goal) => format!("to {}", shortened(&position.country()[goal].name, 16)),
        None if position.queue(dot).contains(&id) => "loading".into(),
        None if position[id].station.posted => "rearguard".into(),
        None if position[id].station.deployed => "deployed".into(),
        None if position[id].march.moved || position.is_night() => "halted".into(),
        None => IDLE.to_owned(),
    };
    ui.style_mut().interaction.selectable_labels = false;
    ui.add(egui::Label::new(strong(capitalised(&position.country()[dot].name), INK)).wrap());
    let mut deeds: Vec<(String, Vec<UnitId>)> = Vec::new();
    for &id in &units {
        match deeds.iter_mut().find(|(deed, _)| *deed == doing(&id)) {
            Some((_, company)) => company.push(id),
            None => deeds.push((doing(&id), vec![id])),
        }
    }
    let usual = deeds.len();
    let those = |holds: fn(&Position, UnitId) -> bool| {
        units.iter().copied().filter(|&id| holds(position, id)).collect()
    };
    deeds.extend([
        ("no food".into(), those(Position::is_hungry)),
        ("spent".into(), those(Position::is_spent)),
    ]);
    for (place, (deed, company)) in deeds.iter().enumerate().filter(|(_, (_, own))| !own.is_empty())
    {
        let words = format!("{}: {deed}", shortened(&position.roll().names(company), 140));
        let colour = if place >= usual || deed == IDLE { WARNING } else { FAINT };
        ui.add(egui::Label::new(RichText::new(words).small().color(colour)).wrap());
    }
}
