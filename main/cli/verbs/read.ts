import type { Command } from 'commander';
import { run } from '../app-client';
import { print } from '../output';

export function read(program: Command): void {
  program
    .command('read')
    .description("print a terminal's screen, or an agent's transcript, as plain text")
    .argument('<PANE>')
    .option('--history', 'all that is kept, not only the screen')
    .action(async (pane: string, { history }: { history?: boolean }) => {
      const { text } = await run('pane.read', { pane, scope: history ? 'history' : 'screen' });
      print(text ?? '');
    });
}
