//! Asks for memory before it is needed. Neighbours in space lie far apart in it, so steps would mostly wait for it.

/// How many items ahead a loop asks.
const AHEAD: usize = 16;

const CACHE_LINE: usize = 64;

/// Any address will do. Without an instruction for it, this does nothing.
#[inline(always)]
#[allow(unsafe_code)]
pub fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: it is a hint, which reads nothing and cannot fault. Every x86-64 has it.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

#[inline]
pub fn prefetch_all<T>(items: &[T]) {
    (0..size_of_val(items)).step_by(CACHE_LINE).for_each(|offset| prefetch(items.as_ptr().wrapping_byte_add(offset)));
}

/// Each item, with the one whose memory to ask for meanwhile.
#[inline]
pub fn with_ahead<T>(items: &[T]) -> impl Iterator<Item = (&T, &T)> {
    items.iter().enumerate().map(|(index, item)| (item, items.get(index + AHEAD).unwrap_or(item)))
}

/// As `with_ahead`, and with one twice as far ahead, for memory whose address must be fetched first.
#[inline]
pub fn with_two_ahead<T>(items: &[T]) -> impl Iterator<Item = (&T, &T, &T)> {
    let far = |index: usize| items.get(index + 2 * AHEAD);
    with_ahead(items).enumerate().map(move |(index, (item, near))| (item, near, far(index).unwrap_or(near)))
}
