//! The layers that go hex by hex (fog, threat zones, reach, the cursor), each a tilemap.
//! The same tilemap geometry says which hex a point is in.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::*;
use skedaddle_chart::{Area, Drawing, HEX_HEIGHT, HEX_WIDTH, Point, Tile, centre, veil};
use skedaddle_rules::{Hex, Map};

use super::shown::Shown;
use super::sprites::{depth, in_world, texture};
use super::viewport::Viewport;

const LAYOUT: TilemapType = TilemapType::Hexagon(HexCoordSystem::ColumnOdd);

/// How a map's hexes are numbered as tiles. Tiles count up from the bottom, and from a low
/// column, so that the columns that sit higher are the tilemap's odd ones.
#[derive(Clone, Copy, PartialEq)]
struct Tiling {
    first_column: i32,
    last_row: i32,
    size: TilemapSize,
}

impl Tiling {
    fn of(map: &Map) -> Self {
        let first = map.survey().first;
        let last = map.survey().last;
        let first_column = first.column() - i32::from(!map.low_columns().has(first.column()));
        let size = TilemapSize {
            x: (last.column() - first_column + 1) as u32,
            y: (last.row() - first.row() + 1) as u32,
        };
        Self { first_column, last_row: last.row(), size }
    }

    fn tile(self, hex: Hex) -> TilePos {
        TilePos {
            x: (hex.column() - self.first_column) as u32,
            y: (self.last_row - hex.row()) as u32,
        }
    }

    fn hex(self, tile: TilePos) -> Option<Hex> {
        Hex::new(self.first_column + tile.x as i32, self.last_row - tile.y as i32)
    }

    /// Where the first tile's middle is on the chart.
    fn origin(self) -> Point {
        Point {
            x: self.first_column as f32 * HEX_WIDTH * 0.75,
            y: (self.last_row as f32 + 0.5) * HEX_HEIGHT,
        }
    }
}

/// The hex of a map that a point of the chart is in.
pub fn pick(map: &Map, point: Point) -> Option<Hex> {
    let tiling = Tiling::of(map);
    let grid = TilemapGridSize { x: HEX_WIDTH, y: HEX_HEIGHT };
    let local = in_world(point - tiling.origin(), 0.0).translation.truncate();
    let tile = TilePos::from_world_pos(
        &local,
        &tiling.size,
        &grid,
        &TilemapTileSize { x: grid.x, y: grid.y },
        &LAYOUT,
        &TilemapAnchor::None,
    )?;
    tiling.hex(tile).filter(|&hex| map.contains(hex))
}

/// One tilemap, and what it now shows.
#[derive(Component)]
pub struct Layer {
    rank: u8,
    tiling: Tiling,
    pixels: u32,
    tiles: BTreeMap<Hex, (u32, Entity)>,
}

/// The layer of the veil over what is out of sight, and its image, which comes after the tiles'.
const VEIL_RANK: u8 = 0;
const VEIL: u32 = Tile::ALL.len() as u32;

/// Tiles that can share a hex go on different layers.
fn rank(tile: Tile) -> u8 {
    match tile {
        Tile::Reach | Tile::Forced | Tile::Target => 1,
        // Their pale ground would wash its hatching out.
        Tile::Threat => 2,
        Tile::Chosen => 3,
        Tile::Cursor => 4,
    }
}

/// The tiles' images at each size that has been needed.
#[derive(Resource, Default)]
pub struct TileSets(BTreeMap<u32, Vec<Handle<Image>>>);

