//! What a sentence means on a map of dots.

use skedaddle_rules::dots::{DotId, Order};
use skedaddle_rules::spelling::whole_number;
use skedaddle_rules::{Arm, Men, Posture, Target, UnitId, Verb};

use super::gazetteer::Gazetteer;
use crate::prose::Breadth;
use crate::prose::syntax::{Act, Condition, Journey, Name, Plight, Sentence};

/// An order, and where its unit has to be for it to be given.
#[derive(Clone)]
pub struct Meant {
    pub order: Order,
    pub at: Option<DotId>,
    /// It is to a corps or an army, of which those who cannot obey are left out.
    pub is_general: bool,
    /// Whom it is a march after.
    pub follows: Option<UnitId>,
}

impl From<Order> for Meant {
    fn from(order: Order) -> Self {
        Self { order, at: None, is_general: false, follows: None }
    }
}

impl Gazetteer {
    /// The orders that a sentence gives to some units. `earlier` are those of the lines above it.
    pub fn orders(
        &self,
        sentence: &Sentence,
        units: &[UnitId],
        breadth: Breadth,
        earlier: &[Meant],
    ) -> Result<Vec<Meant>, String> {
        let if_trapped = sentence
            .acts
            .iter()
            .all(|act| matches!(act, Act::Do(Verb::Skedaddle | Verb::Surrender, None)));
        match sentence.condition() {
            None | Some(Condition::Able) => {}
            Some(Condition::Own(Plight::Trapped)) if if_trapped => {}
            Some(_) => {
                return Err(
                    "on a map of dots an order has no condition or time; give it in its own turn"
                        .into(),
                );
            }
        }
        if sentence.no_attack || sentence.not.is_some() {
            return Err(
                "say only where the march is to end; it attacks whoever is in its way".into()
            );
        }
        // Of several who are to burn a bridge one is enough, and he crosses last.
        let (mut all, mut units) = (Vec::new(), units.to_vec());
        let burns = sentence.acts.iter().any(|act| matches!(act, Act::Obstruct(_)));
        let burner =
            units.iter().rposition(|&id| burns && self.view.roll()[id].arm == Arm::Infantry);
        units[burner.unwrap_or(0)..].rotate_left(usize::from(burner.is_some()));
        for &unit in &units {
            // What follows a march is done where that ends, unless it is more of the march.
            let before =
                earlier.iter().rfind(|meant| sentence.goes_on && meant.order.unit() == Some(unit));
            let mut march = before
                .map(|meant| meant.order.clone())
                .filter(|order| matches!(order, Order::March { .. }));
            let mut own: Vec<(Order, Option<DotId>)> = Vec::new();
            let mut follows = None;
            for act in &sentence.acts {
                match act {
                    Act::Obstruct(_) if Some(&unit) != units.last() => continue,
                    Act::Obstruct(crossing) => {
                        let is_its = |order: &&Order| matches!(order, Order::March { unit: own, .. } if *own == unit);
                        let given = earlier.iter().rev().map(|meant| &meant.order).find(is_its);
                        own.pop_if(|(order, _)| matches!(order, Order::March { .. }));
                        own.extend(self.bridge(crossing, unit, march.take().as_ref().or(given))?);
                        continue;
                    }
                    Act::Follow(Some(name)) | Act::Support(Some(name)) => {
                        follows = Some(self.leader(name, unit)?);
                    }
                    _ => {}
                }
                for order in self.act(act, unit, earlier)? {
                    match (march.take(), order) {
                        (
                            Some(Order::March { to: first, via, forced, .. }),
                            Order::March { to, via: later, forced: hurries, .. },
                        ) => {
                            own.pop_if(|(order, _)| matches!(order, Order::March { .. }));
                            let via = [&via[..], &[first], &later]
                                .concat()
                                .into_iter()
                                .filter(|&dot| dot != to)
                                .collect();
                            own.push((
                                march
                                    .insert(Order::March {
                                        unit,
                                        to,
                                        via,
                                        forced: forced || hurries,
                                        together: false,
                                    })
                                    .clone(),
                                None,
                            ));
                        }
                        (_, order @ Order::March { .. }) => {
                            own.push((march.insert(order).clone(), None));
                        }
                        (
                            Some(Order::March { to, .. }),
                            order @ (Order::Halt(_)
                            | Order::Deploy(_)
                            | Order::Rearguard(_)
                            | Order::Burn(_)),
                        ) => {
                            own.push((order, Some(to)));
                        }
                        (kept, order) => {
                            march = kept;
                            own.push((order, None));
                        }
                    }
                }
            }
            let is_general = breadth > Breadth::Unit;
            all.extend(own.into_iter().map(|(order, at)| Meant {
                follows: follows.filter(|_| matches!(order, Order::March { .. })),
                order,
                at,
                is_general,
            }));
        }
        Ok(all)
    }

