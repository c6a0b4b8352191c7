/** Where Unicode's pictures of the control characters begin. */
const CONTROL_PICTURES = 0x2400;

/** Shows each control character but tabs and line ends, so that none ends a paste or acts as a key. */
export function harmless(text: string): string {
  return text.replaceAll(/[^\P{Cc}\t\n\r]/gu, (control) =>
    control < ' ' ? String.fromCharCode(CONTROL_PICTURES + control.charCodeAt(0)) : '\ufffd',
  );
}

export function hasLineEnd(text: string): boolean {
  return /[\n\r]/.test(text);
}
