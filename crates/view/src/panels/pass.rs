//! What happens before and after the panels are laid out.

use bevy::asset::AssetEventSystems;
use bevy::image::ImageSampler;
use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiInput, EguiManagedTextures, EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet,
    EguiPrimaryContextPass, egui,
};

use super::sheet;
use crate::app::frame::Redraw;
use crate::app::settings::Settings;
use crate::input::{Claim, Pages};
use crate::theme::fields::Fields;
use crate::theme::{self, PanelSet, Shape, Surface};

/// The order of the panels, which needs no display.
pub fn order(app: &mut App) {
    use PanelSet::{Bottom, Middle, Notices, Sheets, Side, Top};
    app.configure_sets(
        EguiPrimaryContextPass,
        (Top, Side, Bottom, Middle, Sheets, Notices).chain().run_if(resource_exists::<Surface>),
    );
}

pub fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin::default());
    app.add_systems(
        EguiPrimaryContextPass,
        (begin.before(PanelSet::Top), end.after(PanelSet::Notices)),
    );
    // A new letter must be in the texture before Bevy looks for changes, or it is a frame late.
    app.add_systems(
        PostUpdate,
        unfilter_letters.after(EguiPostUpdateSet::PostProcessOutput).before(AssetEventSystems),
    );
    app.add_systems(
        PreUpdate,
        (let_egui_rest, keep_time)
            .chain()
            .after(EguiPreUpdateSet::ProcessInput)
            .before(EguiPreUpdateSet::BeginPass),
    );
}

/// `bevy_egui` reports the modifier keys in every frame, and egui redraws after any report, so
/// the window would never sleep. Only a change is let through.
fn let_egui_rest(mut input: Single<&mut EguiInput>, mut held: Local<egui::Modifiers>) {
    input.events.retain(|event| match event {
        egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *held, *now) != *now,
        _ => true,
    });
}

/// Bevy's clock reads the end of the last frame. After a sleep that is long ago, and a tap would be
/// taken for a long press. So would one that spanned a slow frame, and that is not counted in full.
fn keep_time(
    mut input: Single<&mut EguiInput>,
    touches: Res<Touches>,
    buttons: Res<ButtonInput<MouseButton>>,
    mut clock: Local<Option<(Instant, f64, bool)>>,
) {
    const LONGEST_FRAME: f64 = 0.2;
    let now = Instant::now();
    let time = clock.map_or(0.0, |(then, time, was_pressed)| {
        let passed = (now - then).as_secs_f64();
        time + if was_pressed { passed.min(LONGEST_FRAME) } else { passed }
    });
    let is_pressed = touches.iter().next().is_some() || buttons.get_pressed().next().is_some();
    *clock = Some((now, time, is_pressed));
    input.time = Some(time);
}

/// The panels are drawn from one texture that lies pixel for pixel on the screen, so filtering it
/// would only slow a software renderer.
fn unfilter_letters(textures: Res<EguiManagedTextures>, mut images: ResMut<Assets<Image>>) {
    for texture in textures.values() {
        let filtered = images
            .get(&texture.handle)
            .is_some_and(|image| image.sampler != ImageSampler::nearest());
        if filtered && let Some(mut image) = images.get_mut(&texture.handle) {
            image.sampler = ImageSampler::nearest();
        }
    }
}

fn begin(
    mut contexts: EguiContexts,
    window: Single<&Window>,
    settings: Res<Settings>,
    mut pages: ResMut<Pages>,
    mut claim: ResMut<Claim>,
    mut redraw: ResMut<Redraw>,
    mut themed: Local<bool>,
    mut commands: Commands,
) -> Result {
    let context = contexts.ctx_mut()?;
    Shape::adopt(context, window.size(), settings.scale);
    Fields::with(context, |fields| fields.shown.clear());
    if !std::mem::replace(&mut *themed, true) {
        // The fonts are not there until the next frame.
        theme::install(context);
        redraw.request();
        return Ok(());
    }
    commands.insert_resource(Surface {
        backings: Vec::new(),
        context: context.clone(),
        free: context.viewport_rect(),
    });
    sheet::turn_pages(context, std::mem::take(&mut pages.0));
    *claim = claim_of(context);
    Ok(())
}

fn claim_of(context: &egui::Context) -> Claim {
    if context.text_edit_focused() {
        Claim::All
    } else if context.memory(|memory| memory.focused().is_some()) {
        Claim::Focus
    } else {
        Claim::None
    }
}

fn end(mut contexts: EguiContexts, mut claim: ResMut<Claim>, mut redraw: ResMut<Redraw>) -> Result {
    let context = contexts.ctx_mut()?;
    // The key that takes the focus away is still the panels'.
    *claim = claim_of(context).max((*claim).min(Claim::Focus));
    // What a click or a key sends is acted on in the next frame, so there must be one.
    let acts = |event: &egui::Event| {
        matches!(
            event,
            egui::Event::PointerButton { .. }
                | egui::Event::Key { .. }
                | egui::Event::PointerMoved(_)
                | egui::Event::MouseWheel { .. }
                | egui::Event::Zoom(_)
        )
    };
    // A finger that is held still sends nothing, and is timed by the frames.
    if context.input(|input| input.any_touches() || input.events.iter().any(acts)) {
        redraw.request();
    }
    Ok(())
}
