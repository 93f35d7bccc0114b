# Tests each toolchain for an hour a night, and wrtcheck itself. See docs/campaigns.md.
name: nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
    inputs:
      time:
        description: How long each shard runs
        default: 1h

permissions:
  contents: read

concurrency: nightly

env:
  # The images bring new compilers, whose new warnings must not cost a night.
  WRTCHECK_WERROR: "OFF"

defaults:
  run:
    shell: bash

jobs:
  campaign:
    runs-on: ubuntu-latest
    container: ${{ matrix.toolchain.image }}
    timeout-minutes: 350
    strategy:
      fail-fast: false
      matrix:
        # Debian's builds have assertions, and so show more crashes.
        toolchain:
          - { name: trixie, seed: 1, image: "debian:trixie", packages: swiftlang swiftlang-dev g++ }
          - { name: sid, seed: 2, image: "debian:sid", packages: swiftlang swiftlang-dev g++ }
          - { name: release, seed: 3, image: "swift:bookworm", packages: "" }
        shard: [1, 2]
    env:
      OUT: results/${{ matrix.toolchain.name }}-${{ matrix.shard }}
      # Two images may have one version, and then their cases have to differ.
      SEED: ${{ github.run_id }}${{ matrix.toolchain.seed }}
      SHARD: ${{ matrix.shard }}/2
      PACKAGES: ${{ matrix.toolchain.packages }}
      TIME: ${{ inputs.time || '1h' }}
    steps:
      - uses: actions/checkout@v6
      - name: Install
        run: |
          read -ra packages <<<"$PACKAGES"
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends "${packages[@]}"
          ./dev build
      # New findings fail the job that merges them.
      - name: Run
        run: build/wrtcheck run --seed "$SEED" --shard "$SHARD" --time "$TIME" --out "$OUT" || test $? = 1
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: shard-${{ matrix.toolchain.name }}-${{ matrix.shard }}
          path: results
          overwrite: true

  report:
    needs: campaign
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    container: debian:bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          merge-multiple: true
          path: results
      - run: ./dev build
      - name: Fail on new findings, or if a shard is missing or has checked nothing
        run: build/wrtcheck merge results/* --expect 6 --out merged # Toolchains times shards.
      - name: Report
        if: ${{ !cancelled() }}
        run: |
          build/wrtcheck report merged || test -f merged/summary.md
          cat merged/summary.md >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: report
          path: merged
          overwrite: true

  fuzz:
    runs-on: ubuntu-latest
    container: debian:bookworm
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v6
      - uses: actions/cache/restore@v5
        with:
          path: build/fuzz/work/*/corpus
          key: corpus-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: corpus-
      - run: ./dev fuzz --time 10m
      - uses: actions/cache/save@v5
        if: ${{ !cancelled() }}
        with:
          path: build/fuzz/work/*/corpus
          key: corpus-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v7
        if: failure()
        with:
          name: fuzz-failures
          path: |
            build/fuzz/work/*/artifacts-*
            build/fuzz/work/*/log
          overwrite: true

  properties:
    runs-on: ubuntu-latest
    container: debian:bookworm
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v6
      - run: ./dev properties
