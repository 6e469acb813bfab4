//! Scenario files.

pub(crate) mod campaign;
pub(crate) mod clock;
pub(crate) mod document;
pub(crate) mod draft;
pub(crate) mod edit;
pub(crate) mod generate;
mod import;
pub(crate) mod keys;
pub(crate) mod leaders;
pub(crate) mod map;
mod moment;
pub(crate) mod node;
pub(crate) mod roster;
pub(crate) mod rules;
pub(crate) mod settings;
pub(crate) mod syntax;
pub(crate) mod terrain;
mod tiled;
pub(crate) mod units;
pub(crate) mod warnings;
mod water;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use skedaddle_rules::spelling::fold;
use skedaddle_rules::{
    Aim, Briefing, Calendar, Decimal, GunPark, HomePort, Map, Scenario, Sequel, Side, Victory,
};

use crate::{Access, CampaignFile, Folder, Problem, Problems, Source};
pub use draft::write_scenario;
pub use edit::Edit;
pub use import::is_picture;
pub use keys::Key;
use node::{Node, Table};

/// The newest scenario format that this release reads.
const FORMAT: i64 = 1;

const KEYS: &[&str] = &[
    "format",
    "name",
    "summary",
    "briefing",
    "withdrawing",
    "scale",
    "fog",
    "home_ports",
    "sequel",
    "clock",
    "map",
    "rules",
    "victory",
    "roster",
    "units",
    "leaders",
    "guns",
    "obstacles",
];

/// Each word for a side.
pub const SIDES: &[(&str, Side)] = &[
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
    pub(crate) par_is_reckoned: bool,
    pub(crate) has_imports: bool,
    pub(crate) campaign: Option<Arc<CampaignFile>>,
}

/// The names of the built-in scenarios and campaigns.
pub fn built_in() -> impl Iterator<Item = &'static str> {
    skedaddle_assets::SCENARIOS.iter().map(|&(name, _)| name)
}

/// Whether a key, such as `fog` or `clock.turns`, is in a part of a scenario or a campaign.
pub fn is_key(key: &str) -> bool {
    key.contains('.') || [KEYS, crate::dots::KEYS].iter().any(|keys| keys.contains(&&*fold(key)))
}

impl Access {
    /// A scenario or a campaign, as [`ScenarioFile::open`] gives it.
    pub fn scenario(&self, name: &Path, settings: &[String]) -> Result<ScenarioFile, Problems> {
        ScenarioFile::open_text(self.find(name)?, &Folder::on_disk(name, self), settings)
    }
}

impl ScenarioFile {
    /// Opens a file, or else the built-in scenario of that name. A campaign opens as its first
    /// battle. Each setting is `KEY=VALUE`.
    pub fn open(name: impl AsRef<Path>, settings: &[String]) -> Result<Self, Problems> {
        Access::default().scenario(name.as_ref(), settings)
    }

    /// The same for text that is already read. Any files that it names are in `folder`.
    pub fn open_text(
        source: Source,
        folder: &Folder,
        settings: &[String],
    ) -> Result<Self, Problems> {
        if crate::dots::has_dots(&source) {
            let cause = "is a campaign on dots, and a single battle is needed here";
            return Err(Problem::with_file(source.name(), cause).into());
        } else if syntax::has_key(&source, "battles") {
            return campaign::open(&source, folder, settings);
        }
        Self::import(source, folder, settings)
    }

    /// Reads a scenario's text. Each setting is `KEY=VALUE`.
    pub fn read(source: Source, settings: &[String]) -> Result<Self, Problems> {
        Self::read_over(source, settings, None)
    }

    /// The same with a par, if it sets none. `reckon` is shown the scenario as its text has it,
    /// so no setting moves par. Where it gives none, or `score.par` is set, the rulebook's
    /// formula stands. The par becomes a setting, and so records keep it.
    pub fn with_par(self, reckon: impl FnOnce(&Arc<Scenario>) -> Option<Decimal>) -> Self {
        if !self.lacks_par() {
            return self;
        }
        let plain = Self::read(self.source.clone(), &[])
            .map_or_else(|_| self.scenario.clone(), |file| file.scenario);
        let Some(par) = reckon(&plain) else { return self };
        // Reading it again would not give those of the files that it has brought in.
        let (warnings, has_imports) = (self.warnings.clone(), self.has_imports);
        let settings = [&self.settings[..], &[format!("victory.par={par}")]].concat();
        Self::read(self.source.clone(), &settings).map_or(self, |file| Self {
            par_is_reckoned: true,
            warnings,
            has_imports,
            ..file
        })
    }

    /// Whether [`with_par`](Self::with_par) would reckon one.
    pub fn lacks_par(&self) -> bool {
        let usual = rules::usual(self.scenario.scale).score.par;
        let is_share = |setting: &String| {
            fold(setting.split('=').next().unwrap_or_default()).ends_with("score.par")
        };
        self.scenario.victory.par.is_none()
            && usual == self.scenario.rules.score.par
            && !self.settings.iter().any(is_share)
            && self.campaign.is_none()
    }

    /// Whether [`with_par`](Self::with_par) gave it its par, which then tells something of both armies.
    pub fn par_is_reckoned(&self) -> bool {
        self.par_is_reckoned
    }

    /// The text that it was read from.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The changes that were made to that text, each `KEY=VALUE`.
    pub fn settings(&self) -> &[String] {
        &self.settings
    }

    /// The campaign that it is a battle of, as that stood when the battle began.
    pub fn campaign(&self) -> Option<&CampaignFile> {
        self.campaign.as_deref()
    }

