//! Copying text for the player, and telling him whether that was done.

use bevy::prelude::*;

use crate::app::frame::{Phase, Redraw};
use crate::app::navigation::Notice;
use crate::storage::Files;
use crate::theme::Surface;

#[derive(Message)]
pub struct CopyText(pub String);

pub fn plugin(app: &mut App) {
    app.add_message::<CopyText>().add_systems(Update, copy.after(Phase::Act));
}

fn copy(
    mut texts: MessageReader<CopyText>,
    files: Res<Files>,
    surface: If<Res<Surface>>,
    mut notice: ResMut<Notice>,
    mut redraw: ResMut<Redraw>,
) {
    let Some(CopyText(text)) = texts.read().last() else { return };
    if let Some(browser) = &files.browser {
        return browser.copy(text);
    }
    surface.context.copy_text(text.clone());
    notice.0 = Some("Copied.".into());
    redraw.request();
}
