#pragma once

#include "measure/rig.h"

namespace toon {

/// A case to time, and where its figures go.
struct Member {
    const Case* source = nullptr;
    CaseResult* result = nullptr;
};

struct GroupPlan {
    std::vector<Member> members;
    const Study* study = nullptr;
    /// By the rig's clock, when the rounds are to end. The fewest are taken even past it.
    double end = 1;
    std::uint64_t seed = 1;
    /// Subjects that the rig holds already.
    std::map<Subject, Prepared> prepared;
    std::function<void()> tick = [] {};
};

struct TimedGroup {
    /// Nothing if no member could be timed.
    std::optional<GroupResult> result;
    /// About how many more seconds would settle which of a study's methods are the cheapest.
    double secondsWanted = 0;
};

/// Times the members against each other in interleaved rounds, and ranks them. Each leaves the rounds once its place
/// is sure. If the rig runs out of time before the fewest rounds, the members become undecided.
TimedGroup timeGroup(Rig& rig, GroupPlan plan);

/// A cost within this fraction of a study's cheapest counts as equal to it.
double marginOf(const Study& study);

} // namespace toon
