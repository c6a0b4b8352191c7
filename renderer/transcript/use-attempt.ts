import { useState } from 'react';
import { messageOf } from '../../shared/errors';

interface Attempts {
  /** Why main did not take the last command. */
  refusal: string | null;
  /** Settles to whether main took the command. */
  attempt: (command: Promise<unknown>) => Promise<boolean>;
}

/** For a pane's buttons. One that is pressed is about to go, so `refocus` moves the focus first. */
export function useAttempt(refocus: () => void): Attempts {
  const [refusal, setRefusal] = useState<string | null>(null);

  async function attempt(command: Promise<unknown>): Promise<boolean> {
    setRefusal(null);
    refocus();
    try {
      await command;
      return true;
    } catch (error) {
      setRefusal(messageOf(error));
      return false;
    }
  }

  return { refusal, attempt };
}
