//! What makes a sound file unfit to play or to show. Finding it takes longer than reading does.

use std::collections::{BTreeMap, BTreeSet};

use skedaddle_rules::{
    Arm, DistanceField, Hex, Position, Scenario, ShippingPoints, Side, SiteKind, UnitId,
};

use super::import::NO_PICTURE;
use crate::{Problem, ScenarioFile};

impl ScenarioFile {
    /// Its [`warnings`](Self::warnings), and then why it could not be played, or drawn as it is meant.
    pub fn all_warnings(&self) -> Vec<Problem> {
        let scenario = &self.scenario;
        let absent = Side::BOTH.into_iter().filter(|&side| scenario.army(side).next().is_none());
        let warnings = absent
            .map(|side| format!("the {side} side has no units"))
            .chain(stranded(scenario))
            .chain(undrawable(&self.scenario, []));
        self.warnings
            .iter()
            .cloned()
            .chain(warnings.map(|warning| Problem::with_file(self.source.name(), warning)))
            .collect()
    }

    /// Those of them that are about a picture that is missing, or letters that the fonts lack.
    pub fn drawing_warnings(&self) -> Vec<Problem> {
        let pictures =
            self.warnings.iter().filter(|warning| warning.message.ends_with(NO_PICTURE)).cloned();
        pictures
            .chain(
                undrawable(&self.scenario, [])
                    .map(|warning| Problem::with_file(self.source.name(), warning)),
            )
            .collect()
    }
}

/// The names in a scenario, and some more, that the fonts cannot draw.
pub(crate) fn undrawable<'a>(
    scenario: &'a Scenario,
    more: impl IntoIterator<Item = &'a String>,
) -> Option<String> {
    let survey = scenario.map.survey();
    let briefing = &scenario.briefing;
    let texts = [&scenario.name, &briefing.summary, &briefing.history]
        .into_iter()
        .chain(&briefing.orders)
        .chain(more)
        .chain(scenario.formations.iter().map(|unit| &unit.name))
        .chain(scenario.corps.iter().map(|corps| &corps.name))
        .chain(survey.places.iter().map(|(_, name)| name))
        .chain(survey.labels.iter().map(|label| &label.text))
        .chain(survey.bridges.iter().map(|bridge| &bridge.name))
        .chain(scenario.home_ports.iter().map(|port| &port.name))
        .chain(scenario.victory.aims.iter().map(|aim| &aim.name));
    let fonts = [skedaddle_assets::SANS, skedaddle_assets::SERIF]
        .map(|file| ttf_parser::Face::parse(file, 0));
    let is_lacking = |letter: char| {
        !letter.is_whitespace()
            && fonts.iter().flatten().any(|font| font.glyph_index(letter).is_none())
    };
    let lacking: BTreeSet<&String> =
        texts.filter(|text| !text.is_ascii() && text.chars().any(is_lacking)).collect();
    let text = lacking.first()?;
    let letters: String = text.chars().filter(|&letter| is_lacking(letter)).take(8).collect();
    let others = if lacking.len() > 1 {
        format!(", one of {} such texts", lacking.len())
    } else {
        String::new()
    };
    Some(format!(
        "the fonts lack `{letters}` of `{:.40}`{others}, so the window and pictures draw boxes; they have Latin, Greek and Cyrillic",
        text.replace('\n', " ")
    ))
}

