//! The released scene files, and the player's flags.

use std::fs;

use crate::player::{Scratch, comparable, run};
use crate::released;

#[test]
fn a_released_scene_prints_what_it_did_with_each_released_flag() {
    for path in released("scene.json") {
        let expected = comparable(&fs::read_to_string(path.with_extension("expected")).unwrap());
        let (scene, pictures) = (path.to_str().unwrap(), [Scratch::new("svg", ""), Scratch::new("svg", "")]);
        for arguments in [
            &[scene][..],
            &[scene, "--threads", "2", "--svg", &pictures[0].0],
            &["--threads=0", &format!("--svg={}", pictures[1].0), scene],
        ] {
            assert_eq!(comparable(&run(arguments).succeeded()), expected, "{arguments:?}");
        }
        assert!(pictures.iter().all(|picture| picture.read().contains("<svg")));
    }
}

#[test]
fn the_player_keeps_its_help_its_demo_and_its_exit_statuses() {
    for flag in ["-h", "--help"] {
        assert!(run(&[flag]).succeeded().contains("--threads"));
    }
    assert!(run(&[]).succeeded().contains("\tenter\t"));
    assert_eq!(run(&["--svg", "no-such-folder/picture.svg"]).status, 1);
    assert_eq!(run(&["no-such-scene.json"]).status, 2);
}
