//! The computer's part: the enemy's halves, the player's staff, and the battles that are left to both.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use skedaddle_ai::{Skill, own_seed};
use skedaddle_campaign::dots::{Battle, Commander};
use skedaddle_files::dots::Record;
use skedaddle_referee::dots::{fight, staff};
use skedaddle_rules::dots::{Order, Position};
use skedaddle_rules::{Side, UnitId};

use super::game::Campaign;
use crate::app::frame::Redraw;
use crate::app::navigation::Notice;
use crate::jobs::{Job, JobHandle, Jobs};
use crate::playback::marches::Marches;

#[derive(Resource)]
pub struct Staff {
    commanders: [Commander; 2],
    planning: Option<JobHandle<(Commander, Vec<Order>)>>,
    fighting: Option<JobHandle<skedaddle_files::Record>>,
    /// The sides whose players have left the rest of the campaign to it.
    pub has_command: [bool; 2],
    /// The player wants to see the battle that it is fighting.
    pub is_watched: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Plan {
    commander: Commander,
    view: Position,
    spared: Vec<UnitId>,
}

impl Job for Plan {
    const NAME: &str = "plan";
    type Reply = (Commander, Vec<Order>);

    fn run(mut self, _: &dyn Fn(usize)) -> Self::Reply {
        let orders = self.commander.half_without(&self.view, &self.spared);
        (self.commander, orders)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Fight {
    begun: skedaddle_files::Record,
    truth: Position,
    seed: u64,
    skills: [Skill; 2],
}

impl Job for Fight {
    const NAME: &str = "fight";
    type Reply = skedaddle_files::Record;

    fn run(self, _: &dyn Fn(usize)) -> Self::Reply {
        fight(self.begun, Battle::of(&self.truth, self.seed).as_ref(), self.skills, &mut ())
    }
}

impl Staff {
    pub fn of(record: &Record) -> Self {
        let skills = staff(record.players());
        let commander = |side| Commander::new(skills[side as usize], own_seed(record.seed(), side));
        Self {
            commanders: Side::BOTH.map(commander),
            planning: None,
            fighting: None,
            has_command: [false; 2],
            is_watched: false,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.planning.is_some() || self.fighting.is_some()
    }

    pub fn is_fighting(&self) -> bool {
        self.fighting.is_some()
    }

    /// Sets about the rest of the half that it is, for all but some units.
    pub fn plan(&mut self, campaign: &Campaign, spared: Vec<UnitId>, jobs: &Jobs) {
        let view = campaign.view_to_act();
        let commander = self.commanders[view.clock().side as usize].clone();
        self.planning = Some(jobs.send(Plan { commander, view, spared }));
    }

    /// Sets about the open battle.
    pub fn fight(&mut self, campaign: &Campaign, jobs: &Jobs) -> Result<(), String> {
        let (record, skills) =
            (campaign.record(), self.commanders.each_ref().map(Commander::skill));
        let (begun, truth) = (campaign.on_hexes()?, record.position(usize::MAX));
        self.fighting = Some(jobs.send(Fight { begun, truth, seed: record.seed(), skills }));
        Ok(())
    }
}

/// What has been worked out waits until all before it has been seen.
pub fn take_orders(
    mut staff: ResMut<Staff>,
    mut campaign: ResMut<Campaign>,
    marches: Res<Marches>,
    mut notice: ResMut<Notice>,
    mut redraw: ResMut<Redraw>,
) {
    if marches.is_behind() {
        return;
    }
    if let Some((commander, orders)) = staff.planning.as_ref().and_then(JobHandle::result) {
        staff.commanders[campaign.view().clock().side as usize] = commander;
        staff.planning = None;
        campaign.follow(&orders);
        redraw.request();
    } else if let Some(fought) = staff.fighting.as_ref().and_then(JobHandle::result) {
        staff.fighting = None;
        notice.0 = campaign.take_battle(fought).err();
        redraw.request();
    }
}
