import type { TerminalFacts } from '../../keeper/api';
import { INTERRUPTED, REMOVED, type Reply } from '../agent/reply';
import type { Station } from '../terminal-agent/station';
import type { HookEvent } from './hook-events';
import { UNHEARD, unheardReply } from './unheard-reply';

/** Hooks take another way than reports, and may come this much later. */
const HOOK_LAG_MS = { local: 2000, far: 10_000 };

/** The answer is in the first `Stop` after the message is taken. An interrupted turn has none. */
export function followReply(
  { conversation, events, context, follower }: Station,
  message: string,
  settle: (reply: Reply) => void,
  wasQueued: boolean,
): () => void {
  /** With the serial of the report that the message was written under. */
  let taken: { serial: number | undefined } | undefined;
  if (wasQueued && !conversation.state.queue.some(({ id }) => id === message)) {
    taken = { serial: undefined };
  }
  let lag: NodeJS.Timeout | undefined;
  let isDone = false;

  const onFacts = ({ report }: Pick<TerminalFacts, 'report'>): void => {
    if (!taken || isDone || !report || report.serial === taken.serial) return;
    if (report.state === 'working' || report.state === 'blocked') {
      clearTimeout(lag);
      lag = undefined;
      return;
    }
    if (report.state === 'error') {
      return settle({ failure: ['its turn failed', report.message].filter(Boolean).join(': ') });
    }
    const unheard = report.state === 'done' ? UNHEARD : INTERRUPTED;
    if (report.state === 'done' && !follower) {
      // Claude waits for its hooks, so no `Stop` is to come.
      isDone = true;
      const from = taken.serial ?? context.status().agent?.launch?.at ?? 0;
      return void unheardReply(context.status(), from, report.serial).then(settle);
    }
    lag ??= setTimeout(() => settle(unheard), HOOK_LAG_MS[follower ? 'far' : 'local']);
  };
  const onTaken = (id: string, serial: number | undefined): void => {
    if (id !== message) return;
    taken = { serial };
    // With hooks off, the turn may be over by now.
    queueMicrotask(() => onFacts({ report: context.status().report ?? undefined }));
  };
  const onHook = (event: HookEvent): void => {
    if (!taken || isDone || event.agent_id !== undefined) return;
    const name = event.hook_event_name;
    if (name === 'Stop') settle({ answer: event.last_assistant_message ?? '' });
    else if (name === 'SessionEnd') settle({ failure: 'its conversation ended' });
    else if (name === 'UserPromptSubmit' && lag) settle(INTERRUPTED);
  };

  const unlisten = conversation.listen(() => {
    if (!taken && !conversation.state.queue.some(({ id }) => id === message)) settle(REMOVED);
  });
  // Ahead of the courier, so that the prompt that confirms this message is not taken for a later one.
  events.on('taken', onTaken).prependListener('hook', onHook).on('facts', onFacts);
  return () => {
    unlisten();
    clearTimeout(lag);
    events.off('taken', onTaken).off('hook', onHook).off('facts', onFacts);
  };
}
