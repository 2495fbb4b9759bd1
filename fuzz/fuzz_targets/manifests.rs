#![no_main]

use hardcase_generator::fuzzing::{EditedManifest, check_manifest};

libfuzzer_sys::fuzz_target!(|manifest: EditedManifest| check_manifest(&manifest));
