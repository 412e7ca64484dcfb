//! Somebody else's plugin, built in the ordinary way: it brings the whole standard library, under its usual names.

#[unsafe(no_mangle)]
pub extern "C" fn other_plugin_count_digits(number: u32) -> u32 {
    std::panic::catch_unwind(|| number.to_string().len() as u32).unwrap_or(0)
}