    fn act(&self, act: &Act, unit: UnitId, earlier: &[Meant]) -> Result<Vec<Order>, String> {
        let (view, roll) = (&self.view, self.view.roll());
        let going = |at: &Option<Name>| {
            at.as_ref().map(|at| self.dot(at, unit).map(|to| Order::march(unit, to))).transpose()
        };
        let is_here = |march: &Order| {
            *march == Order::march(unit, view[unit].dot()) && view[unit].march.route.is_empty()
        };
        let there = |at, order| {
            Ok(going(at)?.into_iter().filter(|march| !is_here(march)).chain([order]).collect())
        };
        // Only a post keeps a unit on the map at its way out.
        let stand = |at: &Name| match roll[unit].arm {
            Arm::Train => Order::Halt(unit),
            _ if self
                .dot(at, unit)
                .is_ok_and(|dot| view.country()[dot].exit == Some(roll[unit].side)) =>
            {
                Order::Rearguard(unit)
            }
            _ => Order::Deploy(unit),
        };
        match act {
            Act::Go(journey) | Act::Seize(journey) => Ok(vec![self.journey(journey, unit)?]),
            Act::Hold { at: None, .. } if view[unit].station.posted => Ok(vec![Order::Rearguard(unit)]),
            Act::Hold { at: None, .. } | Act::Cancel => Ok(vec![Order::Halt(unit)]),
            Act::Hold { at: at @ Some(name), .. } => there(at, stand(name)),
            Act::Deploy(at) | Act::Cover(at) if self.names.has_place(at) => there(&Some(at.clone()), stand(at)),
            Act::Attack { target, at, from: None, .. } => {
                let name = at.as_ref().or(target.as_ref()).ok_or("this does not say what to attack")?;
                let to = match self.names.target(name, roll[unit].side) {
                    Ok(Target::Unit(enemy)) => view[enemy].dot(),
                    _ => self.dot(name, unit)?,
                };
                Ok(vec![Order::march(unit, to)])
            }
            Act::Follow(Some(name)) | Act::Support(Some(name)) => self.follow(self.leader(name, unit)?, unit, earlier).map(|order| vec![order]),
            Act::Embark { mode, at } => {
                let to = at.as_ref().map(|at| self.dot(at, unit)).transpose()?.map(|to| Order::march(unit, to));
                Ok(to.into_iter().chain([Order::Embark { unit, mode: *mode }]).collect())
            }
            Act::Mend(_) => Err("troops mend a burned bridge of their own accord, so order the march over it".into()),
            Act::Do(Verb::Rearguard, at) => there(at, Order::Rearguard(unit)),
            Act::Do(Verb::Deploy | Verb::BreakOff, at) => there(at, Order::Deploy(unit)),
            Act::Do(Verb::Burn, at) => there(at, Order::Burn(unit)),
            Act::Do(Verb::Exit, at) => Ok(vec![going(at)?.map_or_else(|| self.way_out(unit).map(|to| Order::march(unit, to)), Ok)?]),
            Act::Do(Verb::Skedaddle, None) => Ok(vec![Order::Skedaddle(unit)]),
            Act::Do(Verb::Surrender, None) => Ok(vec![Order::Surrender(unit)]),
            Act::KeepGoing | Act::Again if view[unit].march.route.is_empty() => Ok(Vec::new()),
            Act::Again if view.is_night() => Ok(Vec::new()),
            Act::KeepGoing | Act::Again => Ok(vec![view.march_along(unit, &view[unit].march.route, false).together(view[unit].march.together)]),
            Act::Place(at) => Ok(vec![Order::Place { unit, dot: self.dot(at, unit)? }]),
            Act::Lose(men) => {
                let fallen = whole_number(men).and_then(|men| u32::try_from(men).ok());
                let fallen = Men(fallen.ok_or_else(|| format!("`{men}` is no number of men"))?);
                Ok(vec![Order::Lose { unit, fallen, captured: Men::NONE }])
            }
            _ => Err("that is too much for the map, where a unit only marches, follows, attacks, halts, deploys, takes post, burns or embarks, and at no set time".into()),
        }
    }

