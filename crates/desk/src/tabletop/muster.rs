//! Campaign turns passing over a roster, between two games.

use serde_json::{Value, json};
use skedaddle_files::{Account, Report, Roster, RosterUpdate};
use skedaddle_rules::{Arm, Men, Rules, Side, State, counted};

use super::Settlement;

/// Lets so many campaign turns pass, and lists who can fight next.
pub fn muster(roster: &Roster, turns: u16) -> Settlement {
    let rules = &roster.scenario.rules;
    let before = roster.accounts();
    let mut after: Vec<Account> = before.iter().map(|old| passed(old, turns, rules)).collect();
    for side in Side::BOTH.into_iter().filter(|_| turns > 0) {
        hand_out_guns(&mut after, side, rules);
    }
    let mut update = RosterUpdate::of(roster);
    for (id, (old, new)) in roster.scenario.units().zip(before.iter().zip(&after)) {
        update.keep(id, old, new);
    }
    update.recount();

    let mut report = Report::default();
    report.heading("The muster".into());
    report.paragraph(match turns {
        0 => "No time passes.".into(),
        1 => "One campaign turn passes.".into(),
        _ => format!("{turns} campaign turns pass."),
    });
    for side in Side::BOTH {
        let army = before.iter().zip(&after).filter(|(_, new)| new.unit.side == side);
        tell(&mut report, side, &army.collect::<Vec<_>>(), rules);
    }
    report.section("How the roster was read", roster.notes.clone());
    let units: Vec<Value> = after.iter().map(|account| unit_json(account, rules)).collect();
    Settlement {
        report,
        json: json!({ "turns": turns, "units": units, "read": roster.notes }),
        dice_left: Vec::new(),
        seeded: false,
        roster: update,
    }
}

/// A unit rallies by one level a turn, and is whole again when its wait is over.
fn passed(old: &Account, turns: u16, rules: &Rules) -> Account {
    let mut new = old.clone();
    if turns == 0 || old.unit.men == Men::NONE {
        return new;
    }
    new.wait = old.wait.saturating_sub(turns);
    let is_routed = old.unit.state == State::Routed;
    new.unit.state = match (old.wait, new.wait) {
        (_, 1..) if old.is_scattered => old.unit.state,
        (0, _) | (_, 1..) if is_routed && turns == 1 => State::Disordered,
        _ => State::Good,
    };
    if new.wait == 0 {
        let crews = (new.unit.men.0 / rules.guns.crew.0.max(1)).saturating_sub(new.unit.guns);
        new.unit.guns += std::mem::take(&mut new.guns_due).min(crews);
        new.is_scattered = false;
    }
    new
}

/// Captured guns that nobody could serve go to spare crews, and then to infantry.
fn hand_out_guns(accounts: &mut [Account], side: Side, rules: &Rules) {
    let mut army: Vec<&mut Account> =
        accounts.iter_mut().filter(|account| account.unit.side == side).collect();
    let spare: u32 = army.iter().map(|account| account.spare_guns).sum();
    let mut left = spare;
    for arm in [Arm::Artillery, Arm::Infantry] {
        for account in army.iter_mut().filter(|own| own.unit.arm == arm && own.is_available()) {
            let served = account.spare_crews(rules).min(left);
            account.unit.guns += served;
            account.guns_taken += served;
            left -= served;
        }
    }
    for account in army {
        account.spare_guns = account.spare_guns.min(left);
        left -= account.spare_guns;
    }
}

fn unit_json(account: &Account, rules: &Rules) -> Value {
    let unit = &account.unit;
    json!({
        "name": unit.name, "side": unit.side, "arm": unit.arm,
        "available": account.is_available(), "refit_turns": account.wait,
        "men": unit.men, "castings": rules.castings_left(unit.men), "guns": unit.guns,
        "morale": unit.morale, "state": unit.state,
        "men_lost": account.men_lost, "guns_lost": account.guns_lost,
        "guns_taken": account.guns_taken, "spare_guns": account.spare_guns,
    })
}

fn tell(report: &mut Report, side: Side, army: &[(&Account, &Account)], rules: &Rules) {
    if army.is_empty() {
        return;
    }
    let sum = |count: fn(&Account) -> u32| {
        army.iter().fold(0, |all, (_, new)| count(new).saturating_add(all))
    };
    let spare = match sum(|own| own.spare_guns) {
        0 => String::new(),
        guns => format!(" It has no crews for {}.", counted(guns, "captured gun")),
    };
    report.heading(format!("The {side} army"));
    report.paragraph(format!(
        "It can field {} and {}. So far it has lost {} and {}, and taken {}.{spare}",
        Men(sum(|own| if own.is_available() { own.unit.men.0 } else { 0 })).counted(),
        counted(sum(|own| if own.is_available() { own.unit.guns } else { 0 }), "gun"),
        Men(sum(|own| own.men_lost.0)).counted(),
        counted(sum(|own| own.guns_lost), "gun"),
        counted(sum(|own| own.guns_taken + own.spare_guns), "gun"),
    ));
    for (title, is_available) in [("can fight", true), ("cannot fight", false)] {
        let own = army.iter().filter(|(_, new)| new.is_available() == is_available);
        let lines = own.map(|(old, new)| line(old, new, rules)).collect();
        report.section(&format!("{side} units that {title}"), lines);
    }
}

fn line(old: &Account, new: &Account, rules: &Rules) -> String {
    let unit = &new.unit;
    if unit.men == Men::NONE {
        return format!("{}: lost.", unit.name);
    }
    let castings = counted(rules.castings_left(unit.men), "casting");
    let mut parts = vec![format!("{} ({castings})", unit.men.counted())];
    parts.extend((unit.guns > 0).then(|| match unit.arm {
        Arm::Infantry => format!("{} served as {}", counted(unit.guns, "gun"), unit.morale.lower()),
        _ => counted(unit.guns, "gun"),
    }));
    parts.extend((unit.state != State::Good).then(|| unit.state.to_string()));
    let turns = counted(new.wait.into(), "more turn");
    let mut news = Vec::new();
    news.extend(match (old.wait, new.wait, old.is_scattered) {
        (_, 1.., true) => Some(format!("Its stragglers need {turns} to return")),
        (_, 1.., false) => Some(format!("It refits for {turns}")),
        (1.., 0, true) => Some("Its stragglers have returned".into()),
        (1.., 0, false) => Some("It has refitted".into()),
        _ => (old.unit.state != unit.state).then(|| "It has rallied".into()),
    });
    let issued = unit.guns - old.unit.guns;
    news.extend((issued > 0).then(|| format!("It is issued {}", counted(issued, "gun"))));
    news.insert(0, parts.join(", "));
    format!("{}: {}.", unit.name, news.join(". "))
}
