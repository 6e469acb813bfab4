//! Terrain from a hex map made in Tiled.

use std::io::{self, Cursor};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use skedaddle_rules::spelling::{fold, suggest};
use skedaddle_rules::{Hex, LowColumns, Terrain};
use strum::VariantArray;
use tiled::{Layer, LayerType, Loader, Orientation, StaggerAxis, StaggerIndex, TileLayer};

use crate::{Folder, Problem};

const NO_TILES: &str =
    r#"<tileset name="none" tilewidth="1" tileheight="1" tilecount="0" columns="0"></tileset>"#;

/// The library leaves this flag, for a hex turned by 120 degrees, in a tile's number.
const TURNED: u32 = 1 << 28;

pub struct Ground {
    pub terrain: Vec<Terrain>,
    pub width: usize,
    pub low_columns: LowColumns,
    pub warning: Option<Problem>,
}

/// `first` is the number of its top-left hex.
pub fn read(name: &Path, folder: &Folder, first: Hex) -> Result<Ground, Problem> {
    let source = folder.source(name)?;
    let fail = |cause: &str| Problem::with_file(source.name(), cause);
    let open = |path: &Path| match folder.source(path) {
        // One that is built into Tiled has no file, and no terrain.
        _ if path.to_string_lossy().contains(":/automap") => Ok(Cursor::new(NO_TILES.into())),
        Ok(source) if source.text().trim_start().starts_with('{') => {
            Err(io::Error::other("it is JSON; in Tiled save it as .tmx or .tsx"))
        }
        Ok(source) => Ok(Cursor::new(source.text().to_owned())),
        Err(problem) => Err(io::Error::other(problem.message)),
    };
    let map = Loader::with_reader(open).load_tmx_map(name).map_err(|error| match error {
        tiled::Error::InvalidEncodingFormat { .. } => fail("its layers are in a format that is not read; in Map Properties set Tile Layer Format to CSV"),
        error => fail(&format!("is not a Tiled map that can be read: {error}")),
    })?;
    if map.orientation != Orientation::Hexagonal || map.stagger_axis != StaggerAxis::X {
        return Err(fail(
            "must have flat-topped hexes: in Map Properties set Orientation to Hexagonal and Stagger Axis to X",
        ));
    } else if map.infinite() {
        return Err(fail("is an infinite map; in Map Properties turn Infinite off"));
    } else if map.width > 100 - first.column() as u32 || map.height > 100 - first.row() as u32 {
        return Err(fail(&format!(
            "is {} by {} hexes, and so runs past column or row 99, starting from {first}",
            map.width, map.height
        )));
    }
    // The library would index past the end of a layer that is too short.
    let is_short = |data: &str| {
        data.split("</data>")
            .next()
            .is_some_and(|tiles| tiles.split(',').count() < (map.width * map.height) as usize)
    };
    let short = || fail("a layer has fewer tiles than the map has hexes");
    if source.text().split("encoding=\"csv\"").skip(1).any(is_short) {
        return Err(short());
    }

    let mut layers = Vec::new();
    visible(map.layers(), &mut layers);
    let mut terrain = Vec::new();
    let mut empty = Vec::new();
    for (y, x) in (0..map.height as i32).flat_map(|y| (0..map.width as i32).map(move |x| (y, x))) {
        let hex = Hex::new(first.column() + x, first.row() + y).unwrap_or(first);
        let found =
            catch_unwind(AssertUnwindSafe(|| terrain_at(&layers, x, y))).map_err(|_| short())?;
        let found =
            found.map_err(|cause| fail(&format!("the tile at {hex} (x {x}, y {y}) {cause}")))?;
        empty.extend(found.is_none().then_some(hex));
        terrain.push(found.unwrap_or(Terrain::Clear));
    }
    if empty.len() == terrain.len() {
        return Err(fail("has no tiles in any visible layer"));
    }
    // Tiled counts its columns from 0.
    let lowered = first.column() + i32::from(map.stagger_index == StaggerIndex::Odd);
    Ok(Ground {
        terrain,
        width: map.width as usize,
        low_columns: if lowered % 2 == 0 { LowColumns::Even } else { LowColumns::Odd },
        warning: empty.first().map(|hex| {
            fail(&format!(
                "hexes with no tile are taken as clear: {hex} is the first of {}",
                empty.len()
            ))
        }),
    })
}

/// The tile layers on show, lowest first.
fn visible<'a>(layers: impl Iterator<Item = Layer<'a>>, found: &mut Vec<TileLayer<'a>>) {
    for layer in layers.filter(|layer| layer.visible) {
        match layer.layer_type() {
            LayerType::Tiles(tiles) => found.push(tiles),
            LayerType::Group(group) => visible(group.layers(), found),
            LayerType::Objects(_) | LayerType::Image(_) => {}
        }
    }
}

/// The highest tile that has a class decides. One with none may be a decoration.
fn terrain_at(layers: &[TileLayer], x: i32, y: i32) -> Result<Option<Terrain>, String> {
    let tiles: Vec<_> = layers.iter().rev().filter_map(|layer| layer.get_tile(x, y)).collect();
    if tiles.iter().any(|tile| tile.id() >= TURNED / 2 && tile.map().tilesets().len() > 1) {
        return Err("is turned, and with several tilesets cannot then be told; turn it back".into());
    }
    let mut classes = tiles.iter().filter_map(|tile| {
        Some(tile.get_tileset().get_tile(tile.id() & !TURNED)?.user_type.clone())
    });
    let Some(class) = classes.find(|class| !class.trim().is_empty()) else {
        return if tiles.is_empty() {
            Ok(None)
        } else {
            Err("has no class; in its tileset give it one, such as `woods`".into())
        };
    };
    let names: Vec<String> = Terrain::VARIANTS.iter().map(Terrain::to_string).collect();
    let place = names.iter().position(|name| *name == fold(&class));
    let unknown = || {
        format!(
            "has the class `{class:.40}`, which is no terrain{} (hide any layer of roads or rivers, which go in the scenario)",
            suggest(&class, names.iter().map(String::as_str))
        )
    };
    place.map(|place| Some(Terrain::VARIANTS[place])).ok_or_else(unknown)
}
