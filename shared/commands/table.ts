import { accessCommands } from './access';
import { agentCommands } from './agent';
import { agentLifecycleCommands } from './agent-lifecycle';
import { appCommands } from './app';
import { arrangeCommands } from './arrange';
import type { Command } from './command';
import { composerCommands, draftCommands } from './composer';
import { drivingCommands } from './driving';
import { catalogueCommands } from './environments';
import { focusCommands } from './focus';
import { inboxCommands, inboxViewCommands } from './inbox';
import { markCommands, markViewCommands } from './marks';
import { moveCommands } from './move';
import { settingsCommands, settingsViewCommands } from './settings';
import { paletteCommands, paletteViewCommands } from './palette';
import { paneCommands } from './pane';
import { windowCommands } from './window';
import { closingCommands } from './closing';
import { namingCommands } from './naming';
import { savedLayoutCommands, savedLayoutViewCommands } from './saved-layout';
import { searchCommands, searchViewCommands } from './search';
import { skillCommands, skillViewCommands } from './skills';
import { streamCommands } from './streams';
import { tabCommands, tabViewCommands } from './tab';
import { selectionCommands, selectionViewCommands } from './selection';
import { teamworkCommands } from './teamwork';
import { threadCommands, threadViewCommands } from './thread';
import { transcriptCommands } from './transcript';
import { editCommands } from './edit';
import { linkCommands } from './link';
import { profileCommands, profileViewCommands } from './profiles';
import { readingCommands } from './reading';
import { relaunchCommands } from './relaunch';
import { reviewCommands } from './review';
import { startingCommands } from './starting';
import { handoffViewCommands } from './handoff';
import { worktreeCommands, worktreeViewCommands } from './worktrees';
import { keyCommands } from './keys';

/** The commands that main runs, for a window or for the CLI. */
export const mainCommands = {
  ...tabCommands,
  ...paneCommands,
  ...catalogueCommands,
  ...profileCommands,
  ...startingCommands,
  ...relaunchCommands,
  ...worktreeCommands,
  ...focusCommands,
  ...arrangeCommands,
  ...moveCommands,
  ...windowCommands,
  ...closingCommands,
  ...namingCommands,
  ...markCommands,
  ...drivingCommands,
  ...streamCommands,
  ...savedLayoutCommands,
  ...agentCommands,
  ...teamworkCommands,
  ...agentLifecycleCommands,
  ...inboxCommands,
  ...accessCommands,
  ...composerCommands,
  ...draftCommands,
  ...skillCommands,
  ...threadCommands,
  ...searchCommands,
  ...selectionCommands,
  ...settingsCommands,
  ...linkCommands,
  ...reviewCommands,
  ...transcriptCommands,
  ...paletteCommands,
  ...appCommands,
};

/** The commands that the page runs itself, because they act on what only it knows. */
const viewCommands = {
  ...savedLayoutViewCommands,
  ...tabViewCommands,
  ...threadViewCommands,
  ...selectionViewCommands,
  ...skillViewCommands,
  ...paletteViewCommands,
  ...profileViewCommands,
  ...worktreeViewCommands,
  ...handoffViewCommands,
  ...inboxViewCommands,
  ...editCommands,
  ...readingCommands,
  ...searchViewCommands,
  ...markViewCommands,
  ...keyCommands,
  ...settingsViewCommands,
};

export type MainCommands = typeof mainCommands;
export type MainCommandId = keyof MainCommands;
export type AllCommands = MainCommands & typeof viewCommands;
export type ViewCommandId = keyof typeof viewCommands;
export type CommandId = MainCommandId | ViewCommandId;

/** The one table: keys, the CLI and the reference all derive from it. */
export const commands: Record<CommandId, Command> = { ...mainCommands, ...viewCommands };

export function isMainCommand(id: string): id is MainCommandId {
  return Object.hasOwn(mainCommands, id);
}

export function isCommand(id: string): id is CommandId {
  return Object.hasOwn(commands, id);
}

export const COMMAND_IDS: CommandId[] = Object.keys(commands).filter(isCommand);
