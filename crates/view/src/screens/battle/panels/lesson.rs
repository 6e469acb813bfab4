//! A lesson's open page.

use bevy_egui::egui::{RichText, Ui};

use super::buttons::Buttons;
use crate::app::actions::Action;
use crate::app::lessons::Lesson;
use crate::app::navigation::{Go, Launch};
use crate::screens::battle::commands::Command;
use crate::theme::{self, GO, card, clicks, primary, strong};

/// On a small screen the task comes first, and stands alone while a unit is in hand.
pub fn page(ui: &mut Ui, buttons: &mut Buttons, lesson: &Lesson, is_busy: bool) {
    let (page, is_compact) = (lesson.open_page(), theme::is_compact(ui));
    let task = |ui: &mut Ui| page.task.as_ref().map(|task| ui.label(strong(clicks(ui, task), GO)));
    card(ui, |ui| {
        if is_compact && task(ui).is_some() && is_busy {
            return;
        }
        theme::row(
            ui,
            RichText::new(format!("{} of {}", lesson.page + 1, lesson.pages.len())).small(),
            |ui| ui.label(RichText::new(&lesson.title).font(theme::serif(20.0))),
        );
        ui.label(clicks(ui, &page.say));
        if !is_compact {
            task(ui);
            turn_page(ui, buttons, lesson);
        }
    });
    ui.add_space(4.0);
}

/// The button that goes on from a page that asks for nothing.
pub fn turn_page(ui: &mut Ui, buttons: &mut Buttons, lesson: &Lesson) {
    if lesson.is_reading() {
        buttons.on(primary(ui, "Next", &buttons.key(Action::Choose), GO), Command::ReadOn);
    } else if lesson.is_last_page() {
        let more = lesson.number + 1 < skedaddle_assets::LESSONS.len();
        let (words, go) = if more {
            ("Next lesson", Go::Lesson(lesson.number + 1))
        } else {
            ("To the menu", Launch::Menu.into())
        };
        buttons.go.write_batch(primary(ui, words, "", GO).clicked().then_some(go));
    }
}
