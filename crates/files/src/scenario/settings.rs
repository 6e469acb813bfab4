//! `--set KEY=VALUE`: changes made to a scenario's tree before it is read, so that they get the
//! same checks as the file.

use skedaddle_rules::spelling::{fold, suggest};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{keys, rules};
use crate::Problem;

type Tree<'a> = Spanned<DeValue<'a>>;

pub fn apply<'a>(
    document: &mut Tree<'a>,
    settings: &'a [String],
    keys: &[&str],
) -> Result<(), Problem> {
    for (place, setting) in settings.iter().enumerate() {
        set(document, setting, usize::MAX - place, keys)
            .map_err(|cause| Problem::with_file(format!("--set {setting}"), cause))?;
    }
    Ok(())
}

/// The first word of a setting's key.
pub fn section(setting: &str) -> String {
    fold(setting.split(['.', '=']).next().unwrap_or_default())
}

pub fn is_rule(setting: &str) -> bool {
    let key = setting.split('=').next().unwrap_or_default();
    // `guns` is both a section of the rules and the scenario's own list.
    let is_list = key.split('.').nth(1).is_none_or(|word| word.trim().parse::<usize>().is_ok());
    let first = section(setting);
    first == "rules" || (rules::sections().contains(&first) && !(first == "guns" && is_list))
}

fn set<'a>(
    document: &mut Tree<'a>,
    setting: &'a str,
    offset: usize,
    keys: &[&str],
) -> Result<(), String> {
    let (key, text) =
        setting.split_once('=').ok_or("a setting is KEY=VALUE, such as retreat.loss_step=200")?;
    let mut path: Vec<&str> = key.split('.').map(str::trim).collect();
    let first = section(setting);
    if is_rule(setting) && first != "rules" {
        path.insert(0, "rules");
    } else if !keys.contains(&first.as_str()) {
        let sections = rules::sections();
        let known = sections.iter().map(String::as_str).chain(keys.iter().copied());
        let hint = keys::nearest(key)
            .map_or_else(|| suggest(&first, known), |key| format!("; did you mean `{key}`?"));
        return Err(format!("no key begins with `{}`{hint}", path[0]));
    }
    if path.len() > 5 {
        return Err("no key has so many parts".into());
    }
    let mut slot = document;
    for word in path {
        slot = child(slot, word, offset)?;
    }
    let value =
        DeValue::parse(text.trim()).map_or(DeValue::String(text.into()), Spanned::into_inner);
    *slot = moved(value, offset);
    Ok(())
}

/// A table's entry, made if need be, or the item of a list with this id or this place, from 1.
fn child<'t, 'a>(
    parent: &'t mut Tree<'a>,
    word: &'a str,
    offset: usize,
) -> Result<&'t mut Tree<'a>, String> {
    match parent.get_mut() {
        DeValue::Table(table) => {
            let key = table.keys().find(|key| fold(key.get_ref()) == fold(word)).cloned();
            let key = key.unwrap_or_else(|| Spanned::new(offset..offset, word.into()));
            Ok(table.entry(key).or_insert_with(|| moved(DeValue::Table(DeTable::new()), offset)))
        }
        DeValue::Array(items) => {
            let id = |item: &Tree| {
                item.get_ref().get("id").and_then(|id| id.get_ref().as_str()).map(str::to_lowercase)
            };
            let ids: Vec<String> = items.iter().map(|item| id(item).unwrap_or_default()).collect();
            let place = ids.iter().position(|id| *id == word.to_lowercase());
            let place = place.or_else(|| word.parse::<usize>().ok()?.checked_sub(1));
            let unknown = || {
                if ids.iter().all(String::is_empty) {
                    format!("`{word}` is no place in this list, which has {}", ids.len())
                } else {
                    format!(
                        "no unit has the id `{word}`{}",
                        suggest(word, ids.iter().map(String::as_str))
                    )
                }
            };
            place.and_then(|place| items.as_mut().get_mut(place)).ok_or_else(unknown)
        }
        _ => Err(format!("`{word}` follows a key that has no parts")),
    }
}

/// Gives a value, and all inside it, the offset by which problems are traced to its setting.
fn moved(mut value: DeValue<'_>, offset: usize) -> Tree<'_> {
    let inside: Vec<&mut Tree> = match &mut value {
        DeValue::Array(items) => items.iter_mut().collect(),
        DeValue::Table(table) => table.iter_mut().map(|(_, value)| value).collect(),
        _ => Vec::new(),
    };
    for item in inside {
        *item = moved(item.get_ref().clone(), offset);
    }
    Spanned::new(offset..offset, value)
}
