# shellcheck shell=bash
# What the scripts share: installing what is missing, and building. Sourced from the repository's
# root. Everything here writes to standard error, since standard output may carry the protocol.

BUILD_DIR=${VAULTCARVER_BUILD_DIR:-build}

BUILD_PACKAGES=(
  g++ cmake ninja-build ccache pkg-config ca-certificates
  libfmt-dev libspdlog-dev nlohmann-json3-dev libyaml-cpp-dev libpcre2-dev libutf8proc-dev
  libicu-dev libstemmer-dev libssl-dev zlib1g-dev libcurl4-openssl-dev
  libcairo2-dev libpango1.0-dev libharfbuzz-dev libfontconfig-dev libjpeg-dev libpng-dev
  zlib1g-dev librsvg2-2 libwebp7
  woff2 python3 python3-fonttools fonts-dejavu-core fonts-liberation2 fonts-noto-cjk
  fonts-noto-core fonts-noto-color-emoji poppler-utils
)
TEST_PACKAGES=(doctest-dev libmd4c-dev openssl tesseract-ocr tesseract-ocr-eng)
SANITIZER_PACKAGES=(clang-19 libclang-rt-19-dev llvm-19)
# shellcheck disable=SC2034  # scripts/lint uses it
LINT_PACKAGES=(git clang-format-19 clang-22 clang-tidy-22 shellcheck mypy python3-pyflakes)

say() { printf '%s\n' "$*" >&2; }

# need_packages PACKAGE...: installs those that are missing, or names them where there is no apt.
need_packages() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    say "This system has no apt. If the next step fails, install its equivalents of: $*"
    return
  fi
  local installed package missing=() as_root=()
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  if (($(id -u) != 0)); then
    if ! command -v sudo >/dev/null; then
      say "Packages are missing, and there is no sudo. As root, run: apt-get install ${missing[*]}"
      exit 1
    fi
    as_root=(sudo)
  fi
  say "Installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq </dev/null >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}

# need_program PROGRAM PACKAGE: any copy on PATH will do, such as a Node.js from elsewhere.
need_program() {
  command -v "$1" >/dev/null || need_packages "$2"
}

# need_node MAJOR: Debian 12 and Ubuntu 24.04 ship Node.js 18, so an older one is outranked by
# a copy in the build folder, from conda-forge where micromamba is at hand and else from npm.
need_node() {
  local folder
  folder=$(cd "$BUILD_DIR" && pwd)/node
  node_is_new_enough "$1" && return
  PATH=$folder/bin:$folder/node_modules/.bin:$PATH
  node_is_new_enough "$1" && return
  say "Installing Node.js 22 in $folder"
  if command -v micromamba >/dev/null; then
    micromamba create -y -q -p "$folder" -c conda-forge --override-channels 'nodejs=22' >&2
  else
    npm install --prefix "$folder" --no-audit --no-fund --loglevel=error node@22 >&2
  fi
  hash -r
}

node_is_new_enough() {
  node -e "process.exit(parseInt(process.versions.node) >= $1 ? 0 : 1)" 2>/dev/null
}

# Its test reports a skip where micromamba is not at hand.
want_collector() {
  local folder
  folder=$(cd "$BUILD_DIR" && pwd)/collector
  command -v micromamba >/dev/null || return 0
  need_program tmux tmux
  [[ -x $folder/bin/otel-tui ]] ||
    micromamba create -y -q -p "$folder" -c conda-forge --override-channels 'otel-tui=0.7.1' >&2
  PATH=$PATH:$folder/bin
}

need_chromium() {
  [[ -n ${CHROMIUM:-} ]] || command -v chromium chromium-browser google-chrome >/dev/null && return
  if grep -qsx 'ID=ubuntu' /etc/os-release; then
    need_packages chromium-browser
  else
    need_packages chromium
  fi
}

# need_node_modules FOLDER
need_node_modules() {
  cmp -s "$1/package-lock.json" "$1/node_modules/.installed-from" && return
  (cd "$1" && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error </dev/null >&2) || return
  cp "$1/package-lock.json" "$1/node_modules/.installed-from"
}

# need_models PROGRAM: the models that it names, each in a folder of VAULTCARVER_TEST_MODELS. Where
# the hub is out of reach it says so, and their tests report a skip.
need_models() {
  export VAULTCARVER_TEST_MODELS=${VAULTCARVER_TEST_MODELS:-${XDG_CACHE_HOME:-$HOME/.cache}/vaultcarver/test-models}
  local name
  for name in all-MiniLM-L6-v2 granite-embedding-97m-multilingual-r2; do
    [[ -d $VAULTCARVER_TEST_MODELS/$name/model ]] ||
      "$1" model install "$name" --cache-dir "$VAULTCARVER_TEST_MODELS/$name" </dev/null >&2 || true
  done
}

# configure [CMAKE_OPTION...]: the options stay in force for later builds.
configure() {
  need_packages "${BUILD_PACKAGES[@]}"
  need_program npm npm
  # Lets ccache work with precompiled headers, and across checkouts.
  export CCACHE_BASEDIR=$PWD CCACHE_NOHASHDIR=1 CCACHE_DEPEND=1
  export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
  if (($#)) || [[ ! -f $BUILD_DIR/build.ninja ]]; then
    cmake -S . -B "$BUILD_DIR" -G Ninja --log-level=WARNING "$@" </dev/null >&2
  fi
}

configure_with_tests() {
  need_packages "${TEST_PACKAGES[@]}"
  configure -DVAULTCARVER_TESTS=ON ${CI:+-DVAULTCARVER_WERROR=ON}
}

# configure_instrumented SUBFOLDER SANITIZERS OPTIMISATION [CMAKE_OPTION...]: moves BUILD_DIR down to
# that subfolder.
configure_instrumented() {
  need_packages "${TEST_PACKAGES[@]}" "${SANITIZER_PACKAGES[@]}"
  BUILD_DIR=$BUILD_DIR/$1
  configure -DVAULTCARVER_TESTS=ON -DCMAKE_CXX_COMPILER="$(command -v clang++-19 || echo clang++)" \
    -DCMAKE_BUILD_TYPE=Sanitized -DCMAKE_CXX_FLAGS="$3 -gline-tables-only" \
    -DVAULTCARVER_SANITIZE="$2" "${@:4}"
  export LSAN_OPTIONS=suppressions=$PWD/tests/leak-suppressions.txt:print_suppressions=0
}

# What `cmake --install` and the packages take.
build_installed_files() {
  configure
  build manual_man manual_bash manual_zsh manual_fish
}

# This system as Node.js names it, such as linux-x64.
node_system() {
  node -p 'process.platform + "-" + process.arch'
}

# build [TARGET...]
build() {
  ninja -C "$BUILD_DIR" -j "$(getconf _NPROCESSORS_ONLN)" "$@" </dev/null >&2
}
