// Opening a server and its thread. Every step is safe to repeat, since a new main cannot know how
// far the last one came.
import { version } from '../../../package.json';
import type { TurnEnvironmentParams } from './generated';
import type { CodexTurn } from './protocol';
import { Refusal, type Rpc } from './rpc';

/** A reattach seldom misses more than one turn, and a turn can hold megabytes of output. */
const TURNS_PER_PAGE = 2;

export interface OpenThread {
  id: string;
  /** From the last turn that was known onwards, oldest first. */
  turns: CodexTurn[];
  awaitsApproval: boolean;
}

export async function initialize(rpc: Rpc): Promise<{ signedIn: boolean }> {
  await unlessRefused(
    /already initialized/i,
    rpc.request('initialize', {
      clientInfo: { name: 'muntin', title: 'Muntin', version },
      capabilities: { experimentalApi: true, requestAttestation: false },
    }),
  );
  rpc.notify('initialized');
  // Signed out, Codex would accept turns and fail them slowly.
  const { account, requiresOpenaiAuth } = await rpc.request('account/read', {});
  return { signedIn: Boolean(account) || !requiresOpenaiAuth };
}

/** No sandbox or approval policy is sent, here or anywhere: the user's Codex settings decide. */
export async function startThread(rpc: Rpc, place: TurnEnvironmentParams): Promise<OpenThread> {
  const { thread } = await rpc.request('thread/start', { environments: [place] });
  return { id: thread.id, turns: [], awaitsApproval: false };
}

/** Null when Codex has no such thread. */
export async function resumeThread(
  rpc: Rpc,
  threadId: string,
  knownTurn: string | null,
): Promise<OpenThread | null> {
  const paging = { limit: TURNS_PER_PAGE, itemsView: 'full', sortDirection: 'desc' } as const;
  // Only this first page has the running turn's unfinished items, such as a patch that waits.
  const resumed = await unlessRefused(
    /no rollout found/i,
    rpc.request('thread/resume', { threadId, excludeTurns: true, initialTurnsPage: paging }),
  );
  if (!resumed) {
    // A thread is saved with its first turn. Until then only the server that made it knows it.
    const unsaved = await unlessRefused(/./, rpc.request('thread/read', { threadId }));
    const isLive = unsaved !== null && unsaved.thread.status.type !== 'notLoaded';
    return isLive ? { id: threadId, turns: [], awaitsApproval: false } : null;
  }

  const newestFirst: CodexTurn[] = [];
  let page = resumed.initialTurnsPage;
  while (page) {
    const known = page.data.findIndex((turn) => turn.id === knownTurn);
    newestFirst.push(...(known < 0 ? page.data : page.data.slice(0, known + 1)));
    const cursor = known < 0 ? page.nextCursor : null;
    page = cursor ? await rpc.request('thread/turns/list', { threadId, cursor, ...paging }) : null;
  }
  return {
    id: threadId,
    turns: newestFirst.toReversed(),
    awaitsApproval: resumed.thread.status.activeFlags?.includes('waitingOnApproval') ?? false,
  };
}

/** Nearly every refusal has the same code, so only its words tell which it is. */
export async function unlessRefused<Value>(
  words: RegExp,
  request: Promise<Value>,
): Promise<Value | null> {
  try {
    return await request;
  } catch (error) {
    if (error instanceof Refusal && words.test(error.message)) return null;
    throw error;
  }
}
