//! Each port's and beach's queue: who sails when, and who will be left ashore.

use bevy_egui::egui::{self, Color32, RichText, Ui, vec2};
use skedaddle_ai::Projection;
use skedaddle_rules::{Mode, Order, Position, Sailing, Side, SiteId, SiteKind, State};

use crate::app::words::{capitalised, plural, sentence, shortened};
use crate::theme::{self, DANGER, FAINT, GO, INK, SHIP, button, note, row, section, strong, tone};

/// Gives the order that was clicked. There are buttons only if the player `commands`.
pub fn show(
    ui: &mut Ui,
    position: &Position,
    eyes: Side,
    commands: bool,
    projection: Option<&Projection>,
) -> Option<Order> {
    let scenario = position.scenario();
    let hidden = position.viewer() == Some(Side::Confederate);
    if scenario.withdrawing != Side::Union || position.clock().over || hidden {
        return None;
    }
    let (nearest_beach, bad) = (nearest_beach(position), tone(eyes != Side::Union));
    let mut clicked = None;
    let mut shown = false;
    for (id, site) in (0..).map(SiteId).zip(scenario.map.sites()) {
        let sailings = position.forecast(id);
        let is_used = |unit| {
            position[unit].passage.voyage.is_some() && site.hexes.contains(&position[unit].hex())
        };
        // A coast has many beaches, of which most are never looked at.
        if sailings.is_empty()
            && site.kind == SiteKind::Beach
            && Some(id) != nearest_beach
            && !scenario.army(Side::Union).any(is_used)
        {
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
                "{} · loads {} {period} now, {lift} in the time left",
                capitalised(site.kind),
                plural(rate, "point")
            ),
        );
        if position.is_closed(id) {
            ui.label(strong("The port is taken, and nothing loads.", bad));
        } else if sailings.is_empty() {
            note(ui, "Nobody is queued.");
        }
        for (place, sailing) in (0..).zip(&sailings) {
            let move_up = Order::Queue { unit: sailing.unit, place };
            if line(ui, position, sailing, bad, commands && position.check(&move_up).is_ok()) {
                clicked = Some(move_up);
            }
            if position.is_kept_ashore(sailing.unit) {
                ui.label(strong("A pursuer is beside it, and no post is: it cannot load.", bad));
            }
        }
    }
    if shown {
        left_ashore(ui, position, eyes, projection);
    }
    clicked
}

/// The one nearest the army, in a battle that has no port.
fn nearest_beach(position: &Position) -> Option<SiteId> {
    let sites = position.map().sites();
    let gap = |hex| {
        position.on_map(Side::Union).map(|unit| position.distance(position[unit].hex(), hex)).min()
    };
    let nearest = (0..)
        .map(SiteId)
        .zip(sites)
        .min_by_key(|(_, site)| site.hexes.iter().map(|&hex| gap(hex)).min());
    nearest.map(|(id, _)| id).filter(|_| sites.iter().all(|site| site.kind == SiteKind::Beach))
}

/// Those who are sure to be, as the queues stand, and those who are likely to be.
fn left_ashore(ui: &mut Ui, position: &Position, eyes: Side, projection: Option<&Projection>) {
    let (scenario, is_own) = (position.scenario(), eyes == Side::Union);
    let late = position.left_ashore(|_| None);
    if !late.is_empty() {
        ui.label(strong(
            sentence(format!("Too late for a ship as the queues stand: {}", scenario.names(&late))),
            tone(!is_own),
        ));
    }
    let Some(projection) = projection else { return };
    let (ashore, stranded) = (position.tally(Side::Union).in_play, &projection.stranded);
    let men = projection.left.roughly().min(ashore);
    let whom = if is_own { "Most at risk" } else { "Likeliest to be caught" };
    let likeliest = match stranded.len() {
        0 => String::new(),
        1..=5 => format!(" {}", sentence(format!("{whom}: {}", scenario.names(stranded)))),
        more => format!(" {whom}: {}, with {} more.", scenario.names(&stranded[..4]), more - 4),
    };
    ui.label(match (men.0 <= ashore.0 / 200 && stranded.is_empty(), is_own) {
        (true, true) => strong("With good leading, hardly a man will be left ashore.", GO),
        (true, false) => strong("As things stand, nearly all of the enemy will get aboard.", DANGER),
        (false, true) => strong(format!("Of the {ashore} men ashore, about {men} are likely to be left, captured or shot.{likeliest}"), theme::WARNING),
        (false, false) => strong(format!("Of the enemy's {ashore} men ashore, you are likely to stop about {men}.{likeliest}"), GO),
    })
    .on_hover_text("The mean of many games played on from here between veterans, who keep your standing orders to leave.");
}

/// Whether its button to move up was clicked.
fn line(ui: &mut Ui, position: &Position, sailing: &Sailing, bad: Color32, movable: bool) -> bool {
    let scenario = position.scenario();
    let unit = sailing.unit;
    let when = sailing
        .hour
        .map_or(strong("too late", bad), |hour| strong(scenario.time_of_day(hour), INK));
    let how = match sailing.berth.mode {
        Mode::WithoutEquipment => "men only".into(),
        Mode::WithEquipment if position[unit].state() == State::Good => "with equipment".into(),
        Mode::WithEquipment => {
            format!("disordered \u{d7}{}", scenario.rules.embarkation.disordered)
        }
    };
    row(ui, when, |ui| {
        ui.label(strong(shortened(&scenario[unit].name, 18), INK));
        ui.label(
            RichText::new(format!("{how}, {} of {}", sailing.berth.loaded, sailing.cost))
                .small()
                .color(FAINT),
        );
    });
    let height = if movable { ui.spacing().interact_size.y } else { 10.0 };
    let across = egui::Layout::left_to_right(egui::Align::Center);
    let progress = ui.allocate_ui_with_layout(vec2(ui.available_width(), height), across, |ui| {
        ui.spacing_mut().button_padding = vec2(6.0, 0.0);
        let loaded = f64::from(sailing.berth.loaded) / f64::from(sailing.cost).max(0.001);
        theme::bar(
            ui,
            vec2(ui.available_width() - if movable { 86.0 } else { 0.0 }, 7.0),
            theme::RULE,
            &[(loaded as f32, SHIP)],
        );
        movable
            && button(ui, "Move up").on_hover_text("The head of the queue loads first.").clicked()
    });
    progress.inner
}
