#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| teban_fuzz::record(&teban_shogi::Shogi, "psn", file));
