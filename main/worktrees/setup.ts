import { readFile, stat } from 'node:fs/promises';
import { parse } from 'jsonc-parser';
import { z } from 'zod';
import type { Setup } from '../../shared/commands/worktrees';
import { codeOf, messageOf, UserError } from '../../shared/errors';
import { lineAt, parseSyntax } from '../../shared/settings/syntax';
import { LOCAL } from '../../shared/workspace/inherit';
import type { Machine } from '../git/git';
import { decodeText } from '../platform/user-text';
import type { ConfirmedLayouts } from '../store/confirmed-layouts';
import type { Repository } from './repository';

export const SETUP_FILE = '.muntin/worktree.json';
const MAX_BYTES = 64 * 1024;

/** Whoever confirms it must be able to see all of it. */
const fileSchema = z.strictObject({
  setup: z
    .string()
    .regex(/^(?:[^\p{Cc}\p{Cf}]|[\n\t])*$/u, 'must not hold invisible characters')
    .optional(),
});

type Confirmations = Pick<ConfirmedLayouts, 'has' | 'set'>;

const keyOf = (machine: Machine, repository: string): string =>
  JSON.stringify(['worktree set-up', machine.id, repository]);

/** A repository can link it to anything, such as a device that never ends. */
async function readSmallFile(file: string): Promise<Buffer> {
  const stats = await stat(file);
  if (!stats.isFile()) throw new Error('it is not a file');
  if (stats.size > MAX_BYTES) throw new Error('it is too long');
  return readFile(file);
}

async function readIfThere(machine: Machine, file: string): Promise<Buffer | null> {
  if (machine.id === LOCAL) {
    return readSmallFile(file).catch((error: unknown) => {
      if (['ENOENT', 'ENOTDIR'].includes(codeOf(error) ?? '')) return null;
      throw new UserError(`cannot read ${file}: ${messageOf(error)}`);
    });
  }
  const argv = ['sh', '-c', 'test -e "$1" || exit 3; cat "$1"', 'sh', file];
  const { code, stdout, stderr } = await machine.run({ argv }, { maxBytes: MAX_BYTES });
  if (code === 0) return stdout;
  if (code === 3) return null;
  throw new UserError(`cannot read ${file} on ${machine.id}: ${stderr.trim() || 'it is too long'}`);
}

function commandIn(file: string, bytes: Buffer): string | undefined {
  try {
    const text = decodeText(bytes);
    const { root, fault } = parseSyntax(text);
    if (fault) throw new UserError(`line ${lineAt(text, fault.offset)}: ${fault.message}`);
    if (!root) throw new UserError('the file is empty');
    const { data, error } = fileSchema.safeParse(parse(text));
    if (data) return data.setup?.trim();
    const faults = error.issues.map(({ path, message }) => [...path, message].join(': '));
    throw new UserError(faults.join('; '));
  } catch (error) {
    throw new UserError(`${file}: ${messageOf(error)}`);
  }
}

/** The project's set-up command, from the checkout that the worktree is asked from. */
export async function setupOf(
  machine: Machine,
  { top, main }: Repository,
  confirmations: Confirmations,
): Promise<Setup | null> {
  const file = `${top}/${SETUP_FILE}`;
  const bytes = await readIfThere(machine, file);
  if (bytes === null) return null;
  const command = commandIn(file, bytes);
  if (!command) return null;
  return {
    repository: main,
    command,
    isConfirmed: confirmations.has(keyOf(machine, main), command),
  };
}

export function confirmSetup(
  machine: Machine,
  { main }: Repository,
  command: string,
  confirmations: Confirmations,
): void {
  confirmations.set(keyOf(machine, main), command);
}
