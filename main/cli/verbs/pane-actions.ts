import type { Command } from 'commander';
import { run } from '../app-client';

const ACTIONS = [
  ['focus', 'pane.focus', 'show a pane, and give it the keyboard'],
  ['stop', 'pane.stop', "end a pane's process, and keep the pane and its output"],
  ['restart', 'pane.restart', "start a pane's process anew"],
  ['close', 'pane.close', "end a pane's process, and remove the pane"],
  ['interrupt', 'agent.interrupt', "end an agent's turn, and hold its queue"],
  ['release', 'agent.releaseQueue', "let an agent's held queue go on"],
] as const;

/** The verbs that take a pane and nothing else. */
export function paneActions(program: Command): void {
  for (const [verb, id, description] of ACTIONS) {
    program
      .command(verb)
      .description(description)
      .argument('<PANE>')
      .action(async (pane: string) => {
        await run(id, { pane });
      });
  }
}
