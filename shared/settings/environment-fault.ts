import type { z } from 'zod';
import { environmentSchema } from './environments';
import { faultOf, quote } from './fields';

const KINDS = ['ssh', 'wsl', 'command', 'execServer'];

/** Why this is no environment, as the rest of a sentence. A union's own error names no cause. */
export function environmentFault(value: unknown): string | undefined {
  const members = new Map(typeof value === 'object' && value ? Object.entries(value) : []);
  const [kind, second] = KINDS.filter((each) => members.has(each));
  if (kind === undefined) return 'needs one of "ssh", "wsl", "command" or "execServer"';
  if (second !== undefined) return `cannot have both "${kind}" and "${second}"`;
  const option = environmentSchema.options.find(({ shape }) => kind in shape);
  const fields = new Map<string, z.core.$ZodType>(Object.entries(option?.shape ?? {}));
  for (const [name, given] of members) {
    const field = fields.get(name);
    if (!field) {
      return `cannot have ${quote(name)}; it takes ${[...fields.keys()].map(quote).join(', ')}`;
    }
    const fault = faultOf(field, given);
    if (fault) return `is wrong: "${name}" ${fault}`;
  }
  return undefined;
}

const ENTRY = new RegExp(
  String.raw`"([^"\n]+)"\s*:?\s*\{(?:[^{}]|\{[^{}]*\})*?"(?:${KINDS.join('|')})"`,
  'g',
);

/** The ids of what look like environments, in a text that cannot be parsed. */
export function environmentsNamedIn(text: string): string[] {
  return [...text.matchAll(ENTRY)].flatMap(([, id]) => id ?? []);
}
