//! Joining, reordering and leaving an embarkation queue.

use super::EmbarkationQueue;
use crate::engine::prelude::*;
use crate::{Arm, Berth, Mode, Passage, ShippingPoints, Side, SiteId, SiteKind};

const MODES: [(&str, Mode); 2] =
    [("with-equipment", Mode::WithEquipment), ("without-equipment", Mode::WithoutEquipment)];

/// A legal order to embark, with the site that it means.
pub(crate) struct JoinQueue {
    unit: UnitId,
    site: SiteId,
    mode: Mode,
}

impl OrderRule for order::Embark {
    const FORM: Form = Form::new("embark", "UNIT with-equipment|without-equipment [HEX]", "Embark");
    type Step = JoinQueue;

    fn read(line: &Line) -> Result<Self, String> {
        let (who, how, at) = match line.words[..] {
            [who, how] => (who, how, None),
            [who, how, at] => (who, how, Some(at)),
            _ => return Err(line.misshapen()),
        };
        Ok(Self {
            unit: line.unit(who)?,
            mode: line.keyword(how, &MODES)?,
            hex: at.map(Line::hex).transpose()?,
        })
    }

    fn write(&self, _: &Scenario) -> Vec<String> {
        let mode = self.mode.to_string().replace(' ', "-");
        [mode].into_iter().chain(self.hex.map(String::from)).collect()
    }

    /// Each way of sailing from each site at hand, but the one that it is waiting for.
    fn options(position: &Position, unit: UnitId) -> Vec<Self> {
        let map = position.map();
        let waiting = position[unit].passage.berth.map(|berth| (berth.site, berth.mode));
        let mut options = Vec::new();
        for hex in map.within_a_step(position[unit].hex()) {
            let Some(site) = map.site_at(hex) else { continue };
            let modes = MODES.into_iter().filter(|&(_, mode)| waiting != Some((site, mode)));
            options.extend(modes.map(|(_, mode)| Self { unit, mode, hex: Some(hex) }));
        }
        options
    }

    fn check(self, position: &Position) -> Result<JoinQueue, Refusal> {
        let Self { unit, mode, hex } = self;
        let formation = &position.scenario()[unit];
        require(formation.side == Side::Union, Refusal::OnlyUnionEmbarks)?;
        require(!position[unit].posted(), Refusal::Posted)?;
        position.has_half_left(unit)?;
        position.has_march(unit)?;
        require(
            formation.arm != Arm::Train || mode == Mode::WithEquipment,
            Refusal::TrainNeedsEquipment,
        )?;

        Ok(JoinQueue { unit, site: position.site_for(unit, mode, hex)?, mode })
    }
}

impl Position {
    /// The site at which a unit would queue. With no hex named it is the one that it is at, its own
    /// hex's, or then a neighbouring port's.
    pub fn site_for(&self, unit: UnitId, mode: Mode, hex: Option<Hex>) -> Result<SiteId, Refusal> {
        let map = self.map();
        let here = self[unit].hex();
        let queued = self[unit].passage.berth.map(|berth| berth.site).filter(|_| hex.is_none());
        let hexes = map.within_a_step(here).filter(|_| hex.is_none()).chain(hex);
        let sites = queued.into_iter().chain(hexes.filter_map(|hex| map.site_at(hex)));
        let mut refusal = Refusal::NoSite;
        for site in sites.filter(|&site| map.reaches(here, site)) {
            match self.takes(site, unit, mode) {
                _ if self.is_closed(site) => refusal = Refusal::EnemyHeld(map.site(site).hexes[0]),
                Ok(()) => return Ok(site),
                Err(cause) => refusal = cause,
            }
        }
        Err(refusal)
    }

    /// Whether a site would ship a unit in this way, were the unit there.
    pub fn takes(&self, site: SiteId, unit: UnitId, mode: Mode) -> Result<(), Refusal> {
        let formation = &self.scenario()[unit];
        require(formation.side == Side::Union, Refusal::OnlyUnionEmbarks)?;
        match mode {
            Mode::WithEquipment => require(
                self.map().site(site).kind == SiteKind::Port,
                Refusal::BeachTakesNoEquipment,
            ),
            Mode::WithoutEquipment => {
                require(formation.arm != Arm::Train, Refusal::TrainNeedsEquipment)
            }
        }
    }
}

