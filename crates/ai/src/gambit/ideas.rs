//! Thinking of ideas: whom to post, what to burn, where to ride, when to hurry and which way out
//! to use. They are drawn by chance from what the battle has, and only play judges them.

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::seq::{IndexedRandom, IteratorRandom};
use skedaddle_rules::{Arm, Hex, Mode, Position, Side, SiteKind, UnitId};

use super::{Deed, Gambit, Idea};
use crate::distances::Distances;
use crate::ways::{WayOut, ways_out};

/// The last turn on which an opening may begin an idea.
const LATEST_START: u16 = 5;
const MOST_IDEAS: usize = 3;

/// What one side could think of, as a battle begins.
pub struct Ideas<'a> {
    position: &'a Position,
    side: Side,
    army: Vec<UnitId>,
    enemies: Vec<UnitId>,
    ways: Vec<WayOut>,
    /// The hexes on anyone's way to a way out, each as often as it is used.
    beaten: Vec<Hex>,
    /// Named places, aims, ways out and the ends of narrow bridges.
    landmarks: Vec<Hex>,
    /// The road steps on the pursuer's way, with the end nearer home first.
    steps: Vec<[Hex; 2]>,
}

impl<'a> Ideas<'a> {
    pub fn new(position: &'a Position, side: Side) -> Self {
        let (scenario, map) = (position.scenario(), position.map());
        let ways = ways_out(scenario);
        let mut distances = Distances::default();
        let (mut beaten, mut steps) = (Vec::new(), Vec::new());
        for way in &ways {
            let field = distances.field(position, way.goal, false);
            for unit in scenario.units().filter(|&unit| position[unit].in_play()) {
                let road = field.way(position[unit].hex());
                beaten.extend(road.clone());
                let pairs = road.clone().skip(1).zip(road).map(<[Hex; 2]>::from);
                steps.extend(pairs.filter(|&[near, far]| {
                    scenario[unit].side != scenario.withdrawing
                        && map.link(near, far).is_some_and(|link| link.road)
                        && !map.is_ford(near, far)
                }));
            }
        }
        let survey = map.survey();
        let landmarks = (survey.places.iter().map(|(hex, _)| *hex))
            .chain(scenario.victory.aims.iter().map(|aim| aim.hex))
            .chain(ways.iter().map(|way| way.hexes[0]))
            .chain(survey.bridges.iter().flat_map(|bridge| bridge.between));
        let landmarks = landmarks.filter(|&hex| map.has_footing(hex)).collect();
        let in_play = |side| scenario.army(side).filter(|&id| position[id].in_play()).collect();
        let (army, enemies) = (in_play(side), in_play(side.enemy()));
        Self { position, side, army, enemies, ways, beaten, landmarks, steps }
    }

    /// A gambit of one idea, unless the side has nothing to think of.
    pub fn fresh(&self, rng: &mut Rng) -> Option<Gambit> {
        (0..20).find_map(|_| self.idea(rng)).map(|idea| Gambit { ideas: vec![idea] })
    }

    /// The same with one more idea, which begins at once and is soon over.
    pub fn with_another(&self, gambit: &Gambit, rng: &mut Rng) -> Option<Gambit> {
        let first = self.position.clock().turn;
        let idea = self.idea(rng)?;
        let last = first + (idea.last - idea.first).min(1);
        let mut ideas = gambit.ideas.clone();
        ideas.push(Idea { first, last, ..idea });
        Some(Gambit { ideas })
    }

    /// One like it: with an idea changed, dropped, added, or taken from another.
    pub fn vary(&self, gambit: &Gambit, other: &Gambit, rng: &mut Rng) -> Option<Gambit> {
        let mut ideas = gambit.ideas.clone();
        let place = (0..ideas.len()).choose(rng)?;
        match rng.random_range(0..10u32) {
            0 if ideas.len() > 1 => _ = ideas.remove(place),
            0..=2 => ideas.push(self.idea(rng)?),
            3..=5 => {
                ideas.push(other.ideas.choose(rng).filter(|idea| !ideas.contains(idea))?.clone());
            }
            _ => ideas[place] = self.adjust(ideas[place].clone(), rng)?,
        }
        ideas.sort_by_key(|idea| idea.first);
        (ideas.len() <= MOST_IDEAS).then_some(Gambit { ideas })
    }

    fn idea(&self, rng: &mut Rng) -> Option<Idea> {
        let scenario = self.position.scenario();
        let leader = *self.army.choose(rng)?;
        let deed = self.deed(leader, rng)?;
        let latest = LATEST_START.min(scenario.calendar.turns / 2).max(1);
        let first = if rng.random_ratio(2, 3) { 1 } else { rng.random_range(1..=latest) };
        let first = first.max(scenario[leader].arrives);
        let turns = match deed {
            Deed::Burn | Deed::Ruse => 1,
            Deed::Use(_) => *[3, 6, u16::MAX].choose(rng)?,
            Deed::Exit(_) | Deed::Embark(..) => *[1, 2, 4, u16::MAX, u16::MAX].choose(rng)?,
            Deed::March(_) | Deed::Hold(_) | Deed::Cut => *[1, 2, 3, 4, 6, 9].choose(rng)?,
            _ => *[1, 1, 2, 2, 3, 5].choose(rng)?,
        };
        let last = first.saturating_add(turns - 1).min(scenario.calendar.turns);
        let forced = deed.can_be_forced() && rng.random_ratio(1, 3);
        self.sound(Idea { first, last, units: self.group(leader, rng), deed, forced })
    }