pub fn show(
    shown: Res<Shown>,
    viewport: Res<Viewport>,
    mut sets: ResMut<TileSets>,
    mut images: ResMut<Assets<Image>>,
    mut layers: Query<(Entity, &mut Layer, &mut TileStorage)>,
    mut commands: Commands,
) {
    let map = shown.scenario.as_ref().map(|scenario| &scenario.map);
    let pixels = (HEX_WIDTH * viewport.scale()).ceil().max(8.0) as u32;
    // A tile under a panel would be drawn for nothing.
    let near = viewport.visible().grown(HEX_WIDTH / 2.0);
    let mut missing: Vec<u8> = (0..=rank(Tile::Cursor)).collect();
    for (entity, mut layer, mut storage) in &mut layers {
        let Some(map) = map.filter(|map| layer.tiling == Tiling::of(map) && layer.pixels == pixels)
        else {
            layer.tiles.values().for_each(|&(_, tile)| commands.entity(tile).despawn());
            commands.entity(entity).despawn();
            continue;
        };
        missing.retain(|&rank| rank != layer.rank);
        let wanted = wanted(&shown, map, layer.rank, near);
        retile(&mut layer, &mut storage, entity, &wanted, &mut commands);
    }
    let Some(map) = map else { return };
    for rank in missing {
        let set = sets.0.entry(pixels).or_insert_with(|| {
            let drawings =
                Tile::ALL.map(Tile::drawing).into_iter().chain([veil([Point::default()])]);
            drawings.map(|drawing| images.add(tile_image(&drawing, pixels))).collect()
        });
        let tiling = Tiling::of(map);
        let entity = commands.spawn_empty().id();
        let scale = pixels as f32 / HEX_WIDTH;
        let mut layer = Layer { rank, tiling, pixels, tiles: BTreeMap::new() };
        let mut storage = TileStorage::empty(tiling.size);
        retile(&mut layer, &mut storage, entity, &wanted(&shown, map, rank, near), &mut commands);
        let bundle = TilemapBundle {
            grid_size: TilemapGridSize { x: HEX_WIDTH * scale, y: HEX_HEIGHT * scale },
            tile_size: TilemapTileSize { x: pixels as f32, y: tile_height(pixels) },
            map_type: LAYOUT,
            size: tiling.size,
            storage,
            texture: TilemapTexture::Vector(set.clone()),
            transform: in_world(tiling.origin(), depth::TILES + f32::from(rank))
                .with_scale(Vec3::new(1.0 / scale, 1.0 / scale, 1.0)),
            ..default()
        };
        commands.entity(entity).insert((layer, bundle));
    }
}

/// The image that each hex should have on one layer.
fn wanted(shown: &Shown, map: &Map, layer: u8, near: Area) -> BTreeMap<Hex, u32> {
    let is_near = |hex: &Hex| map.contains(*hex) && near.contains(centre(map, *hex));
    if layer == VEIL_RANK {
        return shown.scene.unseen.iter().copied().filter(is_near).map(|hex| (hex, VEIL)).collect();
    }
    let tiles =
        shown.scene.tiles.iter().filter(|&&(hex, tile)| rank(tile) == layer && is_near(&hex));
    tiles.map(|&(hex, tile)| (hex, tile as u32)).collect()
}

fn retile(
    layer: &mut Layer,
    storage: &mut TileStorage,
    tilemap: Entity,
    wanted: &BTreeMap<Hex, u32>,
    commands: &mut Commands,
) {
    let tiling = layer.tiling;
    layer.tiles.retain(|&hex, &mut (_, entity)| {
        let kept = wanted.contains_key(&hex);
        if !kept {
            storage.remove(&tiling.tile(hex));
            commands.entity(entity).despawn();
        }
        kept
    });
    for (&hex, &tile) in wanted {
        let position = tiling.tile(hex);
        let texture_index = TileTextureIndex(tile);
        let spawn = || {
            (
                tile,
                commands
                    .spawn(TileBundle {
                        position,
                        texture_index,
                        tilemap_id: TilemapId(tilemap),
                        ..default()
                    })
                    .id(),
            )
        };
        let (showing, entity) = layer.tiles.entry(hex).or_insert_with(spawn);
        storage.set(&position, *entity);
        if std::mem::replace(showing, tile) != tile {
            commands.entity(*entity).insert(texture_index);
        }
    }
}

fn tile_height(pixels: u32) -> f32 {
    (pixels as f32 * HEX_HEIGHT / HEX_WIDTH).ceil()
}

fn tile_image(drawing: &Drawing, pixels: u32) -> Image {
    let scale = pixels as f32 / HEX_WIDTH;
    let half = Point { x: HEX_WIDTH, y: tile_height(pixels) / scale } * 0.5;
    let mut image = texture(drawing.raster(Area { min: half * -1.0, max: half }, scale));
    // The tilemap reads each image's size, and copies it into an array of its own.
    image.asset_usage = default();
    image
}

#[cfg(test)]
mod tests {
    use skedaddle_chart::centre;
    use skedaddle_files::{ScenarioFile, Source};

    use super::*;

    #[test]
    fn picking_finds_each_hex_whichever_column_comes_first() {
        for first in ["0101", "0201", "2507", "0000"] {
            let text = format!(
                "format = 1\n[map]\nfirst_hex = \"{first}\"\nterrain = \"....\\n....\\n....\""
            );
            let file = ScenarioFile::read(Source::new("test", &text), &[]).unwrap();
            let map = &file.scenario.map;
            for hex in map.hexes() {
                for (x, y) in [(0.0, 0.0), (36.0, 0.0), (-36.0, 0.0), (15.0, 32.0), (-15.0, -32.0)]
                {
                    assert_eq!(
                        pick(map, centre(map, hex) + Point { x, y }),
                        Some(hex),
                        "from {first}"
                    );
                }
            }
            assert_eq!(
                pick(map, centre(map, map.survey().first) - Point { x: 70.0, y: 0.0 }),
                None
            );
        }
    }
}
