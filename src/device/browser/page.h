#pragma once

#include "device/browser/calls.h"
#include "device/browser/channel.h"
#include "device/browser/replies.h"

#include <functional>

namespace toon::browser {

/// A worker's end of the connection to the page, which starts with no objects.
class Page {
public:
    /// `onWait` gets the seconds that pass while the page is away.
    Page(const std::string& channel, std::function<void(double)> onWait);
    Page(const Page&) = delete;
    Page& operator=(const Page&) = delete;
    ~Page();

    Object newObject();
    /// Adds the call that makes it, such as "createBuffer".
    Object create(std::string_view call);

    /// Has the page make the calls so far, and returns what those that report gave. Besides its JSON the reply may
    /// hold this many bytes. Throws DeviceLost or DeviceGone.
    Reply send(std::size_t mostDataBytes = 0);

    /// Sends, and throws for any error that WebGL has recorded. `doing` completes "while ...".
    Reply sendChecked(const Place& place, std::string_view doing, std::size_t mostDataBytes = 0);

    Calls calls;
    Description description;
    /// Some call went wrong, so an object that was made may not be what it seems.
    bool hasFailed = false;

private:
    std::string receive();

    int socket;
    std::function<void(double)> onWait;
    int objects = 0;
    std::shared_ptr<std::vector<int>> dropped = std::make_shared<std::vector<int>>();
};

} // namespace toon::browser
