//! A script's state as tokens. No object goes in, and none can come out.

use godot::global::{bytes_to_var, var_to_bytes};
use godot::prelude::*;
use lightfoot_core::format::v2::Token;
use lightfoot_core::stealth::bridge::MAX_NESTING;

/// Far more than fit in a save. It ends the walk over a collection that holds itself many times.
const MOST_TOKENS: usize = 1 << 22;

/// The error says what cannot be stored.
pub(super) fn write(value: &Variant, depth: usize, tokens: &mut Vec<Token>) -> Result<(), String> {
    let parts: Vec<Variant> = if let Ok(array) = value.try_to::<AnyArray>() {
        tokens.push(Token::Array(array.len() as u32));
        array.iter_shared().collect()
    } else if let Ok(dictionary) = value.try_to::<AnyDictionary>() {
        tokens.push(Token::Dictionary(dictionary.len() as u32));
        dictionary.iter_shared().flat_map(<[_; 2]>::from).collect()
    } else {
        // An empty variable of a node's type holds a null object.
        let is_null = value.get_type() == VariantType::OBJECT && !value.booleanize();
        let bytes = var_to_bytes(&if is_null {
            Variant::nil()
        } else {
            value.clone()
        });
        if !Token::is_plain(bytes.as_slice()) {
            return Err(format!("{value}, which is not a plain value"));
        }
        tokens.push(Token::Plain(bytes.to_vec()));
        return Ok(());
    };
    if depth == MAX_NESTING || tokens.len() > MOST_TOKENS {
        return Err(format!("collections over {MAX_NESTING} deep, or too large"));
    }
    (parts.iter()).try_for_each(|part| write(part, depth + 1, tokens))
}

/// The tokens have been validated, so their depth and types are safe. None if one is damaged.
pub(super) fn read<'a>(tokens: &mut impl Iterator<Item = &'a Token>) -> Option<Variant> {
    match tokens.next()? {
        Token::Plain(bytes) => {
            let value = bytes_to_var(&PackedByteArray::from(bytes.as_slice()));
            (value.get_type().ord() == i32::from(bytes[0])).then_some(value)
        }
        Token::Array(length) => {
            let array: Option<VarArray> = (0..*length).map(|_| read(tokens)).collect();
            Some(array?.to_variant())
        }
        Token::Dictionary(length) => {
            let mut dictionary = VarDictionary::new();
            for _ in 0..*length {
                dictionary.set(&read(tokens)?, &read(tokens)?);
            }
            Some(dictionary.to_variant())
        }
    }
}

/// The first key that only one of two states has, or that has another type in each. Null fits any.
pub(super) fn misfit(one: &AnyDictionary, other: &AnyDictionary) -> Option<Variant> {
    let fits = |key: &Variant| {
        let is_empty = |it: &Variant| it.is_nil() || it.get_type() == VariantType::OBJECT;
        let pair = one.get(key).zip(other.get(key));
        pair.is_some_and(|(a, b)| a.get_type() == b.get_type() || is_empty(&a) || is_empty(&b))
    };
    let mut keys = one.iter_shared().chain(other.iter_shared()).map(|it| it.0);
    keys.find(|key| !fits(key))
}
