//! Two commanders of our own, measured against the veteran on the same dice.
//!
//! `cargo run --release --no-default-features --example own_commander -- change-of-base 400`

use anyhow::{Context, Result};
use skedaddle_ai::{Commander, Role, Skill, StandingOrders, Veteran};
use skedaddle_files::ScenarioFile;
use skedaddle_lab::{Entrant, Run, Study};
use skedaddle_rules::{Arm, Clock, Mode, Order, Position, Side, SiteKind, UnitId};

/// A veteran that never posts a rearguard.
#[derive(Default)]
struct NoRearguard(Veteran);

impl Commander for NoRearguard {
    fn order(&mut self, position: &Position) -> Order {
        loop {
            match self.0.order(position) {
                Order::Rearguard(_) => {}
                order => return order,
            }
        }
    }
}

/// Sends everyone straight for the way out, and leaves the equipment on the quay.
#[derive(Default)]
struct Bolter(Option<(Clock, StandingOrders)>);

impl Commander for Bolter {
    fn order(&mut self, position: &Position) -> Order {
        if position.decision().is_some() {
            return position.default_order();
        }
        self.0.take_if(|(half, _)| *half != position.clock());
        let (_, orders) = self.0.get_or_insert_with(|| {
            let units = position.on_map(position.clock().side);
            let roles: Vec<_> = units.map(|unit| (unit, way_out(position, unit))).collect();
            (position.clock(), StandingOrders::new(position, &roles))
        });
        orders.next_order(position).unwrap_or(Order::End)
    }
}

fn way_out(position: &Position, unit: UnitId) -> Role {
    let formation = &position.scenario()[unit];
    let here = position[unit].hex();
    let sites = position.map().sites().iter().filter(|_| formation.side == Side::Union);
    let best = sites
        .min_by_key(|site| (site.kind == SiteKind::Beach, position.distance(site.hexes[0], here)));
    let mode =
        if formation.arm == Arm::Train { Mode::WithEquipment } else { Mode::WithoutEquipment };
    best.map_or(Role::Withdraw, |site| Role::Embark(site.hexes[0], mode))
}

fn main() -> Result<()> {
    let mut words = std::env::args().skip(1);
    let mut word = || words.next().context("give a scenario and the number of games");
    let file = ScenarioFile::open(word()?, &[])?;
    let games: u64 = word()?.parse()?;
    let entrants = [
        Skill::Veteran.into(),
        Entrant::custom("no rearguard", NoRearguard::default),
        Entrant::custom("bolter", Bolter::default),
    ];
    for entrant in entrants {
        let mut commanders = [Skill::Veteran.into(), Skill::Veteran.into()];
        commanders[file.scenario.withdrawing as usize] = entrant.clone();
        let results = Study::new(file.clone(), commanders).run(&Run::new(1..games + 1), |_| {})?;
        let json = results.to_json();
        let figure = |key: &str| json[key].as_f64().unwrap_or(0.0);
        println!(
            "{entrant}: wins {:.0}%, scores {:.1}, saves {:.0}% of its men",
            figure("win_rate") * 100.0,
            figure("score"),
            figure("saved") * 100.0
        );
    }
    Ok(())
}
