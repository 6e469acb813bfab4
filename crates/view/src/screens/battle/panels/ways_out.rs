//! The selected units' ways out, with when each would sail.

use bevy_egui::egui::{RichText, Ui};
use skedaddle_ai::Itinerary;
use skedaddle_rules::{Mode, Order, Side, SiteId, SiteKind, Task, UnitId};

use super::buttons::Buttons;
use super::home_port;
use crate::app::actions::Action;
use crate::app::words::{capitalised, plural};
use crate::screens::battle::boats;
use crate::screens::battle::commands::Command;
use crate::screens::battle::view::View;
use crate::theme::{self, INK, detailed, note, strong, verb};

fn shipping_hint(mode: Mode) -> &'static str {
    if mode == Mode::WithEquipment {
        "It goes there and queues. It scores in full, but takes more shipping points to load."
    } else {
        "It goes there and queues, and leaves its equipment and any guns. It takes few shipping points to load, but does not score in full."
    }
}

/// Standing orders to go to a way out and leave by it.
pub fn show(ui: &mut Ui, buttons: &mut Buttons, view: &View, id: UnitId) {
    let position = view.position();
    let alone = view.selection.units.len() == 1;
    let scenario = position.scenario();
    let here = position[id].hex();
    let side = scenario[id].side;
    if side != scenario.withdrawing {
        return;
    }
    let distance = |tasks: &[Task]| {
        view.itinerary(id, tasks).filter(|_| alone).map(|Itinerary { way, turns }| {
            if way.len() > 1 || turns > 1 { plural(turns.max(1), "turn") } else { "at hand".into() }
        })
    };
    if !scenario.map.exits(side).is_empty() && view.lesson.is_none() {
        let words = format!(
            "Withdraw by road{}",
            distance(&Task::withdraw(&scenario.map, side))
                .map(|turns| format!(" ({turns})"))
                .unwrap_or_default()
        );
        buttons.on(
            verb(ui, &words, &buttons.key(Action::Leave), None)
                .on_hover_text("A standing order: march to the nearest exit, and leave by it."),
            Command::Stand(Task::withdraw(&scenario.map, side)),
        );
    }
    if let Some((_, port)) =
        home_port::odds(position, id, Mode::WithEquipment).filter(|_| alone && side == Side::Union)
    {
        let which = if position[id].passage.port.is_some() {
            "its corps' port"
        } else {
            "the first port with room"
        };
        note(ui, format!("The odds below are for the next battle, from {port}, {which}."));
    }
    let mut sites: Vec<_> = (0..).map(SiteId).zip(scenario.map.sites()).collect();
    sites.sort_by_key(|(_, site)| {
        (site.kind == SiteKind::Beach, position.distance(site.hexes[0], here))
    });
    for (site_id, site) in sites.into_iter().take(4) {
        let taken = |&mode: &Mode| {
            view.selection.units.iter().any(|&unit| position.takes(site_id, unit, mode).is_ok())
        };
        let modes: Vec<Mode> =
            [Mode::WithEquipment, Mode::WithoutEquipment].into_iter().filter(taken).collect();
        let Some(&first) = modes.first() else { continue };
        let away = distance(&Task::embark(&scenario.map, site.hexes[0], first)).unwrap_or_default();
        ui.add_space(2.0);
        theme::row(ui, RichText::new(away).small(), |ui| {
            ui.label(strong(capitalised(format!("embark at {}", site.name(&scenario.map))), INK))
        });
        ui.horizontal_wrapped(|ui| {
            for mode in modes {
                let words = if mode == Mode::WithEquipment { "With equipment" } else { "Men only" };
                let points = if alone { prospect(view, id, site_id, mode) } else { String::new() };
                let at_hand = Order::Embark {
                    unit: id,
                    mode,
                    hex: view.lesson.is_none().then_some(site.hexes[0]),
                };
                let now = alone
                    && position.map().reaches(here, site_id)
                    && position.check(&at_hand).is_ok();
                buttons.on(
                    detailed(ui, words, &points, None).on_hover_text(shipping_hint(mode)),
                    if now {
                        Command::Give(at_hand)
                    } else {
                        Command::Stand(Task::embark(&scenario.map, site.hexes[0], mode))
                    },
                );
            }
        });
    }
}

/// What it would cost a unit, when it would sail, and its odds of reaching a campaign's next battle.
fn prospect(view: &View, id: UnitId, site: SiteId, mode: Mode) -> String {
    let position = view.position();
    let sailings = boats::sailings(&view.battle, &view.army, site, &[(id, mode)]);
    let hour = sailings.iter().find(|sailing| sailing.unit == id).and_then(|sailing| sailing.hour);
    let calendar = &position.scenario().calendar;
    let when = hour.map_or("too late to sail".into(), |hour| {
        let turn =
            (1..=calendar.turns).rfind(|&turn| calendar.first_hour(turn) < hour).unwrap_or(1);
        format!("sails on turn {turn}")
    });
    let odds = home_port::odds(position, id, mode).map(|(odds, _)| format!("\n{odds}"));
    format!(
        "\n{} to load\n{when}{}",
        plural(position.shipping_cost(id, mode), "point"),
        odds.unwrap_or_default()
    )
}
