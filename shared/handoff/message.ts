import { fenced } from '../fenced';
import { LOCAL } from '../workspace/inherit';

export interface Origin {
  label: string;
  environment: string;
  cwd: string;
}

/** A failure is told at the end, and a whole log would fill the agent's context. */
const MAX_OUTPUT = 16_000;

function where({ environment, cwd }: Origin): string {
  return environment === LOCAL ? `in ${cwd}` : `in ${cwd} on ${environment}`;
}

export function selectionMessage(origin: Origin, text: string): string {
  return `Look at this, from the pane "${origin.label}" ${where(origin)}:\n\n${fenced(text.trimEnd())}`;
}

export function failureMessage(
  origin: Origin,
  { line, code }: { line: string; code: number },
  { text, isCut }: { text: string; isCut: boolean },
): string {
  const head = `This command failed with status ${code}, ${where(origin)}:\n\n${fenced(line.trimEnd())}`;
  if (text.trim() === '') return `${head}\n\nIt printed nothing.`;
  const tail = text.slice(-MAX_OUTPUT).replace(/^[\udc00-\udfff]/, '');
  const label = isCut || tail !== text ? 'The end of its output' : 'Its output';
  return `${head}\n\n${label}:\n\n${fenced(tail.trimEnd())}`;
}
