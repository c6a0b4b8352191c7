import { codeOf, UserError } from '../../shared/errors';
import { waitUntilGone } from '../platform/process-gone';
import { PROTOCOL_VERSION } from './protocol';

/** The panes are held by a keeper that this build cannot drive. Only the user may end it. */
export class OtherKeeper extends UserError {
  readonly age: 'an older' | 'a newer';

  constructor(
    version: number,
    readonly pid: number,
  ) {
    const age = version < PROTOCOL_VERSION ? 'an older' : 'a newer';
    super(
      `Your panes still run in ${age} Muntin (protocol ${version}, process ${pid}), which this one ` +
        'cannot drive. Open that version to go on with them, or end them with "muntin quit --all", ' +
        'which keeps their layout and history.',
    );
    this.age = age;
  }

  /** Every version takes SIGTERM to mean: save each history, and end. */
  async end(): Promise<void> {
    try {
      process.kill(this.pid, 'SIGTERM');
    } catch (error) {
      if (codeOf(error) !== 'ESRCH') throw error;
    }
    await waitUntilGone(this.pid);
  }
}

/** Catches the failure of a shutdown that the user asked for. */
export async function endOtherKeeper(error: unknown): Promise<void> {
  if (!(error instanceof OtherKeeper)) throw error;
  await error.end();
}
