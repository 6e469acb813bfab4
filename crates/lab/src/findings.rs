//! What the games of one variant add up to.

use std::collections::BTreeMap;
use std::hash::Hasher;

use serde::{Deserialize, Serialize};
use skedaddle_rules::dots::Theatre;
use skedaddle_rules::{Hex, Scenario, Side, Site, SiteId, SiteKind};

use crate::Outcome;
use crate::incident::Incident;
use crate::measure::{MEASURES, Measure, SCORE, points};
use crate::outcome::Traces;
use crate::statistics::{Counts, Moments, Spread, tenths, wilson};

/// How many forfeits are kept with their causes.
const CAUSES: usize = 3;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Findings {
    pub games: u64,
    pub orders: u64,
    /// A sum over the games of a hash of each one's seed and final state.
    pub digest: u64,
    /// The Union's, the Confederacy's, and the draws.
    pub wins: [u64; 3],
    pub forfeits: [u64; 2],
    /// The first few forfeits, by seed.
    pub causes: BTreeMap<u64, String>,
    pub spreads: [Spread; MEASURES.len()],
    /// Each measure less the first variant's, seed by seed.
    pub differences: [Moments; MEASURES.len()],
    pub traces: Traces,
    /// On a map of dots, the games that had each number of battles.
    #[serde(default, skip_serializing_if = "Counts::is_empty")]
    pub battles: Counts<u64>,
    /// The games in which each thing happened at all.
    pub games_with: Counts<Incident>,
    /// For each score, in tenths, the first seed that gave it.
    examples: BTreeMap<i64, u64>,
}

/// How much one port or beach was used, in an average game.
pub struct Traffic {
    pub kind: SiteKind,
    /// A campaign's have none.
    pub hex: Option<Hex>,
    pub name: String,
    pub men: f64,
    /// The share of its points that went into units that sailed.
    pub busy: f64,
}

impl Findings {
    /// `control` is the first variant's game on the same seed.
    pub fn add(&mut self, game: &Outcome, control: &Outcome) {
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(&game.seed.to_le_bytes());
        hasher.write(&game.checksum.to_le_bytes());
        self.digest = self.digest.wrapping_add(hasher.finish());
        self.games += 1;
        self.orders += game.orders;
        self.wins[game.winner.map_or(2, |side| side as usize)] += 1;
        if let Some((side, cause)) = &game.forfeit {
            self.forfeits[*side as usize] += 1;
            self.keep_causes([(game.seed, format!("the {side} commander forfeits: {cause}"))]);
        }
        for (place, measure) in MEASURES.iter().enumerate() {
            let Some(value) = (measure.of)(game) else { continue };
            self.spreads[place].add(value);
            if let Some(control) = (measure.of)(control) {
                self.differences[place].add(value - control);
            }
        }
        self.traces.merge(&game.traces);
        game.battles().inspect(|&battles| self.battles.add(battles, 1));
        game.traces.incidents.iter().for_each(|(incident, _)| self.games_with.add(incident, 1));
        self.examples.entry(tenths(points(game.score))).or_insert(game.seed);
    }

    /// `later` is of later seeds.
    pub fn merge(&mut self, later: &Self) {
        self.digest = self.digest.wrapping_add(later.digest);
        self.games += later.games;
        self.orders += later.orders;
        let totals = self.wins.iter_mut().chain(&mut self.forfeits);
        totals
            .zip(later.wins.iter().chain(&later.forfeits))
            .for_each(|(total, more)| *total += more);
        self.keep_causes(later.causes.clone());
        self.spreads.iter_mut().zip(&later.spreads).for_each(|(own, more)| own.merge(more));
        self.differences.iter_mut().zip(&later.differences).for_each(|(own, more)| own.merge(more));
        self.traces.merge(&later.traces);
        self.battles.merge(&later.battles);
        self.games_with.merge(&later.games_with);
        for (&score, &seed) in &later.examples {
            self.examples.entry(score).or_insert(seed);
        }
    }

    fn keep_causes(&mut self, later: impl IntoIterator<Item = (u64, String)>) {
        self.causes.extend(later.into_iter().take(CAUSES.saturating_sub(self.causes.len())));
    }

    pub fn a_game(&self, total: u64) -> f64 {
        total as f64 / self.games.max(1) as f64
    }

    /// Each result's name, its share in per cent, and the interval of that.
    pub fn verdicts(&self) -> [(&'static str, f64, [f64; 2]); 3] {
        [
            (Side::Union as usize, "Union wins"),
            (Side::Confederate as usize, "Confederate wins"),
            (2, "draws"),
        ]
        .map(|(place, name)| {
            let count = self.wins[place];
            (name, self.a_game(count) * 100.0, wilson(count, self.games).map(|share| share * 100.0))
        })
    }

    /// The measures that apply to the scenario, but for wins, which have no quartiles.
    pub fn measures(&self) -> impl Iterator<Item = (&'static Measure, &Spread)> {
        MEASURES
            .iter()
            .zip(&self.spreads)
            .skip(SCORE)
            .filter(|(_, spread)| spread.moments.count > 0)
    }

    /// The worst, the typical and the best games for the withdrawing side: a name, a score and a seed.
    pub fn examples(&self) -> impl Iterator<Item = (&'static str, f64, u64)> {
        [("worst", 0), ("typical", 50), ("best", 100)].into_iter().filter_map(|(name, percent)| {
            let score = self.spreads[SCORE].rank(percent);
            Some((name, score as f64 / 10.0, *self.examples.get(&score)?))
        })
    }

    pub fn traffic(&self, scenario: &Scenario, theatre: Option<&Theatre>) -> Vec<Traffic> {
        let traffic = |kind, hex, name, men, points| Traffic {
            kind,
            hex,
            name,
            men: self.a_game(men),
            busy: self.a_game(points) / scenario.lift(kind, 0).thousandths().max(1) as f64,
        };
        if scenario.withdrawing != Side::Union {
            return Vec::new();
        } else if let Some((Theatre { country, .. }, prints)) =
            theatre.zip(self.traces.footprints.as_ref())
        {
            let site = |id| {
                let (men, points) = (prints.away.get(id), prints.shipped.get(id));
                Some(traffic(country[id].site?, None, country[id].name.clone(), men, points))
            };
            return country.ids().filter_map(site).collect();
        }
        let site = |(id, site): (SiteId, &Site)| {
            let (men, points) =
                (self.traces.men_shipped.get(id), self.traces.points_shipped.get(id));
            traffic(site.kind, Some(site.hexes[0]), site.name(&scenario.map), men, points)
        };
        (0..).map(SiteId).zip(scenario.map.sites()).map(site).collect()
    }

    /// For each hour from the start, the withdrawing side's men ashore, away and lost, on average.
    pub fn hours(&self, scenario: &Scenario) -> Vec<[f64; 3]> {
        let all: u64 =
            scenario.army(scenario.withdrawing).map(|id| u64::from(scenario[id].men.0)).sum();
        let hours = (0..=scenario.calendar.hours()).scan([0, 0], |[away, lost], hour| {
            *away += self.traces.away_at.get(hour);
            *lost += self.traces.lost_at.get(hour);
            let away = self.a_game(*away);
            let lost = self.a_game(*lost);
            Some([all as f64 - away - lost, away, lost])
        });
        hours.collect()
    }
}
