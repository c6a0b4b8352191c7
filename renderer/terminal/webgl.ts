import type { WebglAddon } from '@xterm/addon-webgl';
import type { Terminal } from '@xterm/xterm';

/** Chromium drops the oldest of more than 16 contexts. */
const MAX_LEASES = 12;

let leases = 0;
let addonClass: Promise<typeof WebglAddon | null> | undefined;

/** Null without a GPU: WebGL in software is slower than the DOM renderer. */
async function loadAddon(): Promise<typeof WebglAddon | null> {
  const probe = new OffscreenCanvas(1, 1).getContext('webgl2', {
    failIfMajorPerformanceCaveat: true,
  });
  probe?.getExtension('WEBGL_lose_context')?.loseContext();
  return probe && (await import('@xterm/addon-webgl')).WebglAddon;
}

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
  (addonClass ??= loadAddon())
    .then((Addon) => {
      if (!Addon || !wanted || leases >= MAX_LEASES) return;
      addon = new Addon();
      leases++;
      addon.onContextLoss(giveBack);
      terminal.loadAddon(addon);
    })
    .catch(giveBack);
  return giveBack;
}
