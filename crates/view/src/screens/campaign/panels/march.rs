//! The march that is being weighed: by which road, how fast, and what would come of it.

use bevy_egui::egui::Ui;
use skedaddle_rules::Men;
use skedaddle_rules::dots::{DotId, Position};

use super::{Buttons, Command, View};
use crate::app::actions::Action;
use crate::screens::campaign::selection::March;
use crate::theme::{DANGER, INK, button, card, choice, note, strong, title};

pub fn show(ui: &mut Ui, buttons: &mut Buttons, view: &View, march: &March) {
    let (position, selection) = (view.campaign.view(), &view.selection);
    let (Some(from), Some(goal)) = (selection.dot, march.goal()) else { return };
    title(ui, format!("To {}", position.country()[goal].name));
    note(ui, position.roll().names(&selection.units));
    ui.horizontal_wrapped(|ui| {
        for (place, route) in march.routes.iter().enumerate() {
            let words = name(position, from, route, &march.routes);
            buttons.on(choice(ui, &words, place == march.chosen), Command::Route(place));
        }
    });
    let (mut forced, key) = (selection.forced, view.settings.key_name(Action::Forced));
    let hint = format!(
        "{} miles more, for fatigue and stragglers. Wagons cannot. ({key})",
        position.numbers().forced
    );
    if ui.checkbox(&mut forced, "Force the march").on_hover_text(hint).changed() {
        buttons.command.write(Command::ToggleForced);
    }
    let mut together = selection.keeps_together(position);
    let hint = "The faster wait for the slower, from turn to turn.";
    if selection.units.len() > 1
        && ui.checkbox(&mut together, "Keep together").on_hover_text(hint).changed()
    {
        buttons.command.write(Command::Together(together));
    }
    card(ui, |ui| {
        ui.label(strong("In this turn", INK));
        for line in &march.foreseen {
            ui.label(line);
        }
        for &(dot, strengths) in &march.battles {
            let ([own, enemy], field) =
                (strengths.map(Men::roughly), position.theatre().battle_name(dot));
            let words = format!(
                "A battle follows as the turn ends: {field}. In fighting strength it would be about {own} against {enemy}."
            );
            ui.label(strong(words, DANGER));
        }
    });
    if position.holds(view.campaign.viewer(), goal) {
        buttons.on(button(ui, "Select those there instead"), Command::Select(goal));
    }
}

/// A route by its length, and the first dot on it that no other passes.
fn name(position: &Position, from: DotId, route: &[DotId], all: &[Vec<DotId>]) -> String {
    let country = position.country();
    let steps = [from].into_iter().chain(route.iter().copied()).zip(route);
    let miles: u32 = steps
        .filter_map(|(from, &to)| Some(u32::from(country[country.link(from, to)?].miles)))
        .sum();
    let passed = route[..route.len() - 1].iter().filter(|&&dot| country[dot].halt.is_none());
    let own = passed.min_by_key(|dot| all.iter().filter(|other| other.contains(dot)).count());
    own.map_or(format!("{miles} miles"), |&dot| format!("{miles} miles, by {}", country[dot].name))
}
