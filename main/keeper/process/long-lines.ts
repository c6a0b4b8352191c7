/** Linux drops what a line holds beyond 4095 bytes. The rest is room for control characters. */
const MAX_LINE_BYTES = 4080;
/** How much is looked through for each write. */
const SLICE_BYTES = 8192;
const NEWLINE = 0x0a;
const RETURN = 0x0d;

/** How a terminal in canonical mode cuts its input into lines. */
export interface LineMode {
  endOfFile: number;
  returnEndsLine: boolean;
  /** Every character that has a meaning, such as erase and interrupt. */
  special: Uint8Array;
}

export interface LineDevice {
  write(bytes: Uint8Array): number;
  /** Null unless it is in canonical mode, with an end-of-file character. */
  lineMode(): LineMode | null;
  /** Whether what is handed over now would be read now. */
  isReaderWaiting(): boolean;
}

/**
 * Gets a line of any length to a reader in canonical mode. The end-of-file character, typed in the
 * middle of a line, hands over the line so far and is itself neither read nor echoed.
 */
export class LongLines {
  /** At least as many bytes as the kernel holds of the current line. */
  private length = 0;

  constructor(private readonly device: LineDevice) {}

  /** Gives the number of bytes taken. */
  write(bytes: Uint8Array): number {
    let taken = 0;
    while (taken < bytes.length) {
      const mode = this.device.lineMode();
      if (!mode) {
        this.length = 0;
        return taken + this.device.write(bytes.subarray(taken));
      }
      const count = this.writeSlice(bytes.subarray(taken, taken + SLICE_BYTES), mode);
      if (count === 0) break;
      taken += count;
    }
    return taken;
  }

  private writeSlice(bytes: Uint8Array, mode: LineMode): number {
    const { count } = this.measure(bytes, mode);
    if (count > 0) {
      const taken = this.device.write(bytes.subarray(0, count));
      this.length = this.measure(bytes.subarray(0, taken), mode).length;
      return taken;
    }
    // A reader that is behind may yet leave canonical mode, and would then see the character.
    if (!this.device.isReaderWaiting()) return 0;
    // It follows a plain byte, because on an empty line it would mean the end of the input.
    const taken = this.device.write(Uint8Array.of(bytes[0] ?? 0, mode.endOfFile));
    if (taken === 2) this.length = 0;
    return Math.min(taken, 1);
  }

  /** How many of these bytes fit before a line must be handed over, and its length by then. */
  private measure(bytes: Uint8Array, mode: LineMode): { count: number; length: number } {
    let { length } = this;
    let count = 0;
    for (; count < bytes.length; count++) {
      const byte = bytes[count] ?? 0;
      if (byte === NEWLINE || byte === mode.endOfFile || (byte === RETURN && mode.returnEndsLine)) {
        length = 0;
      } else if (length < MAX_LINE_BYTES || byte === RETURN || isSpecial(byte, mode)) length++;
      else break;
    }
    return { count, length };
  }
}

/** Zero stands for a character that is switched off. */
function isSpecial(byte: number, { special }: LineMode): boolean {
  return byte !== 0 && special.includes(byte);
}
