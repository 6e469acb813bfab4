//! A meeting as a battle on hexes, and that battle's end as the meeting's outcome.

use std::sync::Arc;

use skedaddle_ai::{Gambit, Skill, own_seed};
use skedaddle_files::{Players, Problems, Record, ScenarioFile, dots};
use skedaddle_rules::dots::{Departure, Fate, Meeting, Outcome, Position};
use skedaddle_rules::{
    Arm, Calendar, Detail, Game, Hex, Map, Scenario, Side, State, Status, UnitId, listed,
};

use super::deployment::deploy;
use super::derive_seed;
use super::ground::Ground;

/// A battle that has arisen on the map. It is an ordinary scenario, with no fog.
#[derive(Debug, Clone)]
pub struct Battle {
    /// The scenario. Its units are the meeting's, in the same order.
    pub scenario: Arc<Scenario>,
    /// Its dice, which follow from the campaign's, the place and the half.
    pub seed: u64,
    /// Where each exit hex leads.
    exits: Vec<(Side, Hex, Departure)>,
    /// What the withdrawing side's staff is told, so that it keeps to its units' roads.
    instructions: String,
    fates: Vec<Fate>,
}

impl Battle {
    /// The one that a campaign waits for, if it does. `seed` is the campaign's.
    pub fn of(position: &Position, seed: u64) -> Option<Self> {
        let meeting = position.meeting()?;
        let (roll, dot, clock) = (position.roll(), meeting.dot, position.clock());
        let mut ground = Ground::of(position.country(), dot);
        let exits = exits(position, &meeting, &ground);
        for &(side, hex, _) in &exits {
            ground.survey.exits[side as usize].push(hex);
        }
        ground.survey.exits.iter_mut().for_each(|hexes| hexes.sort());
        let map = Map::new(ground.survey.clone());
        let places = deploy(position, &meeting, &ground, &map);

        // On a borrowed map there has to be time for a train to reach the edge.
        let longest = ground.roads.iter().map(|(_, road)| road.len() as u16).max().unwrap_or(0);
        let calendar = Calendar {
            start: roll.calendar.time(meeting.hour),
            turns: position.numbers().battle_turns + longest.saturating_sub(11) / 2,
            hours_per_turn: 1,
            first: meeting.attacker,
            ..roll.calendar
        };
        let mut scenario = Scenario::new(map, calendar, roll.rules.clone());
        scenario.name = position.theatre().battle_name(dot).chars().take(200).collect();
        (scenario.withdrawing, scenario.scale) = (roll.withdrawing, roll.scale);
        scenario.home_ports.clone_from(&roll.home_ports);
        for (&id, (hex, arrives)) in meeting.units.iter().zip(places) {
            let (mut unit, force) = (roll.listing(id), &position[id]);
            (unit.hex, unit.arrives) = (hex, arrives.min(scenario.calendar.turns));
            (unit.men, unit.guns) = (force.men(), force.strength.guns);
            (unit.state, unit.fatigue) = (force.state(), force.condition.fatigue);
            unit.rearguard = force.station.posted && unit.state != State::Routed;
            scenario.enlist(unit);
        }
        for corps in &roll.corps {
            corps.leader.clone().map(|leader| scenario.appoint(corps.side, &corps.name, leader));
        }
        brief(&mut scenario, position, &meeting, &exits);
        let purpose =
            [dot.0.to_le_bytes(), clock.turn.to_le_bytes(), [clock.side as u8, 0]].concat();
        Some(Self {
            instructions: instructions(position, &meeting, &exits, scenario.calendar.turns),
            scenario: Arc::new(scenario),
            seed: derive_seed(seed, &purpose),
            fates: meeting.units.iter().map(|&id| Fate::untouched(position, id)).collect(),
            exits,
        })
    }

    /// It as a file has it.
    pub fn file(&self) -> Result<ScenarioFile, Problems> {
        ScenarioFile::from_draft(&self.scenario.name, &self.scenario, &[])
    }

    /// An empty record of it.
    pub fn begin(&self, players: Players) -> Result<Record, Problems> {
        Ok(Record::begin(&self.file()?, self.seed, players))
    }

