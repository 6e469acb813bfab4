//! The projected score against par, for the top bar.

use bevy_egui::egui::{self, Align2, Color32, Sense, Stroke, Ui, vec2};
use skedaddle_ai::Projection;
use skedaddle_rules::{Position, Side};

use crate::playback::forecast::Forecast;
use crate::theme::{self, DIM, GOLD, LOST, PAPER, SAVED_BARE, TRACK};

/// The points either side of par that the scale shows.
const SPAN: f64 = 20.0;

pub struct Gauge {
    pub heading: String,
    verdict: String,
    /// The points by which whoever is looking does better than par.
    lead: Option<f64>,
}

impl Gauge {
    pub fn of(position: &Position, forecast: &Forecast, eyes: Side) -> Self {
        let projection = forecast.latest.as_ref();
        let side = position.scenario().withdrawing;
        let score = position.snapshot().score;
        let par = f64::from(score.par);
        let [final_score, projected] =
            if eyes == side { ["Score", "Projected"] } else { ["Enemy scored", "Enemy projected"] };
        let draw = f64::from(position.rules().score.draw);
        let task = || {
            if eyes == side {
                format!("Score over {:.1}", par + draw)
            } else {
                format!("Hold him under {:.1}", par - draw)
            }
        };
        let (figure, heading, verdict) = match projection {
            _ if position.clock().over => {
                let total = f64::from(score.total());
                let verdict = score.winner.map_or("Drawn".into(), |side| format!("{side} victory"));
                (Some(total), format!("{final_score} {total:.1}, par {par:.1}"), verdict)
            }
            _ if position.scenario().victory.par_is_hidden => {
                let heading =
                    projection.map(|projection| format!("{projected} {:.0}", projection.score));
                (
                    None,
                    heading.unwrap_or("Fog hides the score".into()),
                    "Par is told at the end".into(),
                )
            }
            _ if position.viewer() == Some(side.enemy()) => {
                (None, task(), "Fog hides the score".into())
            }
            _ if forecast.is_withheld => (None, task(), "One plan does it".into()),
            Some(projection) => {
                let heading = format!("{projected} {:.0}, par {par:.1}", projection.score);
                (Some(projection.score), heading, chances(projection))
            }
            None => (None, format!("Par {par:.1}"), "Reckoning the chances".into()),
        };
        Self {
            heading,
            verdict,
            lead: figure.map(|figure| if eyes == side { figure - par } else { par - figure }),
        }
    }

    pub fn colour(&self) -> Color32 {
        self.lead.map_or(DIM, |lead| if lead > 0.0 { SAVED_BARE } else { LOST })
    }

    /// The bar goes to the right when things go well for whoever is looking.
    pub fn show(&self, ui: &mut Ui, position: &Position, width: f32) {
        let (rect, response) = ui.allocate_exact_size(vec2(width, 46.0), Sense::hover());
        let (painter, middle) = (ui.painter(), rect.left_center() + vec2(0.0, 1.0));
        painter.text(
            middle - vec2(0.0, 4.0),
            Align2::LEFT_BOTTOM,
            &self.heading,
            theme::bold(ui),
            PAPER,
        );
        painter.text(
            middle + vec2(0.0, 5.0),
            Align2::LEFT_TOP,
            &self.verdict,
            theme::small(ui),
            DIM,
        );
        let scale = egui::Rect::from_min_size(middle - vec2(0.0, 2.0), vec2(width - 16.0, 5.0));
        painter.rect_filled(scale, 2, TRACK);
        if let Some(lead) = self.lead {
            let reach = scale.width() / 2.0 * (lead / SPAN).clamp(-1.0, 1.0) as f32;
            let bar = egui::Rect::from_two_pos(
                scale.center_top(),
                scale.center_bottom() + vec2(reach, 0.0),
            );
            painter.rect_filled(bar, 0, self.colour());
        }
        painter.vline(scale.center().x, scale.y_range().expand(2.0), Stroke::new(1.5, GOLD));
        let side = position.scenario().withdrawing;
        response.on_hover_text(format!(
            "The {side} side wins by scoring over par, and the {} side by keeping it under; within {} is a draw. The projection is the middle score of many games played on from here between veterans.",
            side.enemy(),
            position.rules().score.draw
        ));
    }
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
