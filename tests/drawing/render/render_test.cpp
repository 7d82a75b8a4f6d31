#include "drawing/render/render.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <chrono>
#include <thread>

#include "base/json.h"
#include "base/text/codec.h"
#include "base/text/strings.h"
#include "drawing/render/codec/codecs.h"
#include "drawing/scene/scene.h"
#include "tests/support/files.h"
#include "tests/support/random.h"
#include "tests/support/results.h"

namespace vc::drawing {
namespace {

using rendering::Bitmap;
using testing::must;
using testing::outcome;

constexpr std::uint32_t kWhitePixel = 0xffffffff;
constexpr std::uint32_t kRedPixel = 0xffff0000;
constexpr std::string_view kRedSquare =
    R"({"id": "red", "type": "rectangle", "width": 40, "height": 40, "roughness": 0,
        "backgroundColor": "red", "strokeColor": "transparent"})";
constexpr std::string_view kImageElement =
    R"({"id": "photo", "type": "image", "fileId": "f", "width": 40, "height": 40})";

Scene scene_to_draw(std::string_view elements, std::string_view file_url = "") {
  return must(Scene::parse(fmt::format(
      R"({{"type": "excalidraw", "elements": [{}], "files": {{"f": {{"dataURL": {}}}}}}})",
      elements, dump_json(file_url))));
}

Bitmap pixels_of(const Picture& picture) {
  return rendering::decode_png(picture.bytes).value();
}

Bitmap drawn(std::string_view elements, const RenderOptions& options = {}) {
  return pixels_of(must(render_scene(scene_to_draw(elements), options)));
}

std::string drawn_as_svg(std::string_view elements) {
  return must(render_scene(scene_to_draw(elements), {.format = PictureFormat::svg})).bytes;
}

ImageLoader loader_of(const std::string& bytes) {
  return [bytes](std::string_view) { return ImageSource{bytes, "photo.png"}; };
}

TEST_CASE("a cancelled render stops, in either format") {
  Progress progress;
  const ImageLoader cancelling = [&](std::string_view /*file_id*/) {
    progress.cancel();
    return ImageSource{};
  };
  for (const PictureFormat format : {PictureFormat::png, PictureFormat::svg}) {
    const Result<Picture> picture = render_scene(
        scene_to_draw(kImageElement), {.format = format, .progress = &progress}, cancelling);
    REQUIRE(!picture);
    CHECK(picture.error().code == Errc::cancelled);
  }
}

TEST_CASE("a render reports its progress, and stops where a report is answered by cancelling") {
  std::vector<double> positions;
  std::optional<Progress> progress;
  progress.emplace([&](double position, double /*total*/, std::string_view stage) {
    positions.push_back(position);
    if (stage == "Painting") progress->cancel();
  });
  // Reports are a tenth of a second apart at least.
  const ImageLoader slow = [](std::string_view /*file_id*/) {
    std::this_thread::sleep_for(std::chrono::milliseconds(150));
    return ImageSource{};
  };
  const Result<Picture> picture =
      render_scene(scene_to_draw(kImageElement), {.progress = &*progress}, slow);
  REQUIRE(!picture);
  CHECK(picture.error().code == Errc::cancelled);
  CHECK(!positions.empty());
}

TEST_CASE("a frame's name is left out where the scene turns names off") {
  Scene scene =
      scene_to_draw(R"({"id": "f", "type": "frame", "name": "Garden", "width": 90, "height": 40})");
  const auto shows_name = [&] {
    return contains(must(render_scene(scene, {.format = PictureFormat::svg})).bytes, "Garden");
  };
  CHECK(shows_name());
  scene.hide_frame_names();
  CHECK(!shows_name());
}

TEST_CASE("a seed gives Excalidraw's wobble") {
  CHECK(contains(drawn_as_svg(R"({"type": "rectangle", "width": 100, "height": 60, "seed": 1})"),
                 "M0 0C20.86 0.76 39.68 0.96 100 0M0 0C27.4 -0.39 54.17 0.83 100 0"));
}

