import { closeSync, constants, openSync, rmSync, writeFileSync, writeSync } from 'node:fs';

/** The process of one `PermissionRequest` hook. An answer reaches that process or none. */
export class WaitingHook {
  readonly #file: string;

  constructor(eventFile: string) {
    this.#file = eventFile;
  }

  isWaiting(): boolean {
    return this.#withPipe(() => {});
  }

  /** With no reply, Claude's own dialog decides. False if the hook had gone. */
  release(reply?: object): boolean {
    const wasWaiting = this.#withPipe((pipe) => {
      if (reply) writeFileSync(`${this.#file}.reply`, JSON.stringify(reply), { mode: 0o600 });
      writeSync(pipe, '\n');
    });
    for (const suffix of ['', '.pipe', ...(wasWaiting ? [] : ['.reply'])]) {
      rmSync(this.#file + suffix, { force: true });
    }
    return wasWaiting;
  }

  /** A pipe with no reader cannot be opened, which is truer than any pid. */
  #withPipe(use: (pipe: number) => void): boolean {
    let pipe: number | undefined;
    try {
      pipe = openSync(`${this.#file}.pipe`, constants.O_WRONLY | constants.O_NONBLOCK);
      use(pipe);
      return true;
    } catch (error) {
      const { code = '' } = error as NodeJS.ErrnoException;
      if (['ENXIO', 'ENOENT', 'EPIPE'].includes(code)) return false;
      throw error;
    } finally {
      if (pipe !== undefined) closeSync(pipe);
    }
  }
}