    /// What a side's commander is to go by, beside his own judgment.
    pub fn gambit(&self, side: Side) -> Gambit {
        let text = if side == self.scenario.withdrawing { &self.instructions } else { "" };
        let read = |text: &str| Gambit::read(text, &self.scenario, side);
        // One that cannot be carried out, or names an id with an odd mark in it, spoils no other.
        let sound =
            || text.lines().filter(|line| read(line).is_ok()).collect::<Vec<_>>().join("\n");
        read(text).or_else(|_| read(&sound())).unwrap_or_default()
    }

    /// A commander for it.
    pub fn commander(&self, side: Side, skill: Skill) -> Box<dyn skedaddle_ai::Commander> {
        skill.commander_with(own_seed(self.seed, side), self.gambit(side))
    }

    /// Plays it out between the Union's commander and the Confederacy's, and writes nothing down.
    /// `watch` is shown the game after each order.
    pub fn fight(&self, skills: [Skill; 2], detail: Detail, watch: impl FnMut(&Game)) -> Outcome {
        let mut game = Game::new(self.scenario.clone(), self.seed);
        game.keep_events(detail);
        let commanders = Side::BOTH.map(|side| self.commander(side, skills[side as usize]));
        skedaddle_ai::play_out(&mut game, commanders, watch);
        self.outcome(game.position())
    }

    /// What comes back to the map from the way that it stands.
    pub fn outcome(&self, end: &skedaddle_rules::Position) -> Outcome {
        let fate = |(id, mut fate): (UnitId, Fate)| {
            let (unit, side) = (&end[id], self.scenario[id].side);
            let road = self.exits.iter().find(|&&(own, hex, _)| (own, hex) == (side, unit.hex()));
            (fate.fallen, fate.captured) = (unit.strength.fallen, unit.strength.captured);
            (fate.guns, fate.wrecked) = (unit.strength.guns, unit.strength.wrecked);
            (fate.state, fate.fatigue) = (unit.condition.state, unit.condition.fatigue);
            fate.departure = match (unit.place.status, unit.passage.port.zip(unit.passage.voyage)) {
                (Status::Exited, _) => road.map(|&(_, _, way)| way).unwrap_or_default(),
                (Status::Sailed, Some((port, voyage))) => Departure::Sailed(port, voyage),
                (Status::Skedaddled, _) => Departure::Skedaddled,
                (Status::Surrendered, _) => Departure::Surrendered,
                (Status::Destroyed, _) => Departure::Destroyed,
                (Status::Burned, _) => Departure::Burned,
                _ => Departure::Stays,
            };
            fate
        };
        Outcome {
            fates: self.scenario.units().zip(self.fates.clone()).map(fate).collect(),
            beaten: None,
        }
    }

    /// For a campaign's [`verify`](dots::Record::verify): what is wrong if a battle's record is not
    /// of the one that a position calls for, or does not lead to the result that follows it.
    pub fn belongs(
        position: &Position,
        seed: u64,
        record: &Record,
        result: Option<&dots::Entry>,
    ) -> Result<(), String> {
        let battle = Self::of(position, seed).ok_or("no battle had arisen here")?;
        let own = battle.begin(Players::default()).map_err(|problems| problems.to_string())?;
        if !(record.opens_as(&own) && record.first_seed() == battle.seed) {
            return Err("this is not the battle that had arisen".into());
        }
        let outcome = battle.outcome(&record.position(usize::MAX));
        let follows = |entry: &dots::Entry| {
            record.last().clock.over && entry.result.as_deref() == Some(&outcome)
        };
        if result.is_none_or(follows) {
            Ok(())
        } else {
            Err("this battle does not lead to the result after it".into())
        }
    }
}

/// The withdrawing side may leave by any open road. The pursuer can only be driven back by his own.
fn exits(position: &Position, meeting: &Meeting, ground: &Ground) -> Vec<(Side, Hex, Departure)> {
    let (side, dot) = (position.roll().withdrawing, meeting.dot);
    let is_own =
        |next| position.at(side.enemy(), dot).any(|id| position[id].station.came == Some(next));
    let mut exits: Vec<(Side, Hex, Departure)> = Vec::new();
    for (way, road) in &ground.roads {
        let user = match *way {
            Departure::By(next) if position.roads_out(side, dot).contains(&next) => side,
            Departure::By(next)
                if meeting.attacker != side
                    && is_own(next)
                    && position.roads_out(side.enemy(), dot).contains(&next) =>
            {
                side.enemy()
            }
            Departure::Exited if position.country()[dot].exit == Some(side) => side,
            _ => continue,
        };
        let end = road[road.len() - 1];
        if exits.iter().all(|&(own, hex, _)| (own, hex) != (user, end)) {
            exits.push((user, end, *way));
        }
    }
    exits
}

