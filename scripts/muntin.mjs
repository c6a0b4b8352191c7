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

const runtime = findRuntime() ?? (await installedRuntime());
if (runtime) process.env.MUNTIN_RUNTIME = runtime;
createRequire(import.meta.url)(cli);

/**
 * A checkout has its set-up. What npm installed has no lockfile, and fetches Electron on first use.
 * @returns {Promise<string | null>}
 */
async function installedRuntime() {
  const needsNoApp = /^(-h|--help|help|-V|--version|completions)$/.test(process.argv[2] ?? '');
  if (needsNoApp || existsSync(inRoot('package-lock.json'))) return null;
  try {
    (await import('./lib/dependencies.mjs')).allowSpawnHelper();
    return (await import('./lib/user-runtime.mjs')).ensureUserRuntime();
  } catch (error) {
    console.error(`muntin: ${error instanceof Error ? error.message : String(error)}`);
    return process.exit(1);
  }
}
