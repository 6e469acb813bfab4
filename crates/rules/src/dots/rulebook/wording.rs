//! A campaign's events in words.

use super::{Event, Hindrance, Order};
use crate::dots::{DotId, Theatre};
use crate::{Men, Mode, Side, State, Trap, UnitId, counted, listed};

impl Theatre {
    /// What some events come to, a sentence for each. A march of several stretches is told as one,
    /// and so are units that make the same.
    pub fn dispatches<'a>(&self, events: impl IntoIterator<Item = &'a Event>) -> Vec<String> {
        let mut told: Vec<(Vec<UnitId>, Event)> = Vec::new();
        for event in events {
            // One that waited, and then went on after all, was not held up.
            if let Event::Marched { unit, .. } = *event {
                let half =
                    told.iter().rposition(|(_, other)| matches!(other, Event::HalfEnded { .. }));
                let waited = told.iter().rposition(
                    |(_, other)| matches!(*other, Event::HeldUp { unit: own, .. } if own == unit),
                );
                waited.filter(|&place| Some(place) > half).map(|place| told.remove(place));
            }
            let earlier = told.iter_mut().rev().take_while(|(_, other)| other.is_in_passing());
            let mut earlier = earlier.filter(|(units, _)| *units == event.units());
            let step = earlier.find(|(_, other)| matches!(other, Event::Marched { .. }));
            match (event, step) {
                (&Event::Marched { to, .. }, Some((_, Event::Marched { to: end, .. }))) => {
                    *end = to;
                }
                _ => told.push((event.units(), event.clone())),
            }
        }
        let mut joined: Vec<(Vec<UnitId>, Event)> = Vec::new();
        for (units, event) in told {
            let recent = joined.iter_mut().rev();
            let mut recent = recent.take_while(|(_, other)| other.is_in_passing());
            match recent.find(|(_, other)| other.is_alike(&event)) {
                Some((company, _)) => company.extend(units),
                None => joined.push((units, event)),
            }
        }
        joined.iter().map(|(units, event)| self.sentence(units, event)).collect()
    }

    /// What an order means for some units, with no full stop.
    pub fn meaning(&self, units: &[UnitId], order: &Order) -> String {
        let at = |dot: &DotId| &*self.country[*dot].name;
        let deed = match order {
            Order::March { to, via, forced, together, .. } => {
                let via: Vec<&str> = via.iter().map(at).collect();
                let via = if via.is_empty() {
                    String::new()
                } else {
                    format!(" by way of {}", listed(&via))
                };
                let pace = if *together { ", at the pace of the slowest" } else { "" };
                format!("{}march to {}{via}{pace}", if *forced { "force the " } else { "" }, at(to))
            }
            Order::Halt(_) => "halt".into(),
            Order::Deploy(_) => "deploy".into(),
            Order::Rearguard(_) => "take post as rearguard".into(),
            Order::Burn(_) => "be burned".into(),
            Order::Obstruct { toward, .. } => format!("burn the bridge toward {}", at(toward)),
            Order::Embark { mode, .. } => format!("sail {mode}"),
            Order::Skedaddle(_) => "skedaddle if trapped".into(),
            Order::Surrender(_) => "surrender if trapped".into(),
            Order::Lose { fallen, captured: Men::NONE, .. } => format!("lose {}", fallen.counted()),
            Order::Lose { captured, .. } => format!("have {} captured", captured.counted()),
            Order::Place { dot, .. } => format!("be placed at {}", at(dot)),
            Order::End => return "The half ends".into(),
            Order::Resign(side) => return format!("The {side} side resigns"),
            Order::Result(_) => return "The battle's result is entered".into(),
        };
        format!("{} to {deed}", self.roll.names(units))
    }

    /// What a battle at a dot is called.
    pub fn battle_name(&self, dot: DotId) -> String {
        let dot = &self.country[dot];
        dot.halt.map_or_else(
            || dot.name.clone(),
            |halt| {
                let road = &self.country.roads[halt.road];
                let nearer = road.between[usize::from(halt.miles * 2 > road.miles)];
                format!("Near {}", self.country[nearer].name)
            },
        )
    }

    fn sentence(&self, units: &[UnitId], event: &Event) -> String {
        let sentence = self.singular(units, event);
        match units {
            [unit, ..] if units.len() == 1 || matches!(event, Event::Harried { .. }) => {
                self.roll.agree(*unit, sentence)
            }
            _ => sentence,
        }
    }

    #[expect(clippy::too_many_lines, reason = "there is an arm for each event")]
    fn singular(&self, units: &[UnitId], event: &Event) -> String {
        let Self { roll, country, .. } = self;
        let who = roll.names(units);
        let verb =
            |one: &'static str, many: &'static str| if units.len() == 1 { one } else { many };
        let at = |dot: DotId| &country[dot].name;
        let bridge = |stretch| country.bridge(stretch).unwrap_or_else(|| "the bridge".into());
        match *event {
            Event::Marched { to, forced, .. } => {
                let pace = if forced { ", by a forced march" } else { "" };
                format!("{who} {} to {}{pace}.", verb("marches", "march"), at(to))
            }
            Event::FellBack { to, .. } => {
                format!("{who} {} back to {}.", verb("falls", "fall"), at(to))
            }
            Event::HeldUp { dot, by, .. } => {
                let cause = match by {
                    Hindrance::Jam => "the road is jammed",
                    Hindrance::Bridge => "the bridge is down",
                    Hindrance::Enemy => "the enemy is in the way",
                };
                format!("{who} {} at {}: {cause}.", verb("waits", "wait"), at(dot))
            }
            Event::Deployed { dot, crowded, .. } => {
                let cause = if crowded { ", to make room" } else { "" };
                format!("{who} {} at {}{cause}.", verb("deploys", "deploy"), at(dot))
            }
            Event::Posted { dot, .. } => format!("{who} takes post as rearguard at {}.", at(dot)),
            Event::Arrived { dot, .. } => {
                format!("{who} {} at {}.", verb("arrives", "arrive"), at(dot))
            }
            Event::Exited { dot, .. } => {
                format!("{who} {} away by {}.", verb("gets", "get"), at(dot))
            }
            Event::Sailed { dot, hour, mode, port, refit_turns, .. } => {
                let port = &roll.home_ports[usize::from(port)].name;
                let refit = match mode {
                    Mode::WithEquipment => String::new(),
                    Mode::WithoutEquipment => {
                        format!(", and will need {} to refit", counted(refit_turns.into(), "turn"))
                    }
                };
                let time = roll.time_of_day(hour);
                format!("{who} sails from {} for {port} at {time} {mode}{refit}.", at(dot))
            }
            Event::Burned { dot, .. } => format!("{who} is burned at {}.", at(dot)),
            Event::Late { unit } => {
                let leader = roll.corps_of(unit).and_then(|corps| corps.leader.as_ref());
                format!("{} is late in starting.", leader.map_or(&who, |leader| &leader.name))
            }
            Event::Straggled { men, hungry, .. } => {
                let cause = if hungry { "for want of food" } else { "by the roadside" };
                format!("{who} loses {} {cause}.", men.counted())
            }
            Event::Harried { unit, by, men, .. } => {
                format!(
                    "{} loses {} to {}, at its heels.",
                    roll[unit].name,
                    men.counted(),
                    roll[by].name
                )
            }
            Event::Fed { dot, .. } => {
                format!("{who} {} rations at {}.", verb("draws", "draw"), at(dot))
            }
            Event::DepotLost { dot } => format!("The stores at {} are taken.", at(dot)),
            Event::Recovered { state: State::Good, .. } => {
                format!("{who} {} in good order again.", verb("is", "are"))
            }
            Event::Recovered { .. } => {
                format!("{who} {}, still in disorder.", verb("rallies", "rally"))
            }
            Event::BridgeBurned { stretch } => format!("Flames bring down {}.", bridge(stretch)),
            Event::BridgeStood { stretch, .. } => {
                format!("{who} fails to burn {}.", bridge(stretch))
            }
            Event::Mended { stretch, work: 0 } => format!("Troops mend {}.", bridge(stretch)),
            Event::Mended { stretch, .. } => format!("Work goes on at {}.", bridge(stretch)),
            Event::Met { dot, attacker } => {
                format!("A battle at {}: the {attacker} side attacks.", at(dot))
            }
            Event::GaveWay { dot, side } => {
                format!("The {side} force at {} gives way, with no battle.", at(dot))
            }
            Event::Lost { fallen, captured, .. } => match (fallen, captured) {
                (_, Men::NONE) => format!("{who} loses {}.", fallen.counted()),
                (Men::NONE, _) => format!("{who} has {} captured.", captured.counted()),
                _ => format!("{who} loses {}, and {captured} more captured.", fallen.counted()),
            },
            Event::Decided { dot, holder, lost } => {
                let field = holder.map_or("Neither side is left on the field".into(), |side| {
                    format!("The {side} side holds the field")
                });
                let [union, confederate] = Side::BOTH.map(|side| lost[side as usize]);
                format!(
                    "{field} at {}. The Union has lost {}, and the Confederates {confederate}.",
                    at(dot),
                    union.counted()
                )
            }
            Event::Trapped { trap, dot, .. } => {
                let cause = if trap == Trap::Pinned { "pinned by cavalry" } else { "cut off" };
                format!("{who} {} {cause} at {}, and must give up.", verb("is", "are"), at(dot))
            }
            Event::Skedaddled { captured, .. } => {
                format!("{who} skedaddles: {} taken, and the rest scatter.", captured.counted())
            }
            Event::Surrendered { unit, dot, captured } if roll[unit].arm == crate::Arm::Train => {
                format!("{who} is taken at {}, with {}.", at(dot), captured.counted())
            }
            Event::Surrendered { dot, .. } => format!("{who} is lost at {}.", at(dot)),
            Event::GunsTaken { guns, .. } => {
                format!("{who} brings off {}.", counted(guns, "captured gun"))
            }
            Event::Placed { dot, .. } => format!("{who} is placed at {} by the umpire.", at(dot)),
            Event::HalfEnded { side } => format!("The {side} half ends."),
            Event::TurnBegan { turn } => format!("Turn {turn}: {}.", self.turn_name(turn)),
            Event::Resigned { side } => format!("The {side} side resigns."),
            Event::GameEnded { winner: Some(side) } => {
                format!("The campaign ends in a {side} victory.")
            }
            Event::GameEnded { winner: None } => "The campaign ends in a draw.".into(),
        }
    }
}

impl Event {
    /// Whether it changes nothing for the units that come after it, so that like may be told with like.
    fn is_in_passing(&self) -> bool {
        matches!(
            self,
            Self::Marched { .. }
                | Self::FellBack { .. }
                | Self::HeldUp { .. }
                | Self::Deployed { .. }
                | Self::Arrived { .. }
                | Self::Exited { .. }
                | Self::Fed { .. }
                | Self::Straggled { .. }
                | Self::Recovered { .. }
        )
    }

    /// Whether one sentence serves for both.
    fn is_alike(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Marched { to, forced, .. }, Self::Marched { to: end, forced: pace, .. }) => {
                (to, forced) == (end, pace)
            }
            (Self::HeldUp { by, .. }, Self::HeldUp { by: cause, .. }) if by != cause => false,
            (Self::Deployed { crowded, .. }, Self::Deployed { crowded: cause, .. })
                if crowded != cause =>
            {
                false
            }
            (Self::Recovered { state, .. }, Self::Recovered { state: other, .. }) => state == other,
            (Self::Straggled { .. }, _) => false,
            _ => {
                std::mem::discriminant(self) == std::mem::discriminant(other)
                    && self.dots() == other.dots()
            }
        }
    }
}
