/** Enough for an ordinary screen without growing. */
const INITIAL_BYTES = 16 * 1024;
const MAX_BYTES_PER_UTF16_UNIT = 3;

const encoder = new TextEncoder();

/** A growing run of UTF-8. A long history is a million cells, too many to join as strings. */
export class Output {
  private bytes = new Uint8Array(INITIAL_BYTES);
  private length = 0;

  byte(value: number): void {
    if (this.length === this.bytes.length) this.grow(1);
    this.bytes[this.length++] = value;
  }

  text(text: string): void {
    // Most of it is short and ASCII, where a call to the encoder costs more than this loop.
    let index = 0;
    while (index < text.length && text.charCodeAt(index) < 0x80) {
      this.byte(text.charCodeAt(index++));
    }
    if (index === text.length) return;
    const needed = text.length * MAX_BYTES_PER_UTF16_UNIT;
    if (this.length + needed > this.bytes.length) this.grow(needed);
    this.length += encoder.encodeInto(text.slice(index), this.bytes.subarray(this.length)).written;
  }

  finish(): Uint8Array {
    return this.bytes.slice(0, this.length);
  }

  private grow(needed: number): void {
    const grown = new Uint8Array(this.bytes.length * 2 + needed);
    grown.set(this.bytes);
    this.bytes = grown;
  }
}