/// Each unit keeps to its own road. Troops that were told to stand do so if they are the stronger.
fn instructions(
    position: &Position,
    meeting: &Meeting,
    exits: &[(Side, Hex, Departure)],
    turns: u16,
) -> String {
    let (roll, dot) = (position.roll(), meeting.dot);
    let side = roll.withdrawing;
    let home = position.ways_home();
    let stands = |&id: &UnitId| {
        position[id].station.deployed
            && position[id].march.route.is_empty()
            && roll[id].arm != Arm::Train
    };
    let standing = position.strength(position.at(side, dot).filter(stands));
    let holds = standing >= position.strength(position.at(side.enemy(), dot));
    let [ours, theirs] = [side, side.enemy()].map(|side| position.strength(position.at(side, dot)));
    let presses = meeting.attacker == side && ours > theirs;
    let is_at_ships = position.country()[dot].site.is_some() && position.theatre().by_sea();
    let lines = position.at(side, dot).filter_map(|id| {
        let (word, next) = (&roll[id].id, position[id].march.route.first());
        let far = |way| match way {
            Departure::By(to) => (Some(&to) != next, home.at(to).unwrap_or(u32::MAX)),
            _ => (next.is_some(), 0),
        };
        let own =
            exits.iter().filter(|&&(own, ..)| own == side).min_by_key(|&&(_, _, way)| far(way));
        // An attacker with no road to go on by has come to take the place, and not to pass through.
        let goes_on = own.is_some_and(|&(_, _, way)| {
            !far(way).0 && (next.is_some() || way == Departure::Exited)
        });
        let foe = position.at(side.enemy(), dot).max_by_key(|&id| position.strength([id]));
        if let Some(foe) = foe.filter(|_| presses && !goes_on && position.can_attack(id)) {
            Some(format!("1-{turns} stand {word}\n1-{turns} attack {word} {}", roll[foe].id))
        } else if holds && stands(&id) {
            let deed = if position[id].station.posted { "rearguard" } else { "stand" };
            Some(format!("1-{turns} {deed} {word}"))
        } else if is_at_ships && next.is_none() {
            None
        } else {
            Some(format!("1-{turns} use {word} {}", own?.1))
        }
    });
    lines.collect::<Vec<_>>().join("\n")
}

fn brief(
    scenario: &mut Scenario,
    position: &Position,
    meeting: &Meeting,
    exits: &[(Side, Hex, Departure)],
) {
    let (country, side) = (position.country(), scenario.withdrawing);
    let roads = exits.iter().filter(|&&(own, ..)| own == side).map(|&(_, hex, way)| match way {
        Departure::By(next) => {
            format!("to {} at {hex}", country[country.beyond(meeting.dot, next)].name)
        }
        _ => format!("off the map at {hex}"),
    });
    let roads: Vec<String> = roads.collect();
    let ways = match roads.len() {
        0 => "No road is open".into(),
        1 => format!("The open road leads {}", roads[0]),
        _ => format!("The open roads lead {}", listed(&roads)),
    };
    let coming: Vec<UnitId> = scenario.units().filter(|&id| scenario[id].arrives > 1).collect();
    let coming = if coming.is_empty() {
        String::new()
    } else {
        format!(", with {} still to come up", scenario.names(&coming))
    };
    let field = format!(
        "The {} side attacks{coming}. If both sides are still on the field at the end, the weaker has to leave it.",
        meeting.attacker
    );
    scenario.briefing.orders[side as usize] =
        format!("{ways}. A unit that leaves by one is on that road in the campaign. {field}");
    scenario.briefing.orders[side.enemy() as usize] = format!(
        "Catch what you can, before it leaves the field. For the enemy: {}. {field}",
        ways.replacen('T', "t", 1).replacen("No ", "no ", 1)
    );
    scenario.briefing.summary =
        format!("A battle of {}", position.roll().name).chars().take(200).collect();
    scenario.briefing.history = "It has arisen in the campaign, where all its losses will count. Its own score and par do not.".into();
}
