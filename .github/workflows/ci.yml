name: CI

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 24, cache: npm }
      - name: Allow the user namespaces that Chromium's and Codex's sandboxes need
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      # As root, set-up installs the system packages, and the tests can become another user.
      - run: sudo env "PATH=$PATH" CI=true npm test

  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-24.04
            targets: tar.gz AppImage deb
            command: /usr/bin/muntin
          - os: macos-15
            targets: dmg
            command: dist/mac-arm64/Muntin.app/Contents/Resources/bin/muntin
          - os: windows-2025
            targets: nsis
            command: dist/win-unpacked/bin/muntin.cmd
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    defaults:
      run: { shell: bash }
    env:
      CSC_IDENTITY_AUTO_DISCOVERY: 'false'
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 24, cache: npm }
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libgtk-3-0t64 libnss3 libasound2t64 libgbm1 fonts-dejavu-core
      - run: npm run package -- ${{ matrix.targets }}
      - if: runner.os == 'Linux'
        run: sudo apt-get install -y ./dist/*.deb
      - name: Run a shell from the package
        env:
          MUNTIN: ${{ matrix.command }}
        run: |
          "$MUNTIN" new --name smoke
          "$MUNTIN" send smoke whoami --enter
          "$MUNTIN" wait smoke --text 'runner\w*$' --timeout 60
          "$MUNTIN" quit --all
      - uses: actions/upload-artifact@v4
        with:
          name: muntin-${{ runner.os }}
          if-no-files-found: error
          path: |
            dist/*.tar.gz
            dist/*.AppImage
            dist/*.deb
            dist/*.dmg
            dist/*.exe
