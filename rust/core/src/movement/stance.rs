//! Standing, crouching and tucking.

/// The collider's size. Each number is a share of its standing height.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Stance {
    #[default]
    Standing,
    /// Shortened towards the feet.
    Crouched(f32),
    /// Shortened towards the head.
    Tucked(f32),
}

impl Stance {
    pub fn is_crouched(self) -> bool {
        matches!(self, Self::Crouched(_))
    }

    pub fn scale(self) -> f32 {
        match self {
            Self::Standing => 1.0,
            Self::Crouched(scale) | Self::Tucked(scale) => scale,
        }
    }
}
