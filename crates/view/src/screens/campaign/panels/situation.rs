//! With nothing selected: whose half it is, where the player's forces are, and the news.

use bevy_egui::egui::{self, RichText, Ui};
use skedaddle_rules::dots::{DotId, Position};
use skedaddle_rules::{Side, Status, UnitId};

use super::{Buttons, Command, View};
use crate::app::words::{capitalised, shortened};
use crate::panels::campaign::dispatches;
use crate::theme::{self, FAINT, INK, WARNING, clicks, note, section, strong, title};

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
            return dispatches(ui, view.marches.passages()[..view.marches.shown()].iter());
        }
        return dispatches(ui, view.campaign.news().iter());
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
        dispatches(ui, view.campaign.news().iter());
    }
}

fn force(ui: &mut Ui, position: &Position, side: Side, dot: DotId) {
    let units: Vec<UnitId> = position.at(side, dot).collect();
    let any = |holds: &dyn Fn(UnitId) -> bool| units.iter().any(|&id| holds(id));
    let goal = units.iter().find_map(|&id| position[id].march.route.last());
    let state = if any(&|id| position.is_engaged(id)) {
        strong("attacking", theme::DANGER)
    } else if !position.queue(dot).is_empty() {
        RichText::new("loading").color(FAINT)
    } else if any(&|id| {
        position[id].march.route.is_empty()
            && !position[id].march.moved
            && !position[id].station.deployed
    }) {
        RichText::new(if position.is_night() { "resting" } else { "no orders" }).color(WARNING)
    } else if let Some(&goal) = goal {
        RichText::new(format!("to {}", shortened(&position.country()[goal].name, 16))).color(FAINT)
    } else {
        RichText::new(if any(&|id| position[id].station.deployed) { "in line" } else { "halted" })
            .color(FAINT)
    };
    ui.style_mut().interaction.selectable_labels = false;
    theme::row(ui, state.small(), |ui| {
        ui.label(strong(capitalised(&position.country()[dot].name), INK))
    });
    let wants = [
        (any(&|id| position.is_hungry(id)), "; no food"),
        (any(&|id| position.is_spent(id)), "; spent"),
    ];
    let wants: String =
        wants.into_iter().filter(|&(applies, _)| applies).map(|(_, words)| words).collect();
    ui.add(
        egui::Label::new(
            RichText::new(shortened(&position.roll().names(&units), 140) + &wants).small(),
        )
        .wrap(),
    );
}
