//! Each port's and beach's queue: who sails when, and who will be left ashore.

use std::collections::BTreeMap;

use bevy_egui::egui::{RichText, Ui, vec2};
use skedaddle_ai::Role;
use skedaddle_rules::{Men, Mode, Order, Position, Sailing, Side, SiteId, SiteKind, State};

use super::Desk;
use super::theme::{
    self, DANGER, FAINT, GO, INK, SHIP, button, capitalised, note, row, section, strong,
};
use crate::battle::{Battle, Command};

pub fn show(ui: &mut Ui, desk: &mut Desk, position: &Position, battle: Option<&Battle>) {
    let scenario = position.scenario();
    if scenario.withdrawing != Side::Union || position.clock().over {
        return;
    }
    let commands =
        battle.is_some_and(|battle| battle.awaits_player() && position.clock().side == Side::Union);
    let mut shown = false;
    for (id, site) in (0..).map(SiteId).zip(scenario.map.sites()) {
        let sailings = position.forecast(id);
        if sailings.is_empty() && site.kind == SiteKind::Beach {
            continue;
        }
        shown = true;
        section(ui, capitalised(site.name(&scenario.map)));
        let (rate, lift) =
            (scenario.rate(site.kind, position.hour()), scenario.lift(site.kind, position.hour()));
        note(
            ui,
            format!(
                "{} · {rate} an hour now, {lift} points in the time left",
                capitalised(site.kind)
            ),
        );
        if position.is_closed(id) {
            ui.label(strong("The enemy holds the port, and nothing loads.", DANGER));
        }
        for (place, sailing) in (0..).zip(&sailings) {
            line(ui, desk, position, sailing, place, commands);
        }
    }
    if shown && scenario.map.exits(Side::Union).is_empty() {
        ui.label(match left_ashore(position, battle) {
            Men::NONE => strong("At this rate every man gets away.", GO),
            men => strong(format!("At this rate {men} men are left ashore."), DANGER),
        })
        .on_hover_text("If no quay stands idle once its next unit can be there, and units with no orders sail from a port with their equipment.");
    }
}

/// `ahead` is the number of units before it.
fn line(
    ui: &mut Ui,
    desk: &mut Desk,
    position: &Position,
    sailing: &Sailing,
    ahead: u16,
    commands: bool,
) {
    let (scenario, unit) = (position.scenario(), sailing.unit);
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
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding = vec2(6.0, 0.0);
        let (movable, loaded) = (
            commands && ahead > 0,
            f64::from(sailing.berth.loaded) / f64::from(sailing.cost).max(0.001),
        );
        theme::bar(
            ui,
            vec2(ui.available_width() - if movable { 76.0 } else { 0.0 }, 7.0),
            theme::RULE,
            &[(loaded as f32, SHIP)],
        );
        if movable {
            desk.on(button(ui, "Move up"), Command::Give(Order::Queue { unit, place: ahead }));
        }
    });
}

/// Loads the queues, and then everyone else as they could come in, until the game ends.
fn left_ashore(position: &Position, battle: Option<&Battle>) -> Men {
    let (scenario, map) = (position.scenario(), position.map());
    let (standing, mut ashore) = (battle.map(Battle::standing).unwrap_or_default(), Men::NONE);
    let mut coming = Vec::new();
    for id in scenario.army(Side::Union).filter(|&id| position[id].in_play()) {
        let nearest = map.sites().iter().min_by_key(|site| {
            (site.kind == SiteKind::Beach, site.hexes[0].distance(position[id].hex()))
        });
        let usual = nearest.map(|site| {
            (
                site.hexes[0],
                if site.kind == SiteKind::Port {
                    Mode::WithEquipment
                } else {
                    Mode::WithoutEquipment
                },
            )
        });
        let (bound, berth) = (standing.get(&id), position[id].passage.berth);
        let (hex, mode) = match (berth, bound, usual) {
            (Some(berth), ..) => (map.site(berth.site).hexes[0], berth.mode),
            (_, Some(&Role::Embark(hex, mode)), _) | (.., Some((hex, mode))) => (hex, mode),
            _ => continue,
        };
        let way = battle
            .filter(|_| berth.is_none())
            .and_then(|battle| battle.itinerary(id, Role::Embark(hex, mode)));
        let arrives = position.hour()
            + way.map_or(0, |(_, turns)| turns - 1) * u32::from(scenario.calendar.hours_per_turn);
        let cost =
            position.shipping_cost(id, mode) - berth.map(|berth| berth.loaded).unwrap_or_default();
        coming.extend(
            map.site_at(hex).map(|site| {
                (berth.map_or(u32::MAX, |berth| berth.ticket), arrives, id, site, cost)
            }),
        );
    }
    coming.sort_unstable();
    let mut room = BTreeMap::new();
    for (_, arrives, id, site, cost) in coming {
        let lift = scenario.lift(map.site(site).kind, arrives);
        let room = room.entry(site).or_insert(lift);
        *room = lift.min(*room) - cost;
        if room.thousandths() < 0 || position.is_closed(site) {
            ashore += position[id].men();
        }
    }
    ashore
}
