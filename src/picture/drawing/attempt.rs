//! One try at drawing a picture within a limit on its bytes.

use super::picture::{Drawing, Drawn};
use super::study::Study;
use crate::base::error::{Error, Result};
use crate::base::host::Host;
use crate::render::encode::Out;
use std::io::{self, Write};

/// The result of one try at encoding a picture within a limit on its bytes.
pub struct Attempt {
    pub fitting: Option<Fitting>,
    /// The size of the file in bytes, or its size so far if the attempt was abandoned.
    pub size: u64,
}

/// An encoded picture that is within the limit on its bytes.
pub struct Fitting {
    pub bytes: Vec<u8>,
    pub drawn: Drawn,
}

impl Attempt {
    /// Encodes the picture in memory, and keeps it if it has at most `cap` bytes. Beyond that its size is only
    /// measured, and beyond `measured_excess` times `cap` the attempt is abandoned.
    pub fn new(drawing: &Drawing, study: &Study, cap: u64, measured_excess: u64, host: &dyn Host) -> Result<Self> {
        let hopeless = cap.saturating_mul(measured_excess);
        let mut buffer = CappedBuffer { bytes: Vec::new(), cap, written: 0, hopeless };
        let outcome = drawing.write(study, &mut buffer, host);
        let size = buffer.written;
        if size > hopeless {
            return Ok(Self { fitting: None, size });
        }
        let drawn = outcome?;
        Ok(Self { fitting: (size <= cap).then_some(Fitting { bytes: buffer.bytes, drawn }), size })
    }
}

impl Fitting {
    pub fn write(self, out: Out) -> Result<Drawn> {
        out.write_all(&self.bytes).map_err(Error::io)?;
        Ok(self.drawn)
    }
}

/// A buffer that stores bytes up to `cap`, only counts those past it, and fails once the count is hopelessly large.
struct CappedBuffer {
    bytes: Vec<u8>,
    cap: u64,
    written: u64,
    hopeless: u64,
}

impl Write for CappedBuffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.written += bytes.len() as u64;
        match self.written {
            written if written > self.hopeless => Err(io::ErrorKind::FileTooLarge.into()),
            written if written > self.cap => Ok(bytes.len()),
            _ => self.bytes.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
