//! Each port's and beach's queue: who sails when, and who will be left ashore.

use bevy_egui::egui::{RichText, Ui, vec2};
use skedaddle_rules::{Men, Mode, Order, Position, Sailing, Side, SiteId, SiteKind, State, UnitId};

use crate::theme::{self, DANGER, FAINT, GO, INK, SHIP, button, note, row, section, strong};
use crate::words::capitalised;

/// Where a unit that is in no queue would sail from, how, and the hour at which it could be there.
pub type Bound = Option<(SiteId, Mode, u32)>;

/// A unit with no orders goes to the nearest port with its equipment, or else to a beach.
pub fn usual_site(position: &Position, unit: UnitId) -> Option<(SiteId, Mode)> {
    let sites = (0..).map(SiteId).zip(position.map().sites());
    let (id, site) = sites.min_by_key(|(_, site)| {
        (site.kind == SiteKind::Beach, site.hexes[0].distance(position[unit].hex()))
    })?;
    Some((
        id,
        if site.kind == SiteKind::Port { Mode::WithEquipment } else { Mode::WithoutEquipment },
    ))
}

/// Gives the order that was clicked. There are buttons only if the player `commands`.
pub fn show(
    ui: &mut Ui,
    position: &Position,
    commands: bool,
    bound: impl Fn(UnitId) -> Bound,
) -> Option<Order> {
    let scenario = position.scenario();
    let hidden = position.viewer() == Some(Side::Confederate);
    if scenario.withdrawing != Side::Union || position.clock().over || hidden {
        return None;
    }
    let mut clicked = None;
    let mut shown = false;
    for (id, site) in (0..).map(SiteId).zip(scenario.map.sites()) {
        let sailings = position.forecast(id);
        if sailings.is_empty() && site.kind == SiteKind::Beach {
            continue;
        }
        shown = true;
        section(ui, capitalised(site.name(&scenario.map)));
        let rate = scenario.rate(site.kind, position.hour());
        let lift = scenario.lift(site.kind, position.hour());
        let period = if scenario.calendar.minutes_counted() == 60 { "an hour" } else { "a turn" };
        note(
            ui,
            format!(
                "{} · {rate} {period} now, {lift} points in the time left",
                capitalised(site.kind)
            ),
        );
        if position.is_closed(id) {
            ui.label(strong("The enemy holds the port, and nothing loads.", DANGER));
        }
        for (place, sailing) in (0..).zip(&sailings) {
            let move_up = Order::Queue { unit: sailing.unit, place };
            if line(ui, position, sailing, commands && position.check(&move_up).is_ok()) {
                clicked = Some(move_up);
            }
        }
    }
    if shown && scenario.map.exits(Side::Union).is_empty() {
        ui.label(match position.left_ashore(bound).into_iter().map(|id| position[id].men()).sum() {
            Men::NONE => strong("At this rate every man gets away.", GO),
            men => strong(format!("At this rate {men} men are left ashore."), DANGER),
        })
        .on_hover_text("If no quay stands idle once its next unit can be there, and units with no orders sail from a port with their equipment.");
    }
    clicked
}

/// Whether its button to move up was clicked.
fn line(ui: &mut Ui, position: &Position, sailing: &Sailing, movable: bool) -> bool {
    let scenario = position.scenario();
    let unit = sailing.unit;
    let when = sailing
        .hour
        .map_or(strong("too late", DANGER), |hour| strong(scenario.time_of_day(hour), INK));
    let how = match sailing.berth.mode {
        Mode::WithoutEquipment => "men only".into(),
        Mode::WithEquipment if position[unit].state() == State::Good => "with equipment".into(),
        Mode::WithEquipment => {
            format!("disordered \u{d7}{}", scenario.rules.embarkation.disordered)
        }
    };
    row(ui, when, |ui| {
        ui.label(strong(&scenario[unit].name, INK));
        ui.label(
            RichText::new(format!("{how}, {} of {}", sailing.berth.loaded, sailing.cost))
                .size(12.0)
                .color(FAINT),
        );
    });
    let progress = ui.horizontal(|ui| {
        ui.spacing_mut().button_padding = vec2(6.0, 0.0);
        let loaded = f64::from(sailing.berth.loaded) / f64::from(sailing.cost).max(0.001);
        theme::bar(
            ui,
            vec2(ui.available_width() - if movable { 76.0 } else { 0.0 }, 7.0),
            theme::RULE,
            &[(loaded as f32, SHIP)],
        );
        movable && button(ui, "Move up").clicked()
    });
    progress.inner
}
