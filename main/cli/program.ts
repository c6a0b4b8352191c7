import { Command } from 'commander';
import { version } from '../../package.json';
import { addExamples } from './examples';
import { access } from './verbs/access';
import { agentLaunch } from './verbs/agent-launch';
import { ask } from './verbs/ask';
import { attach } from './verbs/attach';
import { completions } from './verbs/completions';
import { doctor } from './verbs/doctor';
import { events } from './verbs/events';
import { env } from './verbs/env';
import { inbox } from './verbs/inbox';
import { keys } from './verbs/keys';
import { layout } from './verbs/layout';
import { ls } from './verbs/ls';
import { mcp } from './verbs/mcp';
import { newPane } from './verbs/new';
import { open } from './verbs/open';
import { paneActions } from './verbs/pane-actions';
import { quit } from './verbs/quit';
import { read } from './verbs/read';
import { relay } from './verbs/relay';
import { rename } from './verbs/rename';
import { runVerb } from './verbs/run';
import { search } from './verbs/search';
import { send } from './verbs/send';
import { skills } from './verbs/skills';
import { status } from './verbs/status';
import { wait } from './verbs/wait';
import { worktree } from './verbs/worktree';

const VERBS = [
  open,
  newPane,
  ls,
  send,
  ask,
  keys,
  read,
  wait,
  search,
  runVerb,
  attach,
  events,
  paneActions,
  agentLaunch,
  relay,
  rename,
  layout,
  worktree,
  skills,
  inbox,
  access,
  env,
  mcp,
  completions,
  status,
  doctor,
  quit,
];

export function createProgram(): Command {
  const program = new Command('muntin')
    .description('Drive Muntin. PANE is an id, a unique name, or . for the calling pane.')
    .version(version)
    .helpCommand(true)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(text.replace(/^error:/, 'muntin:')) });
  for (const addVerb of VERBS) addVerb(program);
  addExamples(program);
  return program;
}
