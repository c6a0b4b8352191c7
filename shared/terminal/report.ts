import { z } from 'zod';

/** What a program last said of itself with OSC 7501, the Program Status Protocol. */
export const reportSchema = z.object({
  state: z.enum(['idle', 'working', 'blocked', 'done', 'error']),
  /** What a blocked program waits for: `permission`, `question` or `auth`. */
  kind: z.string().nullable(),
  app: z.string().nullable(),
  message: z.string().nullable(),
  /** Differs for each report, so that a second `done` is news again. */
  serial: z.number(),
  /** A `done` or `error` whose program has ended, or has lost the terminal. */
  isLeftOver: z.boolean().optional(),
});
export type Report = z.infer<typeof reportSchema>;

/** What a program says of itself. */
export const statementSchema = reportSchema.pick({
  state: true,
  kind: true,
  app: true,
  message: true,
});
export type Statement = z.infer<typeof statementSchema>;

/** The states that outlive their program. */
export function isOutcome(state: Report['state']): boolean {
  return state === 'done' || state === 'error';
}

/** Claude Code's turn has ended and it takes prompts, but it expects background work to wake it. */
export function isPause({ state, app, message }: Statement): boolean {
  return (
    state === 'working' && app === 'claude-code' && /^\d+ .+ still running$/.test(message ?? '')
  );
}

export function isInTurn(report: Statement): boolean {
  return report.state === 'blocked' || (report.state === 'working' && !isPause(report));
}
