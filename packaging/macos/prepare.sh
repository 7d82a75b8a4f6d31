# shellcheck shell=bash
# Source this on macOS before the scripts: it installs what they need. It has not been run.

brew install cmake ninja ccache pkgconf node fmt spdlog nlohmann-json yaml-cpp pcre2 utf8proc \
  icu4c snowball openssl@3 cairo pango harfbuzz jpeg-turbo libpng librsvg webp woff2 poppler \
  doctest md4c tesseract dylibbundler
brew install --cask font-liberation
python3 -m pip install --user --break-system-packages fonttools
PKG_CONFIG_PATH=$(brew --prefix icu4c)/lib/pkgconfig
export PKG_CONFIG_PATH
