//! Each rearguard, and whether it is or could be trapped.

use bevy_egui::egui::{RichText, Ui};
use skedaddle_rules::{Reach, UnitId};

use super::buttons::Buttons;
use crate::app::words::{brigades, sentence};
use crate::screens::battle::commands::Command;
use crate::screens::battle::view::View;
use crate::theme::{DANGER, GO, INK, WARNING, button, note, section, strong};

pub fn show(ui: &mut Ui, buttons: &mut Buttons, view: &View) {
    let position = view.position();
    let mut reach = Reach::default();
    let scenario = position.scenario();
    let all = position.rearguards();
    if all.is_empty() || position.decision().is_some() || position.clock().over {
        return;
    }
    let (posted, most) = position.rearguard_brigades();
    if view.withdraws() {
        section(ui, "Rearguard");
        note(
            ui,
            format!(
                "{posted} of the {} allowed. It holds the enemy within the dashed line.",
                brigades(scenario, most)
            ),
        );
    } else {
        section(ui, "The enemy's rearguard");
        note(
            ui,
            "It slows you within the dashed line. Pin it with cavalry, or cut its road, and it must give up.",
        );
    }
    for rearguard in all {
        ui.horizontal_wrapped(|ui| {
            rearguard.units.iter().for_each(|&id: &UnitId| {
                buttons.on(button(ui, &scenario[id].name), Command::Select(id));
            });
        });
        ui.label(match (rearguard.trap(position), rearguard.peril(position, &mut reach)) {
            (Some(trap), _) if !view.withdraws() => {
                strong(format!("You have it {trap}. Keep it so until his half ends, or drive it, and it gives up."), GO)
            }
            (None, Some((trap, by))) if !view.withdraws() => {
                strong(sentence(format!("It can be {trap} in one march, by {}", scenario[by].name)), GO)
            }
            (None, None) if !view.withdraws() => RichText::new("None of yours can trap it in one march.").color(INK),
            (Some(trap), _) => strong(
                format!(
                    "Trapped: {trap}. Unless it is freed, it gives up when the {} half ends.",
                    scenario.withdrawing
                ),
                DANGER,
            ),
            (None, Some((trap, by))) => strong(
                sentence(format!("It can be {trap} next turn, by {}", scenario[by].name)),
                WARNING,
            ),
            (None, None) if position.viewer().is_some() => {
                RichText::new("As far as can be seen, it cannot be trapped in one march.")
                    .color(INK)
            }
            (None, None) => {
                RichText::new("Its road is open, and no enemy can trap it in one march.").color(INK)
            }
        });
    }
}
