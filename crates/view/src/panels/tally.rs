//! Where the withdrawing army's men are, for the top bar.

use bevy_egui::egui::{Align, Align2, Layout, Ui, pos2, vec2};
use skedaddle_rules::{Men, Side};

use super::moment::Moment;
use crate::theme::{self, DIM, LOST, SAVED, SAVED_BARE, TRACK};

/// Blue is what is good for whoever is looking, and red what is bad.
pub fn show(ui: &mut Ui, moment: &Moment, eyes: Side, width: f32) {
    let (side, tally) = (moment.scenario.withdrawing, &moment.tally);
    let all = tally.saved() + tally.in_play + tally.lost();
    let share = |men: Men| men.0 as f32 / all.0.max(1) as f32;
    let is_guessed = moment.viewer == Some(side.enemy());
    let (away, lost, [whole, bare, gone]) = if eyes == side {
        ("away", "lost", [SAVED, SAVED_BARE, LOST])
    } else {
        (if is_guessed { "seen to go" } else { "escaped" }, "casualties", [LOST, LOST, SAVED_BARE])
    };
    let (present, whose) = if is_guessed {
        (format!("~{} sighted", tally.in_play.roughly()), ", as far as is known")
    } else {
        (format!("{} on the map", tally.on_map()), "")
    };
    let parts = [
        (tally.with_equipment, whole),
        (tally.without_equipment + tally.stragglers, bare),
        (tally.on_map(), TRACK),
        (tally.awaited, TRACK.lerp_to_gamma(theme::FRAME, 0.55)),
        (tally.lost(), gone),
    ];
    ui.allocate_ui_with_layout(vec2(width, 46.0), Layout::top_down(Align::Min), |ui| {
        ui.add_space(10.0);
        let bar = theme::bar(ui, vec2(width, 9.0), TRACK, &parts.map(|(men, colour)| (share(men), colour)));
        let label = |words: String, colour, x, anchor| {
            ui.painter().text(pos2(x, bar.rect.bottom() + 4.5), anchor, words, theme::small(ui), colour)
        };
        let left = label(format!("{} {away}", tally.saved()), bare, bar.rect.left(), Align2::LEFT_TOP);
        let right = label(format!("{} {lost}", tally.lost()), gone, bar.rect.right(), Align2::RIGHT_TOP);
        if right.left() - left.right() > present.len() as f32 * theme::small(ui).size * 0.56 {
            label(present, DIM, left.right().midpoint(right.left()), Align2::CENTER_TOP);
        }
        ui.add_space(18.0);
        bar.on_hover_text(format!(
            "{side} men{whose}\n{} away with equipment\n{} away without\n{} stragglers\n{} yet to arrive\n{} captured\n{} killed and wounded",
            tally.with_equipment, tally.without_equipment, tally.stragglers, tally.awaited, tally.captured, tally.fallen
        ));
    });
}