/// The withdrawing units that could not get away even if nobody stopped them, by cause.
fn stranded(scenario: &std::sync::Arc<Scenario>) -> Vec<String> {
    let side = scenario.withdrawing;
    let map = &scenario.map;
    let all: Vec<Hex> = scenario.ways_out(side).collect();
    if all.is_empty() {
        return Vec::new();
    }
    let is_port =
        |hex: Hex| map.site_at(hex).is_some_and(|site| map.site(site).kind == SiteKind::Port);
    let for_wagons: Vec<Hex> =
        all.iter().copied().filter(|&hex| is_port(hex) || map.is_exit(side, hex)).collect();
    let opening = Position::opening(scenario.clone());
    // A unit may queue from the hex next to a port.
    let field = |hexes: &[Hex], wagons| {
        let reach = |hex: Hex| map.within_a_step(hex).take(if is_port(hex) { 7 } else { 1 });
        let goals = hexes.iter().copied().flat_map(reach).map(|hex| (hex, 0));
        DistanceField::new(&opening, false, goals, |step| {
            DistanceField::off_road(&opening, wagons, step)
        })
    };
    let (by_foot, by_wagon) = (field(&all, false), field(&for_wagons, true));

    let mut causes: BTreeMap<String, Vec<UnitId>> = BTreeMap::new();
    let mut warnings = Vec::new();
    for unit in
        scenario.army(side).filter(|&unit| scenario[unit].arrives <= scenario.calendar.turns)
    {
        let (formation, pace) = (&scenario[unit], u32::from(opening.allowance(unit)));
        let is_train = formation.arm == Arm::Train;
        let cost = if is_train { &by_wagon } else { &by_foot }.at(formation.hex);
        let turns = u32::from(scenario.calendar.turns - formation.arrives + 1);
        let mut note = |cause: String| causes.entry(cause).or_default().push(unit);
        if by_foot.at(formation.hex) == DistanceField::FAR {
            note("cannot reach any way out: water, or ground that has no road through it, lies between".into());
        } else if is_train && for_wagons.is_empty() {
            note("cannot leave: wagons need a port or an exit, and a beach takes none".into());
        } else if cost == DistanceField::FAR {
            note("cannot get away: wagons keep to a road once on it, and no road leads from there to a port or an exit".into());
        } else if u32::from(cost) > turns * pace {
            let goal = (if is_train { &for_wagons } else { &all })
                .iter()
                .copied()
                .min_by_key(|hex| map.distance(*hex, formation.hex))
                .unwrap_or(formation.hex);
            let kind =
                map.site_at(goal).map_or("exit".into(), |site| map.site(site).kind.to_string());
            note(format!(
                "cannot reach a way out in time at an ordinary march: the nearest is the {kind} at {}, and the game ends with turn {}",
                scenario.locate(goal),
                scenario.calendar.turns
            ));
        }
        if is_train && !map.within_a_step(formation.hex).any(|hex| map.on_road(hex)) {
            note("has no road at hand, and wagons cross open country at a crawl".into());
        }
    }
    // A near beach does not make up for a port that nobody can get to.
    for port in all.iter().copied().filter(|&hex| causes.is_empty() && is_port(hex)).take(20) {
        let costs = field(&[port], false);
        let turns = |unit: UnitId| {
            u32::from((scenario.calendar.turns + 1).saturating_sub(scenario[unit].arrives))
        };
        let gets_there = |unit: UnitId| {
            let cost = costs.at(scenario[unit].hex);
            cost < DistanceField::FAR
                && u32::from(cost) <= turns(unit) * u32::from(opening.allowance(unit))
        };
        if scenario.army(side).next().is_some() && !scenario.army(side).any(gets_there) {
            warnings.push(format!(
                "no unit can reach the port at {} in time, at an ordinary march",
                scenario.locate(port)
            ));
        }
    }
    for (cause, units) in causes {
        let who = match units.len() {
            count if count > 1 && count == scenario.army(side).count() => {
                format!("the whole {side} army")
            }
            ..=3 => scenario.names(&units),
            count => format!("{} and {} more", scenario[units[0]].name, count - 1),
        };
        let cause = if units.len() > 1 && !who.ends_with(" army") {
            cause.replacen("has no", "have no", 1)
        } else {
            cause
        };
        warnings.push(format!("{who} {cause}"));
    }
    let lift = map.sites().iter().map(|site| scenario.lift(site.kind, 0)).sum::<ShippingPoints>();
    if map.exits(side).is_empty() && lift == ShippingPoints::ZERO {
        warnings.push(
            "the only way out is by sea, and no site loads anything in the hours of the game"
                .into(),
        );
    }
    warnings
}
