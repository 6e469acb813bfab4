//! Roads that have names, so that a march can be told to keep to one.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};

use crate::{Hex, Label, Map};

/// Lettering with one of these words in it is for a road.
const ROAD_WORDS: [&str; 10] =
    ["road", "rd", "pike", "turnpike", "lane", "trail", "track", "highway", "causeway", "street"];

/// How far a label may lie from its road, in hexes.
const LABEL_REACH: u32 = 2;

/// A stretch of road, and what it is called.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Road {
    /// Its name.
    pub name: String,
    /// Its hexes, from one end to the other.
    pub hexes: Vec<Hex>,
}

impl Road {
    /// Whether a word, in lower case, is one for a road.
    pub fn is_word(word: &str) -> bool {
        ROAD_WORDS.contains(&word)
    }
}

impl Map {
    /// Those that the scenario names, and then those that a label lies along.
    pub fn named_roads(&self) -> Vec<Road> {
        let survey = self.survey();
        let mut roads: Vec<Road> = (survey.road_names.iter())
            .filter_map(|(name, by)| {
                Some(Road { name: name.clone(), hexes: self.road_through(by)? })
            })
            .collect();
        let given = roads.len();
        for label in &survey.labels {
            let Some(hexes) = self.road_beside(label) else { continue };
            match roads.iter().position(|road| road.name.eq_ignore_ascii_case(&label.text)) {
                None => roads.push(Road { name: label.text.clone(), hexes: hexes.into() }),
                // A long road may be drawn in parts, and lettered on each.
                Some(place) if place >= given && roads[place].hexes != hexes => {
                    roads[place].hexes.extend(hexes);
                }
                Some(_) => {}
            }
        }
        roads
    }

    /// The shortest way by road through some hexes, if there is one.
    pub fn road_through(&self, hexes: &[Hex]) -> Option<Vec<Hex>> {
        let mut way = vec![*hexes.first()?];
        for pair in hexes.windows(2) {
            let mut onward = BTreeMap::from([(pair[1], pair[1])]);
            let mut reached = VecDeque::from([pair[1]]);
            while let Some(hex) = reached.pop_front().filter(|_| !onward.contains_key(&pair[0])) {
                for link in self.links(hex).iter().filter(|link| link.road) {
                    onward.entry(link.to).or_insert_with(|| {
                        reached.push_back(link.to);
                        hex
                    });
                }
            }
            while way.last() != Some(&pair[1]) {
                way.push(*onward.get(way.last()?)?);
            }
        }
        Some(way)
    }

    /// The nearest. Of two as near, it is the one that runs beside the label for longer.
    fn road_beside(&self, label: &Label) -> Option<&[Hex]> {
        let text = label.text.to_lowercase();
        text.split(|c: char| !c.is_alphanumeric()).find(|word| Road::is_word(word))?;
        let gaps = |road: &[Hex]| {
            let mut gaps: Vec<u32> =
                road.iter().map(|&hex| self.distance(hex, label.hex)).collect();
            gaps.sort_unstable();
            gaps.resize(5, u32::MAX);
            gaps
        };
        let roads = self.survey().roads.iter().map(|road| (gaps(road), &road[..]));
        roads.min().filter(|(gaps, _)| gaps[0] <= LABEL_REACH).map(|(_, road)| road)
    }
}
