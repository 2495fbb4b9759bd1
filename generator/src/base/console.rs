//! Standard output. Every command prints its results through it.
//!
//! A setter's rules run in this process, and may print. So before they are loaded, our output moves
//! to a descriptor of its own, and the usual one leads nowhere.

use std::fs::File;
use std::io::{self, Write};
use std::sync::OnceLock;

/// Where standard output has moved to, if it has.
static MOVED: OnceLock<File> = OnceLock::new();

/// Standard output, wherever it is. It may be unbuffered.
pub(crate) struct Stdout;

pub(crate) fn stdout() -> Stdout {
    Stdout
}

impl Stdout {
    /// For text with colours, which are dropped unless a terminal wants them.
    pub(crate) fn coloured(self) -> impl Write {
        use anstream::AutoStream;
        let choice =
            MOVED.get().map_or_else(|| AutoStream::choice(&io::stdout()), AutoStream::choice);
        AutoStream::new(Box::new(self) as Box<dyn Write>, choice)
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        MOVED.get().map_or_else(|| io::stdout().write(bytes), |mut file| file.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        if MOVED.get().is_some() { Ok(()) } else { io::stdout().flush() }
    }
}

/// From now on, only what is written through [`stdout`] reaches standard output.
#[cfg(unix)]
pub(crate) fn take_over() -> io::Result<()> {
    use std::os::fd::AsFd;
    let mut usual = io::stdout().lock();
    if MOVED.get().is_none() {
        usual.flush()?;
        let copy = usual.as_fd().try_clone_to_owned()?;
        MOVED.get_or_init(|| copy.into());
        rustix::stdio::dup2_stdout(File::options().write(true).open("/dev/null")?)?;
    }
    Ok(())
}
