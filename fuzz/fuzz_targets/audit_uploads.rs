#![no_main]

use hardcase_generator::fuzzing::{Upload, check_upload};

libfuzzer_sys::fuzz_target!(|upload: Upload| check_upload(&upload));
