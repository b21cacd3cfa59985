# A tag such as v0.2.0 publishes the downloads and the image, once each download has been played on its system.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95.0"

jobs:
  test:
    strategy:
      matrix:
        runner: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: The tag names the version
        run: test "v$(cargo pkgid --package parlor-server | sed 's/.*[@#]//')" = "$GITHUB_REF_NAME"
      # The terminal client's tests need Linux's pseudo-terminals and network namespaces; .ci/run has them.
      - run: cargo test --locked --workspace --exclude parlor

  checks:
    runs-on: ubuntu-24.04
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
      # The container's user does not own the checkout.
      - run: git config --global --add safe.directory "$PWD"
      - run: tools/release-checks

  build:
    strategy:
      matrix:
        include:
          - { system: windows-x86_64, runner: ubuntu-24.04 }
          - { system: macos-apple, runner: macos-15 }
          - { system: macos-intel, runner: macos-15 }
          - { system: linux-x86_64, runner: ubuntu-24.04 }
          - { system: linux-arm64, runner: ubuntu-24.04 }
    runs-on: ${{ matrix.runner }}
    env:
      SYSTEM: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v5
      - name: Install Rust
        run: |
          source tools/deploy/cross.sh
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$(rust_target "$SYSTEM")"
      - run: tools/deploy/archives "$SYSTEM"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: target/archives/parlor-*
          if-no-files-found: error

  play:
    needs: build
    strategy:
      matrix:
        include:
          - { system: windows-x86_64, runner: windows-2025, unpack: unzip, suffix: .exe }
          - { system: macos-apple, runner: macos-15, unpack: unzip }
          - { system: macos-intel, runner: macos-15-intel, unpack: unzip }
          - { system: linux-x86_64, runner: ubuntu-24.04, unpack: tar -xf }
          - { system: linux-arm64, runner: ubuntu-24.04-arm, unpack: tar -xf }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/download-artifact@v5
        with:
          name: ${{ matrix.system }}
          path: download
      - run: ${{ matrix.unpack }} download/parlor-*
      - run: python tools/deploy/checks/kill_and_resume.py parlor-*/parlor-server${{ matrix.suffix }} parlor-*/parlor${{ matrix.suffix }}

  image:
    needs: [test, checks, play]
    strategy:
      matrix:
        include:
          - { architecture: amd64, runner: ubuntu-24.04 }
          - { architecture: arm64, runner: ubuntu-24.04-arm }
    runs-on: ${{ matrix.runner }}
    permissions:
      contents: read
      packages: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v5
      - name: Build, start and push the image
        run: |
          image=ghcr.io/${GITHUB_REPOSITORY,,}:$GITHUB_REF_NAME-${{ matrix.architecture }}
          docker build --file docker/Dockerfile --tag "$image" .
          docker run --detach --read-only --name parlor "$image"
          timeout 60 sh -c 'until docker exec parlor parlor-server health; do sleep 1; done'
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
          docker push "$image"

  publish:
    needs: image
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      packages: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Give both images one name
        run: |
          image=ghcr.io/${GITHUB_REPOSITORY,,}
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
          docker buildx imagetools create --tag "$image:$GITHUB_REF_NAME" --tag "$image:latest" \
            "$image:$GITHUB_REF_NAME"-{amd64,arm64}
      - name: Publish the downloads
        run: |
          sha256sum parlor-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" parlor-* SHA256SUMS --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
