import '@fontsource/jetbrains-mono/400.css';
import '@xterm/xterm/css/xterm.css';
import { UnicodeGraphemesAddon } from '@xterm/addon-unicode-graphemes';
import { Terminal } from '@xterm/xterm';
import type { BareConfig } from './config';

async function open(config: BareConfig, port: MessagePort): Promise<void> {
  const { cols, rows, scrollback, fontFamily, fontSize } = config;
  await document.fonts.load(`${fontSize}px ${fontFamily}`);
  const terminal = new Terminal({
    cols,
    rows,
    scrollback,
    fontFamily,
    fontSize,
    allowProposedApi: true,
  });
  terminal.loadAddon(new UnicodeGraphemesAddon());
  terminal.open(document.body);
  terminal.focus();
  terminal.onData((text) => port.postMessage(text));
  port.onmessage = ({ data }: MessageEvent<Uint8Array>) => {
    terminal.write(data, () => port.postMessage(data.length));
  };
}

window.addEventListener('message', ({ data, ports: [port] }: MessageEvent<BareConfig>) => {
  if (port) void open(data, port);
});
