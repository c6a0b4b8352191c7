/** No shell gives these a meaning inside a word. */
const PLAIN = /^[\w/.,:+@-]+$/;

function octal(control: string): string {
  const code = control.charCodeAt(0);
  const utf8 = code < 0x80 ? [code] : [0xc2, code];
  return utf8.map((byte) => `\\${byte.toString(8).padStart(3, '0')}`).join('');
}

/**
 * A path as one word of a shell, with no control character that a terminal would act on. Quotes and
 * backslashes stand outside the quoted runs, where fish and the POSIX shells agree on them.
 */
export function quotePath(path: string, platform: string): string {
  // Windows allows no double quote in a name. PowerShell expands within them, and cmd knows no others.
  if (platform === 'win32') {
    return /[$`“”„]/.test(path) ? `'${path.replace(/['‘’‚‛]/g, '$&$&')}'` : `"${path}"`;
  }
  if (PLAIN.test(path)) return path;
  return path.replace(
    /(['\\])|(\p{Cc})|[^'\\\p{Cc}]+/gu,
    (run, escaped?: string, control?: string) =>
      escaped ? `\\${escaped}` : control ? `$'${octal(control)}'` : `'${run}'`,
  );
}
