//! A macOS library's ad-hoc signature: a hash of each page, which the system checks as it loads.

use anyhow::{Context, Result, ensure};
use goblin::mach::MachO;
use goblin::mach::load_command::CommandVariant;
use sha2::{Digest, Sha256};

const AD_HOC: usize = 0x2;

// Where the fields are, in Apple's `CS_SuperBlob` and `CS_CodeDirectory`.
const FIRST_BLOB_OFFSET: usize = 16;
const FLAGS: usize = 12;
const HASH_OFFSET: usize = 16;
const CODE_LIMIT: usize = 32;
const PAGE_SIZE_LOG2: usize = 39;

pub fn check(bytes: &[u8], file: &MachO) -> Result<()> {
    let start = file.load_commands.iter().find_map(|it| match it.command {
        CommandVariant::CodeSignature(signature) => Some(signature.dataoff as usize),
        _ => None,
    });
    let start = start.context("it is not signed")?;
    ensure!(
        is_valid(bytes, start) == Some(true),
        "its signature is not a valid ad-hoc one"
    );
    Ok(())
}

fn is_valid(bytes: &[u8], start: usize) -> Option<bool> {
    let signature = bytes.get(start..)?;
    let directory = signature.get(number(signature, FIRST_BLOB_OFFSET)?..)?;
    let page_size = 1_usize.checked_shl((*directory.get(PAGE_SIZE_LOG2)?).into())?;
    let pages = bytes[..start].chunks(page_size);
    let hashes: Vec<u8> = pages.flat_map(Sha256::digest).collect();
    let stored = directory.get(number(directory, HASH_OFFSET)?..)?;
    let is_ad_hoc = number(directory, FLAGS)? & AD_HOC != 0;
    Some(is_ad_hoc && number(directory, CODE_LIMIT)? == start && stored.starts_with(&hashes))
}

fn number(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}
