#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| teban_fuzz::state(&teban_liars_dice::LiarsDice, bytes));
