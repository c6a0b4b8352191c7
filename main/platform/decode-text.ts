import { UserError } from '../../shared/errors';

/** The text of a file that the user wrote, without its byte order mark. Nothing is guessed. */
export function decodeText(bytes: Buffer): string {
  // Windows PowerShell writes UTF-16.
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)] ?? 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new UserError('it is not UTF-8 text; save it as that');
  }
}
