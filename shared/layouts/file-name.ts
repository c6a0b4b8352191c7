import { UserError } from '../errors';

/** Most file systems take 255 bytes, and a character can be four. */
const MAX_LENGTH = 60;

/** The one file in the layouts folder that a typed name stands for. It is valid on every system. */
export function layoutFileName(typed: string): string {
  const name = typed
    .trim()
    .replace(/\.jsonc?$/i, '')
    .replaceAll(/[\\/:*?"<>|\p{Cc}]+/gu, '-')
    .replaceAll(/^[-.~\s]+|[-.\s]+$/g, '')
    .replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i, '$1_');
  if (name === '') throw new UserError('type a name for the layout');
  if (name.length > MAX_LENGTH) {
    throw new UserError(`a layout’s name can have ${MAX_LENGTH} characters at most`);
  }
  return `${name}.json`;
}
