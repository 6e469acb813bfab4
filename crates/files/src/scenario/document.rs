//! A scenario's text as a document that can be changed, however its keys are spelt and laid out.

use skedaddle_rules::Hex;
use skedaddle_rules::spelling::fold;
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, TableLike, Value};

/// Parses the text, quoting any hex written as a bare `0507`, which TOML does not allow.
pub fn document(text: &str) -> Option<DocumentMut> {
    let (_, errors) = toml::de::DeTable::parse_recoverable(text);
    let mut starts: Vec<usize> =
        errors.iter().filter_map(|error| Some(error.span()?.start)).collect();
    let mut text = text.to_owned();
    starts.sort_unstable();
    for start in starts.into_iter().rev() {
        text.insert(
            start
                + text
                    .get(start..)?
                    .find(|c: char| !c.is_ascii_digit())
                    .unwrap_or(text.len() - start),
            '"',
        );
        text.insert(start, '"');
    }
    text.parse().ok()
}

/// A key's item however the file spells the key, made if there is none.
pub fn slot<'a>(table: &'a mut dyn TableLike, key: &str, empty: Item) -> &'a mut Item {
    let spelt = spelling(table, key).unwrap_or_else(|| key.into());
    table.entry(&spelt).or_insert(empty)
}

pub fn table<'a>(parent: &'a mut dyn TableLike, key: &str) -> Option<&'a mut dyn TableLike> {
    slot(parent, key, toml_edit::value(InlineTable::new())).as_table_like_mut()
}

pub fn list<'a>(parent: &'a mut dyn TableLike, key: &str) -> Option<&'a mut Array> {
    slot(parent, key, toml_edit::value(Array::new())).as_array_mut()
}

/// Changes a value, and keeps the comment beside it.
pub fn replace(slot: &mut Item, mut value: Value) {
    if let Some(old) = slot.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *slot = value.into();
}

pub fn hex_of(value: &Value) -> Option<Hex> {
    value
        .as_str()
        .map(str::to_owned)
        .or(value.as_integer().map(|number| number.to_string()))?
        .parse()
        .ok()
}

pub fn hexes(hexes: &[Hex]) -> Array {
    hexes.iter().map(Hex::to_string).collect()
}

pub fn toggle(list: &mut Array, hex: Hex) {
    let before = list.len();
    list.retain(|value| hex_of(value) != Some(hex));
    if list.len() == before {
        list.push(hex.to_string());
    }
}

/// Breaks each chain where it goes between two hexes. The comment above it stays with what is left.
pub fn cut(chains: &mut Array, a: Hex, b: Hex) {
    for place in (0..chains.len()).rev() {
        let chain: Vec<Hex> = chains
            .get(place)
            .and_then(Value::as_array)
            .into_iter()
            .flatten()
            .filter_map(hex_of)
            .collect();
        let parts: Vec<&[Hex]> =
            chain.chunk_by(|&from, &to| (from, to) != (a, b) && (from, to) != (b, a)).collect();
        if parts.len() < 2 {
            continue;
        }
        let decor = chains.remove(place).decor().clone();
        let commented = decor
            .prefix()
            .and_then(|prefix| prefix.as_str())
            .is_some_and(|prefix| prefix.contains('#'));
        for (offset, part) in parts.into_iter().filter(|part| part.len() > 1).enumerate() {
            chains.insert(place + offset, hexes(part));
        }
        if let Some(heir) = chains.get_mut(place).filter(|_| commented) {
            let own = heir
                .decor()
                .prefix()
                .and_then(|prefix| prefix.as_str())
                .unwrap_or_default()
                .trim_start()
                .to_owned();
            heir.decor_mut().set_prefix(format!(
                "{}{own}",
                decor.prefix().and_then(|prefix| prefix.as_str()).unwrap_or_default()
            ));
        }
    }
}

fn spelling(table: &dyn TableLike, key: &str) -> Option<String> {
    let is_same_hex = |spelt: &str| key.parse::<Hex>().is_ok_and(|hex| spelt.parse() == Ok(hex));
    table
        .iter()
        .map(|(spelt, _)| spelt)
        .find(|spelt| fold(spelt) == fold(key) || is_same_hex(spelt))
        .map(Into::into)
}

pub fn find<'a>(table: &'a dyn TableLike, key: &str) -> Option<&'a Item> {
    table.get(&spelling(table, key)?)
}

/// Takes a key out, and gives the comments that stood above it.
pub fn remove(table: &mut dyn TableLike, key: &str) -> Option<String> {
    let key = spelling(table, key)?;
    let comment =
        table.key(&key).and_then(|key| key.leaf_decor().prefix()?.as_str()).map(Into::into);
    table.remove(&key);
    comment
}

/// Adds to a list, in the form that the list has, on a line of its own and below any comment.
pub fn append(
    parent: &mut dyn TableLike,
    key: &str,
    mut value: Value,
    comment: &str,
) -> Option<()> {
    let lines =
        |indent: &str| comment.lines().flat_map(|line| [indent, line, "\n"]).collect::<String>();
    let empty =
        if key == "units" { ArrayOfTables::new().into() } else { toml_edit::value(Array::new()) };
    match slot(parent, key, empty) {
        Item::ArrayOfTables(tables) => {
            let mut table = value.as_inline_table()?.clone().into_table();
            table.decor_mut().set_prefix(format!("\n{}", lines("")));
            tables.push(table);
        }
        other => {
            let items = other.as_array_mut()?;
            // A comment beside the last item is kept with the list, and has to stay there.
            let beside = items.trailing().as_str().unwrap_or_default().trim_end().to_owned();
            value.decor_mut().set_prefix(format!("{beside}\n{}  ", lines("  ")));
            items.push_formatted(value);
            items.set_trailing("\n");
            items.set_trailing_comma(true);
        }
    }
    Some(())
}

/// The item at the end of some keys, made if need be. A list's items go by place, from 1, or by id.
pub fn walk<'a>(item: &'a mut Item, keys: &[&str]) -> Option<&'a mut Item> {
    let Some((key, rest)) = keys.split_first() else { return Some(item) };
    if item.is_table_like() {
        let empty = if item.is_table() && key.parse::<Hex>().is_err() {
            let mut table = toml_edit::Table::new();
            table.set_implicit(true);
            table.into()
        } else {
            toml_edit::value(InlineTable::new())
        };
        return walk(slot(item.as_table_like_mut()?, key, empty), rest);
    }
    let place = place_in(item, key)?;
    walk(item.get_mut(place)?, rest)
}

pub fn place_in(list: &Item, key: &str) -> Option<usize> {
    let ids = (0..)
        .map_while(|place: usize| list.get(place))
        .map(|item| find(item.as_table_like()?, "id")?.as_str());
    let by_id = { ids }.position(|id| id.is_some_and(|id| id.to_lowercase() == key.to_lowercase()));
    // No id has a #, so that makes sure of a place.
    by_id
        .or_else(|| key.trim_start_matches('#').parse::<usize>().ok()?.checked_sub(1))
        .filter(|&place| list.get(place).is_some())
}

/// Takes an item out of a list.
pub fn take_out(list: &mut Item, place: usize) -> Option<()> {
    list.get(place)?;
    match list {
        Item::ArrayOfTables(tables) => _ = tables.remove(place),
        items => _ = items.as_array_mut()?.remove(place),
    }
    Some(())
}