TEST_CASE("the size of a picture") {
  const std::string elements = fmt::format(R"({},
      {{"id": "far", "type": "ellipse", "x": 380, "y": 100, "width": 100, "height": 80, "frameId": "none"}},
      {{"id": "frame", "type": "frame", "x": 100, "y": 50, "width": 200, "height": 100}},
      {{"type": "rectangle", "x": 200, "y": 60, "width": 900, "height": 900, "frameId": "frame"}},
      {{"type": "rectangle", "x": 900, "width": 9, "height": 9, "isDeleted": true}},
      {{"type": "hologram", "x": 900, "width": 9, "height": 9}})",
                                           kRedSquare);
  const struct {
    std::string why;
    RenderOptions options;
    std::string size;
  } cases[] = {
      {"covers what shows, with padding", {}, "500x200"},
      {"is scaled", {.scale = 2, .padding = 0}, "960x360"},
      {"shrinks to the largest size", {.max_size = 100}, "100x40"},
      {"never grows to it", {.max_size = 2000}, "500x200"},
      {"is cropped to elements", {.ids = {"far"}}, "120x100"},
      {"is cropped to a frame with its name", {.ids = {"frame"}}, "220x140"},
      {"is refused past the pixel limit", {.scale = 30}, "limit_exceeded"},
      {"has no such limit as SVG", {.format = PictureFormat::svg, .scale = 30}, "15000x6000"},
      {"needs known ids", {.ids = {"fra"}}, "element_missing"},
      {"needs a scale", {.scale = 0}, "invalid_arguments"},
      {"needs room", {.max_bytes = 10}, "invalid_arguments"},
  };
  for (const auto& row : cases) {
    CAPTURE(row.why);
    const auto picture = render_scene(scene_to_draw(elements), row.options);
    CHECK((picture ? fmt::format("{}x{}", picture->width, picture->height) : outcome(picture)) ==
          row.size);
    if (picture) CHECK(sniff_image(picture->bytes)->width == picture->width);
  }
  CHECK(drawn("").width == 20);
  CHECK(outcome(Scene::parse("{}")) == "drawing_invalid");
}

TEST_CASE("themes and transparency") {
  CHECK(drawn(kRedSquare).row(0)[0] == kWhitePixel);
  CHECK(drawn(kRedSquare, {.theme = Theme::dark}).row(0)[0] == 0xff121212);
  const Bitmap clear = drawn(kRedSquare, {.transparent = true});
  CHECK(clear.row(0)[0] == 0);
  CHECK(clear.row(30)[30] == kRedPixel);
}

