import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const PROMPT = 'ready>';

export function quote(word: string): string {
  return `'${word.replaceAll("'", `'\\''`)}'`;
}

/** The script of an ordinary shell that waits at a prompt. */
export function interactive(prompt: string = PROMPT): string {
  return `PS1=${quote(`${prompt} `)} exec /bin/sh -i`;
}

/** Writes the program that a terminal runs as its shell, and gives its path. */
export function writeShell(folder: string, script: string): string {
  const file = join(folder, 'sh');
  writeFileSync(file, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return file;
}

/** A command that prints a file so many times, from one process. */
export function repeated(file: string, times: number): string {
  return `cat${` ${quote(file)}`.repeat(times)}`;
}

/** A command that prints a file until it is interrupted. */
export function flood(file: string): string {
  return `while :; do ${repeated(file, 10)}; done`;
}
