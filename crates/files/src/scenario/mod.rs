//! Scenario files.

mod clock;
mod edit;
pub(crate) mod map;
pub(crate) mod node;
mod rules;
mod settings;
mod units;

use std::path::Path;
use std::sync::Arc;

use skedaddle_rules::{
    Aim, Briefing, Calendar, GunPark, HomePort, Map, Rules, Scenario, Side, Victory,
};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::{Problem, Problems, Source, suggest};
pub use edit::Edit;
use node::{Node, Reader, Table};

/// The newest scenario format that this release reads.
const FORMAT: i64 = 1;

const KEYS: &[&str] = &[
    "format",
    "name",
    "summary",
    "briefing",
    "withdrawing",
    "home_ports",
    "clock",
    "map",
    "rules",
    "victory",
    "units",
    "guns",
];

const SIDES: &[(&str, Side)] = &[
    ("union", Side::Union),
    ("confederate", Side::Confederate),
    ("usa", Side::Union),
    ("us", Side::Union),
    ("federal", Side::Union),
    ("north", Side::Union),
    ("csa", Side::Confederate),
    ("cs", Side::Confederate),
    ("confederacy", Side::Confederate),
    ("confederates", Side::Confederate),
    ("rebel", Side::Confederate),
    ("south", Side::Confederate),
];

/// A scenario that has been read and checked, with the text that it came from.
#[derive(Debug, Clone)]
pub struct ScenarioFile {
    /// The scenario.
    pub scenario: Arc<Scenario>,
    /// What is allowed in it but probably not meant.
    pub warnings: Vec<Problem>,
    pub(crate) source: Source,
    pub(crate) settings: Vec<String>,
}

/// The names of the built-in scenarios.
pub fn built_in() -> impl Iterator<Item = &'static str> {
    skedaddle_assets::SCENARIOS.iter().map(|&(name, _)| name)
}

impl ScenarioFile {
    /// Opens a file, or else the built-in scenario of that name. Each setting is `KEY=VALUE`.
    pub fn open(name: impl AsRef<Path>, settings: &[String]) -> Result<Self, Problems> {
        let (path, name) = (name.as_ref(), name.as_ref().to_string_lossy());
        let source = match skedaddle_assets::SCENARIOS
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(&name))
        {
            Some((name, text)) if !path.is_file() => Source::new(*name, text),
            None if !path.exists() => {
                let hint = if path.extension().is_some() {
                    String::new()
                } else {
                    suggest(&name, built_in())
                };
                return Err(Problem::with_file(
                    name,
                    format!("no such file or built-in scenario{hint}"),
                )
                .into());
            }
            _ => Source::read(path)?,
        };
        Self::read(source, settings)
    }

    /// Reads a scenario's text. Each setting is `KEY=VALUE`.
    pub fn read(source: Source, settings: &[String]) -> Result<Self, Problems> {
        Self::read_over(source, settings, None)
    }

    /// The text that it was read from.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// `stored` is a record's own copy of the rules, which stands in for today's defaults.
    pub(crate) fn read_over(
        source: Source,
        settings: &[String],
        stored: Option<&serde_json::Value>,
    ) -> Result<Self, Problems> {
        let base =
            rules::defaults(stored).map_err(|cause| Problem::with_file(source.name(), cause))?;
        let mut document = parse(&source)?;
        settings::apply(&mut document, settings)?;
        let reader = Reader::new(&source, settings);
        let scenario = read_scenario(reader.root(&document), base);
        let (mut problems, warnings) = (reader.problems.take(), reader.warnings.take());
        problems.sort_by_key(|problem| problem.line.as_ref().map(|(number, _)| *number));
        drop(document);
        match scenario {
            Some(scenario) if problems.is_empty() => Ok(Self {
                scenario: Arc::new(scenario),
                warnings,
                source,
                settings: settings.to_vec(),
            }),
            _ => Err(Problems(problems)),
        }
    }
}

fn parse(source: &Source) -> Result<Spanned<DeValue<'_>>, Problem> {
    let (table, errors) = DeTable::parse_recoverable(source.text());
    // TOML forbids `hex = 0507`, but it can mean only one thing, and the parser keeps it.
    let mut errors = errors.iter().filter(|error| !error.message().contains("leading zero"));
    match errors.next() {
        None => Ok(Spanned::new(0..0, DeValue::Table(table.into_inner()))),
        Some(error) => {
            let line = source.line_of(error.span().map_or(0, |span| span.start));
            Err(source.problem(line, format!("this is not valid TOML: {}", error.message())))
        }
    }
}

