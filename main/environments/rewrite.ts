import type { Variables } from '../platform/variables';
import type { Definition } from './definition';
import { farScript, forAnyShell, type FarCommand } from './far-script';
import { wslenv } from './wsl';

/** A command for this machine, and what it adds to the user's variables. */
export interface NearCommand {
  argv: string[];
  env: Variables;
}

/** Turns a command for an environment into one for this machine. */
export function rewrite(
  definition: Exclude<Definition, { kind: 'local' | 'execServer' }>,
  command: FarCommand,
  near: Variables = {},
): NearCommand {
  switch (definition.kind) {
    case 'ssh': {
      const line = forAnyShell(farScript(command));
      const options = [command.tty ? '-tt' : '-T', ...definition.args];
      return { argv: ['ssh', ...options, '--', definition.host, line], env: {} };
    }
    case 'command': {
      const prefix = command.tty ? definition.ttyCommand : definition.command;
      return { argv: [...prefix, 'sh', '-c', farScript(command)], env: {} };
    }
    case 'wsl': {
      const { env = {} } = command;
      const script = farScript({ ...command, env: {} });
      return {
        argv: ['wsl.exe', '-d', definition.distribution, '--cd', '~', '--exec', 'sh', '-c', script],
        env: { ...env, WSLENV: wslenv(Object.keys(env), near) },
      };
    }
  }
}
