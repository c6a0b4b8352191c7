import { harmless } from '../../../shared/terminal/paste';

export interface Recipient {
  kind: 'claude' | 'other';
  isPasteBracketed: boolean;
  /** Its input box may hold text that the user has said to go on without. */
  hasDraft: boolean;
}

/** Claude Code trims a prompt before it looks for these, so a leading space would not do. */
const COMMAND = /^(?:[!/&]|(?:exit|quit|:w?q!?)$)/i;

/** Claude Code wraps a paste of over 800 UTF-16 units in a tag. */
const PIECE = /[^]{1,350}/gu;
/** A paste that holds a picture's whole name is turned into an attachment, and swallows Enter. */
const BEFORE_PICTURE_TYPE = /(?<=\.)(?=png|jpe?g|gif|webp)/i;
const NEW_LINE = '\x1b[13;2u';

/** Ctrl+E, Ctrl+K and Ctrl+U each act on one row of the input box, or on one line end. */
const CUTS = 400;
const CUT_DRAFT = ['\x05', '\x0b', '\x15'];
const CUT_CLAUDE_DRAFT = ['\x1b[101;5u', '\x1b[107;5u', '\x1b[117;5u'];

/** A message as its agent gets it: with no control character, and never as a command. */
export function promptOf(text: string): string {
  const prompt = harmless(text).replaceAll(/\r\n?/g, '\n').trim();
  return COMMAND.test(prompt) ? `Message: ${prompt}` : prompt;
}

/** An agent may expand tabs, and compose accents. */
export function isSamePrompt(one: string, other: string): boolean {
  return essence(one) === essence(other);
}

/** The input that submits a prompt. */
export function messageKeys(prompt: string, to: Recipient): string {
  const cuts = to.kind === 'claude' ? CUT_CLAUDE_DRAFT : CUT_DRAFT;
  const cut = to.hasDraft ? cuts.map((key) => key.repeat(CUTS)).join('') : '';
  // Enter after a backslash only starts another line.
  const text = prompt.endsWith('\\') ? `${prompt} ` : prompt;
  return `${cut}${typed(text, to)}\r`;
}

function typed(text: string, { kind, isPasteBracketed }: Recipient): string {
  if (kind === 'claude') return text.split('\n').map(pastedInPieces).join(NEW_LINE);
  return isPasteBracketed ? pasted(text) : text.replaceAll(/[\n\t]/g, ' ');
}

function pastedInPieces(line: string): string {
  const pieces = line.split(BEFORE_PICTURE_TYPE).flatMap((part) => part.match(PIECE) ?? []);
  return pieces.map(pasted).join('');
}

function pasted(text: string): string {
  return `\x1b[200~${text}\x1b[201~`;
}

function essence(text: string): string {
  return text.normalize().replaceAll(/\s/g, '');
}