    fn deed(&self, leader: UnitId, rng: &mut Rng) -> Option<Deed> {
        let scenario = self.position.scenario();
        let here = self.position[leader].hex();
        let gap = |hex: Hex| self.position.distance(here, hex);
        let near_enemy = |rng: &mut Rng| {
            let some = (0..3).filter_map(|_| self.enemies.choose(rng).copied());
            some.min_by_key(|&enemy| gap(self.position[enemy].hex()))
        };
        if self.side != scenario.withdrawing {
            return Some(match rng.random_range(0..12u32) {
                0 => Deed::Stand,
                1 | 2 => Deed::Chase,
                3 | 4 => Deed::Cut,
                5..=7 => Deed::Attack(near_enemy(rng)?),
                _ => Deed::March(self.place(rng)?),
            });
        }
        let is_train = scenario[leader].arm == Arm::Train;
        Some(match rng.random_range(0..18u32) {
            0..=7 if is_train => Deed::Burn,
            0..=3 => Deed::Rearguard,
            4 | 5 => Deed::Hold(
                [self.place(rng)?, self.place(rng)?].into_iter().min_by_key(|&hex| gap(hex))?,
            ),
            6 => Deed::Attack(near_enemy(rng)?),
            7 if scenario.fog => Deed::Ruse,
            7 | 8 => {
                // A step that cannot be gone round is worth a longer ride.
                let is_defile = |[near, far]: [Hex; 2]| {
                    scenario.map.is_bridged(near, far) || scenario.map.terrain(far).needs_road()
                };
                let some = (0..8).filter_map(|_| self.steps.choose(rng).copied());
                let [near, far] = some.min_by_key(|&step| (!is_defile(step), gap(step[0])))?;
                Deed::Obstruct(near, far)
            }
            9 => Deed::Stand,
            10 | 11 => Deed::March(self.place(rng)?),
            _ => {
                let way = self.ways.choose(rng)?;
                let is_bare = way.is(SiteKind::Beach) || (!is_train && rng.random_ratio(1, 3));
                let mode = if is_bare { Mode::WithoutEquipment } else { Mode::WithEquipment };
                let hex = way.hexes[0];
                if self.ways.len() > 1 && rng.random() {
                    Deed::Use(hex)
                } else if way.site.is_some() {
                    Deed::Embark(mode, hex)
                } else {
                    Deed::Exit(hex)
                }
            }
        })
    }

    fn place(&self, rng: &mut Rng) -> Option<Hex> {
        let roads = &self.position.map().survey().roads;
        match rng.random_range(0..6u32) {
            0 | 1 => self.landmarks.choose(rng).copied(),
            2 => roads.choose(rng)?.choose(rng).copied(),
            _ => self.beaten.choose(rng).copied(),
        }
    }

    /// A unit alone, or with its neighbours, its corps, its arm or the whole army.
    fn group(&self, leader: UnitId, rng: &mut Rng) -> Vec<UnitId> {
        let scenario = self.position.scenario();
        let mut units = self.army.clone();
        match rng.random_range(0..12u32) {
            0..=5 => units = vec![leader],
            6 | 7 => units.retain(|&id| scenario[id].arm == scenario[leader].arm),
            8 if scenario[leader].corps.is_some() => {
                units.retain(|&id| scenario[id].corps == scenario[leader].corps);
            }
            9 => {}
            _ => {
                let here = self.position[leader].hex();
                units.sort_by_key(|&id| self.position.distance(self.position[id].hex(), here));
                units.truncate(rng.random_range(2..=4u32) as usize);
            }
        }
        units
    }

    fn adjust(&self, mut idea: Idea, rng: &mut Rng) -> Option<Idea> {
        let map = self.position.map();
        let nudged = |turn: u16, rng: &mut Rng| {
            turn.saturating_add_signed(if rng.random() { 1 } else { -1 })
        };
        match (rng.random_range(0..8u32), &mut idea.deed) {
            (0, Deed::Burn | Deed::Ruse) => {
                idea.first = nudged(idea.first, rng).min(LATEST_START);
                idea.last = idea.first;
            }
            (0, _) => idea.first = nudged(idea.first, rng).min(LATEST_START),
            (1 | 2, Deed::Burn | Deed::Ruse) => return None,
            (1, _) => idea.last = nudged(idea.last, rng),
            (2, _) => idea.last = rng.random_range(1..=self.position.scenario().calendar.turns),
            (3, deed) if deed.can_be_forced() => idea.forced ^= true,
            (4 | 5, Deed::March(hex) | Deed::Hold(hex)) => *hex = map.links(*hex).choose(rng)?.to,
            (3 | 4 | 6, _) => idea.units.push(*self.army.choose(rng)?),
            _ => _ = idea.units.remove((0..idea.units.len()).choose(rng)?),
        }
        self.sound(idea)
    }

    /// The idea without the units that could have no part in it, if any are left.
    fn sound(&self, mut idea: Idea) -> Option<Idea> {
        let scenario = self.position.scenario();
        idea.units.sort_unstable();
        idea.units.dedup();
        idea.units.retain(|&id| {
            scenario[id].arrives <= idea.last && idea.deed.bars(scenario, id).is_none()
        });
        if matches!(idea.deed, Deed::Obstruct(..)) {
            idea.units.truncate(1);
        }
        let is_timely =
            0 < idea.first && idea.first <= idea.last && idea.last <= scenario.calendar.turns;
        (is_timely && !idea.units.is_empty()).then_some(idea)
    }
}
