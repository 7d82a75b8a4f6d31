# Builds each system's folder and tests it on that system. A tag also gives a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    container:
      image: debian:12
      options: --privileged --init # the tests mount file systems
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory "$PWD"
      - run: scripts/test
      - run: tests/install/from-git
      # An artifact keeps no permissions, so each folder travels in a tar file.
      - run: tar -cf folder.tar -C build/packages systems
      - uses: actions/upload-artifact@v4
        with:
          name: folder-${{ matrix.runner }}
          path: folder.tar

  distributions:
    needs: linux
    strategy:
      matrix:
        image: ["ubuntu:20.04", "debian:11", "rockylinux:8", "fedora:latest", "archlinux:latest", "alpine:latest"]
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: folder-ubuntu-24.04
      - run: tar -xf folder.tar && mkdir vault
      - name: Draw
        env:
          IMAGE: ${{ matrix.image }}
        run: |
          carve() { docker run --rm -v "$PWD:/here" -w /here "$IMAGE" systems/linux-x64/bin/vaultcarver "$@" ./vault; }
          carve call create_drawing '{"path":"a.excalidraw.md","nodes":[{"id":"a","label":"Größe"}]}'
          carve render a.excalidraw.md a.png
          file a.png | grep 'PNG image'

  macos:
    strategy:
      matrix:
        runner: [macos-26, macos-26-intel]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - run: source packaging/macos/prepare.sh && echo "PKG_CONFIG_PATH=$PKG_CONFIG_PATH" >>"$GITHUB_ENV"
      # The vault's unit tests expect Linux's trash and leases.
      - run: scripts/test cases && ctest --test-dir build --output-on-failure -E "^vault$"
      - name: Test the folder, without Homebrew's libraries
        run: |
          program=$(scripts/package folder)/bin/vaultcarver
          otool -L "$program" "${program%/bin/*}"/lib/vaultcarver/* >linked.txt
          if grep "^[[:space:]]*$(brew --prefix)" linked.txt | grep -v 'librsvg-2\|libwebp\.'; then exit 1; fi
          scripts/demo "$program"
          tar -cf folder.tar -C build/packages systems
      - uses: actions/upload-artifact@v4
        with:
          name: folder-${{ matrix.runner }}
          path: folder.tar

  windows-build:
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: scripts/package windows
      - run: mkdir systems && cp -R build/windows systems/win32-x64 && tar -cf folder.tar systems
      - run: scripts/test-windows build
      - uses: actions/upload-artifact@v4
        with:
          name: folder-windows
          path: folder.tar
      - uses: actions/upload-artifact@v4
        with:
          name: tests-windows
          path: build/windows-objects/test_windows.exe

  windows:
    needs: windows-build
    runs-on: windows-2025
    env:
      PYTHONUTF8: "1"
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          pattern: "*-windows"
          merge-multiple: true
      - run: tar -xf folder.tar && mv test_windows.exe systems/win32-x64
      - run: systems/win32-x64/test_windows.exe
      - run: python tests/cases/run-cases "$PWD/systems/win32-x64/vaultcarver.exe" fixtures/cases/*.json
      - run: python scripts/demo "$PWD/systems/win32-x64/vaultcarver.exe"

  packages:
    needs: [distributions, macos, windows]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          pattern: folder-*
          path: build/folders
      - name: Pack
        run: |
          mkdir build/packages
          for folder in build/folders/*/folder.tar; do tar -xf "$folder" -C build/packages; done
          scripts/package --gathered archive mcpb npm listings >made.txt
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: build/packages/*.*
      - if: github.ref_type == 'tag'
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
          xargs gh release create "$GITHUB_REF_NAME" --draft --notes-file CHANGELOG.md <made.txt