/// A unit goes to the back of a queue, or keeps its place there and changes its mode.
pub(super) fn join_queue(
    step: Current<JoinQueue>,
    sites: Query<&EmbarkationQueue>,
    mut units: Units<&mut Passage>,
    mut journal: ResMut<Journal>,
) {
    let JoinQueue { unit, site, mode } = *step;
    let mut passage = units.get(unit);
    let berth = passage.berth.filter(|berth| berth.site == site).unwrap_or_else(|| {
        let last = sites.iter().filter_map(|queue| queue.0.last()).map(|&(ticket, _)| ticket).max();
        let ticket = last.map_or(0, |last| last.saturating_add(1));
        Berth { site, ticket, mode, loaded: ShippingPoints::ZERO }
    });
    passage.berth = Some(Berth { mode, ..berth });
    journal.note(|| Event::Queued { unit, site, mode });
}

impl OrderRule for order::Queue {
    const FORM: Form = Form::new("queue", "UNIT PLACE", "Go first");
    type Step = Self;

    fn read(line: &Line) -> Result<Self, String> {
        let [who, place] = line.words[..] else { return Err(line.misshapen()) };
        Ok(Self {
            unit: line.unit(who)?,
            place: line.number(place)?.try_into().unwrap_or(u16::MAX),
        })
    }

    fn write(&self, _: &Scenario) -> Vec<String> {
        vec![self.place.to_string()]
    }

    fn options(position: &Position, unit: UnitId) -> Vec<Self> {
        let behind =
            position[unit].passage.berth.filter(|berth| position.queue(berth.site)[0] != unit);
        behind.map(|_| Self { unit, place: 1 }).into_iter().collect()
    }

    fn check(self, position: &Position) -> Result<Self, Refusal> {
        let berth = position[self.unit].passage.berth.ok_or(Refusal::NotQueued)?;
        let length = position.queue(berth.site).len();
        require((1..=length).contains(&self.place.into()), Refusal::NoSuchPlace(length))?;
        Ok(self)
    }
}

pub(super) fn reorder_queue(
    order: Current<order::Queue>,
    sites: Sites<&EmbarkationQueue>,
    mut units: Units<&mut Passage>,
    mut journal: ResMut<Journal>,
) {
    let order::Queue { unit, place } = *order;
    let Some(berth) = units.peek(unit).berth else { return };
    let mut queue: Vec<UnitId> =
        sites.peek(berth.site).units().filter(|&other| other != unit).collect();
    queue.insert(usize::from(place) - 1, unit);
    for (ticket, id) in (0..).zip(queue) {
        if let Some(berth) = &mut units.get(id).berth {
            berth.ticket = ticket;
        }
    }
    journal.note(|| Event::Requeued { unit, place });
}

impl UnitOrderRule for order::Unqueue {
    const WORD: &str = "unqueue";
    const TITLE: &str = "Leave the queue";

    fn bears_on(position: &Position, unit: UnitId) -> bool {
        position[unit].queued()
    }

    fn check(position: &Position, unit: UnitId) -> Result<(), Refusal> {
        require(position[unit].queued(), Refusal::NotQueued)
    }
}

impl Dispatch for event::Queued {
    fn sentence(&self, scenario: &Scenario) -> String {
        let site = scenario.map.site(self.site).name(&scenario.map);
        format!("{} queues at {site}, {}.", scenario[self.unit].name, self.mode)
    }

    fn fits(&self, scenario: &Scenario) -> bool {
        scenario.has_site(self.site)
    }
}

impl Dispatch for event::Requeued {
    fn sentence(&self, scenario: &Scenario) -> String {
        format!("{} takes place {} in the queue.", scenario[self.unit].name, self.place)
    }
}
