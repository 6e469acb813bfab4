//! Which coast is port and which is beach.

use bevy_ecs::prelude::Component;
use derive_more::Display;
use serde::{Deserialize, Serialize};

use crate::{Hex, Map, Terrain};

/// A site's place in [`Map::sites`].
#[derive(
    Component, Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct SiteId(pub u16);

/// A port or a beach.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, Serialize, Deserialize)]
#[display(rename_all = "lowercase")]
#[expect(missing_docs)]
pub enum SiteKind {
    Port,
    Beach,
}

/// A place to embark, with one queue and one rate.
#[derive(Component, Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Site {
    /// A port or a beach.
    pub kind: SiteKind,
    /// Its hexes, lowest first. A port has one.
    pub hexes: Vec<Hex>,
}

impl Site {
    /// The name of one of its hexes, or else its kind and number.
    pub fn name(&self, map: &Map) -> String {
        let named = self.hexes.iter().find_map(|&hex| map.place(hex));
        named.map_or_else(|| format!("the {} at {}", self.kind, self.hexes[0]), str::to_owned)
    }
}

pub(super) fn find(map: &Map) -> Vec<Site> {
    let survey = map.survey();
    let ports = survey.ports.iter().map(|&hex| Site { kind: SiteKind::Port, hexes: vec![hex] });
    let beaches = survey.beaches.clone().unwrap_or_else(|| natural_beaches(map));
    let beaches = beaches.into_iter().filter(|hexes| !hexes.is_empty()).map(|mut hexes| {
        hexes.sort();
        Site { kind: SiteKind::Beach, hexes }
    });
    let mut sites: Vec<Site> = ports.chain(beaches).collect();
    sites.sort_by_key(|site| site.hexes[0]);
    sites.dedup();
    sites
}

/// Usable coast, grouped by the passable steps that join it.
fn natural_beaches(map: &Map) -> Vec<Vec<Hex>> {
    let mut unclaimed = map.grid(false);
    for hex in map.hexes() {
        let firm = !matches!(map.terrain(hex), Terrain::Marsh | Terrain::Swamp);
        unclaimed[hex] = firm && map.is_coast(hex);
    }
    for &hex in map.survey().ports.iter().chain(&map.survey().unusable_coast) {
        unclaimed[hex] = false;
    }
    let mut beaches = Vec::new();
    for start in map.hexes() {
        let mut beach = Vec::new();
        let mut open = vec![start];
        while let Some(hex) = open.pop() {
            if std::mem::take(&mut unclaimed[hex]) {
                beach.push(hex);
                open.extend(map.links(hex).iter().map(|link| link.to));
            }
        }
        beaches.push(beach);
    }
    beaches
}
