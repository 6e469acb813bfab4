//! A retreat's steps, and why it could go no other way.

use bevy_egui::egui::{self, Align2, Sense, Ui, vec2};
use skedaddle_chart::in_brief;
use skedaddle_rules::{Bar, Barred, Leg, Men, Position, Priority, Side, UnitId};

use crate::app::words::{capitalised, sentence};
use crate::theme::{self, DANGER, GO, INK, WHITE, card, strong};

/// A route's steps. It gives the one that is clicked.
pub fn legs(ui: &mut Ui, legs: &[Leg], loss_step: Men, marked: usize) -> Option<usize> {
    let mut clicked = None;
    for (step, leg) in legs.iter().enumerate() {
        let detail =
            capitalised(format!("{}: {}, {}", leg.priority.title(), leg.priority, leg.footing));
        let (font, width) = (theme::small(ui), ui.available_width());
        let detail = ui.painter().layout(detail, font, theme::FAINT, width - 30.0);
        let line = theme::bold(ui).size + 4.0;
        let height = (line + 3.0 + detail.size().y).max(ui.spacing().interact_size.y);
        let (rect, response) = ui.allocate_exact_size(vec2(width, height), Sense::click());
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
        painter.text(disc, Align2::CENTER_CENTER, step + 1, theme::bold(ui), WHITE);
        let heading = format!(
            "{} · {}{}",
            leg.hex,
            capitalised(in_brief(leg.priority)),
            if leg.overrides { " · last resort" } else { "" }
        );
        painter.text(text, Align2::LEFT_TOP, heading, theme::bold(ui), INK);
        painter.galley(text + vec2(0.0, line), detail, theme::FAINT);
        let (words, colour) = if loss == Men::NONE {
            ("no loss".into(), GO)
        } else {
            (format!("\u{2212}{loss}"), DANGER)
        };
        painter.text(
            rect.right_top() + vec2(0.0, 1.0),
            Align2::RIGHT_TOP,
            words,
            theme::bold(ui),
            colour,
        );
        clicked = clicked.or(response.clicked().then_some(step));
    }
    clicked
}

/// Why each other neighbour was barred at the step that took a `leg`.
pub fn why_not(ui: &mut Ui, position: &Position, side: Side, leg: Leg, barred: &[Barred]) {
    let others = barred.iter().filter(|barred| barred.bar != Bar::Visited && barred.hex != leg.hex);
    let lines: Vec<String> = others.map(|&barred| reason(position, side, barred)).collect();
    if !lines.is_empty() {
        card(ui, |ui| {
            ui.label(strong(format!("Why {}, and not elsewhere?", leg.hex), INK));
            ui.label(egui::RichText::new(lines.join("\n")).small());
        });
    }
}

/// It speaks of the barred hex alone, since the better one that the rules name may not be on the route.
fn reason(position: &Position, side: Side, Barred { hex, bar }: Barred) -> String {
    let Bar::Outranked { priority, .. } = bar else { return format!("{hex}: {bar}.") };
    let scenario = position.scenario();
    let threats: Vec<UnitId> = position.threateners(side, hex).take(2).collect();
    let cause = match priority {
        Priority::Sixth | Priority::LaterEnemyHeld => {
            format!("held by {}", scenario.names(position.stack(hex)))
        }
        Priority::Second => "off the road".into(),
        Priority::Third => "no farther from the attacker".into(),
        _ if threats.is_empty() => "threatened".into(),
        Priority::Fifth => {
            format!("no farther off, and threatened by {}", scenario.names(&threats))
        }
        _ => format!("threatened by {}", scenario.names(&threats)),
    };
    sentence(format!("{hex} is {cause}"))
}
