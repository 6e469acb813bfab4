//! Colours, fonts and sizes.

use std::sync::Arc;

use bevy_egui::egui::{
    self, Color32, FontData, FontFamily, FontId, Frame, Stroke, TextStyle, Ui, vec2,
};
use skedaddle_chart::palette::{self, Colour};
use skedaddle_rules::Side;

pub const fn colour(Colour([red, green, blue, _]): Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub const INK: Color32 = colour(palette::INK);
pub const PANEL: Color32 = colour(palette::PANEL);
pub const PAPER: Color32 = colour(palette::PAPER);
pub const FRAME: Color32 = colour(palette::FRAME);
pub const GO: Color32 = colour(palette::GO);
pub const DANGER: Color32 = colour(palette::DANGER);
pub const GOLD: Color32 = colour(palette::GOLD);
pub const SHIP: Color32 = colour(palette::SHIP);
pub const WHITE: Color32 = colour(palette::WHITE);
pub const WARNING: Color32 = Color32::from_rgb(156, 92, 8);
pub const FAINT: Color32 = Color32::from_rgb(112, 98, 78);
pub const CARD: Color32 = Color32::from_rgb(236, 225, 196);
pub const RULE: Color32 = Color32::from_rgb(212, 197, 160);
pub const DIM: Color32 = Color32::from_rgb(186, 174, 148);
pub const TRACK: Color32 = Color32::from_rgb(88, 80, 66);
pub const SAVED: Color32 = Color32::from_rgb(92, 140, 210);
pub const SAVED_BARE: Color32 = Color32::from_rgb(160, 190, 230);
pub const LOST: Color32 = Color32::from_rgb(208, 96, 80);

/// The colour of a side's own button.
pub fn of_side(side: Side) -> Color32 {
    colour(palette::of_side(side))
}

/// That of news which is good or bad for whoever reads it.
pub fn tone(is_good: bool) -> Color32 {
    if is_good { GO } else { DANGER }
}

pub fn serif(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("serif".into()))
}

/// The font of notes and labels, for what is painted.
pub fn small(ui: &Ui) -> FontId {
    TextStyle::Small.resolve(ui.style())
}

/// That of [`strong`](super::strong) words.
pub fn bold(ui: &Ui) -> FontId {
    FontId::new(TextStyle::Body.resolve(ui.style()).size, FontFamily::Name("bold".into()))
}

pub fn install(context: &egui::Context) {
    let mut fonts = egui::FontDefinitions::default();
    let mut fallback = fonts.families[&FontFamily::Proportional].clone();
    for (name, file, family) in [
        ("sans", skedaddle_assets::SANS, FontFamily::Proportional),
        ("bold", skedaddle_assets::BOLD, FontFamily::Name("bold".into())),
        ("serif", skedaddle_assets::SERIF, FontFamily::Name("serif".into())),
        ("code", epaint_default_fonts::HACK_REGULAR, FontFamily::Monospace),
    ] {
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(file)));
        let names: Vec<String> = [name.to_owned()].into_iter().chain(fallback.clone()).collect();
        if family == FontFamily::Proportional {
            fallback.clone_from(&names);
        }
        fonts.families.insert(family, names);
    }
    context.set_fonts(fonts);
    context.set_theme(egui::Theme::Light);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.all_styles_mut(|style| {
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.scroll = egui::style::ScrollStyle {
            bar_width: 6.0,
            foreground_color: true,
            ..egui::style::ScrollStyle::solid()
        };
        style.animation_time = 0.0;
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.3;
        style.spacing.tooltip_width = 300.0;
        let visuals = &mut style.visuals;
        visuals.panel_fill = PANEL;
        visuals.window_fill = PANEL;
        visuals.extreme_bg_color = WHITE;
        visuals.faint_bg_color = CARD;
        visuals.window_stroke = Stroke::new(1.0, RULE);
        visuals.weak_text_color = Some(FAINT);
        visuals.selection = egui::style::Selection {
            bg_fill: colour(palette::UNION),
            stroke: Stroke::new(1.0, WHITE),
        };
        visuals.text_cursor.blink = false;
        // Dark letters on a light ground come out thin when they are blended in linear light.
        visuals.text_options.color_transfer_function =
            egui::epaint::FontColorTransferFunction::Gamma(0.6);
        let widgets = &mut visuals.widgets;
        let looks = [
            (&mut widgets.noninteractive, PANEL, RULE),
            (&mut widgets.inactive, CARD, RULE),
            (&mut widgets.hovered, WHITE, FAINT),
            (&mut widgets.open, WHITE, FAINT),
            (&mut widgets.active, GOLD, INK),
        ];
        for (look, fill, rim) in looks {
            look.bg_fill = fill;
            look.weak_bg_fill = fill;
            look.bg_stroke = Stroke::new(1.0, rim);
            look.fg_stroke = Stroke::new(1.3, INK);
            look.corner_radius = 4.into();
            look.expansion = 0.0;
        }
    });
}

/// Restyles a `Ui` that lies on the dark frame.
pub fn on_dark(ui: &mut Ui) {
    darken(ui.visuals_mut());
}

/// Shows a whole window in the dark frame's colours.
#[cfg(not(target_family = "wasm"))]
pub fn in_the_dark(context: &egui::Context, show: impl FnOnce()) {
    let light = context.global_style();
    context.global_style_mut(|style| {
        let visuals = &mut style.visuals;
        darken(visuals);
        (visuals.window_fill, visuals.panel_fill) = (FRAME, FRAME);
        (visuals.extreme_bg_color, visuals.faint_bg_color) = (TRACK, TRACK);
        visuals.widgets.noninteractive.bg_stroke.color = TRACK;
        visuals.widgets.inactive.weak_bg_fill = TRACK;
        visuals.text_cursor.stroke.color = PAPER;
    });
    show();
    context.set_global_style(light);
}

fn darken(visuals: &mut egui::Visuals) {
    let widgets = &mut visuals.widgets;
    for (look, fill) in [
        (&mut widgets.noninteractive, FRAME),
        (&mut widgets.inactive, FRAME),
        (&mut widgets.hovered, TRACK),
        (&mut widgets.open, TRACK),
    ] {
        look.bg_fill = fill;
        look.weak_bg_fill = fill;
        look.bg_stroke.color = fill;
        look.fg_stroke.color = PAPER;
    }
}

pub fn dark_bar() -> Frame {
    Frame::new().fill(FRAME).inner_margin(egui::Margin::symmetric(16, 0))
}