fn read_scenario(root: Node, base: Rules) -> Option<Scenario> {
    // A newer format would have keys that we do not know, so say that first and nothing else.
    if let Some(node) = root.entries().into_iter().find(|entry| node::fold(entry.key) == "format") {
        let format: i64 = node.number(1..=1000)?;
        node.ensure(format <= FORMAT, || format!("format {format} is from a newer release of Skedaddle; this one reads format {FORMAT}"))?;
    }
    let top = root.table(KEYS);
    top.need("format");
    let rules = match top.get("rules") {
        Some(node) => rules::read(node, base),
        None => base,
    };
    let calendar = clock::read(top.get("clock"));
    let withdrawing =
        top.get("withdrawing").and_then(|node| node.word(SIDES)).unwrap_or(Side::Union);
    let map = top.need("map").and_then(map::read);
    let formations = units::read(&top, map.as_ref(), &rules, &calendar, withdrawing);
    let map = map?;
    let listed = top.get("home_ports").and_then(home_ports);
    let scenario = Scenario {
        name: top.get("name").and_then(Node::name).unwrap_or_else(|| "Untitled".into()),
        briefing: briefing(&top),
        guns: top.list("guns").into_iter().filter_map(|node| gun_park(node, &map)).collect(),
        victory: top.get("victory").map(|node| victory(node, &map, &calendar)).unwrap_or_default(),
        home_ports: listed.unwrap_or_else(|| rules.embarkation.home_ports.clone()),
        withdrawing,
        calendar,
        map,
        rules,
        formations,
    };
    if scenario.ways_out(withdrawing).next().is_none() {
        top.get("map")?.warn(format!("the {withdrawing} side is withdrawing and has no way out"));
    }
    Some(scenario)
}

fn briefing(top: &Table) -> Briefing {
    let table = top.get("briefing").map(|node| node.table(&["union", "confederate", "history"]));
    let part = |key| table.as_ref().and_then(|table| table.get(key)?.prose()).unwrap_or_default();
    Briefing {
        summary: top.get("summary").and_then(Node::name).unwrap_or_default(),
        orders: [part("union"), part("confederate")],
        history: part("history"),
    }
}

fn home_ports(node: Node) -> Option<Vec<HomePort>> {
    let items = node.list();
    node.ensure((1..=100).contains(&items.len()), || "list from 1 to 100 home ports".into())?;
    let ports = items.into_iter().filter_map(|item| {
        let port = item.table(&["name", "brigades"]);
        let (name, brigades) = (port.need("name").and_then(Node::name), port.need("brigades"));
        Some(HomePort { brigades: brigades?.number(0..=10_000)?, name: name? })
    });
    Some(ports.collect())
}

fn gun_park(node: Node, map: &Map) -> Option<GunPark> {
    let park = node.table(&["hex", "count"]);
    let hex = park.need("hex").and_then(|hex| map::land_hex(hex, map));
    Some(GunPark { count: park.need("count")?.number(1..=1000)?, hex: hex? })
}

fn victory(node: Node, map: &Map, calendar: &Calendar) -> Victory {
    let table = node.table(&["par", "aims"]);
    let aims = table.list("aims").into_iter().filter_map(|item| {
        let aim = item.table(&["name", "hex", "turn", "points"]);
        let (hex, turn) = (
            map::land_hex(aim.need("hex")?, map)?,
            aim.number_or("turn", 1..=clock::MOST_TURNS, calendar.turns),
        );
        if turn > calendar.turns {
            item.warn(format!("this aim falls due on turn {turn}, after the game ends"));
        }
        Some(Aim {
            name: aim.get("name").and_then(Node::name).unwrap_or_else(|| format!("Hold {hex}")),
            points: aim.need("points")?.decimal(0.0..=100.0)?,
            hex,
            turn,
        })
    });
    Victory {
        aims: aims.collect(),
        par: table.get("par").and_then(|par| par.decimal(-1000.0..=1000.0)),
    }
}
