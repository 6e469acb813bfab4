//! `check` and `scenarios`.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use skedaddle_files::dots::{self, TheatreFile};
use skedaddle_files::{Access, Playable, ScenarioFile, built_in};
use skedaddle_rules::{Men, Mode, Scenario, ShippingPoints, Side};

pub fn scenario(path: &Path, access: &Access, out: &mut dyn Write) -> Result<()> {
    let file = match access.playable(path, &[])? {
        Playable::Battle(file) => file.with_par(skedaddle_ai::fair_par),
        Playable::Dots(file) => return super::dots::check(file, out),
    };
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
    par(scenario, file.par_is_reckoned(), out)
}

pub fn par(scenario: &Scenario, is_reckoned: bool, out: &mut dyn Write) -> Result<()> {
    let reckoned = if is_reckoned {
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

pub fn list(out: &mut dyn Write) -> Result<()> {
    for name in built_in() {
        let file = ScenarioFile::open(name, &[])?;
        let summary = file.campaign().map_or_else(
            || file.scenario.briefing.summary.clone(),
            |campaign| format!("A campaign: {}", campaign.summary),
        );
        writeln!(out, "{name:<20} {summary}")?;
    }
    for name in dots::built_in() {
        let file = TheatreFile::open(name, &[])?;
        writeln!(out, "{name:<20} A campaign on dots: {}", file.theatre.roll.briefing.summary)?;
    }
    Ok(())
}
