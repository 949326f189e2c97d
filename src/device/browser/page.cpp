#include "device/browser/page.h"

#include "base/stopwatch.h"
#include "device/gl/terms.h"

#include <unistd.h>

#include <utility>

namespace toon::browser {

Page::Page(const std::string& channel, std::function<void(double)> onWait)
    : socket(connectLocally(channel)), onWait(std::move(onWait)) {
    description = parseDescription(receive());
    calls("startAfresh");
}

Page::~Page() {
    close(socket);
}

Object Page::newObject() {
    return {new int(++objects), [dropped = dropped](const int* number) {
                dropped->push_back(*number);
                delete number;
            }};
}

Object Page::create(std::string_view call) {
    Object object = newObject();
    calls.keep(object, call);
    return object;
}

std::string Page::receive() {
    for (;;) {
        const Stopwatch waited;
        std::optional<Letter> letter = collect(socket);
        if (!letter)
            throw DeviceGone("the browser's relay has ended");
        if (letter->kind == Letter::Kind::Gone)
            throw DeviceGone(letter->bytes);
        if (letter->kind == Letter::Kind::Lost || letter->kind == Letter::Kind::Guilty)
            throw DeviceLost(letter->kind == Letter::Kind::Guilty, letter->bytes);
        if (letter->kind != Letter::Kind::Waiting)
            return std::move(letter->bytes);
        onWait(waited.seconds());
    }
}

Reply Page::send(std::size_t mostDataBytes) {
    // A program's interface or its compiler's log is the most that a page has to say.
    constexpr std::size_t mostJsonBytes = 1 << 20;
    post(socket,
         {Letter::Kind::Request, calls.takeMessage(std::exchange(*dropped, {})), mostJsonBytes + mostDataBytes});
    const bool hadFailed = std::exchange(hasFailed, true);
    Reply reply(receive());
    hasFailed = hadFailed;
    return reply;
}

Reply Page::sendChecked(const Place& place, std::string_view doing, std::size_t mostDataBytes) {
    calls.report("getError");
    Reply reply = send(mostDataBytes);
    const auto error = GLenum(reply.number(reply.size() - 1));
    hasFailed = hasFailed || error != GL_NO_ERROR;
    if (error == GL_OUT_OF_MEMORY)
        throw Error(place, "the device ran out of memory while {}", doing);
    if (error != GL_NO_ERROR)
        throw Error(place, "the browser reported WebGL error 0x{:04X} while {}{}", error, doing,
                    error == GL_INVALID_OPERATION
                        ? "; unlike OpenGL, WebGL wants the fragment shader to write each output of its pass"
                        : "");
    return reply;
}

} // namespace toon::browser
