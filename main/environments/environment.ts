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
import { rewrite, type NearCommand } from './rewrite';
import { MAX_BYTES, runLaunch, type RunOptions, type RunResult } from './run-launch';
import { SshClient } from './ssh-client';

/** What the catalogue lends to each of its environments. */
export interface Reach {
  ssh: SshClient;
  /** Whether the last attempt to connect failed. */
  isDown(): boolean;
}

/** A place where commands run. It turns a command into a command. */
export class Environment {
  constructor(
    readonly definition: Definition,
    readonly userVariables: () => Promise<Variables>,
    private readonly reach: Reach = { ssh: new SshClient(), isDown: () => false },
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
    const own = near ?? (await this.userVariables());
    const { argv, env: added } = await this.commandHere(definition, command, own);
    const cwd = isLocal ? expandHome(command.cwd ?? '~', THIS_HOST) : homedir();
    requireFolder(cwd);
    const env = layered(process.platform, own, added);
    const [name = '', ...args] = argv;
    const found = findProgram(name, env, cwd);
    if (!found) throw new UserError(`no such program on this machine: ${name}`);
    return { program: found.program, args: [...found.args, ...args], cwd, env };
  }

  /** Runs a short command there, with no terminal. */
  async run(command: FarCommand, options: RunOptions = {}): Promise<RunResult> {
    if (this.definition.kind === 'execServer') {
      const endpoint = await resolveAddress(this.definition.address, await this.userVariables());
      return runOnExecutor(endpoint, command, {
        ...options,
        maxBytes: options.maxBytes ?? MAX_BYTES,
      });
    }
    // Once a host has failed, or the user has cancelled, only connecting anew asks again.
    const prompts = command.prompts ?? (this.reach.isDown() ? 'never' : 'dialog');
    return runLaunch(await this.launch({ ...command, prompts }), options);
  }

  private async commandHere(
    definition: Exclude<Definition, { kind: 'execServer' }>,
    command: FarCommand,
    near: Variables,
  ): Promise<NearCommand> {
    if (definition.kind === 'local') return { argv: command.argv, env: command.env ?? {} };
    if (definition.kind !== 'ssh') return rewrite(definition, command, near);
    const prompts = command.prompts ?? (command.tty ? 'terminal' : 'dialog');
    const prepared = await this.reach.ssh.prepare(definition, prompts, near);
    return { argv: rewrite(prepared.definition, command).argv, env: prepared.env };
  }
}
