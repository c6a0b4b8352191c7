import path from 'node:path';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { PANE_KINDS, type PaneKind } from '../../../shared/workspace/pane';
import { run } from '../app-client';
import { EXIT, Exit } from '../exit';
import { print, warn } from '../output';

interface Options {
  kind?: PaneKind;
  name?: string;
  cwd?: string;
  on?: string[];
  env?: Record<string, string>;
  right?: string;
  down?: string;
}

function addVariable(pair: string, earlier?: Record<string, string>): Record<string, string> {
  const at = pair.indexOf('=');
  if (at < 1) throw new InvalidArgumentError('Give it as NAME=VALUE.');
  return { ...earlier, [pair.slice(0, at)]: pair.slice(at + 1) };
}

export function newPane(program: Command): void {
  program
    .command('new')
    .description('open a pane, by default in a new tab, and print its id once it has started')
    .argument('[ARGV...]', 'after --, a command to run; for an agent, extra arguments')
    .addOption(
      new Option('--kind <KIND>', 'shell, or command if ARGV is given').choices(PANE_KINDS),
    )
    .option('--name <NAME>', 'a name to use in place of the id')
    .option('--cwd <DIR>', 'the folder to start in (default: this one)')
    .option('--on <ENV>', 'where it runs (default: local)', (id: string, earlier?: string[]) => [
      ...(earlier ?? []),
      id,
    ])
    .option('--env <K=V>', 'set a variable; can be repeated', addVariable)
    .addOption(new Option('--right <PANE>', 'split that pane to the right').conflicts('down'))
    .option('--down <PANE>', 'split that pane downwards')
    .action(async (argv: string[], options: Options) => {
      const kind = options.kind ?? (argv.length > 0 ? 'command' : 'shell');
      if (kind === 'command' && argv.length === 0) {
        throw new Exit(EXIT.usage, 'a command pane needs a command: muntin new -- COMMAND');
      }
      const target = options.right ?? options.down;
      const side = options.right === undefined ? 'down' : 'right';
      const { id, problems } = await run('pane.new', {
        kind,
        name: options.name,
        cwd: path.resolve(options.cwd ?? '.'),
        argv,
        env: options.env,
        environments: options.on,
        beside: target === undefined ? undefined : { pane: target, side },
      });
      print(id);
      warn(problems);
    });
}
