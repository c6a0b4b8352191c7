import type { ArgsOf } from '../../shared/commands/command';
import {
  isMainCommand,
  type CommandId,
  type MainCommandId,
  type MainCommands,
} from '../../shared/commands/table';
import { runCommand } from '../bridge/connection';
import { showFailure } from '../workspace/notices';
import { viewHandlers } from './view-handlers';

/** Runs a command as its key would. A refusal is shown to the user. */
export async function invoke(id: CommandId): Promise<void> {
  try {
    await (isMainCommand(id) ? runCommand(id, {}) : viewHandlers[id]());
  } catch (error) {
    showFailure(error);
  }
}

/** Runs a command for a click. A refusal is shown to the user. */
export function act<Id extends MainCommandId>(id: Id, args: ArgsOf<MainCommands[Id]>): void {
  runCommand(id, args).catch(showFailure);
}
