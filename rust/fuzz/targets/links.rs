#![no_main]

use lightfoot_core::format::Kind;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| laws::raw_and_resealed(
    laws::links,
    Kind::LightfootLinks,
    bytes
));
