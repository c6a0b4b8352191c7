import { DECISIONS, type Decision } from '../../shared/agent/events';

const LETTERS = { allow: 'Y', deny: 'N' } as const;

type Press = Pick<
  KeyboardEvent,
  'key' | 'code' | 'ctrlKey' | 'shiftKey' | 'metaKey' | 'altKey' | 'repeat' | 'isComposing'
>;

export function keyLabel(decision: Decision, platform: string): string {
  return `${platform === 'darwin' ? '⌘' : 'Ctrl+Shift+'}${LETTERS[decision]}`;
}

/** Only a fresh press with Mod answers: typing cannot, and a held key answers one approval. */
export function decisionFor(press: Press, platform: string): Decision | undefined {
  const hasMod =
    platform === 'darwin'
      ? press.metaKey && !press.ctrlKey && !press.shiftKey
      : press.ctrlKey && press.shiftKey && !press.metaKey;
  if (!hasMod || press.altKey || press.repeat || press.isComposing) return undefined;
  // A layout with no Latin letters goes by the key's place.
  const letter = /^[ -~]$/.test(press.key) ? press.key : press.code.replace(/^Key/, '');
  return DECISIONS.find((decision) => LETTERS[decision] === letter.toUpperCase());
}