TEST_CASE("a PNG shrinks to its budget") {
  const Scene scene = scene_to_draw(R"({"type": "rectangle", "width": 400, "height": 400,
      "backgroundColor": "blue", "fillStyle": "cross-hatch", "strokeWidth": 1})");
  const Picture picture = must(render_scene(scene, {.max_bytes = 20'000}));
  CHECK(picture.bytes.size() <= 20'000);
  CHECK(picture.scale < 1);
  CHECK(picture.width > 50);
  CHECK(pixels_of(picture).width == picture.width);
}

TEST_CASE("images come from the loader, else from the scene, else are placeholders") {
  const Bitmap red = Bitmap::filled(4, 4, kRedPixel);
  const std::string png = rendering::encode_png(red);
  const std::string svg =
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><path d="M0 0H2V2H0" fill="red"/></svg>)";
  Scene scene = scene_to_draw(kImageElement);
  for (const std::string& bytes : {png, svg, must(rendering::encode_jpeg(red))}) {
    const Picture picture = must(render_scene(scene, {}, loader_of(bytes)));
    CHECK(picture.placeholders.empty());
    CHECK((pixels_of(picture).row(30)[30] & 0xfff0f0f0) == 0xfff00000);
  }
  for (const std::string& bytes : {std::string(), std::string("text"), png.substr(0, 40)}) {
    const Picture picture = must(render_scene(scene, {}, loader_of(bytes)));
    CHECK(picture.placeholders == std::vector<Placeholder>{{"photo", "photo.png"}});
  }
  for (const std::string& url : {"data:image/png;base64," + base64_encode(png),
                                 "data:image/svg+xml," + percent_encode(svg)}) {
    scene = scene_to_draw(kImageElement, url);
    CHECK(pixels_of(must(render_scene(scene))).row(30)[30] == kRedPixel);
  }
  const Picture dark = must(render_scene(scene, {.theme = Theme::dark}, loader_of(png)));
  CHECK(pixels_of(dark).row(30)[30] == kRedPixel);
}

TEST_CASE("an SVG image can read no file") {
  const std::string png = rendering::encode_png(Bitmap::filled(4, 4, kRedPixel));
  const testing::TempFolder folder(testing::Files{{"secret.png", png}});
  const auto middle_with = [](const std::string& address) {
    const std::string svg = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"><image href="{}" width="4" height="4"/></svg>)",
        address);
    return pixels_of(must(render_scene(scene_to_draw(kImageElement), {}, loader_of(svg))))
        .row(30)[30];
  };
  CHECK(middle_with("data:image/png;base64," + base64_encode(png)) == kRedPixel);
  CHECK(middle_with(folder / "secret.png") == kWhitePixel);
  CHECK(middle_with("file://" + (folder / "secret.png")) == kWhitePixel);
}

TEST_CASE("embeds are placeholders, and only what shows is loaded or named") {
  const Scene scene = scene_to_draw(fmt::format(
      R"({}, {{"id": "web", "type": "embeddable", "link": "https://a.example", "x": 500, "width": 90, "height": 50}})",
      kImageElement));
  int loads = 0;
  const Picture picture = must(render_scene(scene, {.ids = {"web"}}, [&](std::string_view) {
    ++loads;
    return ImageSource{};
  }));
  CHECK(picture.placeholders == std::vector<Placeholder>{{"web", "https://a.example"}});
  CHECK(loads == 0);
}

TEST_CASE("in an SVG, text stays text and fonts stay small") {
  const std::string svg = drawn_as_svg(R"({"type": "text", "width": 90, "height": 25,
      "text": "</text><script>&\"\u0001\uffff你", "strokeColor": "\"><script>", "link": "javascript:x"},
      {"type": "ellipse", "width": 9, "height": 9, "link": "https://a.example/\"><script>"})");
  CHECK(contains(svg, ">&#60;/text&#62;&#60;script&#62;&#38;&#34;你</text>"));
  CHECK(contains(svg, R"(xlink:href="https://a.example/&#34;&#62;&#60;script&#62;")"));
  CHECK_FALSE(contains(svg, "<script"));
  CHECK_FALSE(contains(svg, "javascript"));
  CHECK(contains(svg, "font-family: 'Excalifont'"));
  CHECK(contains(svg, "font-family: 'Xiaolai'"));
  CHECK(svg.size() < 30'000);
}

TEST_CASE("emoji are drawn in colour, and other scripts in the system's fonts") {
  const auto text_pixels = [](std::string_view text) {
    return drawn(
               fmt::format(
                   R"({{"type": "text", "fontFamily": 1, "width": 60, "height": 25, "text": "{}"}})",
                   text))
        .pixels;
  };
  const auto is_yellow = [](std::uint32_t pixel) { return (pixel & 0xe08080) == 0xe08000; };
  CHECK(std::ranges::count_if(text_pixels("😀"), is_yellow) > 100);
  // A missing glyph is a box, the same for every letter.
  CHECK(text_pixels("你") != text_pixels("好"));
  CHECK(text_pixels("م") != text_pixels("ب"));
}

TEST_CASE("odd fields never stop a picture, nor spoil the elements after them") {
  const Json types = {"rectangle", "ellipse", "diamond", "line",  "arrow",
                      "freedraw",  "text",    "image",   "frame", "iframe"};
  const Json fields = {"x",
                       "y",
                       "width",
                       "height",
                       "angle",
                       "strokeWidth",
                       "roughness",
                       "opacity",
                       "seed",
                       "points",
                       "pressures",
                       "fontSize",
                       "lineHeight",
                       "fontFamily",
                       "text",
                       "roundness",
                       "fillStyle",
                       "strokeStyle",
                       "crop",
                       "scale",
                       "containerId",
                       "frameId",
                       "endArrowhead",
                       "elbowed",
                       "name",
                       "backgroundColor"};
  const Json values = must(parse_json(
      R"json([null, true, 0, -7, 0.5, 1e-300, 3e4, 1e8, 1e300, -1e300, "", "odd", "\n\n", "😀",
      "zigzag", "dotted", "circle", "rgb(1e999", [], [[]], [[0, 0]], [[0, 0], [0, 0], [0, 0]], [[0, 0], [1e12, 5], [3, -1e12], [0, 0]],
      [-1, 1e300], {}, {"type": 2}, {"type": 3, "value": -1}, {"width": 1, "height": 1, "naturalWidth": 1e9, "naturalHeight": 1e9}])json"));
  const ImageLoader loader = loader_of(rendering::encode_png(Bitmap::filled(4, 4)));
  testing::Random random(3);
  for (int round = 0; round < 400; ++round) {
    Json odd = must(parse_json(
        R"({"id": "odd", "width": 50, "height": 50, "text": "Hi", "backgroundColor": "blue",
                                   "points": [[0, 0], [50, 10], [20, 50], [0, 0]]})"));
    odd["type"] = random.pick(types);
    for (int change = 0; change < 5; ++change)
      odd[random.pick(fields).get<std::string>()] = random.pick(values);
    CAPTURE(dump_json(odd));
    const Scene scene = scene_to_draw(fmt::format("{{}}, {}, {}", dump_json(odd), kRedSquare));
    const Picture cropped = must(render_scene(scene, {.ids = {"red"}}, loader));
    if (odd["type"] != "iframe") CHECK(pixels_of(cropped).row(30)[30] == kRedPixel);
    CHECK(must(render_scene(scene, {.max_size = 64}, loader)).width <= 64);
  }
}

}  // namespace
}  // namespace vc::drawing
