//! The stored formats: the only code that knows bytes.
//!
//! It knows none of the live types. Each of those implements [`Payload`] by converting to the
//! newest version's types, and from those of every version.

mod envelope;
mod level;
mod names;
mod navigator;
mod slot;
pub mod v1;
pub mod v2;
mod values;

use serde::{Serialize, de::DeserializeOwned};

pub(crate) use envelope::require;
pub use envelope::{Kind, Refusal, Version};
pub use names::{ability_names, made_up_class, nameless_ability};
pub use values::MAX_NESTING;
pub(crate) use values::{is_one_value, is_text};

/// Converts both ways between a live enum and its stored twin, whose variants have the same names.
macro_rules! twin_enums {
    ($($live:ty, $stored:ty: $($variant:ident),*;)*) => {$(
        $crate::format::twin_enums!(@one $live, $stored: $($variant),*);
        $crate::format::twin_enums!(@one $stored, $live: $($variant),*);
    )*};
    (@one $from:ty, $to:ty: $($variant:ident),*) => {
        impl From<$from> for $to {
            fn from(value: $from) -> Self {
                match value {
                    $(<$from>::$variant => Self::$variant),*
                }
            }
        }
    };
}
pub(crate) use twin_enums;

/// State that can be stored in an envelope.
pub trait Payload: Sized {
    /// Refuses values that play could never have produced. A checksum cannot: a sender can forge it.
    fn validate(&self) -> Result<(), Refusal>;

    /// Adds itself to `bytes`, in the newest version.
    fn write(&self, bytes: Vec<u8>) -> Vec<u8>;

    /// Reads a payload that was written in `version`.
    fn read(version: Version, payload: &[u8]) -> Result<Self, Refusal>;
}

pub fn encode(kind: Kind, payload: &impl Payload) -> Vec<u8> {
    envelope::seal(kind, |bytes| payload.write(bytes))
}

pub fn decode<T: Payload>(expected: Kind, bytes: &[u8]) -> Result<T, Refusal> {
    let (version, payload) = envelope::open(expected, bytes)?;
    let value = T::read(version, payload)?;
    value.validate()?;
    Ok(value)
}

pub fn append(value: &impl Serialize, bytes: Vec<u8>) -> Vec<u8> {
    postcard::to_extend(value, bytes).expect("plain data always serialises")
}

/// Reads a value that takes up the whole of `payload`.
pub fn parse<T: DeserializeOwned>(payload: &[u8]) -> Result<T, Refusal> {
    match postcard::take_from_bytes(payload) {
        Ok((value, [])) => Ok(value),
        // An unknown variant, or a `Bounded` number out of its range.
        Err(postcard::Error::SerdeDeCustom) => Err(Refusal::BadValue("content")),
        _ => Err(Refusal::Damaged("its content does not fit the format")),
    }
}
