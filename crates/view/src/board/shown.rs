//! What a screen asks of the board.

use std::sync::Arc;

use bevy::prelude::*;
use skedaddle_chart::dots::Chart;
use skedaddle_chart::{Area, Point, Scene, centre};
use skedaddle_rules::dots::{self, DotId, Theatre};
use skedaddle_rules::{Hex, Map, Men, Position, Scenario, Side, Terrain, UnitId, counted};

use crate::app::words::{capitalised, shortened};

/// What the open screen wants seen.
#[derive(Resource, Default)]
pub struct Shown {
    /// A battle, on hexes.
    pub scenario: Option<Arc<Scenario>>,
    /// Or else a campaign, on dots.
    pub theatre: Option<(Arc<Theatre>, Arc<Chart>)>,
    pub scene: Scene,
    pub drag: Drag,
    /// Whether the ground shows through a designer's picture.
    pub is_traced: bool,
}

/// What dragging the pointer does.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Drag {
    #[default]
    Pans,
    /// It carries a counter or a dot, and pans elsewhere.
    Carries,
    /// It goes hex by hex.
    Draws,
    /// It goes point by point.
    Traces,
}

impl Shown {
    /// A scene. Unless it has a caption, it gets one for the cursor's hex.
    pub fn new(position: &Position, mut scene: Scene, cursor: Option<Hex>) -> Self {
        if let Some(hex) =
            cursor.filter(|&hex| scene.caption.is_empty() && position.map().contains(hex))
        {
            scene.caption = describe(position, hex);
        }
        Self { scenario: Some(position.scenario().clone()), scene, ..default() }
    }

    /// The same on a map of dots, with a caption for the dot that is pointed at.
    pub fn on_dots(
        position: &dots::Position,
        chart: &Arc<Chart>,
        mut scene: Scene,
        pointed: Option<DotId>,
    ) -> Self {
        if let Some(dot) = pointed.filter(|_| scene.caption.is_empty()) {
            scene.caption = describe_dot(position, dot);
        }
        Self { theatre: Some((position.theatre().clone(), chart.clone())), scene, ..default() }
    }

    /// All of the map, if there is one.
    pub fn sheet(&self) -> Option<Area> {
        let hexes = self.scenario.as_ref().map(|scenario| Area::of_map(&scenario.map));
        hexes.or(self.theatre.as_ref().map(|(_, chart)| chart.sheet()))
    }
}

fn describe_dot(position: &dots::Position, dot: DotId) -> String {
    let (country, roll) = (position.country(), position.roll());
    let mut parts = vec![capitalised(&country[dot].name)];
    parts.extend(country[dot].terrain.map(|terrain| terrain.to_string()));
    parts.extend(country[dot].exit.map(|side| format!("{side} way out")));
    parts.extend(country[dot].site.map(|kind| kind.to_string()));
    parts.extend(position.depot(dot).map(|side| format!("{side} stores")));
    for side in Side::BOTH.into_iter().filter(|&side| position.holds(side, dot)) {
        let units: Vec<UnitId> = position.at(side, dot).collect();
        let men: Men = units.iter().map(|&id| position[id].men()).sum();
        let about = if position.is_estimate(units[0]) { "about " } else { "" };
        parts.push(format!("{}: {about}{men} men", shortened(&roll.names(&units), 90)));
    }
    let unseen = position.viewer().is_some_and(|side| !position.sight_of(side)[dot.index()]);
    parts.extend(unseen.then(|| "out of sight".into()));
    parts.join("  ·  ")
}

fn describe(position: &Position, hex: Hex) -> String {
    let scenario = position.scenario();
    let terrain = position.map().terrain(hex);
    let mut parts = vec![scenario.locate(hex), terrain.to_string()];
    parts.extend(scenario.map.on_road(hex).then(|| "road".into()));
    parts.extend(
        (terrain != Terrain::Clear && terrain.is_land())
            .then(|| format!("defence {}%", scenario.rules.cover(terrain))),
    );
    let bridges = (0..)
        .zip(&scenario.map.survey().bridges)
        .filter(|(_, bridge)| bridge.between.contains(&hex));
    parts.extend(bridges.map(|(place, bridge)| {
        format!(
            "{}: room for {} of {} units",
            bridge.name,
            position.bridge_room(place),
            bridge.units
        )
    }));
    let obstacles = position.snapshot().obstacles.iter().filter(|at| at.between.contains(&hex));
    parts.extend(obstacles.map(|at| {
        let [a, b] = at.between;
        let what = if scenario.map.is_bridged(a, b) { "bridge burned" } else { "road obstructed" };
        format!(
            "{what} to {}: {} to mend",
            if a == hex { b } else { a },
            counted(at.work.into(), "turn")
        )
    }));
    parts.extend(
        scenario.map.survey().fords.iter().any(|ford| ford.contains(&hex)).then(|| "ford".into()),
    );
    parts.extend(scenario.map.site_at(hex).map(|site| scenario.map.site(site).kind.to_string()));
    parts.extend(
        (position.loose_guns(hex) > 0)
            .then(|| format!("{} guns with no crew", position.loose_guns(hex))),
    );
    parts.extend(
        scenario
            .victory
            .aims
            .iter()
            .filter(|aim| aim.hex == hex)
            .map(|aim| format!("aim: {} (turn {})", aim.name, aim.turn)),
    );
    parts.extend(position.stack(hex).iter().map(|&id| who(position, id)));
    parts.extend(position.markers().filter(|(_, seen)| seen.hex == hex).map(|(id, seen)| {
        let when = if seen.ruse { "gone by" } else { "last seen here at" };
        format!("{when} {}: {}", scenario.time_of_day(seen.hour), who(position, id))
    }));
    let ruses = position.ruses().filter(|&(_, at, _)| at == hex);
    parts.extend(ruses.map(|(id, ..)| format!("a ruse left by {}", scenario[id].name)));
    let unseen = position.viewer().is_some_and(|side| !position.sight_of(side)(hex));
    parts.extend(unseen.then(|| "out of sight".into()));
    parts.join("  ·  ")
}

