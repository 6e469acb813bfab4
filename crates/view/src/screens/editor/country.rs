//! A campaign in the editor: placing its dots, roads, armies and scenery.

use std::sync::Arc;

use bevy::prelude::*;
use skedaddle_chart::Point;
use skedaddle_chart::dots::Chart;
use skedaddle_chart::palette::{GO, INK};
use skedaddle_files::dots::TheatreFile;
use skedaddle_files::{Edit, Playable};
use skedaddle_rules::UnitId;
use skedaddle_rules::dots::{DotId, Position};

use super::draft::{Draft, Versions, Work, refusal};
use super::tool::Pen;
use crate::app::actions::Action;
use crate::app::frame::Redraw;
use crate::app::navigation::Notice;
use crate::board::{Closeness, Drag, Shown};
use crate::input::{Pointed, Pressed, Trace};

/// The least step between two points of a stroke, in the chart's units.
const STEP: f32 = 45.0;

#[derive(Resource)]
pub struct CampaignEditor {
    pub file: TheatreFile,
    pub position: Position,
    pub chart: Arc<Chart>,
    pub pen: Pen,
    pub warnings: Vec<String>,
    pub dot: Option<DotId>,
    pub unit: Option<UnitId>,
    pub versions: Versions<TheatreFile>,
    /// Where a drag has been.
    stroke: Vec<Point>,
    refused: Option<String>,
}

impl CampaignEditor {
    pub fn new(file: TheatreFile) -> Self {
        let mut editor = Self {
            position: Position::opening(file.theatre.clone()),
            chart: Chart::for_editing(file.theatre.country.clone(), None).into(),
            file: file.clone(),
            pen: Pen::Dots,
            warnings: Vec::new(),
            dot: None,
            unit: None,
            versions: Versions::default(),
            stroke: Vec::new(),
            refused: None,
        };
        editor.swap(file);
        editor
    }

    fn swap(&mut self, file: TheatreFile) -> TheatreFile {
        let (theatre, before) = (&file.theatre, &self.file.theatre);
        self.position = Position::opening(theatre.clone());
        self.warnings = file.all_warnings().into_iter().map(|warning| warning.message).collect();
        if !self.chart.is_of(&theatre.country) {
            self.chart = Chart::for_editing(theatre.country.clone(), Some(&self.chart)).into();
        }
        let dots = |theatre: &skedaddle_rules::dots::Theatre| {
            theatre.country.dots.iter().filter(|dot| dot.halt.is_none()).count()
        };
        self.dot.take_if(|_| dots(theatre) < dots(before));
        self.unit.take_if(|_| theatre.starts.len() < before.starts.len());
        std::mem::replace(&mut self.file, file)
    }

    fn edit(&mut self, edit: &Edit) -> Result<(), String> {
        let file = self.file.edited(edit).map_err(refusal)?;
        if file.source().text() != self.file.source().text() {
            self.take(file.into());
        }
        let theatre = &self.file.theatre;
        match edit {
            Edit::AddDot(_) => {
                self.dot =
                    theatre.country.ids().filter(|&dot| theatre.country[dot].halt.is_none()).last();
            }
            Edit::Station(..) => self.unit = theatre.roll.units().last(),
            _ => {}
        }
        Ok(())
    }

    /// A halt is only a part of its road.
    fn pick(&self, point: Point) -> Option<DotId> {
        self.chart.pick(point).filter(|&dot| self.position.country()[dot].halt.is_none())
    }

    fn trace(&mut self, trace: Trace) -> Result<(), String> {
        match trace {
            Trace::Touch(point) => return self.touch(point),
            Trace::Dismiss => (self.dot, self.unit) = (None, None),
            Trace::Begin(point) => self.stroke = vec![point],
            Trace::Move(point)
                if self.stroke.last().is_some_and(|&last| (point - last).length() > STEP) =>
            {
                self.stroke.push(point);
            }
            Trace::Move(_) => {}
            Trace::End(end) => {
                let stroke = std::mem::take(&mut self.stroke);
                let from = stroke.first().and_then(|&start| self.pick(start));
                let edit = match (self.pen, from, self.pick(end)) {
                    (Pen::Scenery(kind), ..) => Edit::Draw(
                        kind,
                        stroke.iter().chain([&end]).map(|&point| self.chart.place(point)).collect(),
                    ),
                    (Pen::Roads, Some(from), Some(to)) if from != to => Edit::ToggleRoad(from, to),
                    (Pen::Dots, Some(dot), _) => Edit::MoveDot(dot, self.chart.place(end)),
                    _ => return Ok(()),
                };
                return self.edit(&edit);
            }
        }
        Ok(())
    }

