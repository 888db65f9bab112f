name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      # The oldest Rust that we support. A fixed version also keeps new lints from failing a change.
      - run: rustup default 1.95
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      # `.ci/run` installs actionlint with it.
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
