//! The rules file, and the `[rules]` table that overrides any part of it.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::{Value, json};
use skedaddle_rules::{Rules, Scale};

use super::node::Node;

static DEFAULTS: LazyLock<Rules> = LazyLock::new(|| {
    toml::from_str(skedaddle_assets::RULES).expect("the built-in rules file is valid")
});

static SCALES: LazyLock<Value> = LazyLock::new(|| {
    toml::from_str(skedaddle_assets::SCALES).expect("the built-in scales are valid")
});

/// The defaults at a scale.
pub fn usual(scale: Option<Scale>) -> Rules {
    defaults(scale, None).expect("the built-in scales are valid")
}

/// The defaults at a scale, under whatever values a record has stored.
pub fn defaults(scale: Option<Scale>, stored: Option<&Value>) -> Result<Rules, String> {
    if scale.is_none() && stored.is_none() {
        return Ok(DEFAULTS.clone());
    }
    let mut tree = json!(*DEFAULTS);
    for layer in scale.and_then(|scale| SCALES.get(scale.as_ref())).into_iter().chain(stored) {
        overlay(&mut tree, layer);
    }
    let rules = Rules::deserialize(&tree)
        .ok()
        .filter(|rules| rules.faults().is_empty() && in_bounds(&tree));
    rules.ok_or_else(|| "the rules stored in it are damaged".into())
}

/// The words that begin the keys of rules.
pub fn sections() -> Vec<String> {
    json!(*DEFAULTS).as_object().into_iter().flat_map(|tree| tree.keys().cloned()).collect()
}

fn overlay(tree: &mut Value, stored: &Value) {
    match (tree, stored) {
        (Value::Object(tree), Value::Object(stored)) => {
            for (key, branch) in tree {
                if let Some(stored) = stored.get(key) {
                    overlay(branch, stored);
                }
            }
        }
        (leaf, stored) => *leaf = stored.clone(),
    }
}

/// Whole numbers are bounded by their types, and fractions here.
fn in_bounds(tree: &Value) -> bool {
    match tree {
        Value::Object(branches) => branches.values().all(in_bounds),
        Value::Array(items) => items.iter().all(in_bounds),
        Value::Number(number) if number.is_f64() => {
            number.as_f64().is_some_and(|number| (0.0..=1000.0).contains(&number))
        }
        _ => true,
    }
}

pub fn read(node: Node, base: Rules) -> Rules {
    let mut merge = Merge { tree: json!(base), given: BTreeMap::new() };
    merge.branch(node, "");
    let Ok(rules) = Rules::deserialize(&merge.tree) else { return base };
    let faults = rules.faults();
    for (key, must) in &faults {
        let at = merge.given.get(*key).or(merge.given.values().next()).unwrap_or(&node);
        at.fail::<()>(format!("`{key}` must be {must}"));
    }
    if faults.is_empty() { rules } else { base }
}

/// The rules as a tree, whose shape says what each key takes.
struct Merge<'a> {
    tree: Value,
    given: BTreeMap<String, Node<'a>>,
}

impl<'a> Merge<'a> {
    fn branch(&mut self, node: Node<'a>, path: &str) {
        let Some(old) = self.tree.pointer(path).cloned() else { return };
        let Value::Object(branches) = &old else { return self.leaf(node, path, &old) };
        let keys: Vec<&str> = branches.keys().map(String::as_str).collect();
        let table = node.table(&keys);
        for key in keys {
            if let Some(child) = table.get(key) {
                self.branch(child, &format!("{path}/{key}"));
            }
        }
    }

    fn leaf(&mut self, node: Node<'a>, path: &str, old: &Value) {
        let key = path[1..].replace('/', ".");
        let (least, most) = DEFAULTS.range(&key);
        let range = least.into()..=most.unwrap_or_else(|| self.widest(path, old)).into();
        let Some(new) = shaped(node.called(&key), old, &range) else { return };
        let length = old.as_array().map_or(1, Vec::len);
        match self.with(path, new) {
            Some(tree) => self.tree = tree,
            None => _ = node.fail::<()>(format!("`{key}` must be a list of {length} numbers")),
        }
        self.given.insert(key, node);
    }

    /// The tree with one value changed, if its key's type can hold that.
    fn with(&self, path: &str, value: Value) -> Option<Value> {
        let mut tried = self.tree.clone();
        *tried.pointer_mut(path)? = value;
        Rules::deserialize(&tried).is_ok().then_some(tried)
    }

    /// The most that a key's type holds, which is found by trying.
    fn widest(&self, path: &str, old: &Value) -> u32 {
        let number = if old.is_array() { format!("{path}/0") } else { path.into() };
        let holds = |most: &u32| self.with(&number, json!(most)).is_some();
        [1_000_000, u16::MAX.into()].into_iter().find(holds).unwrap_or(u8::MAX.into())
    }
}

fn shaped(node: Node, like: &Value, range: &RangeInclusive<i64>) -> Option<Value> {
    match like {
        Value::Array(items) if items.first().is_some_and(Value::is_object) => {
            Some(json!(super::home_ports(node)?))
        }
        Value::Array(items) => {
            let list = node.list();
            let like = items.first().cloned().unwrap_or(json!(0.0));
            node.ensure(list.len() <= 20, || {
                format!("`{}` may have at most 20 numbers", node.key)
            })?;
            list.into_iter().map(|item| shaped(item, &like, range)).collect()
        }
        Value::Bool(_) => node.flag().map(Value::Bool),
        _ if like.is_f64() => Some(json!(node.decimal(0.0..=1000.0)?)),
        _ => Some(json!(node.number::<u32>(range.clone())?)),
    }
}