fn who(position: &Position, id: UnitId) -> String {
    let about = if position.is_estimate(id) { "about " } else { "" };
    format!("{}, {about}{} men", position.scenario()[id].name, position[id].men())
}

/// How the camera should move.
#[derive(Message, Debug, Clone, Copy)]
pub enum Look {
    /// By physical pixels.
    Pan(Vec2),
    /// By steps, keeping a pixel where it is.
    Zoom(i32, Option<Vec2>),
    WholeMap,
    /// At once, at a zoom that suits it.
    Frame(Area),
    /// The same, and near enough for figures.
    CloseUp(Area),
    /// The same, however far off that has to be.
    Fit(Area),
    /// Gently, and only as far as it takes.
    Follow(Area),
    /// Gently, to have a point in the middle.
    Glide(Point),
    /// The same at once.
    Jump(Point),
}

impl Look {
    /// At where a side's army meets the enemy, and at a zoom that suits it.
    pub fn at_action(position: &Position, side: Side) -> Self {
        let action = thick_of_it(position, side).or_else(|| thick_of_it(position, side.enemy()));
        action.map_or(Self::Frame(Area::of_map(position.map())), Self::round)
    }

    /// At both armies, and at the way out that is nearest each unit that has to get away.
    pub fn at_all_that_counts(position: &Position) -> Self {
        let (map, side) = (position.map(), position.scenario().withdrawing);
        let hexes = |side| position.on_map(side).map(|id| position[id].hex());
        let sites = map.sites().iter().filter(|_| side == Side::Union).map(|site| &site.hexes[0]);
        let ways: Vec<Hex> = sites.chain(map.exits(side)).copied().collect();
        let nearest = |hex| ways.iter().copied().min_by_key(|&way| position.distance(hex, way));
        let all = hexes(side).chain(hexes(side.enemy())).chain(hexes(side).filter_map(nearest));
        let area = Area::around(all.map(|hex| centre(map, hex)));
        Self::Fit(area.map_or(Area::of_map(map), |area| area.grown(50.0)))
    }

    /// At both armies on a map of dots, as far as they are known, and a march or two round them.
    pub fn at_armies(position: &dots::Position, chart: &Chart) -> Self {
        let units = Side::BOTH.into_iter().flat_map(|side| position.on_map(side));
        let area = Area::around(units.map(|id| chart.spot(position[id].dot())));
        Self::Fit(
            area.and_then(|area| area.grown(330.0).overlap(chart.sheet())).unwrap_or(chart.sheet()),
        )
    }

    /// At a point, and at a zoom for playing.
    pub fn round(point: Point) -> Self {
        Self::Frame(Area { min: point, max: point }.grown(300.0))
    }

    /// Gently back to the action.
    pub fn to_action(position: &Position, side: Side) -> Option<Self> {
        thick_of_it(position, side).map(Self::Glide)
    }

    /// Gently, to have some hexes in the middle.
    pub fn onto(map: &Map, hexes: impl IntoIterator<Item = Hex>) -> Option<Self> {
        Area::around(hexes.into_iter().map(|hex| centre(map, hex)))
            .map(|area| Self::Glide(area.middle()))
    }

    /// Gently to some hexes.
    pub fn towards(map: &Map, hexes: impl IntoIterator<Item = Hex>) -> Option<Self> {
        Area::around(hexes.into_iter().map(|hex| centre(map, hex))).map(Self::Follow)
    }
}

/// The middle of the part of an army that matters first: the most of it that can be seen at once,
/// with most weight on units near the enemy and least on those that are queued.
fn thick_of_it(position: &Position, side: Side) -> Option<Point> {
    const IN_VIEW: u32 = 3;
    let hexes = |side| position.on_map(side).map(|id| position[id].hex());
    let nearest = |hex: Hex| hexes(side.enemy()).min_by_key(|&other| position.distance(hex, other));
    let weight = |id: UnitId| {
        let hex = position[id].hex();
        let gap = nearest(hex).map_or(12, |enemy| position.distance(hex, enemy).clamp(4, 12));
        1000 / (gap * gap) / (1 + u32::from(position[id].queued()))
    };
    let own: Vec<(Hex, u32)> =
        position.on_map(side).map(|id| (position[id].hex(), weight(id))).collect();
    let around =
        |hex: Hex| own.iter().filter(move |(other, _)| position.distance(*other, hex) <= IN_VIEW);
    let company = |hex: Hex| around(hex).map(|&(_, weight)| weight).sum::<u32>();
    let &(anchor, _) = own.iter().max_by_key(|&&(hex, weight)| company(hex) + weight)?;
    let enemy = nearest(anchor).filter(|&enemy| position.distance(anchor, enemy) <= 2 * IN_VIEW);
    let seen = around(anchor).map(|&(hex, _)| hex).chain(enemy);
    Area::around(seen.map(|hex| centre(position.map(), hex))).map(Area::middle)
}
