//! `evacuate` and `pursue`.

use std::io::Write;

use anyhow::Result;
use skedaddle_desk::{Evacuation, Pursuit, Settlement};
use skedaddle_files::{Access, Problems, Roster, fresh_seed};
use skedaddle_rules::Trap;

use super::desk;
use crate::cli::{Evacuate, Pursue, Tabletop};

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

fn run(
    flags: &Tabletop,
    seed: u64,
    access: &Access,
    out: &mut dyn Write,
    settle: impl FnOnce(&Roster) -> Result<Settlement, Problems>,
) -> Result<()> {
    let roster = Roster::open(&flags.roster, &flags.umpire.set, access)?;
    let settlement = settle(&roster)?;
    let pending = flags.out.as_ref().map(|path| {
        access.reserve(path)?;
        access.prepare(path, &settlement.roster, |file| settlement.roster.write(file))
    });
    let pending = pending.transpose()?;
    roster.warnings.iter().for_each(super::warn);
    desk::account_for_dice(
        &settlement.dice_left,
        (settlement.seeded && flags.seed.is_none()).then_some(seed),
    );
    let text = flags.umpire.text(&settlement.report, || settlement.json.clone());
    desk::publish(out, |out| out.write_all(text.as_bytes()), pending)
}
