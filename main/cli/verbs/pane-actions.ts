import type { Command } from 'commander';
import { run } from '../app-client';
import { ignoreMemoryOption, ignoresMemory } from '../ignore-memory';

const ACTIONS = [
  ['focus', 'pane.focus', 'show a pane, and give it the keyboard'],
  ['stop', 'pane.stop', "end a pane's process, and keep the pane and its output"],
  ['close', 'pane.close', "end a pane's process, and remove the pane"],
  ['interrupt', 'agent.interrupt', "end an agent's turn, and hold its queue"],
  ['release', 'agent.releaseQueue', "let an agent's held queue go on"],
] as const;

const STARTS = [
  ['restart', 'pane.restart', "start a pane's process anew"],
  ['relaunch', 'agent.relaunch', "bring back a pane's agent, in the shell that it left"],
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
  for (const [verb, id, description] of STARTS) {
    program
      .command(verb)
      .description(description)
      .argument('<PANE>')
      .addOption(ignoreMemoryOption())
      .action(async (pane: string, options: { ignoreMemory?: boolean }) => {
        await run(id, { pane, ignoreMemory: ignoresMemory(options) });
      });
  }
}
