//! The switches of the search.

/// A mistake in the search or in the printing of its result. The catalogue describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    LimitTooLow,
    LimitTooHigh,
    DepthFirstMarks,
    InadmissibleBound,
    Greedy,
    HashCollides,
    StateCap,
    StartNotTested,
    HalvesTooShort,
    HalvesTooLong,
    LastLayersOnly,

    MarkOnPush,
    GoalOnPush,
    PlainQueue,
    LimitCountsMoves,

    FirstCaseOnly,
    MarksLeftOver,
    AnswerLeftOver,

    UnsolvedAsZero,
    CasesFromZero,
    AlwaysPlural,
    MovesBackwards,
    AnyShortestList,

    NoMarks,
    OnlyStartMarked,
    MarkOnPop,
    OneWay,
    NoCut,

    // These two are harmless by themselves, but change which cases expose another mistake.
    StartUnmarked,
    OtherOrder,
}

/// A set of flaws.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::bugs) struct Flaws(u64);

impl Flaws {
    #[inline(always)]
    pub(in crate::bugs) fn has(self, flaw: Flaw) -> bool {
        self.0 >> flaw as u8 & 1 == 1
    }

    #[inline(always)]
    pub(in crate::bugs) fn has_either(self, one: Flaw, other: Flaw) -> bool {
        self.0 & (1 << one as u8 | 1 << other as u8) != 0
    }
}

impl FromIterator<Flaw> for Flaws {
    fn from_iter<I: IntoIterator<Item = Flaw>>(flaws: I) -> Self {
        Self(flaws.into_iter().fold(0, |set, flaw| set | 1 << flaw as u8))
    }
}
