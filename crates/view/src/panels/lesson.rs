//! A lesson's open page.

use bevy_egui::egui::{RichText, Ui};

use crate::app::actions::Action;
use crate::app::lessons::Lesson;
use crate::app::navigation::{Go, Launch};
use crate::app::settings::Settings;
use crate::theme::{self, GO, card, clicks, primary, strong};

/// What its button asks for.
pub enum Turn {
    ReadOn,
    Leave(Go),
}

/// On a small screen the task comes first, and stands alone while a unit is in hand.
pub fn page(ui: &mut Ui, settings: &Settings, lesson: &Lesson, is_busy: bool) -> Option<Turn> {
    let (page, is_compact) = (lesson.open_page(), theme::is_compact(ui));
    let task = |ui: &mut Ui| page.task.as_ref().map(|task| ui.label(strong(clicks(ui, task), GO)));
    let turn = card(ui, |ui| {
        if is_compact && task(ui).is_some() && is_busy {
            return None;
        }
        theme::row(
            ui,
            RichText::new(format!("{} of {}", lesson.page + 1, lesson.pages.len())).small(),
            |ui| ui.label(RichText::new(&lesson.title).font(theme::serif(20.0))),
        );
        ui.label(clicks(ui, &page.say));
        if is_compact {
            return None;
        }
        task(ui);
        turn_page(ui, settings, lesson)
    });
    ui.add_space(4.0);
    turn
}

/// The button that goes on from a page that asks for nothing.
pub fn turn_page(ui: &mut Ui, settings: &Settings, lesson: &Lesson) -> Option<Turn> {
    if lesson.is_reading() {
        let next = primary(ui, "Next", &settings.key_name(Action::Choose), GO);
        return next.clicked().then_some(Turn::ReadOn);
    }
    let (words, go) = if lesson.number + 1 < skedaddle_assets::LESSONS.len() {
        ("Next lesson", Go::Lesson(lesson.number + 1))
    } else {
        ("To the menu", Launch::Menu.into())
    };
    (lesson.is_last_page() && primary(ui, words, "", GO).clicked()).then_some(Turn::Leave(go))
}
