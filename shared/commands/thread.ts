import { z } from 'zod';
import {
  choicesSchema,
  reviewTargetSchema,
  type Gauges,
  type ModelOption,
  type ThreadSummary,
} from '../agent/thread';
import { command, onPane, returns, type Command } from './command';
import { inCodex } from './situation';

function titled<Args extends z.ZodType>(title: string, args: Args): Command<Args, void> {
  return command({ title, group: 'Pane', when: inCodex, args, destroys: false });
}

const thread = z.string().min(1);

export const threadCommands = {
  'agent.newThread': titled('Codex: new thread', onPane),
  'agent.compact': titled('Codex: compact the thread', onPane),
  'agent.togglePlanMode': titled('Codex: turn plan mode on or off', onPane),
  'agent.fork': titled(
    'Codex: fork the thread into a split',
    onPane.extend({ thread: thread.optional() }),
  ),
  'thread.gauges': command({ args: onPane, result: returns<Gauges>(), destroys: false }),
  'thread.models': command({ args: onPane, result: returns<ModelOption[]>(), destroys: false }),
  'thread.choose': command({ args: onPane.extend({ choices: choicesSchema }), destroys: false }),
  'thread.list': command({
    args: onPane.extend({ search: z.string().optional() }),
    result: returns<ThreadSummary[]>(),
    destroys: false,
  }),
  /** `taken`: another program is writing to it, so it can only be forked. */
  'thread.resume': command({
    args: onPane.extend({ thread }),
    result: returns<'resumed' | 'focused' | 'taken'>(),
    destroys: false,
  }),
  'thread.review': command({
    args: onPane.extend({ target: reviewTargetSchema }),
    destroys: false,
  }),
};

export const threadViewCommands = {
  'agent.resumeThread': titled('Codex: resume an earlier thread…', onPane),
  'agent.review': titled('Codex: review…', onPane.extend({ instructions: z.string().optional() })),
  'agent.chooseModel': titled('Codex: choose the model…', onPane),
  'agent.chooseEffort': titled('Codex: choose the reasoning effort…', onPane),
  'agent.chooseSandbox': titled('Codex: choose the sandbox…', onPane),
  'agent.chooseApprovalPolicy': titled('Codex: choose when it asks…', onPane),
};
