//! `check`, `verify` and `scenarios`.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use skedaddle_files::{Access, Problems, Record, ScenarioFile, built_in};
use skedaddle_rules::{Men, Mode, RULES_VERSION, Scenario, ShippingPoints, Side};

pub fn scenario(path: &Path, access: &Access, out: &mut dyn Write) -> Result<()> {
    let file = super::open_battle(path, &[], access)?;
    file.all_warnings().iter().for_each(super::warn);
    if let Some(campaign) = file.campaign() {
        let battles =
            campaign.stages.iter().map(|stage| &*stage.name).collect::<Vec<_>>().join(", then ");
        writeln!(out, "{}: {} is in order: {battles}.", path.display(), campaign.name)?;
    }
    let scenario = &file.scenario;
    let survey = file.scenario.map.survey();
    writeln!(out, "{}: {} is in order.", file.source().name(), scenario.name)?;
    writeln!(
        out,
        "Hexes {} to {}, {} turns from {}.",
        survey.first,
        survey.last,
        scenario.calendar.turns,
        scenario.date_and_time(0)
    )?;
    for side in Side::BOTH {
        let men: Men = scenario.army(side).map(|id| scenario[id].men).sum();
        let task = if side == scenario.withdrawing { "withdraws" } else { "pursues" };
        writeln!(
            out,
            "The {side} side {task}, with {men} men. Counters: {}.",
            scenario.army(side).count()
        )?;
    }
    if scenario.fog {
        writeln!(out, "It is played under fog.")?;
    }
    shipping(scenario, out)?;
    let reckoned = if file.par_is_reckoned() {
        " The file sets no par, so it is from games between veterans."
    } else {
        ""
    };
    Ok(writeln!(
        out,
        "Par is {}, and the {} side wins with a score over {}.{reckoned}",
        scenario.par(),
        scenario.withdrawing,
        scenario.par() + scenario.rules.score.draw
    )?)
}

fn shipping(scenario: &Scenario, out: &mut dyn Write) -> Result<()> {
    if scenario.withdrawing != Side::Union || scenario.map.sites().is_empty() {
        return Ok(());
    }
    let demand = |mode| {
        scenario
            .army(Side::Union)
            .map(|id| scenario.shipping_value(id, mode))
            .sum::<ShippingPoints>()
    };
    let with = demand(Mode::WithEquipment);
    let without = demand(Mode::WithoutEquipment);
    writeln!(
        out,
        "Shipping demand: {with} points with equipment, {without} without. Capacity in the whole game:"
    )?;
    for site in scenario.map.sites() {
        writeln!(
            out,
            "  {:>6} points at {} ({})",
            scenario.lift(site.kind, 0).to_string(),
            site.name(&scenario.map),
            site.kind
        )?;
    }
    Ok(())
}

pub fn record(path: &Path, out: &mut dyn Write) -> Result<()> {
    let record = Record::open(path)?;
    let name = path.display().to_string();
    record.verify(&name).map_err(Problems::from)?;
    let orders = record.orders();
    ensure!(
        !record.was_cut_off(),
        "{name}, line {}: the record is cut off here; the {orders} orders before it verify",
        record.entries().len() + 2
    );
    let clock = record.last().clock;
    let end = if clock.over {
        "the end of the game".into()
    } else {
        format!("turn {}, unfinished", clock.turn)
    };
    let verdict = match record.older_rules() {
        None => format!("verified, {orders} orders to {end}."),
        Some((version, _)) if !record.has_current_rules() => format!(
            "the checksums are right, {orders} orders to {end}. Its rules are older \
             (version {version}, and this release has version {RULES_VERSION}), so the orders were not played again."
        ),
        Some((version, older)) => format!(
            "verified, {orders} orders to {end}. For the first {older} the rules are older \
             (version {version}), so only their checksums were checked."
        ),
    };
    Ok(writeln!(out, "{name}: {verdict}")?)
}

pub fn list(out: &mut dyn Write) -> Result<()> {
    for name in built_in() {
        let file = ScenarioFile::open(name, &[])?;
        let summary = file.campaign().map_or_else(
            || file.scenario.briefing.summary.clone(),
            |campaign| format!("A campaign: {}", campaign.summary),
        );
        writeln!(out, "{name:<20} {summary}")?;
    }
    Ok(())
}
