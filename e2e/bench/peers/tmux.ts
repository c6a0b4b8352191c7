import { spawnSync } from 'node:child_process';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { quote, writeShell } from '../shell';
import { bare } from './bare';
import { environmentOf, SCROLLBACK, type Launch, type Peer } from './peer';

/** A server of its own, with no status line, shown in the bare terminal. */
export const tmux: Peer = {
  name: 'tmux in bare',
  needs: 'tmux',
  start: (launch) => bare.start(inTmux(launch)),
  open: (launch) => bare.open(inTmux(launch)),
};

function inTmux(launch: Launch): Launch {
  const folder = mkdtempSync(join(launch.folder, 'tmux-'));
  const [socket, config] = [join(folder, 'socket'), join(folder, 'config')];
  writeFileSync(config, `set -g status off\nset -g history-limit ${SCROLLBACK}\n`);
  launch.onEnd(() =>
    spawnSync('tmux', ['-S', socket, 'kill-server'], { env: environmentOf(launch) }),
  );
  const args = ['-u', '-S', socket, '-f', config, 'new-session', quote(launch.shell)];
  const script = `TERM=xterm-256color exec tmux ${args.map(quote).join(' ')}`;
  return { ...launch, shell: writeShell(folder, script) };
}
