//! Long work, put as plain data. A desktop gives it to a thread. A page has none that share its
//! memory, so it posts the work to a worker, which runs its own copy of the program.

use base64::prelude::*;
use bevy::prelude::Deref;
use serde::de::{DeserializeOwned, Error as _};
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use skedaddle_files::Record;

pub trait Errand: Serialize + DeserializeOwned + Send + 'static {
    /// Each name has a worker of its own, so that a long film does not hold up the opponent.
    #[cfg_attr(not(target_family = "wasm"), expect(dead_code))]
    const NAME: &str;
    type Reply: Serialize + DeserializeOwned + Send + 'static;

    fn run(self, progress: &dyn Fn(usize)) -> Self::Reply;
}

/// A record, which is posted as the text of its file.
#[derive(Clone, Deref)]
pub struct Packed(pub Record);

impl Serialize for Packed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut text = Vec::new();
        self.write(&mut text).map_err(S::Error::custom)?;
        serializer.serialize_str(str::from_utf8(&text).map_err(S::Error::custom)?)
    }
}

impl<'de> Deserialize<'de> for Packed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        Record::read("the game", text.as_bytes()).map(Self).map_err(D::Error::custom)
    }
}

/// A file's contents, which as a list of numbers would be four times the size.
pub struct Bytes(pub Vec<u8>);

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64_STANDARD.encode(&self.0))
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        BASE64_STANDARD
            .decode(String::deserialize(deserializer)?)
            .map(Self)
            .map_err(D::Error::custom)
    }
}
