//! Names of places, and of units as somewhere to go or to attack.

use skedaddle_rules::{Hex, Scenario, Side, SiteKind, Target, UnitId};

use super::{Known, Names, doubt, is_filler, search, unknown};
use crate::prose::syntax::Name;
use crate::prose::words::Word;

impl Names {
    /// The hexes, any of which would do, that a name stands for. A unit stands for its own.
    pub fn place(&self, name: &Name, writer: Side) -> Result<Vec<Hex>, String> {
        let view = &self.view;
        Ok(match self.spot(name, writer, |unit| view[unit].on_map())? {
            Spot::Hexes(hexes) => hexes,
            Spot::Unit(unit) => vec![view[unit].hex()],
        })
    }

    /// The one hex that a name stands for.
    pub fn hex(&self, name: &Name, writer: Side) -> Result<Hex, String> {
        only(name, &self.place(name, writer)?)
    }

    /// What is attacked.
    pub fn target(&self, name: &Name, writer: Side) -> Result<Target, String> {
        let view = &self.view;
        let is_enemy = |unit| view.scenario()[unit].side != writer && view.knows(unit);
        Ok(match self.spot(name, writer, is_enemy)? {
            Spot::Hexes(hexes) => Target::Hex(only(name, &hexes)?),
            Spot::Unit(unit) => Target::Unit(unit),
        })
    }

    fn spot(
        &self,
        name: &Name,
        writer: Side,
        counts: impl Fn(UnitId) -> bool,
    ) -> Result<Spot, String> {
        let view = &self.view;
        self.uncounted(name)?;
        let core: Vec<Word> =
            name.words.iter().filter(|word| word.bound || !is_filler(word)).cloned().collect();
        let units = self.units.iter().filter(|known| counts(known.what[0]));
        let [place, near_place] = search(self.places.iter(), &core);
        let [unit, near_unit] = search(units.clone(), &core);
        let [whole_unit, _] = search(units.clone(), &name.words);
        let spots = |places: Vec<&Known<Vec<Hex>>>, units: Vec<&Known<Vec<UnitId>>>| {
            let places = places
                .into_iter()
                .map(|known| (known.shown.clone(), Spot::Hexes(known.what.clone())));
            places
                .chain(
                    units.into_iter().map(|known| (known.shown.clone(), Spot::Unit(known.what[0]))),
                )
                .collect()
        };
        let numbered = match &core[..] {
            [only] => only.hex().map(|hex| (hex.to_string(), Spot::Hexes(vec![hex]))),
            _ => None,
        };
        let tiers: [Vec<(String, Spot)>; 4] = [
            numbered.into_iter().collect(),
            spots(place, if whole_unit.is_empty() { unit } else { whole_unit }),
            way_out(view.scenario(), name, &core, writer),
            spots(near_place, near_unit),
        ];
        let mut found = tiers.into_iter().find(|tier| !tier.is_empty()).unwrap_or_default();
        if let Some(hex) = name.aside.filter(|_| !found.is_empty()) {
            found.retain(|(_, spot)| match spot {
                Spot::Hexes(hexes) => hexes.contains(&hex),
                &Spot::Unit(unit) => view[unit].hex() == hex,
            });
            return found
                .first()
                .map(|_| Spot::Hexes(vec![hex]))
                .ok_or_else(|| format!("`{name}` is not at {hex}"));
        }
        match found.len() {
            0 => {
                let places = self.places.iter().map(|known| (&*known.shown, &*known.words));
                let known = places.chain(units.map(|known| (&*known.shown, &*known.words)));
                Err(unknown("place, and no unit that could be meant,", name, known))
            }
            1 => Ok(found.remove(0).1),
            _ => Err(doubt(name, found.into_iter().map(|(shown, _)| shown))),
        }
    }
}

enum Spot {
    Hexes(Vec<Hex>),
    Unit(UnitId),
}

fn only(name: &Name, hexes: &[Hex]) -> Result<Hex, String> {
    match hexes {
        &[hex] => Ok(hex),
        _ => Err(doubt(name, hexes.iter().map(Hex::to_string))),
    }
}

/// What `the port`, `the beach` or `the exit` could be. `the nearest port` is any of them.
fn way_out(scenario: &Scenario, name: &Name, core: &[Word], side: Side) -> Vec<(String, Spot)> {
    let map = &scenario.map;
    let sites = |kind| {
        let sites = map.sites().iter().filter(move |site| site.kind == kind);
        sites.map(|site| (site.name(map), site.hexes.clone())).collect()
    };
    let mut found: Vec<(String, Vec<Hex>)> = match core {
        [only] if only.is_one_of("port harbor harbour ships") => sites(SiteKind::Port),
        [only] if only.is_one_of("beach") => sites(SiteKind::Beach),
        [.., last] if last.is_one_of("exit") && core.len() < 3 => {
            map.exits(side).iter().map(|&hex| (scenario.locate(hex), vec![hex])).collect()
        }
        _ => Vec::new(),
    };
    if found.len() > 1 && name.words.iter().any(|word| word.text == "nearest") {
        found = vec![(name.to_string(), found.into_iter().flat_map(|(_, hexes)| hexes).collect())];
    }
    found.into_iter().map(|(shown, hexes)| (shown, Spot::Hexes(hexes))).collect()
}
