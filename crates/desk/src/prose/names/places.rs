//! Names of places, and of units as somewhere to go or to attack.

use skedaddle_rules::{Hex, Map, Road, Scenario, Side, SiteKind, Status, Target, UnitId};

use super::{Known, Names, doubt, is_filler, search, unknown};
use crate::prose::syntax::Name;
use crate::prose::words::{Word, keys};

impl Names {
    /// The hexes, any of which would do, that a name stands for. A unit stands for its own.
    pub fn place(&self, name: &Name, writer: Side) -> Result<Vec<Hex>, String> {
        let view = &self.view;
        let mut hexes = Vec::new();
        for name in [name].into_iter().chain(&name.or) {
            match self.spot(name, writer, |unit| view[unit].on_map())? {
                Spot::Hexes(own) => hexes.extend(own),
                Spot::Unit(unit) => hexes.push(view[unit].hex()),
            }
        }
        match hexes.iter().find(|&&hex| !view.map().contains(hex)) {
            Some(hex) => Err(format!("{hex} is off the map")),
            None => Ok(hexes),
        }
    }

    /// Whether a name is of one place, and not of a unit.
    pub fn has_place(&self, name: &Name) -> bool {
        let is_unit = self.units.iter().any(|known| known.is_called(&keys(&name.words)));
        let is_place = self.places.iter().any(|known| known.is_called(&keys(&name.words)));
        (is_place || !is_unit) && self.spot(name, Side::Union, |_| false).is_ok()
    }

    /// The road that a name is of. One such as `the lane`, which is no road's own, has none.
    pub fn road(&self, name: &Name) -> Result<Option<Road>, String> {
        let core: Vec<Word> =
            name.words.iter().filter(|word| word.bound || !is_filler(word)).cloned().collect();
        if !core.iter().any(|word| Road::is_word(&word.text))
            && search(self.roads.iter(), &core)[0].is_empty()
        {
            return Ok(None);
        }
        let is_plain =
            core.iter().all(|word| word.is_one_of("main road roads lane farm track direct"));
        let [whole, near] = search(self.roads.iter().filter(|_| !is_plain), &core);
        match if whole.is_empty() { &near[..] } else { &whole[..] } {
            [only] => Ok(Some(only.what.clone())),
            [] if is_plain || core.len() == 1 || self.has_place(name) => Ok(None),
            [] if self.has_place(&Name::new(&core[..core.len() - 1])) => Ok(None),
            [] => Err(unknown(
                "road",
                name,
                self.roads.iter().map(|known| (&*known.shown, &*known.words)),
            )),
            several => Err(doubt(name, several.iter().map(|known| known.shown.clone()))),
        }
    }

    /// The one hex that a name stands for.
    pub fn hex(&self, name: &Name, writer: Side) -> Result<Hex, String> {
        only(name, &self.place(name, writer)?)
    }

    /// What is attacked.
    pub fn target(&self, name: &Name, writer: Side) -> Result<Target, String> {
        let view = &self.view;
        let is_enemy = |unit| view.scenario()[unit].side != writer && view.knows(unit);
        if let Some(bearing) = &name.bearing {
            return Err(format!("name the enemy or the hex, and not `{bearing} of {name}`"));
        } else if let Some(other) = name.or.first() {
            return Err(format!("this does not say which is meant, `{name}` or `{other}`"));
        }
        // Of two that answer to a name, only one who is there can be meant.
        let spot = self.spot(name, writer, is_enemy).or_else(|cause| {
            self.spot(name, writer, |unit| {
                is_enemy(unit) && view[unit].place.status != Status::Awaited
            })
            .or(Err(cause))
        });
        Ok(match spot? {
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
        let tiers: [Vec<(String, Spot)>; 6] = [
            numbered.into_iter().collect(),
            spots(place, if whole_unit.is_empty() { unit } else { whole_unit }),
            way_out(view.scenario(), name, &core, writer),
            spots(near_place, near_unit),
            self.road_as_place(&core),
            self.any_of_kind(name, &core),
        ];
        // In `the ford at 0610` the number says it all.
        if let Some(hex) = name.aside.filter(|_| name.is_ground()) {
            return Ok(Spot::Hexes(vec![hex]));
        }
        let mut found = tiers.into_iter().find(|tier| !tier.is_empty()).unwrap_or_default();
        if let Some(hex) = name.aside.filter(|_| !found.is_empty()) {
            found.retain(|(_, spot)| match spot {
                Spot::Hexes(hexes) => hexes.contains(&hex),
                &Spot::Unit(unit) => view[unit].hex() == hex,
            });
            return found
                .pop()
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

    fn road_as_place(&self, core: &[Word]) -> Vec<(String, Spot)> {
        let is_road = core.iter().any(|word| Road::is_word(&word.text) && word.text != "road")
            || core.len() > 1;
        let [whole, near] = search(self.roads.iter().filter(|_| is_road), core);
        let roads = if whole.is_empty() { near } else { whole };
        roads
            .into_iter()
            .map(|known| (known.shown.clone(), Spot::Hexes(known.what.hexes.clone())))
            .collect()
    }

    /// `The gaps` is whichever of them is nearest.
    fn any_of_kind(&self, name: &Name, core: &[Word]) -> Vec<(String, Spot)> {
        let kind = if let [only] = core { only.text.strip_suffix('s') } else { None };
        let is_of_kind = |known: &&Known<Vec<Hex>>| {
            known.words.last().is_some_and(|last| Some(&*last.text) == kind)
        };
        let hexes: Vec<Hex> =
            self.places.iter().filter(is_of_kind).flat_map(|known| known.what.clone()).collect();
        (!hexes.is_empty()).then(|| (name.to_string(), Spot::Hexes(hexes))).into_iter().collect()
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
        [only] if only.is_one_of("port harbor ships boats docks wharf transports") => {
            sites(SiteKind::Port)
        }
        [_, edge]
            if edge.text == "edge"
                && map.exits(side).iter().all(|&hex| is_on_edge(map, hex, &core[0].text))
                && !map.exits(side).is_empty() =>
        {
            vec![(name.to_string(), map.exits(side).into())]
        }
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

fn is_on_edge(map: &Map, hex: Hex, edge: &str) -> bool {
    let (first, last) = (map.survey().first, map.survey().last);
    match edge.trim_end_matches("ern") {
        "north" => hex.row() == first.row(),
        "south" => hex.row() == last.row(),
        "west" => hex.column() == first.column(),
        "east" => hex.column() == last.column(),
        own => own == "map",
    }
}