    pub(crate) fn of(scenario: Arc<Scenario>, source: Source) -> Self {
        let (warnings, settings, campaign) = Default::default();
        Self {
            scenario,
            warnings,
            source,
            settings,
            par_is_reckoned: false,
            has_imports: false,
            campaign,
        }
    }

    /// `stored` is a record's own copy of the rules, which stands in for today's defaults.
    pub(crate) fn read_over(
        source: Source,
        settings: &[String],
        stored: Option<&serde_json::Value>,
    ) -> Result<Self, Problems> {
        rules::defaults(None, stored).map_err(|cause| Problem::with_file(source.name(), cause))?;
        let (scenario, warnings) =
            node::read(&source, settings, KEYS, |root| read_scenario(root, &source, stored))?;
        Ok(Self { warnings, settings: settings.to_vec(), ..Self::of(Arc::new(scenario), source) })
    }
}

fn read_scenario(
    root: Node,
    source: &Source,
    stored: Option<&serde_json::Value>,
) -> Option<Scenario> {
    root.check_format(FORMAT)?;
    let top = root.table(KEYS);
    top.need("format");
    let scale = top.get("scale").and_then(Node::variant);
    let base = rules::defaults(scale, stored).map_or_else(|cause| root.fail(cause), Some)?;
    let rules = match top.get("rules") {
        Some(node) => rules::read(node, base),
        None => base,
    };
    let calendar = clock::read(top.get("clock"));
    let withdrawing =
        top.get("withdrawing").and_then(|node| node.word(SIDES)).unwrap_or(Side::Union);
    top.get("roster").and_then(|node| node.fail::<()>(import::NO_FOLDER));
    let (map, underlay) = top.need("map").and_then(|node| map::read(node, source)).unzip();
    let formations = units::read(&top, map.as_ref(), &rules, &calendar, withdrawing, scale);
    let mut scenario = Scenario::new(map?, calendar, rules);
    scenario.withdrawing = withdrawing;
    scenario.scale = scale;
    scenario.underlay = underlay.flatten();
    scenario.fog = top.get("fog").and_then(Node::flag).unwrap_or(false);
    for unit in formations {
        scenario.enlist(unit);
    }
    leaders::appoint(&top, &mut scenario);
    scenario.name = top.get("name").and_then(Node::name).unwrap_or(scenario.name);
    scenario.briefing = briefing(&top);
    scenario.guns =
        top.list("guns").into_iter().filter_map(|node| gun_park(node, &scenario.map)).collect();
    scenario.obstacles = top
        .list("obstacles")
        .into_iter()
        .filter_map(|node| map::obstacle(node, &scenario.map))
        .collect();
    scenario.victory = top
        .get("victory")
        .map(|node| victory(node, &scenario.map, &scenario.calendar))
        .unwrap_or_default();
    scenario.home_ports = top.get("home_ports").and_then(home_ports).unwrap_or(scenario.home_ports);
    scenario.sequel = top.get("sequel").and_then(sequel);
    if scenario.ways_out(withdrawing).next().is_none() {
        top.get("map")?.warn(format!("the {withdrawing} side is withdrawing and has no way out"));
    }
    Some(scenario)
}

pub(crate) fn briefing(top: &Table) -> Briefing {
    let table = top.get("briefing").map(|node| node.table(&["union", "confederate", "history"]));
    let part = |key| table.as_ref().and_then(|table| table.get(key)?.prose()).unwrap_or_default();
    let mut briefing = Briefing::default();
    briefing.summary = top.get("summary").and_then(Node::name).unwrap_or_default();
    briefing.orders = [part("union"), part("confederate")];
    briefing.history = part("history");
    briefing
}

pub(crate) fn home_ports(node: Node) -> Option<Vec<HomePort>> {
    let items = node.list();
    node.ensure((1..=100).contains(&items.len()), || "list from 1 to 100 home ports".into())?;
    let mut names = BTreeSet::new();
    let ports = items.into_iter().filter_map(|item| {
        let port = item.table(&["name", "brigades", "march"]);
        let name = port.need("name").and_then(Node::name);
        let brigades = port.need("brigades");
        let march = port.number_or("march", 0..=99, 0);
        let brigades = brigades?.number(0..=10_000)?;
        let name = name?;
        item.ensure(!name.contains('#'), || {
            format!("`{name}` has a #, so orders could not name it")
        });
        item.ensure(names.insert(fold(&name)), || {
            format!("the home port `{name}` is listed twice")
        });
        Some(HomePort::new(name, brigades, march))
    });
    Some(ports.collect())
}

fn sequel(node: Node) -> Option<Sequel> {
    let table = node.table(&["after", "late"]);
    Some(Sequel {
        late: table.number_or("late", 0..=20, 0),
        after: table.need("after")?.number(0..=99)?,
    })
}

fn gun_park(node: Node, map: &Map) -> Option<GunPark> {
    let park = node.table(&["hex", "count"]);
    let hex = park.need("hex").and_then(|hex| map::land_hex(hex, map));
    Some(GunPark { count: park.need("count")?.number(1..=1000)?, hex: hex? })
}

fn victory(node: Node, map: &Map, calendar: &Calendar) -> Victory {
    let table = node.table(&["par", "worth", "aims"]);
    let aims = table.list("aims").into_iter().filter_map(|item| {
        let aim = item.table(&["name", "hex", "turn", "points"]);
        let hex = map::land_hex(aim.need("hex")?, map)?;
        let turn = aim.number_or("turn", 1..=clock::MOST_TURNS, calendar.turns);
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
    let mut victory = Victory::default();
    victory.aims = aims.collect();
    victory.worth = table.get("worth").and_then(|worth| worth.number(1..=u32::MAX.into()));
    victory.par = table.get("par").and_then(|par| par.decimal(-1000.0..=1000.0));
    victory
}
