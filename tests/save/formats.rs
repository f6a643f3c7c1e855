//! The serde formats that a save is tried in.

use std::error::Error;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Json,
    /// JSON, after its keys have been sorted and its numbers made doubles.
    JavaScript,
    Toml,
    Ron,
    Cbor,
    MessagePack,
    NamedMessagePack,
    Bincode,
    Postcard,
}

pub type Outcome<T> = Result<T, Box<dyn Error>>;

/// rustc compiles each tree again for each format, so only a full run has more than JSON and postcard.
const IS_FULL: bool = cfg!(full);

impl Format {
    pub fn all() -> impl Iterator<Item = Self> {
        let rest = [
            Self::Toml,
            Self::Ron,
            Self::Cbor,
            Self::MessagePack,
            Self::NamedMessagePack,
            Self::Bincode,
        ];
        [Self::Json, Self::JavaScript, Self::Postcard]
            .into_iter()
            .chain(rest.into_iter().filter(|_| IS_FULL))
    }

    pub fn is_self_describing(self) -> bool {
        !matches!(self, Self::Bincode | Self::Postcard)
    }

    pub fn write(self, value: &impl Serialize) -> Outcome<Vec<u8>> {
        Ok(match self {
            Self::Json => serde_json::to_vec(value)?,
            Self::JavaScript => as_doubles(serde_json::to_value(value)?).to_string().into(),
            Self::Postcard => postcard::to_vec(value)?,
            _ if const { !IS_FULL } => unreachable!("{self:?} is only for a full run"),
            Self::Toml => toml::to_string(value)?.into(),
            Self::Ron => ron::to_string(value)?.into(),
            Self::Cbor => {
                let mut bytes = Vec::new();
                ciborium::into_writer(value, &mut bytes)?;
                bytes
            }
            Self::MessagePack => rmp_serde::to_vec(value)?,
            Self::NamedMessagePack => rmp_serde::to_vec_named(value)?,
            Self::Bincode => bincode::serde::encode_to_vec(value, bincode::config::legacy())?,
        })
    }

    pub fn read<T: DeserializeOwned>(self, bytes: &[u8]) -> Outcome<T> {
        Ok(match self {
            Self::Json | Self::JavaScript => serde_json::from_slice(bytes)?,
            Self::Postcard => postcard::from_bytes_exact(bytes)?,
            _ if const { !IS_FULL } => unreachable!("{self:?} is only for a full run"),
            Self::Toml => toml::from_slice(bytes)?,
            Self::Ron => ron::de::from_bytes(bytes)?,
            Self::Cbor => ciborium::from_reader(bytes)?,
            Self::MessagePack | Self::NamedMessagePack => rmp_serde::from_slice(bytes)?,
            Self::Bincode => bincode::serde::decode_from_slice(bytes, bincode::config::legacy())?.0,
        })
    }
}

#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "as JavaScript does")]
fn as_doubles(value: Value) -> Value {
    match value {
        Value::Number(number) if number.is_u64() => {
            serde_json::from_str(&(number.as_f64().unwrap() as u128).to_string()).unwrap()
        }
        Value::Array(items) => items.into_iter().map(as_doubles).collect(),
        Value::Object(fields) => {
            fields.into_iter().map(|(key, it)| (key, as_doubles(it))).collect()
        }
        other => other,
    }
}
