import { existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import type { Endings } from './endings';
import type { Host, Launch, Look, Peer } from './peers/peer';
import type { Framebuffer } from './probes/framebuffer';
import { ROWS } from './probes/page-clock';
import type { Usage } from './probes/processes';
import { interactive, PROMPT, writeShell } from './shell';
import type { Files } from './workloads';

/** What every trial of a run shares. */
export interface Stage {
  host: Host;
  look: Look;
  scratch: string;
  files: Files;
  megabytes: number;
  framebuffer: Framebuffer | undefined;
}

/** One round of one measure in one peer. Whatever it launches is ended after it. */
export class Trial {
  constructor(
    readonly stage: Stage,
    readonly peer: Peer,
    readonly endings: Endings,
    readonly record: (row: string, value: number) => void,
  ) {}

  get screen(): Framebuffer {
    if (!this.stage.framebuffer) throw new Error("This measure reads Xvfb's screen, on Linux.");
    return this.stage.framebuffer;
  }

  freshFolder(): string {
    return mkdtempSync(join(this.stage.scratch, 'run-'));
  }

  /** A folder that later rounds get again, once `prepare` has succeeded in it. */
  async keptFolder(name: string, prepare: (folder: string) => Promise<void>): Promise<string> {
    const folder = join(this.stage.scratch, `${name}-${this.peer.name}`);
    const prepared = join(folder, 'prepared');
    if (existsSync(prepared)) return folder;
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder);
    await prepare(folder);
    this.endings.run();
    mkdirSync(prepared);
    return folder;
  }

  /** What a terminal needs to run `script` as its shell. */
  launch(script: string = interactive(), folder: string = this.freshFolder()): Launch {
    const { host, look } = this.stage;
    return { host, look, folder, shell: writeShell(folder, script), onEnd: this.endings.add };
  }

  /** The peer's page, with the keyboard at a prompt. */
  async openAtPrompt(): Promise<Page> {
    if (!this.peer.open) throw new Error(`${this.peer.name} has no page.`);
    const page = await this.peer.open(this.launch());
    await page.locator(ROWS).filter({ hasText: PROMPT }).click({ force: true });
    return page;
  }

  /** The sum under `row`, and each kind of process that adds to it in a row below. */
  recordUsage(row: string, figureOf: (part: keyof Usage) => number): void {
    this.record(row, figureOf('all'));
    for (const part of ['main', 'keeper', 'pages', 'helpers'] as const) {
      if (figureOf(part) !== 0) this.record(`${row}: ${part}`, figureOf(part));
    }
  }
}
