// FUZZ_READER=suite|include|effect toonbench-fuzz CORPUS: any input may be refused with an Error, and none may crash.
#include "shader/translate.h"
#include "suite/suite.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace toon;
    static const ScratchFolder folder;
    static const std::string reader = std::getenv("FUZZ_READER") == nullptr ? "suite" : std::getenv("FUZZ_READER");
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    try {
        if (reader == "suite") {
            parseSuite(text, SOURCE_DIR "/shaders/suite.toml");
            return 0;
        }
        // The halves can include each other.
        writeFile(folder.path() / "a.glsl", text);
        writeFile(folder.path() / "b.glsl", text.substr(size / 2));
        PassSpec spec{.fragment = folder.path() / "a.glsl", .include = {SOURCE_DIR "/shaders"}};
        spec.dialect = reader == "effect" ? Dialect::Cocos : Dialect(size % 2);
        translate(spec, {}, {Api::Gles, size % 3 == 0});
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
