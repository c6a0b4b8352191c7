import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { homedir } from 'node:os';
import { UserError } from '../../shared/errors';
import { resolveAddress } from '../exec-server/endpoint';
import { relayLaunch } from '../exec-server/relay-order';
import { runOnExecutor } from '../exec-server/run';
import type { Launch } from '../keeper/api';
import { findProgram } from '../platform/find-program';
import { expandHome, THIS_HOST } from '../platform/host';
import { requireFolder } from '../platform/require-folder';
import { layered, type Variables } from '../platform/variables';
import type { Definition } from './definition';
import type { FarCommand } from './far-script';
import { rewrite } from './rewrite';

export interface RunOptions {
  input?: string | Uint8Array;
  signal?: AbortSignal | undefined;
  /** The command is ended once it has printed more. */
  maxBytes?: number;
}

export interface RunResult {
  /** Null when it was ended. */
  code: number | null;
  stdout: Buffer;
  stderr: string;
  isCut: boolean;
}

const MAX_BYTES = 32 * 1024 * 1024;
const MAX_STDERR = 8192;

/** A place where commands run. It turns a command into a command. */
export class Environment {
  constructor(
    readonly definition: Definition,
    readonly userVariables: () => Promise<Variables>,
  ) {}

  get id(): string {
    return this.definition.id;
  }

  /** What the keeper starts here to run the command there. `near` is for that process itself. */
  async launch(command: FarCommand, near?: Variables): Promise<Launch> {
    const { definition } = this;
    if (definition.kind === 'execServer') {
      const variables = await this.userVariables();
      const endpoint = await resolveAddress(definition.address, variables);
      return relayLaunch(endpoint, command, near ?? variables);
    }
    const isLocal = definition.kind === 'local';
    const { argv, env: added = {} } = isLocal ? command : rewrite(definition, command);
    const cwd = isLocal ? expandHome(command.cwd ?? '~', THIS_HOST) : homedir();
    requireFolder(cwd);
    const env = layered(process.platform, near ?? (await this.userVariables()), added);
    const [name = '', ...args] = argv;
    const found = findProgram(name, env, cwd);
    if (!found) throw new UserError(`no such program on this machine: ${name}`);
    return { program: found.program, args: [...found.args, ...args], cwd, env };
  }

  /** Runs a short command there, with no terminal. */
  async run(command: FarCommand, options: RunOptions = {}): Promise<RunResult> {
    const { input, signal, maxBytes = MAX_BYTES } = options;
    if (this.definition.kind === 'execServer') {
      const endpoint = await resolveAddress(this.definition.address, await this.userVariables());
      return runOnExecutor(endpoint, command, { ...options, maxBytes });
    }
    const { program, args, cwd, env } = await this.launch(command);
    const child = spawn(program, args, { cwd, env, signal, windowsHide: true });
    const chunks: Buffer[] = [];
    let length = 0;
    let stderr = '';
    child.stdout.on('data', (chunk: Buffer) => {
      if (length <= maxBytes) chunks.push(chunk);
      length += chunk.length;
      if (length > maxBytes) child.kill('SIGKILL');
    });
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      stderr = (stderr + text).slice(-MAX_STDERR);
    });
    // A command need not read its input.
    child.stdin.on('error', () => {}).end(input);
    await once(child, 'close');
    const stdout = Buffer.concat(chunks).subarray(0, maxBytes);
    return { code: child.exitCode, stdout, stderr, isCut: length > maxBytes };
  }
}
