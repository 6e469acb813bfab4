//! A retreat's steps, and why it could go no other way.

use bevy_egui::egui::{self, Align2, Sense, Ui, vec2};
use skedaddle_rules::{Bar, Barred, Leg, Men, Position, Priority, Scenario, Side, UnitId};

use crate::theme::{self, DANGER, GO, INK, WHITE, card, strong};
use crate::words::capitalised;

/// A route's steps. It gives the one that is clicked.
pub fn legs(ui: &mut Ui, legs: &[Leg], loss_step: Men, marked: usize) -> Option<usize> {
    let mut clicked = None;
    for (step, leg) in legs.iter().enumerate() {
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 34.0), Sense::click());
        let painter = ui.painter();
        let loss = Men(loss_step.0.saturating_mul(leg.loss_steps.into()));
        if step == marked || response.hovered() || response.has_focus() {
            painter.rect_filled(
                rect.expand2(vec2(5.0, 1.0)),
                4,
                if response.has_focus() { theme::GOLD } else { theme::CARD },
            );
        }
        let disc = rect.left_center() + vec2(11.0, 0.0);
        let text = rect.left_top() + vec2(30.0, 1.0);
        painter.circle_filled(disc, 10.5, GO);
        painter.text(disc, Align2::CENTER_CENTER, step + 1, theme::bold(12.5), WHITE);
        let heading = format!(
            "{} · {}{}",
            leg.hex,
            capitalised(leg.priority.title()),
            if leg.overrides { " · override" } else { "" }
        );
        painter.text(text, Align2::LEFT_TOP, heading, theme::bold(13.0), INK);
        let detail = capitalised(format!("{}, {}", leg.priority, leg.footing));
        painter.text(
            text + vec2(0.0, 17.0),
            Align2::LEFT_TOP,
            detail,
            egui::FontId::proportional(11.5),
            theme::FAINT,
        );
        let (words, colour) = if loss == Men::NONE {
            ("no loss".into(), GO)
        } else {
            (format!("\u{2212}{loss}"), DANGER)
        };
        painter.text(
            rect.right_top() + vec2(0.0, 1.0),
            Align2::RIGHT_TOP,
            words,
            theme::bold(12.5),
            colour,
        );
        clicked = clicked.or(response.clicked().then_some(step));
    }
    clicked
}

/// Why each other neighbour was barred at one step.
pub fn why_not(ui: &mut Ui, position: &Position, side: Side, step: usize, barred: &[Barred]) {
    let scenario: &Scenario = position.scenario();
    let lines =
        barred.iter().filter(|barred| barred.bar != Bar::Visited).map(|&Barred { hex, bar }| {
            let Bar::Outranked { priority, by, best } = bar else {
                return format!("{hex}: {bar}.");
            };
            let threats: Vec<UnitId> = position.threateners(side, hex).take(2).collect();
            let cause = match priority {
                Priority::Sixth | Priority::LaterEnemyHeld => {
                    format!("held by {}", scenario.names(position.stack(hex)))
                }
                Priority::Second => "off the road".into(),
                _ if threats.is_empty() => "not farther".into(),
                _ => format!("threatened by {}", scenario.names(&threats)),
            };
            match priority.number().zip(best.number()) {
                Some((own, best)) => {
                    format!("{hex}: {cause}, so priority {own}, and {by} is {best}.")
                }
                None => format!("{hex}: {cause}, and {by} is {best}."),
            }
        });
    let lines: Vec<String> = lines.collect();
    if !lines.is_empty() {
        card(ui, |ui| {
            ui.label(strong(format!("Why not elsewhere at step {}?", step + 1), INK));
            ui.label(egui::RichText::new(lines.join("\n")).size(12.0));
        });
    }
}
