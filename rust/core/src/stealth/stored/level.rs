//! What a level's quick save may hold.

use std::collections::HashSet;

use crate::format::v2::{Level, LevelState, Token};
use crate::format::{Payload, Refusal, require};

/// How many collections deep a script's state may be.
pub const MAX_NESTING: usize = 32;

/// A node's own snapshot is checked by the class that restores it.
impl Payload for Level {
    fn validate(&self) -> Result<(), Refusal> {
        let mut seen = HashSet::new();
        for (path, state) in &self.nodes {
            let is_below_root = !path.starts_with('/') && path.split('/').all(|name| name != "..");
            require(is_below_root, "path of a node")?;
            let is_new = seen.insert((path, std::mem::discriminant(state)));
            require(is_new, "list of nodes")?;
            if let LevelState::Script(tokens) = state {
                let mut rest = tokens.iter();
                let is_whole = skip_value(&mut rest, 0).is_some() && rest.next().is_none();
                require(is_whole, "script's state")?;
            }
        }
        Ok(())
    }
}

fn skip_value<'a>(tokens: &mut impl Iterator<Item = &'a Token>, depth: usize) -> Option<()> {
    let parts = match tokens.next()? {
        Token::Plain(bytes) => return Token::is_plain(bytes).then_some(()),
        Token::Array(length) => u64::from(*length),
        Token::Dictionary(length) => u64::from(*length) * 2,
    };
    (depth < MAX_NESTING).then_some(())?;
    (0..parts).try_for_each(|_| skip_value(tokens, depth + 1))
}
