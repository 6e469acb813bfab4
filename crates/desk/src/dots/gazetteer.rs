//! What the names in a post stand for on a map of dots.

use std::sync::Arc;

use skedaddle_files::Nickname;
use skedaddle_rules::dots::{Country, DotId, Order, Position};
use skedaddle_rules::{Hex, Map, Side, Snapshot, Status, Survey, Terrain, UnitId};

use crate::prose::syntax::Name;
use crate::prose::{Breadth, Names};

/// The columns of the grid on which the dots are listed.
const COLUMNS: u16 = 40;

/// One side's names, or the umpire's. Names are looked up as on a battlefield, so each dot is listed
/// as a named hex, with the units that are known to be there.
pub struct Gazetteer {
    pub view: Position,
    pub names: Names,
}

fn hex_of(dot: DotId) -> Hex {
    Hex::new((dot.0 % COLUMNS + 1).into(), (dot.0 / COLUMNS + 1).into()).unwrap_or(Hex::FIRST)
}

impl Gazetteer {
    pub fn new(view: Position, nicknames: &[Nickname]) -> Self {
        let country = view.country();
        let rows = (country.dots.len() as u16).div_ceil(COLUMNS);
        let last = hex_of(DotId(rows * COLUMNS - 1));
        let mut survey =
            Survey::new(Hex::FIRST, last, vec![Terrain::Clear; usize::from(rows * COLUMNS)]);
        let named = country.ids().filter(|&dot| country[dot].halt.is_none());
        survey.places = named.map(|dot| (hex_of(dot), country[dot].name.clone())).collect();
        let mut scenario = view.roll().clone();
        (scenario.map, scenario.fog) = (Arc::new(Map::new(survey)), false);
        let mut snapshot = Snapshot::opening(&scenario);
        for (id, row) in scenario.units().zip(&mut snapshot.units) {
            *row = view[id].as_unit();
            row.place.hex = hex_of(view[id].dot());
            if row.place.status == Status::Hidden && view.knows(id) {
                row.place.status = Status::OnMap;
            }
        }
        let mut names = Names::new(skedaddle_rules::Position::new(Arc::new(scenario), snapshot));
        names.learn(nicknames.iter());
        Self { view, names }
    }

    /// The hexes by which the dots are listed are no business of the reader's.
    fn without_hexes(&self, cause: String) -> String {
        let listed = self.view.country().ids().map(|dot| format!(" ({})", hex_of(dot)));
        listed.fold(cause, |cause, hex| cause.replace(&hex, ""))
    }

    /// The one dot that a name stands for. A unit stands for the dot that it is at.
    pub(super) fn dot(&self, name: &Name, unit: UnitId) -> Result<DotId, String> {
        let (view, country) = (&self.view, self.view.country());
        if name.aside.is_some() || name.words.iter().any(|word| word.hex().is_some()) {
            return Err(format!("a map of dots has no hexes, so name the dot and not `{name}`"));
        } else if let Some(other) = name.or.first() {
            return Err(format!("this does not say which is meant, `{name}` or `{other}`"));
        } else if let Some(bearing) = &name.bearing {
            return Err(format!("name a dot, and not `{bearing} of {name}`"));
        } else if let Ok(dot) = country.named(&name.to_string()) {
            return Ok(dot);
        }
        let found = self
            .names
            .place(name, view.roll()[unit].side)
            .map_err(|cause| self.without_hexes(cause));
        match found.as_deref() {
            Ok([hex]) => country
                .ids()
                .find(|&dot| hex_of(dot) == *hex)
                .ok_or_else(|| format!("`{name}` is no dot")),
            _ if name.has("exit port beach ships boats transports") => self.way_out(unit),
            _ => Err(found.err().unwrap_or_else(|| format!("`{name}` could be several dots"))),
        }
    }

    pub(super) fn way_out(&self, unit: UnitId) -> Result<DotId, String> {
        let (view, from) = (&self.view, self.view[unit].dot());
        let home = view.ways_home();
        let has_one = view.roll()[unit].side == view.roll().withdrawing && home.at(from).is_some();
        has_one
            .then(|| home.way(from).last().unwrap_or(from))
            .ok_or_else(|| "this does not say where to go".into())
    }

    /// The waypoints that a name stands for: a dot, or all of a named road that lies on the way.
    pub(super) fn waypoints(
        &self,
        name: &Name,
        unit: UnitId,
        to: DotId,
    ) -> Result<Vec<DotId>, String> {
        let (view, country) = (&self.view, self.view.country());
        let key =
            Country::key(name.to_string().trim_start_matches("the ").trim_start_matches("The "));
        let is_it = |road: usize| {
            country.roads[road].name.as_ref().is_some_and(|own| Country::key(own) == key)
        };
        if !(0..country.roads.len()).any(is_it) {
            return Ok(vec![self.dot(name, unit)?]);
        }
        let cost = |stretch, _| {
            Some(view.length(stretch) * if is_it(country[stretch].road) { 1 } else { 4 })
        };
        let field = skedaddle_rules::dots::Field::new(country, [(to, 0)], cost);
        let route: Vec<DotId> = field.way(view[unit].dot()).collect();
        let steps = [view[unit].dot()].into_iter().chain(route.iter().copied()).zip(&route);
        if !steps
            .filter_map(|(from, &to)| country.link(from, to))
            .any(|way| is_it(country[way].road))
        {
            return Err(format!("`{name}` does not lie on the way to {}", country[to].name));
        }
        Ok(match view.march_along(unit, &route, false) {
            Order::March { via, .. } => via,
            _ => Vec::new(),
        })
    }

    /// The units of a side that some names stand for, less any that they except.
    pub fn subjects(&self, names: &[Name], writer: Side) -> Result<(Vec<UnitId>, Breadth), String> {
        let (mut units, mut breadth) = (Vec::new(), Breadth::Unit);
        for name in names {
            let subject =
                self.names.subject(name, writer).map_err(|cause| self.without_hexes(cause))?;
            units.retain(|id| !subject.units.contains(id));
            if !name.is_excepted {
                breadth = breadth.max(subject.breadth);
                units.extend(
                    subject
                        .units
                        .into_iter()
                        .filter(|&id| subject.breadth == Breadth::Unit || self.view[id].on_map()),
                );
            }
        }
        Ok((units, breadth))
    }
}
