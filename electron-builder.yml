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
  # The PNG would go to a size, 1024x1024, in which no desktop looks for icons.
  icon: assets/icon.svg
  maintainer: The Muntin maintainers
  synopsis: Terminal multiplexer for shells and coding agents
  # Leaves the name `muntin` to the command.
  executableName: muntin-app
  syncDesktopName: true
  extraFiles:
    - { from: assets/package/muntin, to: bin/muntin }
    # For the tar.gz. At the top, this entry would replace the AppImage's own.
    - { from: assets/package/muntin.desktop, to: share/applications/muntin.desktop }
    - { from: assets/icon.svg, to: share/icons/hicolor/scalable/apps/muntin.svg }
appImage:
  # The default turns the sandbox off.
  executableArgs: []
deb:
  # The default list lacks ALSA and GBM, without which the executable does not load.
  depends:
    - libgtk-3-0t64 | libgtk-3-0
    - libasound2t64 | libasound2
    - libgbm1
    - libnss3
    - libudev1
    - libnotify4
    - xdg-utils
  recommends: [git, openssh-client]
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
