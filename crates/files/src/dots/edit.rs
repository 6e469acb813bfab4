//! Changes to a campaign's text that leave its comments and its layout alone.

use skedaddle_rules::dots::{DotId, FeatureKind, Point};
use toml_edit::{Array, InlineTable, Item, Value};

use super::TheatreFile;
use super::country::Projection;
use crate::scenario::document::{append, find, take_out, walk};
use crate::scenario::edit::{change_keys, put, recruit, rewrite};
use crate::{Edit, Problems, Source};

const BLANK: &str = r#"format = 1
name = "A new retreat"
withdrawing = "union"
days = 4
scale = "brigades"

dots = [
  { name = "Camp", at = [38.0, -78.0] },
  { name = "Crossroads", at = [38.1, -77.9] },
  { name = "Safety", at = [38.2, -77.8], exit = "union" },
]

roads = [
  { between = ["Camp", "Crossroads"] },
  { between = ["Crossroads", "Safety"] },
]

units = []
"#;

impl TheatreFile {
    /// Three dots on a road, with no armies.
    pub fn blank() -> Result<Self, Problems> {
        Self::with_grounds(Source::new("the campaign", BLANK), &[], &<_>::default())
    }

    /// The campaign after an edit. One that would make it wrong is refused.
    pub fn edited(&self, edit: &Edit) -> Result<Self, Problems> {
        let edits = std::slice::from_ref(edit);
        let source = rewrite(&self.source, edits, |top, edit| self.apply(top, edit))?;
        Self::with_grounds(source, &self.settings, &self.grounds)
    }

    fn apply(&self, top: &mut Item, edit: &Edit) -> Option<()> {
        let (theatre, country) = (&self.theatre, &self.theatre.country);
        let projection = projection(top);
        let place = |point: Point| -> Value {
            projection.bearings(point).into_iter().map(|part| part as f64 / 1000.0).collect()
        };
        let name = |dot: DotId| Some(country.dots.get(dot.index())?.name.clone());
        let mut add = |list: &str, keys: Vec<(&str, Value)>| {
            append(top.as_table_like_mut()?, list, InlineTable::from_iter(keys).into(), "")
        };
        match *edit {
            Edit::AddDot(at) => {
                let mut names = (1..=u16::MAX).map(|number| format!("Dot {number}"));
                let name = names.find(|name| country.named(name).is_err())?;
                add("dots", vec![("name", name.into()), ("at", place(at))])
            }
            Edit::MoveDot(dot, at) => put(top, &format!("dots.#{}.at", dot.0 + 1), Some(place(at))),
            Edit::ToggleRoad(a, b) => {
                let is_it =
                    |road: &skedaddle_rules::dots::Road| [[a, b], [b, a]].contains(&road.between);
                match country.roads.iter().position(is_it) {
                    Some(road) => take_out(walk(top, &["roads"])?, road),
                    None => add(
                        "roads",
                        vec![("between", Array::from_iter([name(a)?, name(b)?]).into())],
                    ),
                }
            }
            Edit::Draw(kind, ref through) => {
                let list = match kind {
                    FeatureKind::River => "rivers",
                    FeatureKind::Mountains => "mountains",
                    FeatureKind::Sea => "seas",
                };
                add(list, vec![("through", through.iter().map(|&point| place(point)).collect())])
            }
            Edit::Station(side, arm, dot) => {
                recruit(top, &theatre.roll, side, arm, ("dot", name(dot)?))
            }
            Edit::RenameDot(dot, ref new) => {
                let ends = (1..).zip(&country.roads).filter_map(|(number, road)| {
                    let end = road.between.iter().position(|&end| end == dot)?;
                    Some(format!("roads.#{number}.between.#{}", end + 1))
                });
                let units = (1..).zip(&theatre.starts).filter(|&(_, &start)| start == dot);
                let keys = ends.chain(units.map(|(number, _)| format!("units.#{number}.dot")));
                keys.chain([format!("dots.#{}.name", dot.0 + 1)])
                    .try_for_each(|key| put(top, &key, Some(new.trim().into())))
            }
            Edit::RemoveDot(dot) => {
                let roads = country.roads.iter().map(|road| road.between.contains(&dot));
                let units = theatre.starts.iter().map(|&start| start == dot);
                for (list, goes) in
                    [("roads", roads.collect::<Vec<_>>()), ("units", units.collect())]
                {
                    let mut places = (0..goes.len()).rev().filter(|&place| goes[place]);
                    places.try_for_each(|place| take_out(walk(top, &[list])?, place))?;
                }
                take_out(walk(top, &["dots"])?, dot.index())
            }
            _ => change_keys(top, &theatre.roll, edit),
        }
    }
}

/// The one with which the file was read.
fn projection(top: &Item) -> Projection {
    let dots = top.as_table_like().and_then(|top| find(top, "dots"));
    let dots = (0..).map_while(|place: usize| dots?.get(place));
    let places = dots.filter_map(|dot| {
        let at = find(dot.as_table_like()?, "at")?;
        let part = |place: usize| {
            let typed = at.get(place)?.as_value()?.clone().decorated("", "").to_string();
            Some((typed.trim_matches(['"', '\'']).parse::<f64>().ok()? * 1000.0).round() as i64)
        };
        Some([part(0)?, part(1)?])
    });
    Projection::about(&places.collect::<Vec<_>>())
}
