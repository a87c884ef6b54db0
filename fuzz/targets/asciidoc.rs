#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| changebook::fuzzing::asciidoc(bytes));
