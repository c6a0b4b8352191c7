import type { Report, Statement } from '../../../../shared/terminal/report';
import type { Session } from '../../claude/session-file';

const say = (state: Report['state'], kind: string | null = null): Statement => ({
  state,
  kind,
  app: 'claude-code',
  message: null,
});

/** Makes the reports that tmux swallows, from Claude's sessions file and its hooks. */
export class SessionState {
  private toldAt: number | undefined;
  private hadPrompt = false;
  private outcome: 'done' | 'error' | undefined;

  hear(hook: string): void {
    if (hook === 'UserPromptSubmit') [this.hadPrompt, this.outcome] = [true, undefined];
    if (hook === 'Stop') this.outcome = 'done';
    if (hook === 'StopFailure') this.outcome = 'error';
  }

  /** What is to be reported, given the state that the terminal has now. */
  news({ status, statusUpdatedAt, waitingFor = '' }: Session, now?: Report['state']): Statement[] {
    const isFirst = this.toldAt === undefined;
    const isAtRest = now !== undefined && now !== 'working' && now !== 'blocked';
    // Claude does not wait for the hook of a failure, so that may come after the turn's end.
    const isLateFailure = status === 'idle' && this.outcome === 'error';
    if (statusUpdatedAt === this.toldAt && now !== undefined && !isLateFailure) return [];
    this.toldAt = statusUpdatedAt;
    if (status === 'waiting') {
      const kind = waitingFor.includes('permission') ? 'permission' : 'question';
      return [...(isAtRest ? [say('working')] : []), say('blocked', kind)];
    }
    if (status !== 'idle') return [say('working')];
    const { hadPrompt, outcome } = this;
    [this.hadPrompt, this.outcome] = [false, undefined];
    if (isFirst && isAtRest && !hadPrompt && !outcome) return [];
    // A whole turn can pass between two looks, and only work shows that a message was taken.
    return [...(isAtRest && hadPrompt ? [say('working')] : []), say(outcome ?? 'idle')];
  }
}
