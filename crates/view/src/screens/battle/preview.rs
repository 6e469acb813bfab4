//! An attack or a bombardment that is being weighed. Nothing moves until it is confirmed.

use std::borrow::Cow;

use skedaddle_rules::{
    CombatResult, Hex, Order, Position, Reach, Refusal, RetreatKind, UnitId, ratio,
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Preview {
    Attack {
        units: Vec<UnitId>,
        hex: Hex,
        /// The result whose retreats are shown.
        outlook: RetreatKind,
        /// A unit that must march up first, and its way.
        approach: Option<(UnitId, Vec<Hex>)>,
        /// The hexes that the selected unit could attack from.
        stands: Vec<Hex>,
    },
    Bombard {
        unit: UnitId,
        hex: Hex,
    },
}

/// Whether a unit could lead an attack on a hex as it stands, and if not, why not.
pub fn may_lead(position: &Position, unit: UnitId, hex: Hex) -> Result<(), Refusal> {
    position.check(&Order::Attack { units: vec![unit], hex })
}

impl Preview {
    /// What a unit would do about an enemy's hex. `reach` is that of its ordinary march, since a
    /// forced one would cost it the attack. It attacks `from` the nearest hex, unless one is chosen.
    pub fn against(
        position: &Position,
        reach: &Reach,
        unit: UnitId,
        hex: Hex,
        from: Option<Hex>,
    ) -> Result<Self, Refusal> {
        let here = position[unit].hex();
        let beside = position.map().links(hex).iter().map(|link| link.to);
        let is_open =
            |&to: &Hex| to == here || (reach.cost(to).is_some() && position.has_room(unit, to));
        let mut stands: Vec<Hex> = beside.filter(is_open).collect();
        stands.sort_by_key(|&to| (to != here, reach.cost(to), to));
        let to = from.or(stands.first().copied()).filter(|&to| to != here);
        let marching_up = to.map(|to| (unit, reach.path(position, to)));
        let approach =
            match (may_lead(position, unit, hex), position.check(&Order::Bombard { unit, hex })) {
                (Ok(()), _) => marching_up,
                (Err(_), Ok(())) if from.is_none() => return Ok(Self::Bombard { unit, hex }),
                (Err(_), Err(refusal)) if !position.scenario()[unit].arm.leads_attacks() => {
                    return Err(refusal);
                }
                (Err(refusal @ Refusal::NotAdjacent(_)), _) => Some(marching_up.ok_or(refusal)?),
                (Err(refusal), _) => return Err(refusal),
            };
        let stage = staged(position, approach.as_ref());
        may_lead(&stage, unit, hex)?;
        // Joining in would cost a queued unit its place, so that is left to the player.
        let able = stage.attackers(position.scenario()[unit].side, hex);
        let units = [unit]
            .into_iter()
            .chain(able.filter(|&id| id != unit && !position[id].queued()))
            .collect();
        Ok(Self::Attack { units, hex, outlook: RetreatKind::Retreat, approach, stands })
    }

    pub fn order(&self) -> Order {
        match *self {
            Self::Attack { ref units, hex, .. } => Order::Attack { units: units.clone(), hex },
            Self::Bombard { unit, hex } => Order::Bombard { unit, hex },
        }
    }

    pub fn hex(&self) -> Hex {
        let (Self::Attack { hex, .. } | Self::Bombard { hex, .. }) = *self;
        hex
    }

    pub fn approach(&self) -> Option<&(UnitId, Vec<Hex>)> {
        let Self::Attack { approach, .. } = self else { return None };
        approach.as_ref()
    }

    pub fn stands(&self) -> &[Hex] {
        if let Self::Attack { stands, .. } = self { stands } else { &[] }
    }

    /// How things would stand after any approach.
    pub fn stage<'a>(&self, position: &'a Position) -> Cow<'a, Position> {
        staged(position, self.approach())
    }

    /// Its chances, in a few words.
    pub fn in_brief(&self, position: &Position) -> String {
        match *self {
            Self::Bombard { unit, hex } => {
                let [least, most] = [1, 6].map(|die| position.barrage(unit, hex, die).fallen);
                format!("Bombard: {least} to {most} men")
            }
            Self::Attack { ref units, hex, .. } => match self.stage(position).odds(units, hex) {
                odds if odds.unescorted => "No escort: taken at once".into(),
                odds if odds.token => "Too few to attack".into(),
                odds => {
                    let chances = CombatResult::ALL.into_iter().zip(odds.chances(position.rules()));
                    let wins: u32 = chances.skip(3).map(|(_, chances)| u32::from(chances)).sum();
                    format!(
                        "{}, {}% to drive them back",
                        ratio(odds.attack, odds.defence),
                        (wins * 100 + 18) / 36
                    )
                }
            },
        }
    }
}

fn staged<'a>(position: &'a Position, approach: Option<&(UnitId, Vec<Hex>)>) -> Cow<'a, Position> {
    match approach {
        Some((unit, way)) => Cow::Owned(position.supposing_march(*unit, way[way.len() - 1])),
        None => Cow::Borrowed(position),
    }
}
