import { z } from 'zod';
import { UserError } from '../../../../shared/errors';
import type { Environment } from '../../../environments/environment';
import { connectExecutor, executorEndpoint } from '../../../exec-server/connect';
import { farUri } from '../../../exec-server/far-uri';
import { ExecutorRefusal } from '../../../exec-server/peer';
import type { Keeper } from '../../../keeper/api';

const metadataSchema = z.object({ isDirectory: z.boolean() });

/** Codex would take a missing folder, and tells nothing of why an executor did not start. */
export async function requireFarFolder(
  environment: Environment,
  folder: string,
  signal: AbortSignal,
): Promise<void> {
  const client = await connectExecutor(environment, { signal });
  try {
    const answer = await client.request('fs/getMetadata', { path: farUri(folder) });
    if (!metadataSchema.parse(answer).isDirectory) throw new UserError(`not a folder: ${folder}`);
  } catch (error) {
    if (!(error instanceof ExecutorRefusal)) throw error;
    throw new UserError(`cannot open the folder ${folder}: ${error.message}`);
  } finally {
    client.close();
  }
}

/** Codex takes only a URL, so a program gets a bridge in the keeper, which outlives main. */
export async function addressOf(
  environment: Environment,
  keeper: Keeper,
  pane: string,
): Promise<{ url: string; token?: string | undefined }> {
  const endpoint = await executorEndpoint(environment);
  // The address stays the same, so an old connection learns at once that its session is gone.
  return 'url' in endpoint ? endpoint : keeper.bridge(pane, environment.id, endpoint);
}
