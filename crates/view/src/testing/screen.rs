//! The panels, laid out with no display, so that a test can read and touch them.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::Player;
use crate::app::navigation::Go;
use crate::board::Viewport;
use crate::theme::{self, Shape, Surface};
use crate::{panels, screens};

#[derive(Deref, DerefMut)]
pub struct Screen {
    #[deref]
    pub player: Player,
    context: egui::Context,
    size: egui::Vec2,
    texts: Vec<Text>,
}

#[derive(Debug)]
pub struct Text {
    pub words: String,
    /// That of its smallest letters.
    pub size: f32,
    pub place: egui::Rect,
    /// As much of that as can be seen.
    pub seen: egui::Rect,
}

impl Screen {
    pub fn new([width, height]: [f32; 2], go: impl Into<Go>) -> Self {
        let player = Player::with(go, |app| {
            let rulebook = panels::Rulebook::new(concat!(
                include_str!("../../../../docs/rulebook.md"),
                include_str!("../../../../docs/dots.md")
            ));
            app.insert_resource(rulebook).init_resource::<Viewport>();
            app.add_plugins((panels::plugin, screens::panels));
        });
        let context = egui::Context::default();
        theme::install(&context);
        Shape::adopt(&context, Vec2::new(width, height), 1.0);
        let mut screen =
            Self { player, context, size: egui::vec2(width, height), texts: Vec::new() };
        screen.settle();
        screen
    }

    pub fn frame(&mut self, events: Vec<egui::Event>) {
        self.player.idle();
        let free = egui::Rect::from_min_size(egui::Pos2::ZERO, self.size);
        self.context.begin_pass(egui::RawInput { screen_rect: Some(free), events, ..default() });
        let world = self.player.app.world_mut();
        world.insert_resource(Surface {
            backings: Vec::new(),
            context: self.context.clone(),
            free,
        });
        world.run_schedule(EguiPrimaryContextPass);
        let mut output = self.context.end_pass();
        output.textures_delta.clear();
        let text = |clipped: egui::epaint::ClippedShape| {
            let egui::Shape::Text(text) = clipped.shape else { return None };
            let sizes = text.galley.job.sections.iter().map(|section| section.format.font_id.size);
            let place = text.visual_bounding_rect();
            let seen = place.intersect(clipped.clip_rect).intersect(free);
            let (words, size) = (text.galley.text().into(), sizes.reduce(f32::min)?);
            (place.is_finite() && seen.is_positive()).then_some(Text { words, size, place, seen })
        };
        self.texts = output.shapes.into_iter().filter_map(text).collect();
    }

    pub fn settle(&mut self) {
        (0..5).for_each(|_| self.frame(Vec::new()));
    }

    pub fn texts(&self) -> &[Text] {
        &self.texts
    }

    /// The place of all that can be pressed.
    pub fn targets(&self) -> Vec<egui::Rect> {
        let widgets = self.context.viewport(|viewport| viewport.prev_pass.widgets.clone());
        let all = widgets.layers().flat_map(|(_, widgets)| widgets);
        // A scroll bar is pressed and dragged, but a finger drags the page itself.
        all.filter(|widget| widget.sense.senses_click() && !widget.sense.senses_drag())
            .map(|widget| widget.rect)
            .collect()
    }

    /// The room that is left for the board.
    pub fn board(&self) -> egui::Rect {
        self.get::<Surface>().free
    }

    pub fn shows(&self, words: &str) -> bool {
        self.texts.iter().any(|text| text.words.contains(words))
    }

    pub fn wait_for(&mut self, words: &str) {
        let began = std::time::Instant::now();
        while !self.shows(words) {
            assert!(began.elapsed() < super::PATIENCE, "`{words}` never came");
            self.frame(Vec::new());
        }
        self.settle();
    }

    /// Presses the topmost button whose words begin so.
    #[track_caller]
    pub fn touch(&mut self, words: &str) {
        let targets = self.targets();
        let is_button = |text: &Text| {
            targets
                .iter()
                .any(|target| target.contains(text.seen.center()) && target.height() < 100.0)
        };
        let found =
            self.texts.iter().rfind(|text| text.words.starts_with(words) && is_button(text));
        let all = || self.texts.iter().map(|text| &text.words).collect::<Vec<_>>();
        let pos = found.unwrap_or_else(|| panic!("no `{words}` among {:?}", all())).seen.center();
        self.touch_at(pos);
    }

    pub fn touch_at(&mut self, pos: egui::Pos2) {
        let button = |pressed| egui::Event::PointerButton {
            pos,
            button: egui::PointerButton::Primary,
            pressed,
            modifiers: default(),
        };
        self.frame(vec![egui::Event::PointerMoved(pos), button(true)]);
        self.frame(vec![button(false), egui::Event::PointerGone]);
        self.settle();
    }
}
