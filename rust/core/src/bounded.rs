//! Numbers that cannot hold NaN, an infinity or a value outside their range.

/// A number that was refused, with the range that it missed.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
#[error("{value} is outside the allowed range, {min} to {max}")]
#[non_exhaustive]
pub struct OutOfRange {
    pub value: f64,
    pub min: f64,
    pub max: f64,
}

/// A number within `MIN..=MAX`.
pub trait Bounded: Copy {
    const MIN: f64;
    const MAX: f64;

    fn new(value: f64) -> Result<Self, OutOfRange>;

    fn get(self) -> f64;

    /// The value at the precision of positions.
    fn as_f32(self) -> f32 {
        self.get() as f32
    }
}

/// Passes `value` if it lies in `min..=max`. NaN never does.
pub fn check(value: f64, min: f64, max: f64) -> Result<f64, OutOfRange> {
    if (min..=max).contains(&value) {
        Ok(value)
    } else {
        Err(OutOfRange { value, min, max })
    }
}

/// Declares [`Bounded`] types. Decoding one checks its range too.
macro_rules! bounded {
    ($($(#[$doc:meta])* $name:ident: $min:literal ..= $max:literal;)*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, PartialOrd, serde::Serialize, serde::Deserialize)]
        #[serde(try_from = "f64")]
        pub struct $name(pub(crate) f64);

        impl $crate::bounded::Bounded for $name {
            const MIN: f64 = $min;
            const MAX: f64 = $max;

            fn new(value: f64) -> Result<Self, $crate::bounded::OutOfRange> {
                $crate::bounded::check(value, $min, $max).map(Self)
            }

            fn get(self) -> f64 {
                self.0
            }
        }

        impl TryFrom<f64> for $name {
            type Error = $crate::bounded::OutOfRange;

            fn try_from(value: f64) -> Result<Self, Self::Error> {
                $crate::bounded::Bounded::new(value)
            }
        }
    )*};
}
pub(crate) use bounded;

bounded! {
    /// A share of a whole.
    Fraction: 0.0..=1.0;
    /// A multiplier.
    Factor: 0.0..=1000.0;
    /// A length in metres.
    Metres: 0.0..=100_000.0;
    /// A duration in seconds.
    Seconds: 0.0..=100_000.0;
    /// The length of one tick, in seconds.
    Delta: 0.0..=10.0;
}

impl Seconds {
    pub const ZERO: Self = Self(0.0);
}
