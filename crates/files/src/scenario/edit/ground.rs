//! Edits to the `[map]` table.

use skedaddle_rules::{Crossing, Hex, Map, SiteKind, Terrain};
use toml_edit::{Array, Item, TableLike, Value};

use super::Edit;
use crate::scenario::document::{
    append, cut, find, hex_of, hexes, list, remove, replace, slot, table, take_out, toggle,
};
use crate::scenario::terrain;

pub fn apply(map: &Map, keys: &mut dyn TableLike, edit: &Edit) -> Option<()> {
    match *edit {
        Edit::Paint(hex, kind) => paint(map, keys, hex, kind)?,
        Edit::Road(a, b, laid) => {
            if !laid {
                unford(keys, a, b)?;
            }
            let roads = list(keys, "roads")?;
            cut(roads, a, b);
            let ends_here = |road: &&mut Array| road.iter().last().and_then(hex_of) == Some(a);
            let road = roads.iter_mut().filter_map(Value::as_array_mut).filter(ends_here).last();
            match road {
                Some(road) if laid => road.push(b.to_string()),
                None if laid => append(keys, "roads", hexes(&[a, b]).into(), "")?,
                _ => {}
            }
        }
        Edit::Water(a, b, crossing) => {
            if crossing == Crossing::Dry {
                unford(keys, a, b)?;
            }
            for (key, kind) in [("creeks", Crossing::Creek), ("rivers", Crossing::River)] {
                if find(keys, key).is_some() {
                    cut(list(keys, key)?, a, b);
                }
                if kind == crossing {
                    append(keys, key, hexes(&[a, b]).into(), "")?;
                }
            }
        }
        Edit::TogglePort(hex) => {
            toggle(list(keys, "ports")?, hex);
            leave_beaches(keys, &|other| other == hex)?;
        }
        Edit::ToggleExit(hex, side) => {
            toggle(list(table(keys, "exits")?, &side.to_string().to_lowercase())?, hex);
        }
        Edit::ToggleBeach(hex) => toggle_beach(map, keys, hex)?,
        Edit::Resize(first, last) => resize(map, keys, first, last)?,
        _ => return None,
    }
    Some(())
}

/// A ford goes with its road, or its water.
fn unford(keys: &mut dyn TableLike, a: Hex, b: Hex) -> Option<()> {
    if find(keys, "fords").is_some() {
        cut(list(keys, "fords")?, a, b);
    }
    Some(())
}

fn width(first: Hex, last: Hex) -> usize {
    (last.column() - first.column() + 1).max(0) as usize
}

fn paint(map: &Map, keys: &mut dyn TableLike, hex: Hex, kind: Terrain) -> Option<()> {
    let survey = map.survey();
    let place = map.hexes().position(|other| other == hex)?;
    let slot = slot(keys, "terrain", Item::None);
    let letters = |text: &str| {
        text.char_indices().filter(|(_, letter)| !letter.is_whitespace()).collect::<Vec<_>>()
    };
    // Blank cells leave nothing to count by, so they are filled in.
    let whole = slot.as_str().filter(|text| letters(text).len() == survey.terrain.len());
    let mut text = whole.map_or_else(
        || terrain::text(&survey.terrain, width(survey.first, survey.last)),
        Into::into,
    );
    let &(at, old) = letters(&text).get(place)?;
    text.replace_range(at..at + old.len_utf8(), &terrain::letter(kind).to_string());
    replace(slot, text.into());
    Some(())
}

fn leave_beaches(keys: &mut dyn TableLike, leaves: &dyn Fn(Hex) -> bool) -> Option<()> {
    if find(keys, "beaches").is_some() {
        let beaches = list(keys, "beaches")?;
        for beach in beaches.iter_mut().filter_map(Value::as_array_mut) {
            beach.retain(|value| !hex_of(value).is_some_and(leaves));
        }
        beaches.retain(|beach| beach.as_array().is_none_or(|beach| !beach.is_empty()));
    }
    Some(())
}

