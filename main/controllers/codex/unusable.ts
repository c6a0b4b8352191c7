import { plain } from '../../../shared/agent/text';
import { UserError } from '../../../shared/errors';
import type { Exited } from '../../../shared/workspace/status';
import { FolderError } from '../../platform/require-folder';

/** Enough of stderr for a message with its cause, and little enough for one line. */
const REASON_LENGTH = 400;
const NO_APP_SERVER = /unexpected argument '--listen'|unrecognized subcommand 'app-server'/;

export class MissingCodex extends UserError {}

export class OutdatedCodex extends UserError {
  constructor(lack: string) {
    super(`this Codex is too old (it has no ${lack}): run \`npm install -g @openai/codex@latest\``);
  }
}

export type Ending = Pick<Exited, 'code' | 'reason' | 'cause'>;

/** For a run that Muntin gave up on, and so has no code of its own. */
export function endingOfError(error: unknown, reason: string): Ending {
  if (error instanceof FolderError) return { code: null, reason, cause: 'folder' };
  if (error instanceof MissingCodex) return { code: null, reason, cause: 'missing' };
  if (error instanceof OutdatedCodex) return { code: null, reason, cause: 'outdated' };
  return { code: null, reason };
}

export function endingOfExit(code: number, stderr: string): Ending {
  if (NO_APP_SERVER.test(stderr)) {
    return { code, reason: new OutdatedCodex('app-server --listen').message, cause: 'outdated' };
  }
  const said = plain(stderr).replace(/\s+/g, ' ').trim().slice(-REASON_LENGTH);
  if (said === '') return { code, reason: null };
  // After a signal or a clean exit, the last lines may be only old warnings.
  return { code, reason: code === 0 || code > 128 ? `Its last output: ${said}` : said };
}
