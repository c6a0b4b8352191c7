import { constants } from 'node:fs';
import { open } from 'node:fs/promises';
import type { AgentItem } from '../../../shared/agent/events';
import { imagesOf } from '../../../shared/agent/work-items';
import { UserError } from '../../../shared/errors';

/** Enough for a screenshot of a large display, and little enough for one message to the page. */
const MAX_MIB = 10;

/** By content, since a model chooses the name. SVG is left out: it is a document. */
const SIGNATURES = {
  png: /^.PNG\r\n/,
  jpeg: /^\xff\xd8\xff/,
  gif: /^GIF8/,
  webp: /^RIFF.{4}WEBP/s,
};

/** Reads a picture as a data URL, but only one that these items show. */
export async function transcriptImage(items: readonly AgentItem[], path: string): Promise<string> {
  if (!items.some((item) => imagesOf(item).includes(path))) {
    throw new UserError('the file is not in this transcript');
  }
  // Opening a named pipe would otherwise wait for a writer.
  const file = await open(path, constants.O_RDONLY | constants.O_NONBLOCK).catch((cause) => {
    throw new UserError('the file is gone or cannot be read', { cause });
  });
  try {
    const stats = await file.stat();
    if (!stats.isFile()) throw new UserError('it is not a file');
    if (stats.size > MAX_MIB * 1024 * 1024) throw new UserError(`the file is over ${MAX_MIB} MiB`);
    const { buffer, bytesRead } = await file.read(Buffer.alloc(stats.size), 0, stats.size, 0);
    const head = buffer.toString('latin1', 0, 12);
    const format = Object.entries(SIGNATURES).find(([, signature]) => signature.test(head))?.[0];
    if (!format) throw new UserError('the file is not a PNG, JPEG, GIF or WebP image');
    return `data:image/${format};base64,${buffer.toString('base64', 0, bytesRead)}`;
  } finally {
    await file.close();
  }
}
