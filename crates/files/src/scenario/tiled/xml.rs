//! The parts of Tiled's files that bear on terrain. Objects, templates and images are never
//! opened, and nothing is made to a size that a file only claims.

use std::collections::BTreeMap;
use std::io::Read;

use base64::prelude::*;
use flate2::read::{GzDecoder, ZlibDecoder};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use skedaddle_rules::spelling::fold;

const DEEPEST: usize = 80;
const MOST_LAYERS: usize = 100;
const MOST_TILESETS: usize = 20;

/// The names of a property that gives a tile's terrain, where it has no class.
const PROPERTIES: [&str; 3] = ["terrain", "type", "class"];

/// An element's name and attributes.
#[derive(Default)]
pub struct Element {
    pub name: String,
    attributes: BTreeMap<String, String>,
}

impl Element {
    fn read(start: &BytesStart) -> Result<Self, quick_xml::Error> {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let mut attributes = BTreeMap::new();
        for attribute in start.attributes().with_checks(false) {
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?.into_owned();
            attributes.insert(text(attribute.key.into_inner()), value);
        }
        Ok(Self { name: text(start.name().into_inner()), attributes })
    }

    /// An attribute, which is empty if it is not given.
    pub fn get(&self, key: &str) -> &str {
        self.attributes.get(key).map_or("", |value| value.trim())
    }

    pub fn number(&self, key: &str) -> Result<u32, String> {
        self.get(key).parse().map_err(|_| format!("its `{}` has no whole `{key}`", self.name))
    }
}

#[derive(Default)]
pub struct Tileset {
    /// The number that a layer has for its tile 0.
    pub first: u32,
    /// Its own file, if it has one.
    pub source: String,
    pub classes: BTreeMap<u32, String>,
}

/// A layer's tiles, as they are stored.
pub struct Layer {
    encoding: String,
    compression: String,
    text: String,
}

/// A map or a tileset.
#[derive(Default)]
pub struct Document {
    pub root: Element,
    pub tilesets: Vec<Tileset>,
    /// Those on show, lowest first.
    pub layers: Vec<Layer>,
}

impl Document {
    pub fn read(text: &str) -> Result<Self, String> {
        if text.trim_start().starts_with('{') {
            return Err("it is JSON; in Tiled save it as .tmx or .tsx".into());
        }
        let mut reader = Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        let mut document = Self::default();
        let mut open: Vec<Element> = Vec::new();
        loop {
            match reader.read_event().map_err(|error| error.to_string())? {
                Event::Start(_) if open.len() == DEEPEST => {
                    return Err(format!("it is nested more than {DEEPEST} deep"));
                }
                Event::Start(start) => {
                    open.push(Element::read(&start).map_err(|error| error.to_string())?);
                    document.enter(&open)?;
                }
                Event::Text(text) if is_data(&open) => {
                    document.add(&String::from_utf8_lossy(&text));
                }
                Event::CData(text) if is_data(&open) => {
                    document.add(&String::from_utf8_lossy(&text));
                }
                Event::End(_) => {
                    if let Some(root) = open.pop().filter(|_| open.is_empty()) {
                        return Ok(Self { root, ..document });
                    }
                }
                Event::Eof => return Err("it ends too soon".into()),
                _ => {}
            }
        }
    }

    fn add(&mut self, tiles: &str) {
        if let Some(layer) = self.layers.last_mut() {
            layer.text.push_str(tiles);
        }
    }

    /// Takes in the last of the elements that are `open`.
    fn enter(&mut self, open: &[Element]) -> Result<(), String> {
        let names: Vec<&str> = open.iter().map(|element| element.name.as_str()).collect();
        let Some((element, above)) = open.split_last() else { return Ok(()) };
        let class = match names[..] {
            ["tileset"] => return self.add_tileset(Tileset::default()),
            ["map", "tileset"] => {
                let (first, source) = (element.number("firstgid")?, element.get("source").into());
                return self.add_tileset(Tileset { first, source, ..Tileset::default() });
            }
            [.., "tileset", "tile"] => {
                Some((element, [element.get("class"), element.get("type")].concat()))
            }
            [.., "tileset", "tile", "properties", "property"]
                if PROPERTIES.contains(&&*fold(element.get("name"))) =>
            {
                Some((&open[open.len() - 3], element.get("value").into()))
            }
            [.., "data", "tile"] if is_data(above) => {
                self.add(&format!("0{},", element.get("gid")));
                None
            }
            _ if is_data(open) && self.layers.len() == MOST_LAYERS => {
                return Err(format!("it shows more than the limit of {MOST_LAYERS} layers"));
            }
            _ if is_data(open) => {
                let [encoding, compression] =
                    ["encoding", "compression"].map(|key| element.get(key).into());
                self.layers.push(Layer { encoding, compression, text: String::new() });
                None
            }
            _ => None,
        };
        if let (Some((tile, class)), Some(tileset)) = (class, self.tilesets.last_mut())
            && !class.is_empty()
        {
            tileset.classes.entry(tile.number("id")?).or_insert(class);
        }
        Ok(())
    }

    fn add_tileset(&mut self, tileset: Tileset) -> Result<(), String> {
        self.tilesets.push(tileset);
        (self.tilesets.len() <= MOST_TILESETS)
            .then_some(())
            .ok_or_else(|| format!("it has more than the limit of {MOST_TILESETS} tilesets"))
    }
}

/// Whether these are the elements round the tiles of a layer that is on show.
fn is_data(open: &[Element]) -> bool {
    matches!(open, [.., layer, data] if layer.name == "layer" && data.name == "data")
        && open.iter().all(|element| element.get("visible") != "0")
}

impl Layer {
    /// The numbers of its first so many tiles.
    pub fn tiles(&self, count: usize) -> Result<Vec<u32>, String> {
        let tiles: Vec<u32> = match (&*self.encoding, &*self.compression) {
            ("csv" | "", "") => {
                let cells = self.text.split(',').map(str::trim).filter(|cell| !cell.is_empty());
                let tiles = cells.take(count).map(str::parse).collect::<Result<_, _>>();
                tiles.map_err(|_| "a layer has something other than tiles' numbers")?
            }
            ("base64", packing @ ("" | "zlib" | "gzip")) => {
                let damaged = |error: &dyn std::error::Error| format!("a layer is damaged: {error}");
                let packed =
                    BASE64_STANDARD.decode(self.text.trim()).map_err(|error| damaged(&error))?;
                let unpacked: Box<dyn Read> = match packing {
                    "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
                    "gzip" => Box::new(GzDecoder::new(&packed[..])),
                    _ => Box::new(&packed[..]),
                };
                let mut bytes = Vec::new();
                let read = unpacked.take(count as u64 * 4).read_to_end(&mut bytes);
                read.map_err(|error| damaged(&error))?;
                bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
            }
            _ => return Err("its layers are in a format that is not read; in Map Properties set Tile Layer Format to CSV".into()),
        };
        (tiles.len() == count)
            .then_some(tiles)
            .ok_or_else(|| "a layer has fewer tiles than the map has hexes".into())
    }
}
