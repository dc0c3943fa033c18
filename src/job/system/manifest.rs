//! The checksums of the files that a job wrote in a folder, by which a later job detects which were edited.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// The file name of the manifest.
pub const NAME: &str = "checksums.txt";

const HEADER: &str = "# The CRC-32, length and name of each file that walkplot wrote here.\n";

/// The checksums and lengths of the files that walkplot wrote in one folder.
pub struct Manifest {
    folder: PathBuf,
    /// Whether the folder has a manifest that walkplot wrote.
    exists: bool,
    /// The checksum and length of each file, by its name.
    files: BTreeMap<String, (u32, u64)>,
}

impl Manifest {
    /// Reads the manifest of `folder`. It is empty if there is none, and never names a file outside the folder.
    pub fn read(folder: &Path) -> Self {
        let path = folder.join(NAME);
        let text = if path.is_file() { fs::read_to_string(path).unwrap_or_default() } else { String::new() };
        // Git may have changed the line endings.
        let exists = text.starts_with(HEADER.trim_end());
        let files = if exists { text.lines().filter_map(parse_line).collect() } else { BTreeMap::new() };
        Self { folder: folder.into(), exists, files }
    }

    /// Returns whether the file `name` has the recorded length and checksum. The manifest's own file counts as
    /// unchanged if walkplot wrote it.
    pub fn is_unchanged(&self, name: &str) -> bool {
        let Some(&(checksum, length)) = self.files.get(name) else { return name == NAME && self.exists };
        let has_the_checksum = |bytes: Vec<u8>| fingerprint(&bytes).0 == checksum;
        self.length(name) == Some(length) && fs::read(self.folder.join(name)).is_ok_and(has_the_checksum)
    }

    /// Returns whether walkplot wrote the file `name` and its content has since changed. An emptied or deleted file
    /// does not count.
    pub fn is_edited(&self, name: &str) -> bool {
        self.files.contains_key(name) && self.length(name) > Some(0) && !self.is_unchanged(name)
    }

    /// Returns the length in bytes of the file `name` on disk, or `None` unless it is a regular file.
    fn length(&self, name: &str) -> Option<u64> {
        fs::metadata(self.folder.join(name)).ok().filter(fs::Metadata::is_file).map(|file| file.len())
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    pub fn record(&mut self, name: &str, bytes: &[u8]) {
        self.files.insert(name.into(), fingerprint(bytes));
    }

    /// Returns the text of the manifest, without the files in `omitted`.
    pub fn text(&self, omitted: &[String]) -> String {
        let mut text = String::from(HEADER);
        for (name, (checksum, length)) in self.files.iter().filter(|(name, _)| !omitted.contains(name)) {
            text += &format!("{checksum:08x} {length} {name}\n");
        }
        text
    }
}

fn fingerprint(bytes: &[u8]) -> (u32, u64) {
    (zlib_rs::crc32::crc32(0, bytes), bytes.len() as u64)
}

fn parse_line(line: &str) -> Option<(String, (u32, u64))> {
    let [checksum, length, name] = line.split(' ').collect::<Vec<_>>()[..] else { return None };
    if !name.chars().all(|letter| letter.is_ascii_alphanumeric() || matches!(letter, '_' | '.')) {
        return None;
    }
    Some((name.into(), (u32::from_str_radix(checksum, 16).ok()?, length.parse().ok()?)))
}
