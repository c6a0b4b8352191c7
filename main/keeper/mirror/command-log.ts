import {
  type CommandListener,
  type CommandOutput,
  Marks,
} from '../../../shared/terminal/marks/marks';
import type { Core } from '../../../shared/terminal/xterm-internals';

/** A mirror's marks, and a copy of the last output, which nothing drawn later can spoil. */
export class CommandLog {
  readonly marks: Marks;
  private copy: CommandOutput | null = null;

  constructor(core: Core, listener?: CommandListener) {
    this.marks = new Marks(core, {
      isLive: () => listener?.isLive() ?? false,
      onStart: (line, whole) => listener?.onStart(line, whole),
      onReplaced: () => (this.copy = null),
      onEnd: (code) => {
        this.copy = this.marks.lastOutput();
        listener?.onEnd(code);
      },
    });
  }

  lastOutput(): CommandOutput | null {
    return this.copy;
  }
}
