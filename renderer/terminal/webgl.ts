import type { WebglAddon } from '@xterm/addon-webgl';
import type { Terminal } from '@xterm/xterm';

/** Chromium drops the oldest of more than 16 contexts. */
const MAX_CONTEXTS = 12;

interface Lease {
  terminal: Terminal;
  /** Ends the use of its context, while it has one. */
  release?: () => void;
}

/** In the order of asking. Those past the limit wait, drawn by the DOM renderer. */
const leases = new Set<Lease>();

function grant(lease: Lease, Addon: typeof WebglAddon): void {
  const canvases = (): HTMLCanvasElement[] => [
    ...(lease.terminal.element?.querySelectorAll('canvas') ?? []),
  ];
  const others = new Set(canvases());
  const addon = new Addon();
  lease.release = () => addon.dispose();
  addon.onContextLoss(() => giveBack(lease));
  lease.terminal.loadAddon(addon);
  const contexts = canvases().map((each) => (others.has(each) ? null : each.getContext('webgl2')));
  lease.release = () => {
    addon.dispose();
    // Left to the garbage collector, it would still count against Chromium's limit.
    for (const context of contexts) context?.getExtension('WEBGL_lose_context')?.loseContext();
  };
}

async function serve(): Promise<void> {
  const { WebglAddon: Addon } = await import('@xterm/addon-webgl');
  for (const lease of [...leases].slice(0, MAX_CONTEXTS)) {
    try {
      if (!lease.release) grant(lease, Addon);
    } catch (error) {
      console.warn('Drawing without WebGL:', error);
      leases.delete(lease);
      lease.release?.();
    }
  }
}

function giveBack(lease: Lease): void {
  if (!leases.delete(lease)) return;
  lease.release?.();
  void serve();
}

/** Draws a visible terminal with WebGL if it can, until the lease is given back. */
export function leaseWebgl(terminal: Terminal): () => void {
  const lease = { terminal };
  leases.add(lease);
  void serve();
  return () => giveBack(lease);
}
