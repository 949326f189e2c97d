#include "measure/pool.h"
#include "support/project.h"

#include <unistd.h>

#include <csignal>

namespace toon {
namespace {

TEST(Workers, AHangACrashOrALostContextCostsOnlyItsOwnJob) {
    std::vector<std::string> outcomes(40);
    Work work{outcomes.size(), 3, 1};
    work.start = [] {
        return [](std::size_t job) {
            if (job == 3)
                pause();
            if (job == 20)
                raise(SIGKILL);
            return job == 39 ? throw std::runtime_error("reset") : std::string(job * 10'000, 'x');
        };
    };
    work.done = [&](std::size_t job, const std::string& reply) { outcomes[job] += std::to_string(reply.size()); };
    work.lost = [&](std::size_t job, const std::string& why) { outcomes[job] += why; };
    runWork(work);
    EXPECT_THAT(outcomes[3], testing::StartsWith("timed out after 1 s"));
    EXPECT_EQ(outcomes[20], "the driver or a library crashed (Killed)");
    EXPECT_EQ(outcomes[39], "reset");
    for (const std::size_t job : {0U, 4U, 13U, 21U, 38U})
        EXPECT_EQ(outcomes[job], std::to_string(job * 10'000));
}

TEST(Workers, AWorkerThatCannotStartEndsTheRun) {
    Work work{2};
    work.start = []() -> Work::Handler { throw Error("no device"); };
    EXPECT_THAT([&] { runWork(work); }, testing::ThrowsMessage<Fatal>("no device"));
}

} // namespace
} // namespace toon
