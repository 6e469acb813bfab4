//! The order to march.

use super::bridge;
use crate::engine::prelude::*;
use crate::model::move_to;
use crate::rulebook::combat::disorder;
use crate::rulebook::stacking::MakeRoom;
use crate::{Activity, Arm, Condition, Place, Progress, Reach};

/// A legal march, with what its check has found out.
pub(crate) struct March {
    order: order::March,
    cost: u16,
    /// A bit for each bridge on the way.
    bridges: u16,
}

impl Actors for March {
    #[inline]
    fn actors(&self) -> &[UnitId] {
        self.order.actors()
    }
}

impl Verb for order::March {
    const FORM: Form = Form::new("march", "UNIT HEX [forced]", "March");
    type Step = March;

    fn read(line: &Line) -> Result<Self, String> {
        let (who, to, forced) = match line.words[..] {
            [who, to] => (who, to, false),
            [who, to, how] => (who, to, line.keyword(how, &[("forced", true)])?),
            _ => return Err(line.misshapen()),
        };
        Ok(Self { unit: line.unit(who)?, to: Line::hex(to)?, forced })
    }

    fn write(&self, _: &Scenario) -> Vec<String> {
        [self.to.to_string()].into_iter().chain(self.forced.then(|| "forced".into())).collect()
    }

    /// They are too many to spell out, so [`Position::marches`] lists their hexes.
    fn options(_: &Position, _: UnitId) -> Vec<Self> {
        Vec::new()
    }

    fn check(self, position: &Position) -> Result<March, Refusal> {
        let Self { unit, to, forced } = self;
        let formation = &position.scenario()[unit];
        let from = position[unit].hex();
        let map = position.map();
        let won = position[unit].activity.won == Some(to);
        position
            .points_left(unit, forced)
            .map_err(|refusal| if won { Refusal::AdvanceInstead } else { refusal })?;
        position.has_hex(to)?;
        require(to != from, Refusal::AlreadyThere)?;
        require(!position.enemy_held(formation.side, to), Refusal::EnemyHeld(to))?;
        require(!map.links(to).is_empty(), Refusal::Impassable(to))?;
        let way = |reach: &Reach| Some((reach.cost(to)?, bridge::crossed(position, reach, to)));
        let Some((cost, bridges)) = Reach::toward(position, unit, forced, to, way) else {
            let leaves_road = formation.arm == Arm::Train && map.on_road(from) && !map.on_road(to);
            let blocked = from.distance(to) == 1 && map.link(from, to).is_none();
            require(!leaves_road, Refusal::TrainOffRoad)?;
            if let Some(end) = bridge::jam_before(position, unit, to) {
                return Err(Refusal::BridgeFull(end));
            }
            return Err(if blocked { Refusal::Impassable(to) } else { Refusal::TooFar(to) });
        };
        require(position.can_make_room(unit, to), Refusal::NoRoom(to))?;
        Ok(March { order: self, cost, bridges })
    }
}

pub(super) fn march(
    march: Current<March>,
    position: Res<Position>,
    mut units: Units<(&mut Place, &mut Condition, &mut Activity)>,
    mut agenda: ResMut<Agenda>,
    mut journal: ResMut<Journal>,
) {
    let order::March { unit, to, forced } = march.order;
    journal.note_in_full(|| {
        let path = Reach::toward(&position, unit, forced, to, |reach| reach.path(to));
        Event::Marched { unit, path, forced }
    });

    let (mut place, mut condition, mut activity) = units.get(unit);
    move_to(to, &mut place, &mut condition, &mut activity);
    let debt =
        std::mem::take(&mut activity.owed).saturating_add(std::mem::take(&mut activity.driven));
    activity.spent = activity.spent.saturating_add(march.cost).saturating_add(debt);
    activity.forced |= forced;
    activity.column = position.scenario()[unit].side == position.scenario().withdrawing;
    activity.bridges |= march.bridges;
    activity.progress = match activity.progress {
        Progress::Pursuing => Progress::Fought,
        _ if position.threatened(position.scenario()[unit].side, to) => Progress::Halted,
        _ => Progress::Marching,
    };

    let tiring = position.march_fatigue(unit, forced);
    let fatigue = &position.rules().fatigue;
    condition.fatigue = condition.fatigue.saturating_add(tiring).min(fatigue.most);
    if tiring > 0 && condition.fatigue >= fatigue.disorder_at {
        disorder(unit, &mut condition, &mut journal);
    }
    agenda.next(MakeRoom::if_needed(&position, unit, to));
}

impl Dispatch for event::Marched {
    fn sentence(&self, scenario: &Scenario) -> String {
        let verb = if self.forced { "forces the march" } else { "marches" };
        let end = self.path.last().map(|&hex| scenario.locate(hex)).unwrap_or_default();
        format!("{} {verb} to {end}.", scenario[self.unit].name)
    }

    fn fits(&self, _: &Scenario) -> bool {
        !self.path.is_empty()
    }
}
