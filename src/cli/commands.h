#pragma once

#include "cli/exit_status.h"
#include "compare/tolerance.h"
#include "suite/shards.h"

// Each command, and the options that it takes.
namespace toon {

struct Selection {
    std::string suite;
    std::vector<std::string> filters;
    std::optional<glm::ivec2> size;
    std::optional<Shard> shard;
};

struct DeviceFlags {
    std::string device;
    GlslTarget glsl;
    std::optional<double> timeout;
    std::string listen;
    bool namesApi = false;
};

struct CheckFlags {
    Tolerance tolerance;
    std::size_t jobs = 0;
    bool allImages = false;
    bool isStrict = false;
};

struct TimingFlags {
    std::optional<double> budget;
    std::uint64_t seed = 1;
};

struct VerdictFlags {
    double thresholdPercent = 2;
    bool allowUndecided = false;
};

struct GateFlags : VerdictFlags {
    std::string against;
    std::vector<std::string> allowSlower;
};

constexpr const char* defaultOut = "reports/latest";

struct CheckRequest {
    Selection selection;
    DeviceFlags device;
    CheckFlags check;
    std::string out = defaultOut;
    bool isVerbose = false;
};
ExitStatus commandCheck(const CheckRequest& request);

struct BenchRequest {
    Selection selection;
    DeviceFlags device;
    TimingFlags timing;
    GateFlags gate;
    std::string out = defaultOut;
    bool isVerbose = false;
};
ExitStatus commandBench(const BenchRequest& request);

struct RunRequest : BenchRequest {
    CheckFlags check;
};
ExitStatus commandRun(const RunRequest& request);

struct CostRequest {
    Selection selection;
    std::vector<std::string> gpus;
    std::optional<Api> api;
    bool isMediump = false;
    std::optional<double> timeout;
    GateFlags gate;
    std::string out = defaultOut;
    bool isVerbose = false;
};
ExitStatus commandCost(const CostRequest& request);
ExitStatus commandFetchCompilers(const std::string& mirror);

struct AcceptRequest {
    Selection selection;
    DeviceFlags device;
    CheckFlags check;
    std::string out;
    std::string from;
    bool isVerbose = false;
    bool prune = false;
    bool forDevice = false;
};
ExitStatus commandAccept(const AcceptRequest& request);

struct HistoryRequest {
    Selection selection;
    DeviceFlags device;
    TimingFlags timing;
    VerdictFlags verdict;
    std::string range;
    std::string out = defaultOut;
    bool isVerbose = false;
};
ExitStatus commandHistory(const HistoryRequest& request);

struct ReportRequest {
    std::vector<std::string> results;
    GateFlags gate;
    std::string out = defaultOut;
    bool isVerbose = false;
};
ExitStatus commandReport(const ReportRequest& request);

struct ViewRequest {
    Selection selection;
    GlslTarget glsl;
};
ExitStatus commandView(const ViewRequest& request);

struct ExportRequest : ViewRequest {
    std::string out;
};
ExitStatus commandExport(const ExportRequest& request);

struct ListRequest {
    Selection selection;
    bool showsContents = false;
};
ExitStatus commandList(const ListRequest& request);

struct InitRequest {
    std::string folder;
    std::string from;
    std::vector<std::string> include;
};
ExitStatus commandInit(const InitRequest& request);

ExitStatus commandDevices(const DeviceFlags& flags);

} // namespace toon
