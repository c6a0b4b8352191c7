import { setTimeout as delay } from 'node:timers/promises';

/** @typedef {import('../../e2e/fixtures/scripted-model.mjs').Step} Step */

/** About the pace of a real model, so that the answer is seen to stream. */
const WORD_MS = 20;
const LABEL = '**Scripted demo.** Codex is real, but its model is a fixed script.';
const COMMAND = 'cut -c3- TODO.md | tail -n +3 | sort > NOTES.md && cat NOTES.md';

/**
 * Whatever the message, asks to write a file, and then says how that went.
 * @type {import('../../e2e/fixtures/scripted-model.mjs').Script}
 */
export function demoScript({ results: [result] }) {
  if (result === undefined) {
    return [
      say(`${LABEL}\n\nI will sort the tasks in \`TODO.md\` into a new file, \`NOTES.md\`.`),
      { run: COMMAND, ask: 'The sandbox is read-only, and this writes NOTES.md.' },
    ];
  }
  return result.includes('exited with code 0')
    ? [say('**Scripted demo.** I wrote the file. Try `cat NOTES.md` in the shell.')]
    : [say('**Scripted demo.** The command was denied or failed. Send any message to try again.')];
}

/**
 * @param {string} text
 * @returns {Step}
 */
function say(text) {
  return { say: text.split(/(?<= )/).flatMap((word, index) => [delay(index * WORD_MS), word]) };
}
