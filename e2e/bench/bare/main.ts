// The baseline: what xterm.js and node-pty give when they are wired together with care.
import { join } from 'node:path';
import { app, BrowserWindow, MessageChannelMain, type MessagePortMain } from 'electron';
import { spawn } from 'node-pty';
import { CONFIG_VARIABLE, type BareConfig } from './config';

const COALESCE_MS = 4;
const BATCH_BYTES = 256 * 1024;
/** Enough unparsed output that the view never waits for the PTY to resume. */
const PAUSE_BYTES = 1024 * 1024;
const RESUME_BYTES = 512 * 1024;

const config = JSON.parse(process.env[CONFIG_VARIABLE] ?? '') as BareConfig;

/** Sends output in batches. The view answers with text to type, or a count of bytes parsed. */
function connect(port: MessagePortMain): void {
  const pty = spawn(config.shell, [], { cols: config.cols, rows: config.rows, encoding: null });
  let batch: Buffer[] = [];
  let batched = 0;
  let unparsed = 0;
  let timer: NodeJS.Timeout | undefined;

  const flush = (): void => {
    clearTimeout(timer);
    timer = undefined;
    if (batched === 0) return;
    port.postMessage(Buffer.concat(batch));
    unparsed += batched;
    batch = [];
    batched = 0;
    timer = setTimeout(flush, COALESCE_MS);
    if (unparsed > PAUSE_BYTES) pty.pause();
  };

  pty.onData((data) => {
    // With no encoding node-pty gives bytes, whatever its types say.
    batch.push(data as unknown as Buffer);
    batched += data.length;
    if (!timer || batched >= BATCH_BYTES) flush();
  });
  port.on('message', ({ data }: { data: string | number }) => {
    if (typeof data === 'string') return pty.write(data);
    unparsed -= data;
    if (unparsed < RESUME_BYTES) pty.resume();
  });
  port.start();
  app.on('will-quit', () => pty.kill());
}

void app.whenReady().then(async () => {
  const window = new BrowserWindow({
    width: config.width,
    height: config.height,
    useContentSize: true,
    autoHideMenuBar: true,
    webPreferences: { preload: join(__dirname, 'preload.js') },
  });
  await window.loadFile(join(__dirname, 'page', 'index.html'));
  const { port1, port2 } = new MessageChannelMain();
  window.webContents.postMessage('connect', config, [port2]);
  connect(port1);
});
