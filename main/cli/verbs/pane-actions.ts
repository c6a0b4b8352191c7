import type { Command } from 'commander';
import { run } from '../app-client';
import { ignoreMemoryOption, ignoresMemory } from '../ignore-memory';

const ACTIONS = [
  ['focus', 'pane.focus', 'show a pane, and give it the keyboard'],
  ['stop', 'pane.stop', "end a pane's process, and keep the pane and its output"],
  ['relaunch', 'agent.relaunch', 'bring back the agent that has exited in a pane'],
  ['close', 'pane.close', "end a pane's process, and remove the pane"],
  ['interrupt', 'agent.interrupt', "end an agent's turn, and hold its queue"],
  ['release', 'agent.releaseQueue', "let an agent's held queue go on"],
] as const;

/** The verbs that take a pane and little else. */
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
  program
    .command('restart')
    .description("start a pane's process anew")
    .argument('<PANE>')
    .addOption(ignoreMemoryOption())
    .action(async (pane: string, options: { ignoreMemory?: boolean }) => {
      await run('pane.restart', { pane, ignoreMemory: ignoresMemory(options) });
    });
}
