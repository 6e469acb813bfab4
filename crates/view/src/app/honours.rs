//! A player's grade for a battle, and his best results.

use serde::{Deserialize, Serialize};
use skedaddle_files::{Playable, Players, Record, ScenarioFile, built_in, dots};
use skedaddle_rules::{Scenario, Score, Side};

/// Each grade with the margin over par that must be beaten for it, and its words.
const GRADES: [(f64, char, &str); 5] = [
    (10.0, 'A', "a triumph"),
    (4.0, 'B', "a clear success"),
    (0.0, 'C', "a narrow success"),
    (-4.0, 'D', "not quite enough"),
    (-10.0, 'E', "a reverse"),
];

/// Whether it was a draw is for the rules to say, and outweighs the margin.
pub fn grade(margin: f64, is_draw: bool) -> (char, &'static str) {
    if is_draw {
        return ('C', "honours even");
    }
    let earned = GRADES.into_iter().find(|&(least, ..)| margin > least);
    earned.map_or(('F', "a disaster"), |(_, letter, words)| (letter, words))
}

/// By how much a side has done better than par. The pursuer wants the score low.
pub fn margin(record: &Record, side: Side) -> f64 {
    margin_of(record.scenario(), record.last().score, side)
}

pub fn margin_of(scenario: &Scenario, score: Score, side: Side) -> f64 {
    let over = f64::from(score.total()) - f64::from(score.par);
    if side == scenario.withdrawing { over } else { -over }
}

/// The side of a person who plays against the computer.
pub fn soloist(record: &Record) -> Option<Side> {
    soloist_among(record.players())
}

pub fn soloist_among(players: &Players) -> Option<Side> {
    Side::BOTH
        .into_iter()
        .find(|&side| players.of(side).is_none() && players.of(side.enemy()).is_some())
}

/// The best that has been done in one built-in battle, as one side, against one opponent.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Best {
    pub battle: String,
    pub fog: bool,
    pub side: Side,
    pub opponent: String,
    pub margin: f64,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub drawn: bool,
}

impl Best {
    /// None unless a person has fought a whole built-in battle, as it comes and unaided, against the computer.
    pub fn of(record: &Record) -> Option<Self> {
        let scenario = record.scenario();
        let side = soloist(record)?;
        let opponent = record.players().of(side.enemy())?.to_owned();
        let mut roles = record.entries().iter().flat_map(|entry| &entry.roles);
        let taken_over = roles.any(|(unit, text)| {
            scenario[*unit].side == side && text.parse::<skedaddle_ai::Role>().is_ok()
        });
        let whole = record.last().clock.over
            && record.snapshot(0)
                == *skedaddle_rules::Position::opening(scenario.clone()).snapshot();
        (whole
            && !taken_over
            && !record.is_assisted()
            && record.scenario_file().campaign().is_none()
            && is_built_in(scenario))
        .then(|| Self::new(scenario, record.last().score, side, opponent))
    }

    /// The same for a campaign on dots.
    pub fn of_campaign(record: &dots::Record) -> Option<Self> {
        let (file, side) = (record.file(), soloist_among(record.players())?);
        let is_same = |name| {
            Playable::built_in(name, &[])
                .is_ok_and(|own| own.source().text() == file.source().text())
        };
        let is_plain = file.settings().iter().all(|setting| setting.starts_with("fog="));
        let opponent = record.players().of(side.enemy())?.to_owned();
        (record.last().clock.over
            && is_plain
            && !record.is_assisted()
            && dots::built_in().any(is_same))
        .then(|| Self::new(&record.theatre().roll, record.last().score, side, opponent))
    }

    fn new(scenario: &Scenario, score: Score, side: Side, opponent: String) -> Self {
        Self {
            battle: scenario.name.clone(),
            fog: scenario.fog,
            side,
            opponent,
            margin: (margin_of(scenario, score, side) * 10.0).round() / 10.0,
            drawn: score.winner.is_none(),
        }
    }

    /// Puts it among the others, unless one of its kind is better.
    pub fn enter(self, all: &mut Vec<Self>) {
        let is_like = |other: &&mut Self| {
            (&other.battle, other.fog, other.side, &other.opponent)
                == (&self.battle, self.fog, self.side, &self.opponent)
        };
        match all.iter_mut().find(is_like) {
            Some(other) if self.margin > other.margin => *other = self,
            Some(_) => {}
            None => all.push(self),
        }
    }

    pub fn line(&self) -> String {
        let fog = if self.fog { ", in fog" } else { "" };
        let (letter, _) = grade(self.margin, self.drawn);
        format!(
            "{letter} ({:+.1}) as {} against the {}{fog}",
            self.margin, self.side, self.opponent
        )
    }
}

fn is_built_in(played: &Scenario) -> bool {
    let terms = |scenario: &Scenario| {
        let units: Vec<_> = scenario
            .formations
            .iter()
            .map(|unit| (unit.hex, unit.men, unit.guns, unit.morale))
            .collect();
        (scenario.name.clone(), scenario.par(), scenario.calendar.turns, units)
    };
    let mut ours = built_in().filter_map(|name| ScenarioFile::open(name, &[]).ok());
    ours.any(|file| file.scenario.rules == played.rules && terms(&file.scenario) == terms(played))
}

#[cfg(test)]
#[test]
fn a_draw_is_never_called_a_success_or_a_failure() {
    let words =
        [(0.3, true), (-0.3, true), (0.6, false)].map(|(margin, is_draw)| grade(margin, is_draw).1);
    assert_eq!(words, ["honours even", "honours even", "a narrow success"]);
}
