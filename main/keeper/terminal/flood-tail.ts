import type { ScrollCount } from '../mirror/scroll-counter';
import type { HistoryRecord } from './history-format';
import type { Screen } from './screen';

/** Holds the default scrollback at 200 bytes a line. */
const STRETCH_BYTES = 2 * 1024 * 1024;

export interface HistorySource extends Screen {
  scrollCount(): ScrollCount;
}

/** A screen, and the output that followed it. */
interface Stretch {
  from: ScrollCount;
  screen: HistoryRecord;
  output: Uint8Array[];
  length: number;
}

/**
 * The end of a flood. A full snapshot holds up every pane for a tenth of a second, but a flood soon
 * replaces the whole scrollback, and then its last bytes say the same at the cost of a copy.
 */
export class FloodTail {
  private earlier: Stretch | undefined;
  private latest: Stretch | undefined;

  constructor(private readonly source: HistorySource) {}

  /** Call once the mirror has taken these bytes. */
  add(bytes: Uint8Array): void {
    const { latest } = this;
    latest?.output.push(Buffer.from(bytes));
    if (latest && (latest.length += bytes.length) < STRETCH_BYTES) return;
    this.earlier = latest;
    const screen = this.source.snapshot('screen');
    this.latest = { from: this.source.scrollCount(), screen, output: [], length: 0 };
  }

  /** A record that rebuilds the whole terminal, or null if older lines are still in it. */
  record(): HistoryRecord | null {
    const { epoch, total, held } = this.source.scrollCount();
    const stretches = [this.earlier, this.latest].filter((stretch) => stretch !== undefined);
    const needed = stretches.findLastIndex(
      ({ from }) => from.epoch === epoch && total - from.total >= held,
    );
    const first = stretches[needed];
    // Only a sequence with no end makes a screen this large, and the file has a cap to keep.
    if (!first || first.screen.bytes.length > STRETCH_BYTES) return null;
    const output = stretches.slice(needed).flatMap((stretch) => stretch.output);
    return { ...first.screen, bytes: Buffer.concat([first.screen.bytes, ...output]) };
  }

  clear(): void {
    this.earlier = this.latest = undefined;
  }
}
