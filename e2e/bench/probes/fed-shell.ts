import { execFileSync } from 'node:child_process';
import { closeSync, openSync, readFileSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import type { Look } from '../peers/peer';
import { quote } from '../shell';
import { nextBar, type Framebuffer } from './framebuffer';

/** A shell that takes its commands from a pipe, so that any terminal is driven and timed alike. */
export class FedShell {
  /** For the terminal to run. */
  readonly script: string;
  private readonly pipe: number;
  private line: number | undefined;

  constructor(
    private readonly folder: string,
    private readonly screen: Framebuffer,
  ) {
    const path = join(folder, 'commands');
    execFileSync('mkfifo', [path]);
    // Open for reading too, so that opening does not wait for the shell.
    this.pipe = openSync(path, 'r+');
    this.script = `stty -opost -echo; while read -r line <&3; do eval "$line"; done 3< ${quote(path)}`;
  }

  /** Waits for the window, and for it to have the grid that every terminal must have. */
  async ready({ cols, rows }: Look): Promise<void> {
    const file = join(this.folder, 'grid');
    const wanted = `${rows} ${cols}`;
    await this.time(
      `for try in $(seq 100); do [ "$(stty size)" = '${wanted}' ] && break; sleep 0.1; done; ` +
        `stty size > ${quote(file)}`,
    );
    const grid = readFileSync(file, 'utf8').trim();
    if (grid !== wanted) throw new Error(`Its rows and columns are ${grid}, not ${wanted}.`);
    // A window that is new may yet move its text.
    this.line = undefined;
    await this.time('sleep 0.3');
  }

  /** Seconds until the window's pixels show a line that is printed, at the foot, after `command`. */
  async time(command: string): Promise<number> {
    const bar = nextBar();
    const file = join(this.folder, 'last-line');
    writeFileSync(file, `\x1b[999;1H\r\n${bar.text}`);
    const started = performance.now();
    writeSync(this.pipe, `${command}; cat ${quote(file)}\n`);
    this.line = await this.screen.waitFor(bar, this.line);
    return (performance.now() - started) / 1000;
  }

  close(): void {
    closeSync(this.pipe);
  }
}
