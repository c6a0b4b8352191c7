#!/usr/bin/env node
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { inRoot, ROOT } from './lib/paths.mjs';
import { findRuntime } from './lib/runtime.mjs';

const cli = inRoot('out', 'main', 'cli.js');
if (!existsSync(cli)) {
  console.error(`muntin: not built yet. Run "npm run setup && npm run build" in ${ROOT}`);
  process.exit(1);
}

const runtime = findRuntime();
if (runtime) process.env.MUNTIN_RUNTIME = runtime;
createRequire(import.meta.url)(cli);
