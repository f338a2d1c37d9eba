//! The envelope around all stored state: what it is, its format version and a checksum.
//!
//! Layout: `LF`, version (1 byte), kind (1), payload length (4), postcard payload, CRC-32 of all
//! that precedes it (4). Numbers are little-endian.

const MAGIC: [u8; 2] = *b"LF";
const NEWEST: u8 = Version::V2 as u8;
const HEADER: usize = 8;
const CHECKSUM: usize = 4;

/// Every version that a release has written. Each has a decoder for ever.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Version {
    V1 = 1,
    V2 = 2,
}

/// What an envelope holds. The numbers are stored, so they never change.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    DoubleJumpCharacter = 1,
    VariableJumpBody = 2,
    ArcJumpMover = 3,
    GuardVision = 4,
    LightfootReplay = 5,
    LightfootEvidence = 6,
    Level = 7,
    LightfootInteractable = 8,
    LightfootSaves = 9,
    LightfootLinks = 10,
}

impl Kind {
    const ALL: [Self; 10] = [
        Self::DoubleJumpCharacter,
        Self::VariableJumpBody,
        Self::ArcJumpMover,
        Self::GuardVision,
        Self::LightfootReplay,
        Self::LightfootEvidence,
        Self::Level,
        Self::LightfootInteractable,
        Self::LightfootSaves,
        Self::LightfootLinks,
    ];

    /// The most bytes that an envelope of this kind may have.
    pub fn size_limit(self) -> usize {
        match self {
            Self::LightfootReplay | Self::LightfootLinks => 64 << 20,
            Self::Level | Self::LightfootSaves => 16 << 20,
            _ => 1 << 20,
        }
    }
}

/// Why stored bytes were not accepted.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    #[error("it has {size} bytes, over the limit of {limit}; check where the data came from")]
    TooLarge { size: usize, limit: usize },
    #[error("it is truncated at {size} bytes; pass all the bytes that were saved")]
    Truncated { size: usize },
    #[error("it is not Lightfoot data; pass the saved bytes unchanged")]
    Foreign,
    #[error("it has format version {0}, newer than this release's {NEWEST}; update Lightfoot")]
    NewerVersion(u8),
    #[error("it is damaged ({0}); use another copy")]
    Damaged(&'static str),
    #[error("it was made by class {found:?}, not {expected:?}; give it to the class that made it")]
    OtherClass { found: Kind, expected: Kind },
    #[error("its {0} is NaN, infinite or out of range; use another copy")]
    BadValue(&'static str),
    #[error("it has an ability named {0:?}, which this mover lacks; add a child of that name")]
    MissingAbility(String),
    #[error("its ability {0:?} is damaged, or of another class than the child of that name")]
    OtherAbility(String),
}

/// Refuses the value called `name` unless it `holds`.
pub(crate) fn require(holds: bool, name: &'static str) -> Result<(), Refusal> {
    if holds {
        Ok(())
    } else {
        Err(Refusal::BadValue(name))
    }
}

/// Wraps what `append` adds to the bytes that it is given, as the newest version.
pub(super) fn seal(kind: Kind, append: impl FnOnce(Vec<u8>) -> Vec<u8>) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(256);
    bytes.extend(MAGIC);
    bytes.extend([NEWEST, kind as u8, 0, 0, 0, 0]);
    let mut bytes = append(bytes);
    let length = (bytes.len() - HEADER) as u32;
    bytes[4..HEADER].copy_from_slice(&length.to_le_bytes());
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// Checks the envelope and returns its version and the payload's bytes, without allocating.
pub(super) fn open(expected: Kind, bytes: &[u8]) -> Result<(Version, &[u8]), Refusal> {
    let (size, limit) = (bytes.len(), expected.size_limit());
    if size > limit {
        return Err(Refusal::TooLarge { size, limit });
    }
    if !bytes.iter().zip(MAGIC).all(|(&byte, magic)| byte == magic) {
        return Err(Refusal::Foreign);
    }
    let Some((&[_, _, version, kind, a, b, c, d], rest)) = bytes.split_first_chunk::<HEADER>()
    else {
        return Err(Refusal::Truncated { size });
    };
    if version > NEWEST {
        return Err(Refusal::NewerVersion(version));
    }
    let length = u32::from_le_bytes([a, b, c, d]) as usize;
    let Some((payload, checksum)) = rest
        .split_at_checked(length)
        .filter(|(_, tail)| tail.len() >= CHECKSUM)
    else {
        return Err(Refusal::Truncated { size });
    };
    if checksum != crc32fast::hash(&bytes[..HEADER + length]).to_le_bytes() {
        return Err(Refusal::Damaged("its checksum does not match"));
    }
    let found = Kind::ALL.into_iter().find(|&known| known as u8 == kind);
    match (found, version) {
        (Some(found), _) if found != expected => Err(Refusal::OtherClass { found, expected }),
        (Some(_), 1) => Ok((Version::V1, payload)),
        (Some(_), 2) => Ok((Version::V2, payload)),
        _ => Err(Refusal::Damaged("its header is unknown")),
    }
}
