#pragma once

#include "base/error.h"

#include <memory>
#include <string>
#include <vector>

// The page knows nothing of plans. It is sent WebGL calls, and lists of them to keep and play.
namespace toon::browser {

/// Something in the page, by its number there. The page lets it go once the last copy has.
using Object = std::shared_ptr<const int>;

/// Bytes that reach WebGL as a typed array, or as a string.
struct Data {
    /// "Float32Array", "text".
    std::string_view kind;
    std::string_view bytes;
};

/// A list of calls as JSON, whose arrays and strings lie in `data`.
class Calls {
public:
    template <typename... Arguments>
    void operator()(std::string_view name, const Arguments&... arguments) {
        add(name, 0, arguments...);
    }

    /// The page keeps what the call returns as `result`.
    template <typename... Arguments>
    void keep(const Object& result, std::string_view name, const Arguments&... arguments) {
        add(name, *result, arguments...);
    }

    /// The page's reply has what the call returns.
    template <typename... Arguments>
    void report(std::string_view name, const Arguments&... arguments) {
        add(name, -1, arguments...);
    }

    /// Makes the calls that `write` adds an argument: a list that the page can play.
    template <typename Write>
    void keepList(const Object& result, const Write& write) {
        text += fmt::format(R"({}["list",{},[)", separator(), *result);
        write();
        text += "]]";
    }

    /// Four bytes of length, the JSON, and the data. It leaves the list empty.
    std::string takeMessage(const std::vector<int>& dropped);

private:
    template <typename... Arguments>
    void add(std::string_view name, int result, const Arguments&... arguments) {
        text += fmt::format(R"({}["{}",{})", separator(), name, result);
        (put(arguments), ...);
        text += ']';
    }

    [[nodiscard]] std::string_view separator() const { return text.empty() || text.back() == '[' ? "" : ","; }

    void put(double number);
    void put(const Object& object);
    void put(const Data& bytes);

    std::string text;
    std::string data;
};

} // namespace toon::browser