/// The first change writes out the beaches that the coast gave by itself.
fn toggle_beach(map: &Map, keys: &mut dyn TableLike, hex: Hex) -> Option<()> {
    if find(keys, "beaches").is_none() {
        list(keys, "beaches")?;
        for site in map.sites().iter().filter(|site| site.kind == SiteKind::Beach) {
            append(keys, "beaches", hexes(&site.hexes).into(), "")?;
        }
    }
    let has = |beach: &Array, test: &dyn Fn(Hex) -> bool| beach.iter().filter_map(hex_of).any(test);
    let beaches = list(keys, "beaches")?;
    if beaches.iter().filter_map(Value::as_array).any(|beach| has(beach, &|other| other == hex)) {
        return leave_beaches(keys, &|other| other == hex);
    }
    let adjoining = beaches
        .iter_mut()
        .filter_map(Value::as_array_mut)
        .find(|beach| has(beach, &|other| map.link(hex, other).is_some()));
    let Some(beach) = adjoining else { return append(keys, "beaches", hexes(&[hex]).into(), "") };
    beach.push(hex.to_string());
    Some(())
}

/// New ground is clear, but that the sea goes on. Whatever of the map falls outside goes with it.
fn resize(map: &Map, keys: &mut dyn TableLike, first: Hex, last: Hex) -> Option<()> {
    let old = map.survey();
    let ground = |column: i32, row: i32| {
        let nearest = Hex::new(
            column.clamp(old.first.column(), old.last.column()),
            row.clamp(old.first.row(), old.last.row()),
        );
        let kind = nearest.map_or(Terrain::Clear, |hex| map.terrain(hex));
        if nearest == Hex::new(column, row) || kind == Terrain::Sea { kind } else { Terrain::Clear }
    };
    let (columns, rows) = (first.column()..=last.column(), first.row()..=last.row());
    let kinds: Vec<Terrain> = rows
        .clone()
        .flat_map(|row| columns.clone().map(move |column| ground(column, row)))
        .collect();
    replace(slot(keys, "terrain", Item::None), terrain::text(&kinds, width(first, last)).into());
    if first != old.first {
        replace(slot(keys, "first_hex", toml_edit::value(0)), first.to_string().into());
    }

    let is_out = |hex: Hex| !(columns.contains(&hex.column()) && rows.contains(&hex.row()));
    let steps =
        old.roads.iter().flat_map(|road| road.windows(2)).map(|pair| ("roads", [pair[0], pair[1]]));
    let waters = [("rivers", &old.rivers), ("creeks", &old.creeks), ("fords", &old.fords)]
        .into_iter()
        .flat_map(|(key, all)| all.iter().map(move |&pair| (key, pair)));
    for (key, [a, b]) in steps.chain(waters).filter(|(_, pair)| pair.iter().copied().any(is_out)) {
        cut(list(keys, key)?, a, b);
    }
    let crop = |hexes: &mut Item| {
        hexes.as_array_mut().map(|hexes| hexes.retain(|value| !hex_of(value).is_some_and(is_out)))
    };
    for key in ["ports", "unusable_coast", "exits"] {
        if find(keys, key).is_some() {
            let item = slot(keys, key, Item::None);
            crop(item);
            item.as_table_like_mut()
                .into_iter()
                .flat_map(TableLike::iter_mut)
                .for_each(|(_, hexes)| _ = crop(hexes));
        }
    }
    leave_beaches(keys, &is_out)?;
    for (hex, _) in old.places.iter().filter(|(hex, _)| is_out(*hex)) {
        remove(table(keys, "places")?, &hex.to_string());
    }
    for (name, _) in old.road_names.iter().filter(|(_, by)| by.iter().copied().any(is_out)) {
        remove(table(keys, "road_names")?, name);
    }
    let labels = old
        .labels
        .iter()
        .enumerate()
        .filter(|(_, label)| is_out(label.hex))
        .map(|(place, _)| ("labels", place));
    let bridges = old
        .bridges
        .iter()
        .enumerate()
        .filter(|(_, bridge)| bridge.between.into_iter().any(is_out))
        .map(|(place, _)| ("bridges", place));
    labels
        .chain(bridges)
        .rev()
        .try_for_each(|(key, place)| take_out(slot(keys, key, Item::None), place))
}
