appId: dev.muntin.app
productName: Muntin
directories:
  output: dist
  buildResources: assets
icon: assets/icon.png
files:
  - out/{main,preload,renderer}/**
  - assets/**
  - '!**/*.pdb'
  - '!node_modules/{node-pty,better-sqlite3}/{deps,src,third_party}/**'
# The keeper outlives the app and starts native helpers, so it needs real files, not an archive.
asar: false
# Every native module ships N-API prebuilds.
npmRebuild: false
publish: null
linux:
  target: [AppImage, deb, tar.gz]
  category: System;TerminalEmulator
  maintainer: The Muntin maintainers
  # Leaves the name `muntin` to the command.
  executableName: muntin-app
mac:
  target: [dmg, zip]
  category: public.app-category.developer-tools
win:
  target: [nsis, zip]
