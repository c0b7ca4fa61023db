name: Wheels

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions: {}

defaults:
  run:
    shell: bash

jobs:
  sdist:
    runs-on: ubuntu-24.04
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: pipx run build --sdist
      - run: pipx run twine check --strict dist/*
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: |
          if [ ! -f "dist/keypeg-${GITHUB_REF_NAME#v}.tar.gz" ]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but the source builds $(ls dist)."
            exit 1
          fi
      - uses: actions/upload-artifact@v6
        with:
          name: sdist
          path: dist/*.tar.gz
          if-no-files-found: error

  # The wheels are built from the sdist, so a file that it lacks fails here.
  wheels:
    needs: sdist
    strategy:
      fail-fast: false
      matrix:
        python: [cp311, cp314t]
        target:
          - { platform: manylinux_x86_64, runner: ubuntu-24.04 }
          - { platform: musllinux_x86_64, runner: ubuntu-24.04 }
          - { platform: manylinux_aarch64, runner: ubuntu-24.04-arm }
          - { platform: musllinux_aarch64, runner: ubuntu-24.04-arm }
          - { platform: macosx_x86_64, runner: macos-15-intel }
          - { platform: macosx_arm64, runner: macos-15 }
          - { platform: win_amd64, runner: windows-2025 }
    name: ${{ matrix.python }}-${{ matrix.target.platform }}
    runs-on: ${{ matrix.target.runner }}
    timeout-minutes: 90
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: sdist
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install cibuildwheel==4.4.0
      - run: cibuildwheel --config-file '{package}/cibuildwheel.toml' --only "$BUILD" keypeg-*.tar.gz
        env:
          BUILD: ${{ matrix.python }}-${{ matrix.target.platform }}
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.python }}-${{ matrix.target.platform }}
          path: wheelhouse/*.whl
          if-no-files-found: error

  # The only job that can publish, and it runs none of the project's code.
  publish:
    if: github.event_name == 'push' && github.ref_type == 'tag'
    needs: [sdist, wheels]
    runs-on: ubuntu-24.04
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - uses: pypa/gh-action-pypi-publish@release/v1
