import type { WebglAddon } from '@xterm/addon-webgl';
import type { Terminal } from '@xterm/xterm';

/** Chromium drops the oldest of more than 16 contexts. */
const MAX_LEASES = 12;

let leases = 0;

/** Draws a visible terminal with WebGL if it can, until the lease is given back. */
export function leaseWebgl(terminal: Terminal): () => void {
  let addon: WebglAddon | undefined;
  let wanted = true;
  const giveBack = (): void => {
    wanted = false;
    if (addon) leases--;
    addon?.dispose();
    addon = undefined;
  };
  import('@xterm/addon-webgl')
    .then(({ WebglAddon: Addon }) => {
      if (!wanted || leases >= MAX_LEASES) return;
      addon = new Addon();
      leases++;
      addon.onContextLoss(giveBack);
      terminal.loadAddon(addon);
    })
    .catch(giveBack);
  return giveBack;
}
