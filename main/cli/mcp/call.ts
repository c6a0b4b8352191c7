import { spawn } from 'node:child_process';
import type { Readable } from 'node:stream';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';

/** Characters. A model's context is small, and the end of an output says most. */
const MAX_OUTPUT = 60_000;

function tailOf(stream: Readable): () => string {
  let [text, dropped] = ['', 0];
  stream.setEncoding('utf8').on('data', (chunk: string) => {
    dropped += Math.max(0, text.length + chunk.length - MAX_OUTPUT);
    text = (text + chunk).slice(-MAX_OUTPUT);
  });
  return () => (dropped > 0 ? `[${dropped} characters are left out here]\n${text}` : text);
}

/**
 * Runs the CLI as a child, so that a tool is its verb in every respect. The app knows the caller by
 * its ancestors, and a call that is cancelled hangs up as a command that is interrupted does.
 */
export function callVerb(
  script: string,
  { args, input }: { args: string[]; input: string },
  signal: AbortSignal,
): Promise<CallToolResult> {
  const child = spawn(process.execPath, [script, ...args], { signal, windowsHide: true });
  const outputs = [tailOf(child.stdout), tailOf(child.stderr)];
  // A verb that fails early leaves its input unread, and says why itself.
  child.stdin.on('error', () => {}).end(input);
  return new Promise((resolve, reject) => {
    child.on('error', reject).on('close', (code, killer) => {
      const ending = code === 0 ? '' : `[exit ${code ?? killer}]`;
      const parts = [...outputs.map((text) => text().trimEnd()), ending].filter(Boolean);
      const text = parts.join('\n') || '[no output]';
      resolve({ content: [{ type: 'text', text }], isError: code !== 0 });
    });
  });
}
