//! `evacuate` and `pursue`.

use std::io::Write;

use anyhow::Result;
use skedaddle_files::{Evacuation, Problems, Pursuit, Roster, Settlement};
use skedaddle_rules::Trap;

use super::desk;
use crate::cli::{Evacuate, Pursue, Tabletop};

pub fn evacuate(flags: &Evacuate, out: &mut dyn Write) -> Result<()> {
    let mut evacuation = Evacuation::default();
    evacuation.start.clone_from(&flags.start);
    evacuation.deadline.clone_from(&flags.deadline);
    evacuation.ports = flags.ports;
    evacuation.beaches = flags.beaches;
    evacuation.without_equipment = flags.without_equipment;
    evacuation.dice.clone_from(&flags.tabletop.dice);
    evacuation.seed = flags.tabletop.seed.unwrap_or(desk::DEFAULT_SEED);
    run(&flags.tabletop, out, |roster| evacuation.settle(roster))
}

pub fn pursue(flags: &Pursue, out: &mut dyn Write) -> Result<()> {
    let mut pursuit =
        Pursuit::new(flags.withdrawing, flags.tabletop.seed.unwrap_or(desk::DEFAULT_SEED));
    pursuit.trap =
        flags.pinned.then_some(Trap::Pinned).or(flags.road_blocked.then_some(Trap::CutOff));
    pursuit.surrenders = flags.surrender;
    pursuit.dice.clone_from(&flags.tabletop.dice);
    run(&flags.tabletop, out, |roster| pursuit.settle(roster))
}

fn run(
    flags: &Tabletop,
    out: &mut dyn Write,
    settle: impl FnOnce(&Roster) -> Result<Settlement, Problems>,
) -> Result<()> {
    let roster = Roster::open(&flags.roster, &flags.umpire.set)?;
    if let Some(path) = &flags.out {
        super::outputs::may_hold_roster(path, &flags.roster)?;
    }
    let settlement = settle(&roster)?;
    roster.warnings.iter().for_each(super::warn);
    let mut report = settlement.report.clone();
    desk::account_for_dice(
        &settlement.dice_left,
        settlement.seeded && flags.seed.is_none(),
        &mut report,
    );
    let text = flags.umpire.text(&report, || settlement.json.clone());
    desk::publish(
        out,
        |out| out.write_all(text.as_bytes()),
        flags.out.as_deref(),
        |file| settlement.write_roster(file),
    )
}
