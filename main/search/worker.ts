import { parentPort, workerData } from 'node:worker_threads';
import { messageOf } from '../../shared/errors';
import type { IndexCall, IndexFiles, IndexReply } from './index-thread';
import { SearchIndex } from './search-index';

const { database, spool } = workerData as IndexFiles;
const index = new SearchIndex(database, spool);

parentPort?.on('message', ({ method, argument }: IndexCall) => {
  const reply = (message: IndexReply): void => parentPort?.postMessage(message, []);
  try {
    reply({ value: Reflect.apply(index[method], index, [argument]) });
  } catch (error) {
    reply({ error: messageOf(error) });
  }
  if (method === 'close') parentPort?.close();
});
