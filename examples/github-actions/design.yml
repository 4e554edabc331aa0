# Copy to .github/workflows/. It runs the design checks on four machines and merges them into one report.
name: Design

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm
      - run: npm ci
      - run: npx playwright install --with-deps --only-shell chromium
      - run: npx playwright test --shard=${{ matrix.shard }}/${{ strategy.job-total }} --reporter=dot,blob
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: blob-${{ matrix.shard }}
          path: blob-report
          retention-days: 1

  report:
    needs: check
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm
      - run: npm ci
      - uses: actions/download-artifact@v5
        with:
          pattern: blob-*
          path: blobs
          merge-multiple: true
      # Also writes the step summary, and annotates the line of each fix.
      - run: npx playwright merge-reports --reporter=playwright-design-match/reporter blobs
      - uses: actions/upload-artifact@v4
        with:
          name: design-report
          path: design-report
