//! Where each line of the posts leads, on the map.

use bevy::prelude::*;
use skedaddle_ai::Routes;
use skedaddle_chart::{Area, HEX_WIDTH, Layers, Scene, Tile, centre, marks, palette};
use skedaddle_desk::Perused;
use skedaddle_files::{Answer, Command};
use skedaddle_rules::{Hex, Order, Position, Target, Task, UnitId};

use super::posts::Posts;
use super::umpiring::{Page, Umpiring};
use crate::board::{Closeness, Look, Shown};
use crate::input::Cursor;

/// What one line has one unit do.
struct Lead {
    line: usize,
    unit: UnitId,
    way: Vec<Hex>,
    /// Whom it attacks, follows or screens from there.
    aim: Option<(Hex, Option<&'static str>)>,
    /// It does so only if something comes about.
    is_chancy: bool,
}

/// The leads, and the edition of the posts that they are for.
#[derive(Resource, Default)]
pub struct Marked(usize, Vec<Lead>);

fn leads(truth: &Position, line: usize, command: &Command, routes: &mut Routes) -> Vec<Lead> {
    let (tasks, is_chancy) = match command {
        Command::Assign(assignment) => (assignment.tasks.clone(), false),
        Command::Answer(left) => match &left.answer {
            Answer::Toward(to) => (vec![Task::march(&to[..])], true),
            Answer::Whenever { tasks, .. } => (tasks.clone(), true),
            _ => (Vec::new(), true),
        },
        Command::Order(Order::March { to, .. }) => (vec![Task::march([*to])], false),
        Command::Order(order) => {
            (order.target().map(|hex| Task::Attack(Target::Hex(hex))).into_iter().collect(), false)
        }
        Command::Cancel { .. } => (Vec::new(), false),
    };
    let mut all = Vec::new();
    for &unit in command.units().iter().filter(|&&unit| truth[unit].on_map()) {
        let view = truth.seen_by(truth.scenario()[unit].side);
        for (tasks, is_choice) in branches(&tasks) {
            let marches: Vec<Task> =
                tasks.iter().filter(|task| matches!(task, Task::March { .. })).cloned().collect();
            let way = routes.itinerary(&view, unit, &marches).map(|itinerary| itinerary.way);
            all.push(Lead {
                line,
                unit,
                way: way.unwrap_or(vec![truth[unit].hex()]),
                aim: tasks.iter().find_map(|task| aim(&view, task)),
                is_chancy: is_chancy || is_choice,
            });
        }
    }
    all
}

/// Each way in which some tasks could go, and whether that hangs on a choice.
fn branches(tasks: &[Task]) -> Vec<(Vec<Task>, bool)> {
    let found = tasks.iter().enumerate().find_map(|(place, task)| match task {
        Task::If { then, otherwise, .. } => Some((place, [then, otherwise])),
        _ => None,
    });
    found.map_or(vec![(tasks.into(), false)], |(place, both)| {
        both.map(|own| ([&tasks[..place], own, &tasks[place + 1..]].concat(), true)).into()
    })
}

fn aim(view: &Position, task: &Task) -> Option<(Hex, Option<&'static str>)> {
    let (target, words) = match *task {
        Task::Attack(target) | Task::Bombard(target) => (target, None),
        Task::Follow(unit) => (Target::Unit(unit), Some("Followed")),
        Task::Support(unit) => (Target::Unit(unit), Some("Supported")),
        Task::Screen(target) => (target, Some("Screened")),
        _ => return None,
    };
    match target {
        Target::Hex(hex) => Some((hex, words)),
        Target::Unit(unit) => view[unit].on_map().then(|| (view[unit].hex(), words)),
    }
}

fn mark(scene: &mut Scene, position: &Position, lead: &Lead, is_lit: bool) {
    let (map, end) = (position.map(), lead.way[lead.way.len() - 1]);
    let colour = palette::of_side(position.scenario()[lead.unit].side);
    if lead.way.len() > 1 {
        let draw = if lead.is_chancy { marks::trail } else { marks::path };
        scene.under.extend([draw(map, &lead.way, colour), marks::halt(map, end, colour)]);
        if is_lit {
            scene.label(position.scenario().locate(end), end, colour);
        }
    }
    match lead.aim {
        Some((hex, None)) if hex != end => scene.thrust(map, end, hex),
        Some((hex, Some(words))) if hex != end => {
            scene.under.push(marks::trail(map, &[end, hex], colour));
            is_lit.then(|| scene.label(words, hex, colour));
        }
        _ => {}
    }
    for counter in &mut scene.counters {
        counter.face.selected |= is_lit && counter.unit == lead.unit;
    }
}

pub fn describe(
    game: Res<Umpiring>,
    posts: Res<Posts>,
    cursor: Res<Cursor>,
    closeness: Closeness,
    mut marked: ResMut<Marked>,
    mut shown: ResMut<Shown>,
    mut look: MessageWriter<Look>,
    mut framed: Local<Option<usize>>,
) {
    let position = &game.position;
    let layers = Layers { threats_to: None, barred: false, figures: closeness.has_figures() };
    let mut scene = Scene::still(position, layers);
    if let Page::Post(whose) = game.page {
        if marked.0 != posts.edition {
            let mut routes = Routes::default();
            *marked = Marked(posts.edition, Vec::new());
            for (line, (_, perusal)) in posts.lines.iter().enumerate() {
                let Perused::Read(commands) = &perusal.perused else { continue };
                marked.1.extend(
                    commands.iter().flat_map(|own| leads(position, line, own, &mut routes)),
                );
            }
        }
        let is_shown = |lead: &&Lead| {
            posts.lit.map_or(whose.is_none() || posts.lines[lead.line].0 == whose, |lit| {
                lit == lead.line
            })
        };
        if std::mem::replace(&mut *framed, posts.lit) != posts.lit {
            let leads = marked.1.iter().filter(is_shown);
            let hexes =
                leads.flat_map(|lead| lead.way.iter().copied().chain(lead.aim.map(|(hex, _)| hex)));
            let area = Area::around(hexes.map(|hex| centre(position.map(), hex)));
            let area = area.filter(|_| posts.lit.is_some()).map(|area| area.grown(HEX_WIDTH));
            look.write(area.map_or(Look::WholeMap, Look::Frame));
        }
        for lead in marked.1.iter().filter(is_shown) {
            mark(&mut scene, position, lead, posts.lit.is_some());
        }
    }
    let cursor = cursor.0.filter(|&hex| position.map().contains(hex));
    scene.tiles.extend(cursor.map(|hex| (hex, Tile::Cursor)));
    *shown = Shown::new(position, scene, cursor);
}
