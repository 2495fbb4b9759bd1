//! The memory of the rules' global and static variables, which `check` watches.

use std::ffi::{c_int, c_void};
use std::hash::Hasher;
use std::sync::OnceLock;

use rustc_hash::FxHasher;

/// An address within the loaded rules.
pub(super) static LOADED: OnceLock<usize> = OnceLock::new();

/// A number that changes when one of those variables does. No other thread may be in the rules.
pub(crate) fn fingerprint_of_globals() -> u64 {
    let mut hasher = FxHasher::default();
    // SAFETY: `add_object` takes its last argument for this type.
    unsafe { libc::dl_iterate_phdr(Some(add_object), (&raw mut hasher).cast()) };
    hasher.finish()
}

/// Adds the writable segments of a loaded object to the hash, if it is the rules.
unsafe extern "C" fn add_object(
    object: *mut libc::dl_phdr_info,
    _: usize,
    hasher: *mut c_void,
) -> c_int {
    // SAFETY: the system describes a loaded object, and passes on the caller's hasher.
    let (object, hasher) = unsafe { (&*object, &mut *hasher.cast::<FxHasher>()) };
    // SAFETY: the object has so many headers.
    let headers = unsafe { std::slice::from_raw_parts(object.dlpi_phdr, object.dlpi_phnum.into()) };
    let segments = headers.iter().filter(|it| it.p_type == libc::PT_LOAD).map(|it| {
        let start = object.dlpi_addr.wrapping_add(it.p_vaddr) as usize;
        (start..start + it.p_memsz as usize, it.p_flags & libc::PF_W != 0)
    });
    if LOADED.get().is_some_and(|rules| segments.clone().any(|it| it.0.contains(rules))) {
        for (range, _) in segments.filter(|&(_, is_writable)| is_writable) {
            // SAFETY: a loaded segment can be read, and nothing writes to it meanwhile.
            hasher.write(unsafe { std::slice::from_raw_parts(range.start as _, range.len()) });
        }
    }
    0
}
