//! Terrain from a hex map made in Tiled.

mod xml;

use std::path::Path;

use skedaddle_rules::spelling::{fold, suggest};
use skedaddle_rules::{Hex, LowColumns, Terrain};
use strum::VariantArray;

use crate::{Folder, Problem};
use xml::{Document, Tileset};

/// The bits of a tile's number that do not say how it is flipped or turned.
const TILE: u32 = (1 << 28) - 1;

pub struct Ground {
    pub terrain: Vec<Terrain>,
    pub width: usize,
    pub low_columns: LowColumns,
    pub warnings: Vec<Problem>,
}

/// `first` is the number of its top-left hex.
pub fn read(name: &Path, folder: &Folder, first: Hex) -> Result<Ground, Problem> {
    let source = folder.source(name)?;
    let fail = |cause: &str| Problem::with_file(source.name(), cause);
    let unread = |cause: String| fail(&format!("is not a Tiled map that can be read: {cause}"));
    let Document { root: map, mut tilesets, layers } =
        Document::read(source.text()).map_err(unread)?;
    if map.name != "map" {
        return Err(unread("it holds no map".into()));
    } else if map.get("orientation") != "hexagonal" {
        return Err(fail("must have hexes: in Map Properties set Orientation to Hexagonal"));
    } else if map.get("infinite") == "1" {
        return Err(fail("is an infinite map; in Map Properties turn Infinite off"));
    }
    let [across, down] = ["width", "height"].map(|key| map.number(key).map_err(unread));
    let (across, down) = (across? as usize, down? as usize);
    // Our hexes have flat tops. Pointed ones are given a quarter turn, to the right.
    let is_turned = map.get("staggeraxis") != "x";
    let (width, height) = if is_turned { (down, across) } else { (across, down) };
    if width > 100 - first.column() as usize || height > 100 - first.row() as usize {
        return Err(fail(&format!(
            "is {width} by {height} hexes, and so runs past column or row 99, starting from {first}"
        )));
    }
    for tileset in &mut tilesets {
        open_tileset(tileset, &folder.of(name))?;
    }
    let layers = layers.iter().map(|layer| layer.tiles(width * height));
    let layers: Vec<Vec<u32>> = layers.collect::<Result<_, _>>().map_err(|cause| fail(&cause))?;

    let mut terrain = Vec::new();
    let mut empty = Vec::new();
    for (row, column) in (0..height).flat_map(|row| (0..width).map(move |column| (row, column))) {
        let hex =
            Hex::new(first.column() + column as i32, first.row() + row as i32).unwrap_or(first);
        let (x, y) = if is_turned { (row, down - 1 - column) } else { (column, row) };
        let tiles = layers.iter().rev().map(|layer| layer[y * across + x] & TILE);
        let found = terrain_of(tiles.filter(|&tile| tile != 0), &tilesets)
            .map_err(|cause| fail(&format!("the tile at {hex} (x {x}, y {y}) {cause}")))?;
        empty.extend(found.is_none().then_some(hex));
        terrain.push(found.unwrap_or(Terrain::Clear));
    }
    if empty.len() == terrain.len() {
        return Err(fail("has no tiles in any visible layer"));
    }

    // Tiled counts from 0, and after a turn its last row is our first column.
    let staggered = usize::from(map.get("staggerindex") != "even");
    let lowered = first.column() as usize + staggered + if is_turned { down - 1 } else { 0 };
    let turned = is_turned
        .then(|| fail("its hexes have pointed tops, so it is given a quarter turn to the right"));
    let blank = empty.first().map(|hex| {
        fail(&format!(
            "hexes with no tile are taken as clear: {hex} is the first of {}",
            empty.len()
        ))
    });
    Ok(Ground {
        terrain,
        width,
        low_columns: if lowered.is_multiple_of(2) { LowColumns::Even } else { LowColumns::Odd },
        warnings: turned.into_iter().chain(blank).collect(),
    })
}

fn open_tileset(tileset: &mut Tileset, folder: &Folder) -> Result<(), Problem> {
    // One that is built into Tiled has no file, and no terrain.
    if tileset.source.is_empty() || tileset.source.contains(":/automap") {
        return Ok(());
    }
    let source = folder.source(Path::new(&tileset.source))?;
    let own = Document::read(source.text())
        .and_then(|mut file| file.tilesets.pop().ok_or("it holds no tileset".into()));
    let unread = |cause| {
        Problem::with_file(source.name(), format!("is not a tileset that can be read: {cause}"))
    };
    tileset.classes = own.map_err(unread)?.classes;
    Ok(())
}

/// The highest tile that has a class decides. One with none may be a decoration.
fn terrain_of(
    tiles: impl Iterator<Item = u32>,
    tilesets: &[Tileset],
) -> Result<Option<Terrain>, String> {
    let class = |tile: u32| {
        let own = tilesets.iter().filter(|set| set.first <= tile).max_by_key(|set| set.first)?;
        own.classes.get(&(tile - own.first))
    };
    let mut tiles = tiles.peekable();
    if tiles.peek().is_none() {
        return Ok(None);
    }
    let class =
        tiles.find_map(class).ok_or("has no class; in its tileset give it one, such as `woods`")?;
    let names: Vec<String> = Terrain::VARIANTS.iter().map(Terrain::to_string).collect();
    let folded = fold(class);
    let place = names.iter().position(|name| *name == folded);
    let unknown = || {
        format!(
            "has the class `{class:.40}`, which is no terrain{} (hide any layer of roads or rivers, which go in the scenario)",
            suggest(class, names.iter().map(String::as_str))
        )
    };
    place.map(|place| Some(Terrain::VARIANTS[place])).ok_or_else(unknown)
}
