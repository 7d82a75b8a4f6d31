# shellcheck shell=bash
# Building for Windows on Debian 12. Sourced from the repository's root, after setup.sh.

WINDOWS_DEPENDENCIES=$PWD/packaging/windows/dependencies
WINDOWS_PACKAGES=(g++-mingw-w64-x86-64-posix clang-19 lld-19 llvm-19 make)
# shellcheck disable=SC2034  # scripts/test-windows uses it
WINE_PACKAGES=(wine64 xvfb xdotool)

# fetch_conda_packages FOLDER
fetch_conda_packages() {
  local spec sha256 pins
  if ! command -v micromamba >/dev/null; then
    say "The Windows build takes libraries from conda-forge. Put micromamba on PATH."
    exit 1
  fi
  pins=$(grep -v '^#' "$WINDOWS_DEPENDENCIES/conda-packages.txt")
  # shellcheck disable=SC2046  # one word for each package
  micromamba create -y -q -p "$1" --platform win-64 --no-deps --override-channels -c conda-forge \
    $(cut -d' ' -f1 <<<"$pins") >&2
  # micromamba has checked each download against the hash in this record.
  while read -r spec sha256; do
    if ! grep -qF "\"sha256\": \"$sha256\"" "$1/conda-meta/${spec//=/-}.json"; then
      say "conda-forge's $spec does not have the SHA-256 $sha256."
      exit 1
    fi
  done <<<"$pins"
}

# fetch_debian_sources FOLDER: from this machine's mirror, leaving its own lists of packages alone.
fetch_debian_sources() (
  local mirror archive archives pins=$WINDOWS_DEPENDENCIES/debian-sources.sha256
  # shellcheck disable=SC2016  # apt expands it
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' 'Release: bookworm' | sort -u | head -1)
  if [[ -z $mirror ]]; then
    say "The Windows build takes sources from Debian 12. Run it there, or in a debian:12 container."
    exit 1
  fi
  mkdir -p "$1/apt/lists/partial"
  cd "$1" || exit
  echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror bookworm main" >apt/list
  local apt=(apt-get -qq -o "Dir::Etc::sourcelist=$PWD/apt/list" -o Dir::Etc::sourceparts=-
    -o "Dir::State::lists=$PWD/apt/lists" -o "Dir::Cache=$PWD/apt" -o "APT::Sandbox::User=$(id -un)")
  mapfile -t archives < <(awk '{ print $2 }' "$pins")
  "${apt[@]}" update >&2
  "${apt[@]}" source --tar-only "${archives[@]%%_*}" >&2
  sha256sum --quiet --check "$pins" >&2
  for archive in "${archives[@]}"; do
    mkdir "${archive%%_*}"
    tar -xf "$archive" -C "${archive%%_*}" --strip-components=1
  done
)

# gather_licences WORK FOLDER
gather_licences() {
  local record name folder
  for record in "$1"/conda/conda-meta/*.json; do
    folder=$(sed -n 's/.*"extracted_package_dir": "\(.*\)".*/\1/p' "$record")/info/licenses
    name=$(basename "$record" .json)
    if [[ -d $folder ]]; then mkdir -p "$2" && cp -r "$folder" "$2/$name"; fi
  done
  for folder in "$1"/sources/*/; do
    find "$folder" -maxdepth 1 \( -name 'COPYING*' -o -name 'LICENSE*' \) -type f \
      -exec install -Dm644 -t "$2/$(basename "$folder")" {} +
  done
}

# Sets WINDOWS_PREFIX to the libraries, which are fetched and built once for each recipe.
need_windows_libraries() {
  need_packages "${WINDOWS_PACKAGES[@]}" "${BUILD_PACKAGES[@]}"
  local recipe work
  recipe=$(cat "$WINDOWS_DEPENDENCIES"/{*,../toolchain.cmake} | sha256sum | cut -c1-12)
  WINDOWS_PREFIX=${XDG_CACHE_HOME:-$HOME/.cache}/vaultcarver/windows-$recipe
  [[ -f $WINDOWS_PREFIX/complete ]] && return

  say "Building the libraries for Windows in $WINDOWS_PREFIX"
  work=$WINDOWS_PREFIX/work
  rm -rf "$WINDOWS_PREFIX"
  fetch_conda_packages "$work/conda"
  fetch_debian_sources "$work/sources"
  cmake -S "$WINDOWS_DEPENDENCIES" -B "$work/build" -G Ninja --log-level=WARNING \
    --toolchain "$PWD/packaging/windows/toolchain.cmake" --install-prefix "$WINDOWS_PREFIX" \
    -DCONDA="$work/conda" -DSOURCES="$work/sources" >&2
  BUILD_DIR=$work/build build
  gather_licences "$work" "$WINDOWS_PREFIX/licences"
  rm -rf "$work"
  touch "$WINDOWS_PREFIX/complete"
}

# package_windows OPTIMISATION [TARGET...]: builds in BUILD_DIR/windows-objects, and leaves the
# program with all that it needs in BUILD_DIR/windows.
package_windows() {
  local folder=$BUILD_DIR/windows BUILD_DIR=$BUILD_DIR/windows-objects
  need_windows_libraries
  # CMake remembers where it has found each library.
  grep -qsF "=$WINDOWS_PREFIX" "$BUILD_DIR/CMakeCache.txt" || rm -rf "$BUILD_DIR"
  configure --toolchain "$PWD/packaging/windows/toolchain.cmake" -DCMAKE_BUILD_TYPE=Windows \
    -DVAULTCARVER_WINDOWS_PREFIX="$WINDOWS_PREFIX" -DCMAKE_CXX_FLAGS="$1 -DNDEBUG" \
    -DVAULTCARVER_TESTS=ON ${CI:+-DVAULTCARVER_WERROR=ON}
  build vaultcarver "${@:2}"
  rm -rf "$folder"
  cmake --install "$BUILD_DIR" --prefix "$folder" --component windows --strip >/dev/null
}