    fn touch(&mut self, point: Point) -> Result<(), String> {
        let before = self.dot.take();
        (self.dot, self.unit) = (self.pick(point), None);
        match (self.pen, before, self.dot) {
            (Pen::Dots, _, None) => self.edit(&Edit::AddDot(self.chart.place(point))),
            (Pen::Roads, Some(from), Some(to)) if from != to => {
                self.dot = None;
                self.edit(&Edit::ToggleRoad(from, to))
            }
            (Pen::Campaign | Pen::Scenery(_), _, Some(_)) => self.work(&Work::Pen(Pen::Dots)),
            _ => Ok(()),
        }
    }
}

impl Draft for CampaignEditor {
    fn playable(&self) -> Playable {
        self.file.clone().into()
    }

    fn work(&mut self, work: &Work) -> Result<(), String> {
        self.refused = None;
        match work {
            Work::Pen(pen) => {
                self.dot.take_if(|_| *pen == Pen::Roads);
                self.pen = *pen;
            }
            Work::Edit(edit) => {
                self.edit(edit).inspect_err(|cause| self.refused = Some(cause.clone()))?;
            }
            Work::Select(unit) => self.unit = *unit,
            Work::Undo => self.versions.undo(&self.file).map(|file| _ = self.swap(file))?,
            Work::Redo => self.versions.redo(&self.file).map(|file| _ = self.swap(file))?,
            _ => {}
        }
        Ok(())
    }

    fn take(&mut self, file: Playable) -> bool {
        let Playable::Dots(file) = file else { return false };
        let old = self.swap(file);
        self.versions.leave(Some(old));
        self.refused = None;
        true
    }

    fn refused(&self) -> Option<&String> {
        self.refused.as_ref()
    }

    fn forget_refusal(&mut self) {
        self.refused = None;
    }
}

pub fn work(
    mut works: MessageReader<Work>,
    mut traces: MessageReader<Trace>,
    mut pressed: MessageReader<Pressed>,
    pointed: Res<Pointed>,
    mut editor: ResMut<CampaignEditor>,
    mut notice: ResMut<Notice>,
    mut redraw: ResMut<Redraw>,
) {
    let mut results: Vec<_> = works.read().map(|work| editor.work(work)).collect();
    results.extend(traces.read().map(|&trace| editor.trace(trace)));
    for &Pressed(action) in pressed.read() {
        let spot = pointed
            .0
            .filter(|dot| dot.index() < editor.position.country().dots.len())
            .map(|dot| editor.chart.spot(dot));
        results.push(match (action, spot) {
            (Action::Undo, _) => editor.work(&Work::Undo),
            (Action::Redo, _) => editor.work(&Work::Redo),
            (Action::Choose, Some(spot)) => editor.touch(spot),
            (Action::Cancel, _) => editor.trace(Trace::Dismiss),
            _ => continue,
        });
    }
    if !results.is_empty() {
        notice.0 = results.into_iter().find_map(Result::err);
        redraw.request();
    }
}

pub fn describe(
    editor: Res<CampaignEditor>,
    closeness: Closeness,
    mut pointed: ResMut<Pointed>,
    mut shown: ResMut<Shown>,
) {
    let (chart, size) = (&editor.chart, closeness.enlargement());
    pointed.0.take_if(|dot| dot.index() >= editor.position.country().dots.len());
    let mut scene = chart.still(&editor.position, size);
    scene.darkness = 0.0;
    scene.under.extend(editor.dot.map(|dot| chart.spotlight(dot, size)));
    scene.under.extend(pointed.0.map(|dot| chart.ring(dot, INK.faded(0.6), false, size * 0.8)));
    scene.over.extend((editor.stroke.len() > 1).then(|| Chart::stroke(&editor.stroke, GO, size)));
    let drag = match editor.pen {
        Pen::Dots | Pen::Roads => Drag::Carries,
        Pen::Scenery(_) => Drag::Traces,
        Pen::Campaign | Pen::Armies => Drag::Pans,
    };
    *shown = Shown { drag, ..Shown::on_dots(&editor.position, chart, scene, pointed.0) };
}
