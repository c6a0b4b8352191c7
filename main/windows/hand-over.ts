import type { HandedInput } from '../../shared/bridge';

type Receiver = (input: HandedInput) => void;

/** Carries keys to the window that they were meant for, whose page may still be loading. */
export class HandOver {
  private readonly receivers = new Map<string, Receiver>();
  private waiting: { window: string; input: HandedInput }[] = [];

  give(window: string, input: HandedInput): void {
    const receive = this.receivers.get(window);
    if (receive) receive(input);
    else this.waiting.push({ window, input });
  }

  /** Until `signal` aborts. */
  receive(window: string, receiver: Receiver, signal: AbortSignal): void {
    this.receivers.set(window, receiver);
    signal.addEventListener('abort', () => this.receivers.delete(window));
    for (const each of this.waiting) if (each.window === window) receiver(each.input);
    this.waiting = this.waiting.filter((each) => each.window !== window);
  }
}
