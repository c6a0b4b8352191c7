/** No shell gives these a meaning inside a word. */
const PLAIN = /^[\w/.,:+@-]+$/;

/**
 * printf is the one way that bash, zsh, dash and fish share. It takes the whole path, since fish
 * misreads quotes after a substitution. A final newline would be dropped, and has no shared form.
 */
function quoteWithControls(path: string): string {
  const octal = encodeURI(path).replace(/%(..)|[^\w/.]/g, (other, hex?: string) => {
    const byte = hex ? parseInt(hex, 16) : other.charCodeAt(0);
    return `\\${byte.toString(8).padStart(3, '0')}`;
  });
  return path.endsWith('\n') ? `$'${octal}'` : `"$(printf '${octal}')"`;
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
  if (/\p{Cc}/u.test(path)) return quoteWithControls(path);
  return path.replace(/(['\\])|[^'\\]+/g, (run, escaped?: string) =>
    escaped ? `\\${escaped}` : `'${run}'`,
  );
}
