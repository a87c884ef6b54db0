#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| changebook::fuzzing::uses(text));
