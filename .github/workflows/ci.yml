name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    runs-on: ubuntu-latest
    # .ci/run installs Debian's browsers and Redis.
    container: node:20-bookworm
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      # The budget check adds its Markdown table to the run's summary, also when it fails.
      - run: .ci/run
