//! Finds the fenced blocks of every page.

use std::fs;
use std::path::Path;

const FOLDERS: [&str; 4] = [".", "docs", "unity-package", "unity-package/Documentation~"];

pub struct Block {
    pub page: String,
    /// That of its first line of code, counted from 1.
    pub line: usize,
    pub language: String,
    pub code: String,
}

/// Each page's blocks are in their order.
pub fn blocks() -> Vec<Block> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = FOLDERS.iter().flat_map(|folder| fs::read_dir(root.join(folder)).unwrap());
    let mut blocks = Vec::new();
    for path in files.map(|file| file.unwrap().path()).filter(|path| path.extension().is_some_and(|end| end == "md")) {
        let (page, text) = (path.strip_prefix(root).unwrap().display(), fs::read_to_string(&path).unwrap());
        let mut lines = (1..).zip(text.lines());
        while let Some((number, line)) = lines.next() {
            let language = line.trim().trim_start_matches('`');
            let Some(fence) = line.trim().strip_suffix(language).filter(|fence| fence.len() >= 3) else { continue };
            let code = lines.by_ref().take_while(|(_, line)| line.trim() != fence);
            let code = code.map(|(_, line)| format!("{line}\n")).collect();
            blocks.push(Block { page: page.to_string(), line: number + 1, language: language.to_owned(), code });
        }
    }
    blocks
}
