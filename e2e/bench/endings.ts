import { messageOf } from '../../shared/errors';

/** What must be undone after a trial. It is synchronous, so that it can run as the process exits. */
export class Endings {
  private readonly pending: (() => void)[] = [];

  readonly add = (end: () => void): void => void this.pending.push(end);

  /** Oldest first. */
  readonly run = (): void => {
    for (const end of this.pending.splice(0)) {
      try {
        end();
      } catch (error) {
        console.error(`Could not tidy up: ${messageOf(error)}`);
      }
    }
  };
}
