import { END_SESSION } from '../../../shared/terminal/far-link';
import type { FarScreen } from './far-pty';
import { ASK_FOR_SCREEN, redraw, SCREEN_ANSWERS, STATE_PREFIX } from './tmux-redraw';

/** tmux's parser takes only so many words in a command. */
const KEYS_PER_COMMAND = 256;
const CODE_PREFIX = 'muntin-code ';
const ASK_FOR_CODE = `display-message -p "${CODE_PREFIX}#{@code}"`;
const PROMPT_MARK = '\x1b]133;A';
const PASTE_MODE = '\x1b[?2004';

interface Options {
  send(line: string): void;
  isResumed: boolean;
  endMark: string;
}

/**
 * Speaks tmux's control mode, which gives a program's output as it was written. So scrollback,
 * selection and marks are the pane's own, and tmux draws nothing and takes no key.
 */
export class TmuxControl {
  /** The far program's exit code, once it has ended. */
  code: number | undefined;
  /** The session has ended, as it was told to. */
  isOver = false;

  private partial = '';
  /** Commands wait until tmux has made the terminal raw. */
  private unsent: string[] | null = [];
  private block: { id: string; lines: string[] } | null = null;
  /** The answers that a redraw needs, while it is waited for. They hold all output until then. */
  private answers: string[][] | null;
  private outputTail = '';
  private isEnding = false;
  private hasMarks = false;

  constructor(
    private readonly options: Options,
    private readonly screen: FarScreen,
  ) {
    this.answers = options.isResumed ? [] : null;
    const { cols, rows } = screen.size();
    this.resize(cols, rows);
    if (!options.isResumed) return;
    this.send(ASK_FOR_SCREEN);
    this.send(ASK_FOR_CODE);
  }

  take(bytes: Buffer): void {
    const lines = (this.partial + bytes.toString('latin1')).split(/\r*\n/);
    this.partial = lines.pop() ?? '';
    let output = '';
    for (const line of lines) {
      if (this.block || !line.startsWith('%output ')) {
        this.show(output);
        output = '';
        this.takeNotice(line);
      } else if (!this.answers) output += unescapeOctal(line.slice(line.indexOf(' ', 8) + 1));
    }
    this.show(output);
  }

  type(bytes: Uint8Array): void {
    for (let at = 0; at < bytes.length; at += KEYS_PER_COMMAND) {
      const part = bytes.subarray(at, at + KEYS_PER_COMMAND);
      this.send(`send-keys -H ${Array.from(part, (byte) => byte.toString(16)).join(' ')}`);
    }
  }

  resize(cols: number, rows: number): void {
    this.send(`refresh-client -C ${cols},${rows}`);
  }

  end(): void {
    this.send(END_SESSION);
    this.isEnding = true;
  }

  private send(line: string): void {
    if (this.isEnding) return;
    if (this.unsent) this.unsent.push(line);
    else this.options.send(line);
  }

  private takeNotice(line: string): void {
    const [, word, id = ''] = /%(begin|end|error) (\d+ \d+) \d+$/.exec(line) ?? [];
    const { block } = this;
    if (!block) {
      this.isOver ||= this.isEnding && line.startsWith('%exit');
      if (word === 'begin') this.block = { id, lines: [] };
    } else if (word === 'begin' || id !== block.id) block.lines.push(line);
    else {
      this.block = null;
      this.takeAnswer(block.lines.map((each) => Buffer.from(each, 'latin1').toString()));
    }
    if (line.startsWith('%session-changed ') && !block) {
      for (const unsent of this.unsent ?? []) this.options.send(unsent);
      this.unsent = null;
    }
  }

  private takeAnswer(lines: string[]): void {
    const [first = ''] = lines;
    const { answers } = this;
    if (answers && (answers.length > 0 || first.startsWith(STATE_PREFIX))) {
      if (answers.push(lines) < SCREEN_ANSWERS) return;
      this.answers = null;
      const { text, folder } = redraw(answers, this.screen.history());
      if (folder) this.screen.onFolder(folder);
      this.screen.onOutput(Buffer.from(text));
    } else if (first.startsWith(CODE_PREFIX) && /\d$/.test(first)) {
      this.code = Number(first.slice(CODE_PREFIX.length));
      this.end();
    }
  }

  private show(output: string): void {
    if (!output) return;
    this.screen.onOutput(Buffer.from(output, 'latin1'));
    const text = this.outputTail + output;
    this.outputTail = text.slice(1 - this.options.endMark.length);
    if (text.includes(this.options.endMark)) this.send(ASK_FOR_CODE);
    // tmux cannot be asked for these, so it keeps notes for the next connection.
    if (!this.hasMarks && text.includes(PROMPT_MARK)) {
      this.hasMarks = true;
      this.send('set -g @marks 1');
    }
    const at = output.lastIndexOf(PASTE_MODE);
    if (at >= 0) this.send(`set -g @paste ${output[at + PASTE_MODE.length] === 'h' ? 1 : 0}`);
  }
}

function unescapeOctal(text: string): string {
  return text.replaceAll(/\\([0-7]{3})/g, (_, octal: string) =>
    String.fromCharCode(Number.parseInt(octal, 8)),
  );
}
