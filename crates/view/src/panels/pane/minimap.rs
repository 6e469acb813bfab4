//! The whole map, small, with a dot for each unit and a frame round what is on the board.

use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, Align2, Color32, Rect, Sense, Stroke, StrokeKind, Ui, pos2, vec2};
use skedaddle_chart::{Area, Graticule, Point, bare_ground, centre, palette};
use skedaddle_rules::{Position, Side};

use super::Kept;
use crate::app::settings::Settings;
use crate::board::{Look, Viewport};
use crate::playback::Playback;
use crate::theme::{self, Canvas, DANGER, GOLD, INK, Shape, WHITE};

const LONGEST_SIDE: f32 = 124.0;

/// Its ground, with the pixels to the chart's unit at which that was painted.
#[derive(Default)]
pub struct Ground(Option<(f32, egui::TextureHandle)>);

/// It lies in a corner of the board, where there is room for it.
pub fn show(
    canvas: Canvas,
    mut kept: ResMut<Kept>,
    playback: Res<Playback>,
    viewport: Res<Viewport>,
    settings: Res<Settings>,
    mut look: MessageWriter<Look>,
) {
    if settings.minimap && !Shape::of(canvas.context()).is_compact() {
        let area =
            egui::Area::new("minimap".into()).pivot(Align2::RIGHT_BOTTOM).sense(Sense::hover());
        area.fixed_pos(canvas.free().right_bottom() - vec2(6.0, 44.0)).show(
            canvas.context(),
            |ui| {
                theme::dark_bar().corner_radius(4).inner_margin(3).show(ui, |ui| {
                    look.write_batch(map(
                        ui,
                        &mut kept.ground,
                        playback.position(),
                        viewport.visible(),
                    ));
                });
            },
        );
    }
}

/// A click or a drag goes there.
fn map(ui: &mut Ui, Ground(ground): &mut Ground, position: &Position, seen: Area) -> Option<Look> {
    let map = position.map();
    let sheet = Area::of_map(position.map());
    let scale = LONGEST_SIDE / sheet.size().x.max(sheet.size().y);
    let size = vec2(sheet.size().x, sheet.size().y) * scale;
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);

    let pixels = scale * ui.pixels_per_point();
    ground.take_if(|(painted, _)| painted.total_cmp(&pixels).is_ne());
    let (_, texture) = ground.get_or_insert_with(|| {
        let raster = bare_ground(position.scenario(), Graticule { grid: false, numbers: false })
            .raster(sheet, pixels);
        (pixels, theme::texture(ui, "minimap", raster))
    });
    let painter = ui.painter_at(rect);
    painter.image(
        texture.id(),
        rect,
        Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
        Color32::WHITE,
    );

    let at = |point: Point| rect.min + vec2(point.x - sheet.min.x, point.y - sheet.min.y) * scale;
    let half = (30.0 * scale).clamp(1.5, 4.0);
    for aim in
        position.scenario().victory.aims.iter().filter(|aim| aim.turn >= position.clock().turn)
    {
        painter.circle(at(centre(map, aim.hex)), half + 1.5, GOLD, Stroke::new(0.6, INK));
    }
    for side in Side::BOTH {
        // Grey would be lost on the map at this size.
        let colour = if side == Side::Union { theme::colour(palette::UNION) } else { DANGER };
        for unit in position.on_map(side) {
            let dot = Rect::from_center_size(
                at(centre(map, position[unit].hex())),
                egui::Vec2::splat(half * 2.0),
            );
            painter.rect(dot, 1, colour, Stroke::new(0.7, WHITE), StrokeKind::Outside);
        }
    }
    let frame = Rect::from_min_max(at(seen.min), at(seen.max)).intersect(rect);
    painter.rect_stroke(frame, 0, Stroke::new(1.5, INK), StrokeKind::Inside);

    let offset = (response.interact_pointer_pos()? - rect.min) / scale;
    Some(Look::Jump(sheet.min + Point { x: offset.x, y: offset.y }))
}
