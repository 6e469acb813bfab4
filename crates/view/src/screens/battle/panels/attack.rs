//! An attack or a bombardment, weighed before it is made.

use std::collections::BTreeSet;

use bevy_egui::egui::{RichText, Ui, vec2};
use skedaddle_rules::{CombatResult, Fate, Hex, Men, Position, RetreatKind, UnitId, ratio};

use super::buttons::Buttons;
use crate::app::actions::Action;
use crate::app::words::{capitalised, plural, sentence, shortened};
use crate::screens::battle::choices::Outlook;
use crate::screens::battle::commands::Command;
use crate::screens::battle::preview::{Preview, may_lead};
use crate::theme::{
    self, DANGER, FAINT, GO, INK, WARNING, button, card, note, primary, row, strong, title,
};

pub fn show(
    ui: &mut Ui,
    buttons: &mut Buttons,
    position: &Position,
    selected: Option<UnitId>,
    preview: &Preview,
) {
    let verb = preview.order().verb().title();
    title(ui, format!("{verb} {}", position.scenario().names(position.stack(preview.hex()))));
    if theme::is_compact(ui) {
        ui.label(strong(preview.in_brief(position), INK));
    }
    let position = &*preview.stage(position);
    if let Some(&(unit, _)) = preview.approach() {
        let (name, to) = (&position.scenario()[unit].name, position[unit].hex());
        note(
            ui,
            format!("Nothing moves until you confirm. Then {name} will march to {to}, and attack."),
        );
    }
    if let (Some(unit), stands @ [_, _, ..]) = (selected, preview.stands()) {
        ui.horizontal_wrapped(|ui| {
            ui.label("From");
            for &stand in stands {
                buttons.on(
                    theme::choice(ui, &stand.to_string(), stand == position[unit].hex()),
                    Command::AttackFrom(stand),
                );
            }
        });
    }
    match *preview {
        Preview::Attack { ref units, hex, outlook, .. } => {
            attackers(ui, buttons, position, units, hex);
            if position.odds(units, hex).unescorted {
                ui.label("Trains with no escort are taken without a roll.");
            } else if position.odds(units, hex).token {
                ui.label(strong(
                    "So few are only a token. Whatever the dice, they are bloodily repulsed.",
                    DANGER,
                ));
            } else {
                odds(ui, position, units, hex);
                ways_back(ui, buttons, position, units[0], hex, outlook);
            }
            price(ui, position, units, hex);
        }
        Preview::Bombard { unit, hex } => barrage(ui, position, unit, hex),
    }
    if theme::is_compact(ui) {
        return;
    }
    buttons.on(primary(ui, verb, &buttons.key(Action::Choose), DANGER), Command::Confirm);
    buttons.on(theme::verb(ui, "Not now", &buttons.key(Action::Cancel), None), Command::Cancel);
}

/// The modifiers of one unit, or of a whole force.
fn modifiers(
    ui: &mut Ui,
    position: &Position,
    (units, hex): (&[UnitId], Hex),
    attacking: bool,
    unit: Option<UnitId>,
) {
    let own = position
        .modifiers(units, hex)
        .into_iter()
        .filter(|modifier| (modifier.attacking, modifier.unit) == (attacking, unit));
    let words: Vec<String> = own
        .map(|modifier| {
            format!("{} \u{d7}{}", modifier.factor, f32::from(modifier.percent) / 100.0)
        })
        .collect();
    if !words.is_empty() {
        note(
            ui,
            format!("{}{}", if unit.is_some() { "      " } else { "All: " }, words.join(", ")),
        );
    }
}

fn numbers(position: &Position, id: UnitId) -> RichText {
    let guns = position
        .gun_morale(id)
        .map(|_| format!(", {}", plural(position[id].strength.guns, "gun")))
        .unwrap_or_default();
    RichText::new(format!("{}{guns}", position[id].men())).small()
}

fn attackers(ui: &mut Ui, buttons: &mut Buttons, position: &Position, units: &[UnitId], hex: Hex) {
    let scenario = position.scenario();
    let odds = position.odds(units, hex);
    ui.spacing_mut().item_spacing.y = 2.0;
    row(ui, strong(odds.attack.to_string(), INK), |ui| ui.label(strong("Attack", INK)));
    for id in position.attackers(position.clock().side, hex) {
        row(ui, numbers(position, id), |ui| {
            buttons.on(
                ui.checkbox(&mut units.contains(&id), shortened(&scenario[id].name, 20)),
                Command::ToggleAttacker(id),
            );
            ui.spacing_mut().button_padding = vec2(5.0, 0.0);
            if id == units[0] {
                ui.label(RichText::new("leads").small().color(FAINT));
            } else if may_lead(position, id, hex).is_ok() {
                buttons.on(
                    button(ui, "lead")
                        .on_hover_text("The loser retreats away from the main attacker."),
                    Command::Lead(id),
                );
            }
        });
        modifiers(ui, position, (units, hex), true, Some(id));
        if units.contains(&id) && position[id].strength.guns > 0 && position.spare_crews(id) == 0 {
            note(ui, "      no spare crew: losses may cost a gun");
        }
    }
    modifiers(ui, position, (units, hex), true, None);
    ui.add_space(3.0);
    row(ui, strong(odds.defence.to_string(), INK), |ui| ui.label(strong("Defence", INK)));
    for &id in position.stack(hex) {
        row(ui, numbers(position, id), |ui| ui.label(&scenario[id].name));
        modifiers(ui, position, (units, hex), false, Some(id));
    }
    modifiers(ui, position, (units, hex), false, None);
    ui.add_space(4.0);
}

