/** Something that ssh must know to connect, when it has no terminal to ask on. */
export interface SshQuestion {
  id: string;
  environment: string;
  /** In ssh's words, or the host's. */
  prompt: string;
  /** A `confirm` is answered with "yes". */
  kind: 'secret' | 'confirm';
}

/** `hint` is ssh's SSH_ASKPASS_PROMPT, which it does not set for a new host key. */
export function kindOfQuestion(prompt: string, hint?: string): SshQuestion['kind'] {
  return hint === 'confirm' || /\(yes\/no[^)]*\)[?:]\s*$/.test(prompt) ? 'confirm' : 'secret';
}