    fn journey(&self, journey: &Journey, unit: UnitId) -> Result<Order, String> {
        let (view, country) = (&self.view, self.view.country());
        let Journey { posture, from, via, to, manner, crosses, .. } = journey;
        if *posture != Posture::March || *crosses {
            return Err(
                "say only where the march is to end; it attacks whoever is in its way".into()
            );
        }
        let here = view[unit].dot();
        if let Some(from) =
            from.as_ref().map(|from| self.dot(from, unit)).transpose()?.filter(|&from| from != here)
        {
            return Err(format!("{} is not at {}", view.roll()[unit].name, country[from].name));
        }
        let to = to.as_ref().map_or_else(|| self.way_out(unit), |to| self.dot(to, unit))?;
        let (east, south) = (
            country[to].at.east - country[here].at.east,
            country[to].at.south - country[here].at.south,
        );
        let is_wrong = |bearing: &&String| {
            let ways = [
                ("north", south > 0),
                ("south", south < 0),
                ("east", east < 0),
                ("west", east > 0),
            ];
            ways.iter().any(|&(word, is_behind)| bearing.contains(word) && is_behind)
        };
        if let Some(bearing) = manner.bearings.iter().find(is_wrong) {
            return Err(format!(
                "{} does not lie {bearing} of {}",
                country[to].name,
                view.roll()[unit].name
            ));
        }
        let via: Vec<Vec<DotId>> =
            via.iter().map(|name| self.waypoints(name, unit, to)).collect::<Result<_, _>>()?;
        Ok(Order::March { unit, to, via: via.concat(), forced: manner.forced, together: false })
    }

    fn leader(&self, name: &Name, unit: UnitId) -> Result<UnitId, String> {
        let named = self.names.subject(name, self.view.roll()[unit].side)?;
        named.units.first().copied().ok_or_else(|| "there is nobody to follow".into())
    }

    /// After a friend, to where he is bound. After an enemy, to where he was seen.
    pub fn follow(&self, leader: UnitId, unit: UnitId, earlier: &[Meant]) -> Result<Order, String> {
        let view = &self.view;
        let ordered = earlier.iter().rev().find_map(|meant| match &meant.order {
            Order::March { unit: own, to, via, .. } if *own == leader => {
                view.route(leader, *to, via)
            }
            _ => None,
        });
        let is_friend = view.roll()[leader].side == view.roll()[unit].side;
        let ahead = ordered.unwrap_or_else(|| {
            if is_friend { view[leader].march.route.clone() } else { Vec::new() }
        });
        // It joins his road where it comes to it, and does not go back to where he began.
        let mut route = view.route(unit, view[leader].dot(), &[]).ok_or("no road leads to him")?;
        let own = || [view[unit].dot()].into_iter().chain(route.iter().copied());
        let joins = own()
            .enumerate()
            .find_map(|(steps, dot)| Some((steps, ahead.iter().position(|&his| his == dot)? + 1)));
        let (steps, passed) = joins.unwrap_or((route.len(), 0));
        route.truncate(steps);
        route.extend(&ahead[passed..]);
        Ok(view.march_along(unit, &route, false).together(is_friend))
    }
}
