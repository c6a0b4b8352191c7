// A login's scripts print on the same streams as a command, so marks set the command's output apart.
import { randomUUID } from 'node:crypto';

/** No text has it, so a shell that traces the script does not print a mark. */
const EDGE = '\x1e';
/** An exit code, padded to this many digits, follows the closing mark of the output. */
const CODE_DIGITS = 3;

/** Passes on what a stream has between two marks. */
export class Between {
  hasOpened = false;
  /** What follows the closing mark, once that has come. */
  after: string | undefined;
  private held: Buffer = Buffer.alloc(0);

  constructor(
    private readonly opening: string,
    private readonly closing: string,
  ) {}

  take(chunk: Buffer): Buffer {
    const nothing = Buffer.alloc(0);
    if (this.after !== undefined) {
      this.after = (this.after + chunk.toString('latin1')).slice(0, CODE_DIGITS);
      return nothing;
    }
    let bytes = Buffer.concat([this.held, chunk]);
    if (!this.hasOpened) {
      const start = bytes.indexOf(this.opening);
      this.held = bytes.subarray(-this.opening.length);
      if (start < 0) return nothing;
      this.hasOpened = true;
      bytes = bytes.subarray(start + this.opening.length);
    }
    const end = bytes.indexOf(this.closing);
    if (end >= 0) {
      const from = end + this.closing.length;
      this.after = bytes.toString('latin1', from, from + CODE_DIGITS);
      return bytes.subarray(0, end);
    }
    const edge = bytes.indexOf(EDGE, Math.max(0, bytes.length - this.closing.length));
    const sure = edge < 0 ? bytes.length : edge;
    this.held = bytes.subarray(sure);
    return bytes.subarray(0, sure);
  }
}

/** The marks of one command. */
export class Frame {
  private readonly id = randomUUID();
  readonly stdout = new Between(`${EDGE}${this.id}[`, `${EDGE}${this.id}]`);
  readonly stderr = new Between(`${EDGE}${this.id}(`, `${EDGE}${this.id})`);

  /** Those of stderr are outermost, in case a prefix joins the two streams. */
  around(script: string): string {
    const mark = (sign: string): string => `printf '\\036${this.id}${sign}'`;
    return [
      `${mark('(')} >&2`,
      mark('['),
      `(${script}\n)`,
      `${mark(`]%0${CODE_DIGITS}d`)} $?`,
      `${mark(')')} >&2`,
    ].join('; ');
  }

  /** The command's own exit code, once it has ended. */
  get code(): number | undefined {
    const { after } = this.stdout;
    return after?.length === CODE_DIGITS ? Number(after) : undefined;
  }

  get isWhole(): boolean {
    return this.code !== undefined && this.stderr.after !== undefined;
  }
}

/** For a program that goes on speaking in lines. It is the same each time, as a bridge needs. */
export const START_MARK = `${EDGE}muntin-start`;

/** The new line on stderr keeps a login's last words out of the program's first. */
export function afterStartMark(script: string): string {
  return `echo >&2; printf '\\n\\036%s\\n' ${START_MARK.slice(1)}; ${script}`;
}
