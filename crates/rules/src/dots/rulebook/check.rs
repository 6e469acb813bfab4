//! Whether an order may be given. Nothing here depends on what a side cannot see.

use super::Order;
use crate::dots::{DotId, Position};
use crate::{Arm, Men, Mode, Side, State, UnitId};

/// Why an order changed nothing.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each has its message")]
#[non_exhaustive]
pub enum Refusal {
    #[error("the campaign is over")]
    GameOver,
    #[error("a battle has to be settled first")]
    BattleOpen,
    #[error("no battle is waiting for a result")]
    NoBattle,
    #[error("there is no such unit or dot")]
    NoSuchThing,
    #[error("it is the {0} half")]
    OtherSidesHalf(Side),
    #[error("only the umpire may give that")]
    NotUmpire,
    #[error("it is not on the map")]
    NotOnMap,
    #[error("it has met the enemy, and fights as the half ends")]
    Engaged,
    #[error("no road leads there")]
    NoRoad,
    #[error("a train cannot force the march")]
    TrainCannotForce,
    #[error("it is spent, and cannot force the march or march by night")]
    Spent,
    #[error("its leader is late, so it cannot force the march in this half")]
    Late,
    #[error("a train cannot stand and fight")]
    TrainCannotStand,
    #[error("it is routed")]
    Routed,
    #[error("only the withdrawing side posts a rearguard")]
    NotWithdrawing,
    #[error("this campaign allows no rearguards")]
    NoPosts,
    #[error("no more than one brigade in {0} may be posted")]
    TooManyPosts(u32),
    #[error("only a train is burned")]
    NotATrain,
    #[error("there is no bridge on that road beside it")]
    NoBridge,
    #[error("that bridge is already down")]
    AlreadyBurned,
    #[error("this campaign allows no bridge to be burned")]
    NoBurning,
    #[error("only infantry and cavalry burn bridges")]
    CannotBurn,
    #[error("that bridge has been tried once in this half")]
    HasTried,
    #[error("only a withdrawing Union embarks")]
    NoShips,
    #[error("a train sails only with its equipment")]
    TrainNeedsEquipment,
    #[error("it has only {}", .0.counted())]
    TooManyMen(Men),
    #[error("the enemy is there")]
    EnemyThere,
    #[error("{0}")]
    Result(String),
}

pub(super) fn require(holds: bool, refusal: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(refusal) }
}

impl Position {
    /// Whether an order would be carried out.
    pub fn check(&self, order: &Order) -> Result<(), Refusal> {
        require(!self.clock().over, Refusal::GameOver)?;
        if let Order::Result(outcome) = order {
            return self.check_outcome(outcome);
        } else if let Order::Resign(_) = order {
            return Ok(());
        }
        let side = self.to_act().ok_or(Refusal::BattleOpen)?;
        let Some(unit) = order.unit() else { return Ok(()) };
        let dots: Vec<DotId> = match order {
            Order::March { to, via, .. } => [&[*to], &via[..]].concat(),
            Order::Obstruct { toward: dot, .. } | Order::Place { dot, .. } => vec![*dot],
            _ => Vec::new(),
        };
        let is_known = dots.iter().all(|dot| dot.index() < self.country().dots.len());
        require(is_known && unit.index() < self.roll().formations.len(), Refusal::NoSuchThing)?;

        let own = self.roll()[unit].side;
        require(own == side || order.is_ruling(), Refusal::OtherSidesHalf(side))?;
        let may_be_awaited = matches!(
            order,
            Order::Place { .. } | Order::Embark { .. } | Order::Skedaddle(_) | Order::Surrender(_)
        );
        let is_there = if may_be_awaited { self[unit].in_play() } else { self[unit].on_map() };
        require(is_there, Refusal::NotOnMap)?;
        require(may_be_awaited || order.is_ruling() || !self.is_engaged(unit), Refusal::Engaged)?;
        self.check_for(unit, order)
    }

    fn check_for(&self, unit: UnitId, order: &Order) -> Result<(), Refusal> {
        let roll = self.roll();
        let is_train = roll[unit].arm == Arm::Train;
        match *order {
            Order::March { to, ref via, forced, .. } => {
                let route = self.route(unit, to, via).ok_or(Refusal::NoRoad)?;
                let march = &self[unit].march;
                require(!(forced && is_train), Refusal::TrainCannotForce)?;
                require(!(forced && march.late), Refusal::Late)?;
                let hurries = !route.is_empty() && (forced || self.is_night());
                require(!(hurries && self.is_spent(unit)) || march.tired, Refusal::Spent)
            }
            Order::Deploy(_) | Order::Rearguard(_) => {
                require(!is_train, Refusal::TrainCannotStand)?;
                require(self[unit].state() != State::Routed, Refusal::Routed)?;
                if matches!(order, Order::Deploy(_)) { Ok(()) } else { self.may_post(unit) }
            }
            Order::Burn(_) => require(is_train, Refusal::NotATrain),
            Order::Obstruct { toward, .. } => self.bridge_to_burn(unit, toward).map(drop),
            Order::Embark { mode, .. } => {
                let has_ships = roll[unit].side == Side::Union && self.theatre.by_sea();
                require(has_ships, Refusal::NoShips)?;
                require(!is_train || mode == Mode::WithEquipment, Refusal::TrainNeedsEquipment)
            }
            Order::Lose { fallen, captured, .. } => {
                let men = self[unit].men();
                require(fallen.0.saturating_add(captured.0) <= men.0, Refusal::TooManyMen(men))
            }
            Order::Place { dot, .. } => {
                require(!self.holds(roll[unit].side.enemy(), dot), Refusal::EnemyThere)
            }
            _ => Ok(()),
        }
    }

    fn may_post(&self, unit: UnitId) -> Result<(), Refusal> {
        let roll = self.roll();
        let side = roll[unit].side;
        require(side == roll.withdrawing, Refusal::NotWithdrawing)?;
        require(roll.rules.rearguard.allowed, Refusal::NoPosts)?;
        let brigades = |id: UnitId| u32::from(roll[id].brigades);
        let one_in = u32::from(roll.rules.rearguard.one_in);
        let others = self.on_map(side).filter(|&id| id != unit && self[id].station.posted);
        let posted: u32 = others.map(brigades).sum();
        let most = roll.army(side).map(brigades).sum::<u32>().div_ceil(one_in);
        require(posted == 0 || posted + brigades(unit) <= most, Refusal::TooManyPosts(one_in))
    }
}
