//! Each act of a sentence as tasks.

use skedaddle_rules::{Cue, Hex, Mode, Posture, SiteKind, Target, Task, Terrain, UnitId, Verb};

use super::{HOW_LONG, Reader, all, crossing};
use crate::prose::syntax::{Act, Name};
use crate::prose::vocabulary::OBJECTS;

/// From within so many hexes, a unit covers a place without moving to it.
const COVERS: u32 = 2;

/// What `the ridge` and the like are, for one who stands there.
const GROUND: [(&str, &[Terrain]); 3] = [
    ("ridge hill heights mountain", &[Terrain::Hill, Terrain::Mountain]),
    ("woods wood", &[Terrain::Woods]),
    ("town village", &[Terrain::Town]),
];

impl Reader<'_> {
    /// The tasks for some acts, which come after some `earlier` ones.
    pub(super) fn tasks(&mut self, acts: &[Act], earlier: &[Task]) -> Result<Vec<Task>, String> {
        let mut tasks = earlier.to_vec();
        let mut hold = None;
        all(acts.iter().map(|act| {
            let more = self.act(act, &tasks)?;
            let turns = self.view().scenario().calendar.turns;
            if !more.is_empty()
                && matches!(tasks.last(), Some(&Task::Until(Cue::Turn(turn))) if turn > turns)
            {
                return Err("the game is over before that time comes".into());
            }
            let stays = |task: &Task| {
                task.stays()
                    || matches!(task, Task::Screen(_) | Task::March { posture: Posture::Delay, .. })
            };
            match hold {
                _ if matches!(act, Act::Wait(_)) || more.iter().all(stays) => {}
                Some(true) => {
                    tasks.push(Task::Until(Cue::Turn(self.setting.turn.saturating_add(1))));
                }
                Some(false) => return Err(HOW_LONG.into()),
                None => {}
            }
            hold = match act {
                Act::Hold { briefly, .. } => Some(*briefly),
                Act::Wait(_) => None,
                _ => hold.filter(|_| more.iter().all(Task::stays)),
            };
            // `Goes to Glendale and holds it` is one march.
            let is_there = matches!(act, Act::Hold { .. } | Act::Cover(_))
                && Task::goal(&more) == Task::goal(&tasks);
            tasks.extend(
                more.into_iter().filter(|task| !(is_there && matches!(task, Task::March { .. }))),
            );
            Ok(())
        }))?;
        Ok(tasks.split_off(earlier.len()))
    }

    /// Where its units are, or will be after some tasks.
    pub(super) fn starts(&self, tasks: &[Task]) -> Vec<Hex> {
        let now = || self.units.iter().map(|&(unit, _)| self.view()[unit].hex()).collect();
        Task::goal(tasks).map_or_else(now, <[Hex]>::to_vec)
    }

    fn march_first(&mut self, at: Option<&Name>) -> Result<Vec<Task>, String> {
        at.into_iter().map(|at| self.place(at).map(Task::march)).collect()
    }

    fn act(&mut self, act: &Act, earlier: &[Task]) -> Result<Vec<Task>, String> {
        let (view, starts) = (self.view(), self.starts(earlier));
        let (mut tasks, last) = match act {
            Act::Go(way) => return self.journey(way, earlier),
            Act::Seize(way) => {
                let mut tasks = self.journey(way, earlier)?;
                let Some(&[hex]) = Task::goal(&tasks) else { return Ok(tasks) };
                if matches!(
                    tasks[..],
                    [Task::March { forced: false, by_road: false, along: None, .. }]
                ) {
                    tasks.clear();
                }
                tasks.push(Task::Attack(Target::Hex(hex)));
                (tasks, Task::march([hex]))
            }
            Act::Hold { at: Some(at), .. } if self.is_where_they_are(at, &starts) => {
                return Ok(Vec::new());
            }
            Act::Hold { at, .. } => {
                if let Some(at) =
                    at.as_ref().filter(|at| self.enemy(at).is_some() && !self.names.has_place(at))
                {
                    return Err(format!("`{at}` is an enemy, and no place to hold"));
                }
                let tasks = self.march_first(at.as_ref())?;
                let is_there = Task::goal(&tasks)
                    .is_some_and(|goal| starts.iter().all(|hex| goal.contains(hex)));
                let are_here = self.units.iter().all(|&(unit, _)| view[unit].on_map());
                return Ok(if is_there && are_here { Vec::new() } else { tasks });
            }
            Act::Attack { target, at, from, .. } => {
                let target = self.target(target.as_ref(), at.as_ref(), earlier)?;
                let tasks = [self.march_first(from.as_ref())?, vec![Task::Attack(target)]].concat();
                // A place is attacked for its own sake, so they take it if they find it empty.
                return Ok(match target {
                    Target::Hex(hex)
                        if view.map().place(hex).is_some() && !view.enemy_held(self.side, hex) =>
                    {
                        [tasks, vec![Task::march([hex])]].concat()
                    }
                    _ => tasks,
                });
            }
            Act::Bombard { target, at } => {
                (Vec::new(), Task::Bombard(self.target(target.as_ref(), at.as_ref(), earlier)?))
            }
            Act::Follow(who) => (Vec::new(), Task::Follow(self.followed(who.as_ref())?)),
            Act::Support(who) => (Vec::new(), Task::Support(self.friend(who.as_ref())?)),
            Act::Screen(what) => return self.screen(what.as_ref(), true, earlier),
            Act::Cover(what) if self.is_where_they_are(what, &starts) => return Ok(Vec::new()),
            Act::Cover(what) => return self.screen(Some(what), false, earlier),
            Act::Pin(what) => match self.target(what.as_ref(), None, earlier)? {
                Target::Unit(enemy) => (Vec::new(), Task::Follow(enemy)),
                Target::Hex(hex) => (Vec::new(), Task::march_in(Posture::Contact, [hex])),
            },
            Act::Embark { mode, at } => {
                (self.way_to_ships(at.as_ref(), *mode, &starts)?, Task::Embark(*mode))
            }
            Act::Obstruct(what) if what.blocks && self.side != view.scenario().withdrawing => {
                return self.block(what.at.as_ref(), earlier);
            }
            Act::Obstruct(what) => {
                view.may_obstruct(self.one()?).map_err(|cause| cause.to_string())?;
                return crossing::closing(what, &starts, self.names, self.side);
            }
            Act::Mend(what) => return crossing::mending(what, &starts, self.names, self.side),
            Act::Do(Verb::Exit, None) => {
                let exits = view.map().exits(self.side);
                let is_there = exits.is_empty() || starts.iter().all(|hex| exits.contains(hex));
                (
                    (!is_there).then(|| Task::march(exits)).into_iter().collect(),
                    Task::Do(Verb::Exit),
                )
            }
            Act::Do(Verb::Exit, Some(by)) if self.names.road(by)?.is_some() => {
                (vec![self.exit_by(by)?], Task::Do(Verb::Exit))
            }
            Act::Do(verb, at) => (self.march_first(at.as_ref())?, Task::Do(*verb)),
            Act::Wait(condition) => return self.wait(condition, earlier),
            Act::KeepGoing if earlier.is_empty() => return Ok(Vec::new()),
            Act::KeepGoing => return Err("`keep going` does not say how far; name a place".into()),
            _ => return Err("give this order a sentence of its own".into()),
        };
        tasks.push(last);
        Ok(tasks)
    }

    /// A pursuer blocks a road by standing on it.
    fn block(&mut self, at: Option<&Name>, earlier: &[Task]) -> Result<Vec<Task>, String> {
        let (Some(at), Some(goal)) = (at, Task::goal(earlier)) else {
            let is_said = at.is_some() || Task::goal(earlier).is_some();
            return if is_said {
                self.march_first(at)
            } else {
                Err("say where the road is to be blocked".into())
            };
        };
        let hexes = self.names.road(at)?.map_or_else(|| self.place(at), |road| Ok(road.hexes))?;
        if goal.iter().any(|hex| hexes.contains(hex)) {
            Ok(Vec::new())
        } else {
            Err(format!("this does not say where `{at}` is to be blocked; name a hex on it"))
        }
    }

    /// A march along a road to the exits that are on it.
    fn exit_by(&self, name: &Name) -> Result<Task, String> {
        let mut march = Task::march(self.view().map().exits(self.side));
        if let Task::March { along, to, .. } = &mut march {
            *along = self.names.road(name)?;
            to.retain(|hex| along.iter().any(|road| road.hexes.contains(hex)));
            if to.is_empty() {
                return Err(format!("`{name}` leads to no exit"));
            }
        }
        Ok(march)
    }

    /// A friend comes before an enemy of the same name.
    fn followed(&mut self, who: Option<&Name>) -> Result<UnitId, String> {
        let is_him = who.is_some_and(|who| who.is(OBJECTS));
        let enemy = who.and_then(|who| self.enemy(who)).or(self.mentions.enemy.filter(|_| is_him));
        let is_friend = who.is_some_and(|who| !self.names.in_army(who, self.side).is_empty());
        enemy.filter(|_| !is_friend).map_or_else(|| self.friend(who), Ok)
    }

    /// Whether a name such as `the ridge` is the ground that they stand on.
    fn is_where_they_are(&self, name: &Name, starts: &[Hex]) -> bool {
        let [the, ground] = &name.words[..] else { return false };
        let kinds = GROUND.iter().find(|(words, _)| the.text == "the" && ground.is_one_of(words));
        let map = self.view().map();
        let is_one = |&hex: &Hex| {
            let roads = map.links(hex).iter().filter(|link| link.road).count();
            kinds.is_some_and(|(_, kinds)| kinds.contains(&map.terrain(hex)))
                || (the.text == "the"
                    && (ground.text == "road" && roads > 0
                        || ground.text == "crossroads" && roads > 2))
                || (name.is_ground()
                    && map.place(hex).is_some_and(|own| {
                        own.to_lowercase().ends_with(&format!(" {}", ground.text))
                    }))
        };
        starts.iter().all(is_one)
    }

    /// With no place named, and none at hand, it is the only one that could take them.
    fn way_to_ships(
        &mut self,
        at: Option<&Name>,
        mode: Mode,
        starts: &[Hex],
    ) -> Result<Vec<Task>, String> {
        let (view, map) = (self.view(), self.view().map());
        let tasks = self.march_first(at)?;
        if let Some(hexes) = Task::goal(&tasks) {
            if hexes.iter().any(|&hex| map.site_at(hex).is_none()) {
                return Err(format!("{} is no port or beach", view.scenario().locate(hexes[0])));
            }
            return Ok(tasks);
        }
        let is_at_hand = starts
            .iter()
            .flat_map(|&hex| map.within_a_step(hex))
            .any(|hex| map.site_at(hex).is_some());
        let sites = map
            .sites()
            .iter()
            .filter(|site| site.kind == SiteKind::Port || mode == Mode::WithoutEquipment);
        Ok(match sites.collect::<Vec<_>>()[..] {
            [only] if !is_at_hand => vec![Task::march(&only.hexes[..])],
            _ => Vec::new(),
        })
    }

    /// A friend is screened. A place is held, unless the word was `screen`.
    fn screen(
        &mut self,
        what: Option<&Name>,
        is_screen: bool,
        earlier: &[Task],
    ) -> Result<Vec<Task>, String> {
        let view = self.view();
        let Some(what) = what else {
            let there = self
                .starts(earlier)
                .first()
                .copied()
                .filter(|_| self.units.len() == 1 || Task::goal(earlier).is_some());
            return there
                .map(|hex| vec![Task::Screen(Target::Hex(hex))])
                .ok_or_else(|| "say what is to be screened".into());
        };
        if is_screen
            && what.words.len() == 2
            && what.has("retreat withdrawal rear army column advance march")
        {
            // That is whoever is nearest the enemy.
            let own = self.ids();
            let enemies = || view.on_map(self.side.enemy()).map(|enemy| view[enemy].hex());
            let gap =
                |&unit: &UnitId| enemies().map(|hex| view.distance(hex, view[unit].hex())).min();
            let friend = view
                .on_map(self.side)
                .filter(|unit| !own.contains(unit))
                .min_by_key(gap)
                .filter(|friend| gap(friend).is_some());
            let friend = friend
                .ok_or("no enemy is in sight; name the unit or the place that is to be screened")?;
            return Ok(vec![Task::Screen(Target::Unit(friend))]);
        }
        let is_place = self.names.has_place(what) || what.is("it there");
        if let Some(enemy) =
            self.enemy(what).filter(|_| !is_place && self.names.in_army(what, self.side).is_empty())
        {
            return if is_screen {
                Ok(vec![Task::Follow(enemy)])
            } else {
                Err(format!(
                    "`{what}` is an enemy; write `shadow` to keep next to him, or name a place"
                ))
            };
        }
        let is_friend = what.is("him them") || !self.names.in_army(what, self.side).is_empty();
        let (hexes, task) = if is_friend && !is_place {
            let friend = self.friend(Some(what))?;
            (vec![view[friend].hex()], Task::Screen(Target::Unit(friend)))
        } else {
            let hexes = self.place(what)?;
            let start = self.starts(earlier).first().copied();
            let nearest = hexes
                .iter()
                .copied()
                .min_by_key(|&hex| start.map(|start| view.distance(start, hex)));
            let screen = nearest.filter(|_| is_screen).map(|hex| Task::Screen(Target::Hex(hex)));
            (hexes.clone(), screen.unwrap_or(Task::march(hexes)))
        };
        // One who has just been told where to stand does it from there.
        let is_near = |goal: &[Hex]| hexes.iter().any(|&hex| view.distance(goal[0], hex) <= COVERS);
        Ok(if Task::goal(earlier).is_some_and(is_near) { Vec::new() } else { vec![task] })
    }
}
