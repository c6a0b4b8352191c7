import { isUtf8 } from 'node:buffer';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { parse, TomlError } from 'smol-toml';
import { z } from 'zod';
import { codeOf, messageOf } from '../../shared/errors';
import { LOCAL } from '../../shared/workspace/inherit';
import type { Definition } from './definition';

/** What Codex's `default` says for no environment at all. */
export const NONE = 'none';

const entrySchema = z.object({
  id: z.string().min(1),
  url: z.url({ protocol: /^wss?$/, error: 'must be a ws:// or wss:// address' }).optional(),
  auth_bearer_token: z.string().optional(),
  program: z.string().min(1).optional(),
  args: z.array(z.string()).default([]),
  env: z.record(z.string(), z.string()).default({}),
  cwd: z.string().optional(),
});

const fileSchema = z.object({
  default: z.string().trim().min(1).optional(),
  include_local: z.boolean().optional(),
  environments: z.array(entrySchema).default([]),
});

export interface CodexToml {
  definitions: Definition[];
  /** Where a new Codex pane runs, in order. */
  defaults: string[];
  /** With one, nothing else of the file counts. */
  fault?: string;
  /** The ids that a faulty file seems to define. */
  faultyIds?: string[];
}

/** Codex's own environments.toml, which is never written. */
export async function readCodexToml(codexHome: string): Promise<CodexToml> {
  const file = path.join(codexHome, 'environments.toml');
  let text = '';
  try {
    const bytes = await readFile(file);
    text = bytes.toString();
    if (!isUtf8(bytes)) throw new Error('it is not UTF-8 text; save it as that');
    return parseCodexToml(text, codexHome);
  } catch (error) {
    const isAbsent = ['ENOENT', 'ENOTDIR'].includes(codeOf(error) ?? '');
    if (isAbsent) return { definitions: [], defaults: [LOCAL] };
    const faultyIds = [...text.matchAll(/^[^#\n]*?\bid\s*=\s*["']?([^"'\s]+)/gm)].flatMap(
      ([, id]) => id ?? [],
    );
    return { definitions: [], defaults: [], fault: `${file}: ${describe(error)}`, faultyIds };
  }
}

function describe(error: unknown): string {
  // The rest of its message quotes the file, which may hold a token.
  if (error instanceof TomlError) return `line ${error.line}: ${error.message.split('\n')[0]}`;
  const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
  return issue ? `${issue.path.join('.')}: ${issue.message}` : messageOf(error);
}

function parseCodexToml(text: string, codexHome: string): CodexToml {
  const { default: first, include_local: withLocal, environments } = fileSchema.parse(parse(text));
  const definitions = environments.map((entry) => toDefinition(entry, codexHome));
  const ids = definitions.map(({ id }) => id);
  const taken = ids.find((id, index) => [LOCAL, NONE, ...ids.slice(0, index)].includes(id));
  if (taken !== undefined) throw new Error(`the id "${taken}" is taken`);
  const offered = withLocal === false ? ids : [LOCAL, ...ids];
  if (first === undefined) return { definitions, defaults: withLocal === false ? [] : [LOCAL] };
  if (first.toLowerCase() === NONE) return { definitions, defaults: [] };
  if (!offered.includes(first)) throw new Error(`the default, "${first}", is not defined there`);
  return { definitions, defaults: [...new Set(withLocal ? [first, LOCAL] : [first])] };
}

function toDefinition(entry: z.infer<typeof entrySchema>, codexHome: string): Definition {
  const { id, url, auth_bearer_token: token, program, args, env } = entry;
  if (url && !program) return { id, kind: 'execServer', address: { url, token } };
  if (url || !program) throw new Error(`"${id}" needs either a url or a program`);
  const cwd = entry.cwd === undefined ? undefined : path.resolve(codexHome, entry.cwd);
  return { id, kind: 'execServer', address: { program, args, env, cwd } };
}
