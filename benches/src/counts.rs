//! The proof that two systems did the same job.

use std::fmt;

/// Named totals, such as how many Enters there were.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Counts(pub Vec<(&'static str, u64)>);

impl Counts {
    /// Whether the totals that both keep are within 1% of the expected ones. Having none in common is no agreement.
    pub fn agree_with(&self, expected: &Self) -> bool {
        let expected_total = |name| expected.0.iter().find(|(other, _)| *other == name).map(|&(_, total)| total);
        let shared: Vec<_> = self.0.iter().filter_map(|&(name, total)| Some((total, expected_total(name)?))).collect();
        !shared.is_empty() && shared.iter().all(|&(total, expected)| total.abs_diff(expected) * 100 <= expected)
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let totals: Vec<_> = self.0.iter().map(|(name, total)| format!("{name}={total}")).collect();
        formatter.write_str(&totals.join(" "))
    }
}

/// How often a body has entered and left an area or a sensor.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Crossings {
    pub enters: u64,
    pub exits: u64,
}

impl From<Crossings> for Counts {
    fn from(crossings: Crossings) -> Self {
        Self(vec![("enters", crossings.enters), ("exits", crossings.exits)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shared_total_must_be_within_one_percent() {
        let expected = Counts(vec![("enters", 10_000), ("exits", 200)]);
        let agrees = |totals: &[_]| Counts(totals.to_vec()).agree_with(&expected);
        assert!(agrees(&[("enters", 10_100), ("exits", 198)]));
        assert!(agrees(&[("exits", 200)]));
        assert!(!agrees(&[("enters", 10_101), ("exits", 200)]));
        assert!(!agrees(&[("enters", 10_000), ("exits", 197)]));
        assert!(!agrees(&[("seen", 10_000)]));
    }
}
