const MARK = Buffer.from('\x1b]133;');
/** Enough for a mark's letter and an exit code. */
const HEAD_LENGTH = 8;
/** 128 plus a signal that suspends a job, on Linux or macOS. Such a job will want its modes. */
const SUSPENDED = { from: 145, to: 150 };

export interface PromptReturn {
  /** Where the mark begins. */
  at: number;
  outcome: 'failed' | 'suspended' | 'other';
}

/** The marks in a piece of output by which a shell says that it has the terminal again. */
export function promptReturns(bytes: Uint8Array): PromptReturn[] {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const found: PromptReturn[] = [];
  for (let at = buffer.indexOf(MARK); at >= 0; at = buffer.indexOf(MARK, at + MARK.length)) {
    const head = buffer.toString('latin1', at + MARK.length, at + MARK.length + HEAD_LENGTH);
    const match = /^(?:A|D(?:;(\d+))?)/.exec(head);
    if (match) found.push({ at, outcome: outcomeOf(Number(match[1] ?? 0)) });
  }
  return found;
}

function outcomeOf(code: number): PromptReturn['outcome'] {
  if (code >= SUSPENDED.from && code <= SUSPENDED.to) return 'suspended';
  return code === 0 ? 'other' : 'failed';
}
