//! The latest news, newest first. Clicking a line looks at where it happened.

use bevy_egui::egui::{self, RichText, Ui};

use skedaddle_chart::Animation;
use skedaddle_files::Record;
use skedaddle_rules::Event;

use crate::board::Look;
use crate::theme::{FAINT, note, section};

const LINES: usize = 14;

fn is_news(event: &Event) -> bool {
    use Event::{
        Advanced, Bombarded, Deployed, Disordered, HalfEnded, Lost, Marched, Queued, Recovered,
        Requeued, TurnBegan, Unqueued,
    };
    !matches!(
        event,
        Marched { .. }
            | Advanced { .. }
            | Deployed { .. }
            | Bombarded { .. }
            | Lost { .. }
            | Disordered { .. }
            | Recovered { .. }
            | Queued { .. }
            | Requeued { .. }
            | Unqueued { .. }
            | HalfEnded { .. }
            | TurnBegan { .. }
    )
}

pub fn show(ui: &mut Ui, record: &Record, shown: usize) -> Option<Look> {
    let mut look = None;
    let scenario = record.scenario();
    let mut turn = record.snapshot(shown).clock.turn;
    let events = (0..shown).rev().flat_map(|entry| {
        record.entries()[entry].events.iter().rev().map(move |event| (entry, event))
    });
    let dated = events.map(|(entry, event)| {
        if let Event::TurnBegan { turn: began } = event {
            turn = began.saturating_sub(1);
        }
        (entry, turn, event)
    });
    let news: Vec<_> = dated.filter(|(.., event)| is_news(event)).take(LINES).collect();
    section(ui, "Dispatches");
    if news.is_empty() {
        note(ui, "Nothing to report yet.");
    }
    for (entry, turn, event) in news {
        ui.horizontal_top(|ui| {
            let time = scenario.time_of_day(scenario.calendar.first_hour(turn));
            ui.allocate_ui_with_layout(
                egui::vec2(48.0, 14.0),
                egui::Layout::top_down(egui::Align::Min),
                |ui| {
                    ui.set_min_width(48.0);
                    ui.add(egui::Label::new(RichText::new(time).small().color(FAINT)).extend());
                },
            );
            if ui
                .add(
                    egui::Label::new(RichText::new(event.dispatch(scenario)).size(12.0))
                        .wrap()
                        .sense(egui::Sense::CLICK),
                )
                .clicked()
            {
                look =
                    Look::towards(Animation::new(record.position(entry), [event.clone()]).hexes());
            }
        });
    }
    look
}
