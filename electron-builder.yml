appId: dev.muntin.app
productName: Muntin
directories:
  output: dist
  buildResources: assets
icon: assets/icon.png
files:
  - out/{main,preload,renderer}/**
  - assets/icon.png
  - '!**/*.pdb'
  - '!node_modules/{node-pty,better-sqlite3}/{deps,src,third_party}/**'
  - '!node_modules/**/node-addon-api/**'
extraResources:
  - LICENSE
  - README.md
  - docs/**
  - from: out/THIRD-PARTY-NOTICES.txt
    to: THIRD-PARTY-NOTICES.txt
extraMetadata:
  desktopName: muntin.desktop
  # A deb must name one.
  homepage: file:///opt/Muntin/resources/README.md
afterPack: scripts/lib/after-pack.mjs
# The keeper outlives the app and starts native helpers, so it needs real files, not an archive.
asar: false
electronFuses:
  # The keeper and the command are this executable, run as Node.
  runAsNode: true
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  # Changing a fuse breaks the signature, without which Apple silicon runs nothing.
  resetAdHocDarwinSignature: true
# Every native module ships N-API prebuilds.
npmRebuild: false
publish: null
linux:
  category: System;TerminalEmulator
  maintainer: The Muntin maintainers
  synopsis: Terminal multiplexer for shells and coding agents
  # Leaves the name `muntin` to the command.
  executableName: muntin-app
  syncDesktopName: true
  extraFiles:
    - { from: assets/package/muntin, to: bin/muntin }
    - { from: assets/package/muntin.desktop, to: muntin.desktop }
    - { from: assets/icon.svg, to: muntin.svg }
appImage:
  # The default turns the sandbox off.
  executableArgs: []
deb:
  fpm: [assets/package/deb-command=/usr/bin/muntin]
mac:
  category: public.app-category.developer-tools
  extraResources:
    - { from: assets/package/muntin, to: bin/muntin }
win:
  extraFiles:
    - { from: assets/package/muntin.cmd, to: bin/muntin.cmd }
nsis:
  include: assets/package/installer.nsh
