//! Checks that the laboratory's answers make sense: a change that can only help the withdrawing
//! side should not lower its score.
//!
//! `cargo run --release --no-default-features --example gifts -- 300 2001`
//!
//! The numbers are the games of each variant, and the first seed. Each built-in battle gets every
//! gift that bears on it, and random battles from that seed up get three each, until there are 150.
//! With `fit` after them it tries the flagship alone, with fitted commanders.

use anyhow::{Context, Result, anyhow};
use skedaddle_ai::Skill;
use skedaddle_files::{Recipe, ScenarioFile, built_in, generate};
use skedaddle_lab::{Run, Study};
use skedaddle_rules::{Arm, Scenario, Side, SiteKind};

const GIFTS: usize = 150;

fn main() -> Result<()> {
    let mut words = std::env::args().skip(1);
    let mut number = || {
        Ok::<u64, anyhow::Error>(
            words.next().context("give the games and the first seed")?.parse()?,
        )
    };
    let (games, first) = (number()?, number()?);
    let fit = words.next().is_some_and(|word| word == "fit");
    let run = Run::new(first..first + games);
    let folder = tempfile::tempdir()?;

    let (mut tried, mut harmful) = (0, 0);
    let mut names = built_in().take(if fit { 1 } else { usize::MAX });
    for seed in first.. {
        let (name, most) = match names.next() {
            Some(name) => (name.to_owned(), usize::MAX),
            None if fit || tried >= GIFTS => break,
            None => {
                let path = folder.path().join(format!("random-{seed}.toml"));
                std::fs::write(&path, generate(Recipe::from_seed(seed)))?;
                (path.display().to_string(), 3.min(GIFTS - tried))
            }
        };
        let file = ScenarioFile::open(&name, &[])?;
        let mut gifts = if file.campaign().is_none() { gifts(&file.scenario) } else { Vec::new() };
        let turn = (seed as usize * 3).checked_rem(gifts.len()).unwrap_or(0);
        gifts.rotate_left(turn);
        for gift in gifts.into_iter().take(most) {
            let vary = gift.parse().map_err(|cause: String| anyhow!(cause))?;
            // Par has no bearing on the score, and would take time to reckon.
            let study = Study::sweep(
                &name,
                &["victory.par=50".into()],
                &[vary],
                [Skill::Veteran; 2].map(Into::into),
            )?;
            let study = if fit { study.fitted(&run, |_, _| ())? } else { study };
            let results = study.run(&run, |_| ())?.to_json();
            let change = &results["variants"][1]["differences"]["score"];
            let mean = change["mean"].as_f64().context("a sweep gives a difference")?;
            let harms = mean < -1.0 && change["noise"] == false;
            let short = name.rsplit('/').next().unwrap_or_default();
            println!("{short:<20} {gift:<44} {mean:+6.1}{}", if harms { "  harms" } else { "" });
            tried += 1;
            harmful += usize::from(harms);
        }
    }
    println!(
        "{harmful} of {tried} gifts lowered the score significantly and by more than a point."
    );
    Ok(())
}

/// Each is a key, its value as the battle stands, and a kinder one.
fn gifts(scenario: &Scenario) -> Vec<String> {
    let rules = &scenario.rules;
    let ships = &rules.embarkation;
    let has = |side: Side, arm| scenario.army(side).any(|id| scenario[id].arm == arm);
    let trains = has(scenario.withdrawing, Arm::Train);
    let loads = |kind| {
        scenario.withdrawing == Side::Union
            && scenario.map.sites().iter().any(|site| site.kind == kind)
    };
    let (port, beach) = (loads(SiteKind::Port), loads(SiteKind::Beach));
    let table: [(bool, &str, f64, fn(f64) -> f64); 17] = [
        (trains, "march.train", rules.march.train.into(), |points| points + 1.0),
        (trains, "march.train", rules.march.train.into(), |points| points + 2.0),
        (true, "combat.rearguard", rules.combat.rearguard.into(), |percent| percent + 50.0),
        (true, "combat.column", rules.combat.column.into(), |percent| percent + 20.0),
        (true, "rearguard.front", rules.rearguard.front.into(), |hexes| hexes + 1.0),
        (true, "rearguard.delay", rules.rearguard.delay.into(), |points| points + 1.0),
        (true, "rearguard.stragglers", rules.rearguard.stragglers.into(), |percent| {
            (percent / 2.0).floor()
        }),
        (true, "rearguard.one_in", rules.rearguard.one_in.into(), |one_in| one_in - 1.0),
        (
            has(scenario.withdrawing.enemy(), Arm::Cavalry),
            "rearguard.pinning",
            rules.rearguard.pinning.into(),
            |brigades| brigades + 1.0,
        ),
        (true, "score.disordered", rules.score.disordered.into(), |percent| percent + 10.0),
        (port, "embarkation.port_day", ships.port_day.into(), |rate| rate * 1.25),
        (port, "embarkation.port_night", ships.port_night.into(), |rate| rate * 1.5),
        (port, "embarkation.disordered", ships.disordered.into(), |_| 1.0),
        (port, "embarkation.infantry.with", ships.infantry.with.into(), |points| points * 0.75),
        (beach, "embarkation.beach_day", ships.beach_day.into(), |rate| rate * 2.0),
        (beach, "embarkation.beach_night", ships.beach_night.into(), |rate| rate * 2.0),
        (
            port || beach,
            "score.without_equipment",
            rules.score.without_equipment.into(),
            |percent| percent + 10.0,
        ),
    ];
    let bearing = table.into_iter().filter(|&(bears, ..)| bears);
    let mut gifts: Vec<String> =
        bearing.map(|(_, key, value, kinder)| format!("{key}={value},{}", kinder(value))).collect();
    if beach {
        let open = scenario.map.sites().iter().filter(|site| site.kind == SiteKind::Beach).count();
        gifts.push(format!("map.open_beaches=0,{open}"));
    }
    let pursuers = scenario.army(scenario.withdrawing.enemy()).map(|id| &scenario[id]);
    if let Some(largest) = pursuers.max_by_key(|unit| unit.men) {
        gifts.push(format!("units.{}.men={},{}", largest.id, largest.men.0, largest.men.0 * 3 / 4));
    }
    gifts
}
