//! `evacuate`, `pursue` and `muster`.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use skedaddle_desk::{Evacuation, Pursuit, Settlement};
use skedaddle_files::{Access, Problems, Roster, fresh_seed};
use skedaddle_rules::Trap;

use super::desk;
use crate::cli::{Evacuate, Muster, Pursue, Tabletop, Umpire};

pub fn evacuate(flags: &Evacuate, access: &Access, out: &mut dyn Write) -> Result<()> {
    let mut evacuation = Evacuation::default();
    evacuation.start.clone_from(&flags.start);
    evacuation.deadline.clone_from(&flags.deadline);
    evacuation.ports = flags.ports;
    evacuation.beaches = flags.beaches;
    evacuation.without_equipment = flags.without_equipment;
    evacuation.dice.clone_from(&flags.tabletop.dice);
    evacuation.seed = flags.tabletop.seed.unwrap_or_else(fresh_seed);
    run(&flags.tabletop, evacuation.seed, access, out, |roster| evacuation.settle(roster))
}

pub fn pursue(flags: &Pursue, access: &Access, out: &mut dyn Write) -> Result<()> {
    let mut pursuit =
        Pursuit::new(flags.withdrawing, flags.tabletop.seed.unwrap_or_else(fresh_seed));
    pursuit.trap =
        flags.pinned.then_some(Trap::Pinned).or(flags.road_blocked.then_some(Trap::CutOff));
    pursuit.surrenders = flags.surrender;
    pursuit.dice.clone_from(&flags.tabletop.dice);
    run(&flags.tabletop, pursuit.seed, access, out, |roster| pursuit.settle(roster))
}

pub fn muster(flags: &Muster, access: &Access, out: &mut dyn Write) -> Result<()> {
    let roster = Roster::open(&flags.roster, &flags.umpire.set, access)?;
    let settlement = skedaddle_desk::muster(&roster, flags.turns);
    publish(&settlement, flags.out.as_deref(), &flags.umpire, access, out)
}

fn run(
    flags: &Tabletop,
    seed: u64,
    access: &Access,
    out: &mut dyn Write,
    settle: impl FnOnce(&Roster) -> Result<Settlement, Problems>,
) -> Result<()> {
    let roster = Roster::open(&flags.roster, &flags.umpire.set, access)?;
    let settlement = settle(&roster)?;
    roster.warnings.iter().for_each(super::warn);
    desk::account_for_dice(
        &settlement.dice_left,
        (settlement.seeded && flags.seed.is_none()).then_some(seed),
    );
    publish(&settlement, flags.out.as_deref(), &flags.umpire, access, out)
}

fn publish(
    settlement: &Settlement,
    path: Option<&Path>,
    umpire: &Umpire,
    access: &Access,
    out: &mut dyn Write,
) -> Result<()> {
    let pending = path.map(|path| {
        let is = |kind| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(kind));
        ensure!(
            !["xlsx", "xlsm", "xls", "ods"].into_iter().any(is),
            "{}: a roster is written as CSV, which any spreadsheet opens; name a .csv file",
            path.display()
        );
        access.reserve(path)?;
        Ok(access.prepare(path, &settlement.roster, |file| settlement.roster.write(file))?)
    });
    let pending = pending.transpose()?;
    let text = umpire.text(&settlement.report, || settlement.json.clone());
    desk::publish(out, |out| out.write_all(text.as_bytes()), pending)
}