fn odds(ui: &mut Ui, position: &Position, units: &[UnitId], hex: Hex) {
    let odds = position.odds(units, hex);
    let rules = position.rules();
    let dice = if odds.overrun { "overrun".into() } else { format!("two dice {:+}", odds.shift) };
    let heading = format!("{}: {dice}", ratio(odds.attack, odds.defence));
    row(ui, RichText::new("your loss / theirs").small().color(FAINT), |ui| {
        ui.label(strong(heading, INK))
    });
    for (result, chances) in
        CombatResult::ALL.into_iter().zip(odds.chances(rules)).filter(|&(_, chances)| chances > 0)
    {
        let [ours, fallen, prisoners] = odds.losses(rules, result);
        let share = f32::from(chances) / 36.0;
        let colour = [DANGER, DANGER, WARNING, GO, GO][result as usize];
        row(ui, RichText::new(format!("{ours} / {}", fallen + prisoners)).small(), |ui| {
            theme::bar(ui, vec2(36.0, 8.0), theme::RULE, &[(share, colour)]);
            ui.label(strong(format!("{:.0}%", share * 100.0), colour))
                .on_hover_text(format!("{chances} in 36"));
            ui.label(capitalised(result));
        });
    }
    ui.add_space(4.0);
}

/// What it costs whatever the dice, and whether it may be late.
fn price(ui: &mut Ui, position: &Position, units: &[UnitId], hex: Hex) {
    let (scenario, fatigue) = (position.scenario(), &position.rules().fatigue);
    if position.odds(units, hex).confused {
        ui.label(strong(
            "At night doubles are a bloody repulse, and all who attack end disordered.",
            WARNING,
        ));
    }
    let is_spent = |id: &UnitId| {
        position[*id].condition.fatigue.saturating_add(fatigue.attack) >= fatigue.spent
    };
    let spent: Vec<UnitId> = units.iter().copied().filter(is_spent).collect();
    if !spent.is_empty() {
        ui.label(strong(
            sentence(format!("It will leave {} spent", scenario.names(&spent))),
            WARNING,
        ));
    } else if fatigue.attack > 0 {
        note(ui, format!("It adds {} fatigue, win or lose.", fatigue.attack));
    }
    let leaders: BTreeSet<_> = units
        .iter()
        .filter_map(|&id| position.leader_to_urge(id))
        .map(|leader| (&leader.name, leader.rating))
        .collect();
    for (name, rating) in leaders {
        ui.label(strong(
            format!("{name}: {} in 6 that he is late, and it is called off.", 6 - rating),
            WARNING,
        ));
    }
}

/// Where the loser could go and what it would cost him, which is what boxing him in is for.
fn ways_back(
    ui: &mut Ui,
    buttons: &mut Buttons,
    position: &Position,
    main: UnitId,
    hex: Hex,
    mut shown: RetreatKind,
) {
    ui.spacing_mut().item_spacing.y = 5.0;
    card(ui, |ui| {
        ui.spacing_mut().button_padding.y = 1.0;
        if theme::pick(
            ui,
            &mut shown,
            [(RetreatKind::Retreat, "If driven back"), (RetreatKind::Rout, "If routed")],
        ) {
            buttons.command.write(Command::Outlook(shown));
        }
        let Some(outlook) = Outlook::of(position, hex, position[main].hex(), shown) else { return };
        let trapped =
            position.stack(hex).iter().find_map(|&id| position.rearguard(id)?.trap(position));
        ui.label(match (trapped, outlook.loss) {
            (Some(trap), _) => strong(format!("The rearguard is {trap}, and must give up."), GO),
            _ if outlook.fates.iter().all(|(_, fate)| *fate == Fate::Surrenders) => {
                strong("There is no way out: all surrender.", GO)
            }
            _ if outlook.ends.is_empty() => strong("No route leaves a man: all are taken.", GO),
            (None, Men::NONE) => RichText::new(
                "They get away free. Threaten the hexes behind them to make them pay.",
            ),
            (None, loss) => strong(format!("Their best route costs {loss} more men."), GO),
        });
    });
}

fn barrage(ui: &mut Ui, position: &Position, unit: UnitId, hex: Hex) {
    note(
        ui,
        format!(
            "{} fires {} guns, on one die.",
            position.scenario()[unit].name,
            position[unit].strength.guns
        ),
    );
    if position[unit].activity.spent > 0 {
        note(
            ui,
            format!("They have marched, and so fire at {}%.", position.rules().bombardment.marched),
        );
    }
    let has_guns = position.stack(hex).iter().any(|&id| position[id].strength.guns > 0);
    for die in 1..=6 {
        let barrage = position.barrage(unit, hex, die);
        let wrecks = if has_guns && barrage.wrecked > 0 {
            format!(", wrecks {}", barrage.wrecked)
        } else {
            String::new()
        };
        let effect = strong(if barrage.disorders { "disorders" } else { "" }, GO);
        row(ui, effect, |ui| ui.label(format!("On a {die}: {} men{wrecks}", barrage.fallen)));
    }
}
