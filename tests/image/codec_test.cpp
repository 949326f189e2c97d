#include "image/codec.h"
#include "image/quantize.h"
#include "support/project.h"

namespace toon {
namespace {

using Codec = Project;

TEST_F(Codec, KeepsPixelsAndTheRenderer) {
    Image image(3, 2, {1, 2, 3, 4});
    image.at(2, 1) = {250, 0, 9, 255};
    const std::string png = encodePng(image, {"llvmpipe; 22", "卡通/cube", "../a.toml"});
    EXPECT_EQ(decodeImage(png, "a.png"), image);
    EXPECT_EQ(labelOf(png).renderer, "llvmpipe; 22");
    EXPECT_EQ(labelOf(png).subject, "卡通/cube");
    EXPECT_EQ(labelOf(png).suite, "../a.toml");
    EXPECT_EQ(relabelPng(png, {}), encodePng(image));
    EXPECT_EQ(labelOf(encodePng(image)).renderer, "");
}

TEST_F(Codec, RefusesEveryTruncatedTgaBmpAndJpeg) {
    for (const std::string options :
         {"TGA", "-compress RLE TGA", "-colors 8 -type Palette TGA", "BMP3", "-colors 8 BMP3", "JPEG"}) {
        ASSERT_EQ(runProcess({"sh", "-c", "convert -size 24x9 -seed 1 plasma: -depth 8 " + options + ":image"}).status,
                  0);
        const std::string whole = read("image");
        EXPECT_EQ(decodeImage(whole, "a").width(), 24) << options;
        for (std::size_t size = 0; size < whole.size(); ++size)
            ASSERT_THAT(errorOf([&] { decodeImage(whole.substr(0, size), "a"); }), testing::StartsWith("a: "))
                << options << " " << size;
    }
}

TEST_F(Codec, NamesWhatIsWrongWithAFile) {
    const auto faultOf = [](const std::string& bytes) { return errorOf([&] { decodeImage(bytes, "a.png"); }); };
    std::string png = encodePng(Image(64, 64, {1, 2, 3, 4}));
    EXPECT_EQ(faultOf("version https://git-lfs.github.com/spec/v1\n"),
              "a.png: this is a Git LFS pointer, not the file itself; run `git lfs pull`");
    EXPECT_EQ(faultOf(""), "a.png: this is not a PNG, JPEG, TGA or BMP image");
    EXPECT_EQ(faultOf(png.substr(0, png.size() - 20)), "a.png: this PNG is cut short or damaged");
    png[50] ^= 1;
    EXPECT_EQ(faultOf(png), "a.png: this PNG is cut short or damaged");
    EXPECT_EQ(faultOf(encodePng(Image(16385, 1, {}))), "a.png: the image is 16385x1; the limit is 16384 a side");
}

TEST(Quantize, RoundsClampsAndFindsWhatIsNotFinite) {
    std::vector<float> floats(std::size_t{4} * 37, 0.5F);
    std::vector<Pixel> pixels(37);
    std::ranges::copy(std::array{-3.F, 0.2F, 1.F, 3e38F}, floats.begin());
    EXPECT_TRUE(quantize(floats.data(), pixels));
    EXPECT_EQ(pixels[0], (Pixel{0, 51, 255, 255}));
    EXPECT_EQ(pixels[36], (Pixel{128, 128, 128, 128}));
    for (const std::size_t at : {std::size_t{5}, floats.size() - 1}) {
        for (const float bad : {NAN, INFINITY, -INFINITY}) {
            floats[at] = bad;
            EXPECT_FALSE(quantize(floats.data(), pixels));
        }
        floats[at] = 0;
    }
}

} // namespace
} // namespace toon
