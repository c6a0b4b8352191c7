import { writeFileSync } from 'node:fs';
import { runnerImport } from 'vite';
import { KEY_DOCS, keyDocs } from './lib/key-docs.mjs';
import { inRoot } from './lib/paths.mjs';

/** @type {{ module: { keyTables: () => string } }} */
const { module } = await runnerImport(inRoot('shared', 'keys', 'reference.ts'));
writeFileSync(KEY_DOCS, await keyDocs(module.keyTables()));
