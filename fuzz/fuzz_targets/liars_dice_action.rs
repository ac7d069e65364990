#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| teban_fuzz::actions(&teban_liars_dice::LiarsDice, text));
