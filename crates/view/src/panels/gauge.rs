//! The projected score against par, for the top bar.

use bevy_egui::egui::{self, Align, Align2, FontId, Layout, Sense, Stroke, Ui, vec2};
use skedaddle_ai::Projection;
use skedaddle_rules::{Position, Side};

use crate::theme::{self, DIM, GOLD, LOST, PAPER, SAVED_BARE, TRACK};

pub const WIDTH: f32 = 196.0;
/// The points either side of par that the scale shows.
const SPAN: f64 = 20.0;

pub fn show(ui: &mut Ui, position: &Position, projection: Option<&Projection>) {
    let side = position.scenario().withdrawing;
    let score = position.snapshot().score;
    let par = f64::from(score.par);
    let (figure, heading, verdict) = match projection {
        _ if position.clock().over => {
            let total = f64::from(score.total());
            let verdict = score.winner.map_or("Drawn".into(), |side| format!("{side} victory"));
            (Some(total), format!("Score {total:.1}, par {par:.1}"), verdict)
        }
        _ if position.scenario().victory.par_is_hidden => {
            let heading = projection.map(|projection| format!("Projected {:.0}", projection.score));
            (None, heading.unwrap_or("Fog hides the score".into()), "Par is told at the end".into())
        }
        _ if position.viewer() == Some(side.enemy()) => {
            (None, format!("Par {par:.1}"), "Fog hides the score".into())
        }
        Some(projection) => {
            let heading = format!("Projected {:.0}, par {par:.1}", projection.score);
            (Some(projection.score), heading, chances(projection))
        }
        None => (None, format!("Par {par:.1}"), "Reckoning the chances".into()),
    };
    ui.allocate_ui_with_layout(vec2(WIDTH, 46.0), Layout::top_down(Align::Min), |ui| {
        let (rect, response) = ui.allocate_exact_size(vec2(WIDTH, 46.0), Sense::hover());
        let painter = ui.painter();
        painter.text(rect.min + vec2(0.0, 4.0), Align2::LEFT_TOP, heading, theme::bold(13.0), PAPER);
        painter.text(rect.min + vec2(0.0, 29.0), Align2::LEFT_TOP, verdict, FontId::proportional(11.5), DIM);
        let scale = egui::Rect::from_min_size(rect.min + vec2(0.0, 22.0), vec2(WIDTH - 16.0, 5.0));
        painter.rect_filled(scale, 2, TRACK);
        if let Some(figure) = figure {
            let reach = scale.width() / 2.0 * ((figure - par) / SPAN).clamp(-1.0, 1.0) as f32;
            let bar = egui::Rect::from_two_pos(scale.center_top(), scale.center_bottom() + vec2(reach, 0.0));
            painter.rect_filled(bar, 0, if figure > par { SAVED_BARE } else { LOST });
        }
        painter.vline(scale.center().x, scale.y_range().expand(2.0), Stroke::new(1.5, GOLD));
        response.on_hover_text(format!(
            "The {side} side wins by scoring over par, and the {} side by keeping it under; within {} is a draw. The projection is the middle score of many games played on from here between veterans.",
            side.enemy(),
            position.rules().score.draw
        ));
    });
}

fn chances(projection: &Projection) -> String {
    let leader =
        if projection.wins[0] >= projection.wins[1] { Side::BOTH[0] } else { Side::BOTH[1] };
    match (projection.wins[leader as usize] * 10.0).round() as u8 {
        ..=5 => "In the balance".into(),
        10.. => format!("{leader} side all but sure to win"),
        tenths => format!("{leader} side wins {tenths} in 10"),
    }
}
