import { z } from 'zod';
import { choicesSchema } from '../agent/thread';
import { capabilityRootSchema, choiceSchema } from '../environments/choice';

/** `agent` is any other command-line agent, as a profile describes it. */
export const PANE_KINDS = ['shell', 'command', 'codex', 'claude', 'agent', 'review'] as const;
export type PaneKind = (typeof PANE_KINDS)[number];

const plainPaneSchema = z.object({
  id: z.string(),
  kind: z.enum(PANE_KINDS),
  name: z.string().nullable(),
  cwd: z.string(),
  /** The command of a command pane; extra arguments for the other kinds. */
  argv: z.array(z.string()),
  /** In place of `argv`, for a command pane: one string, for the login shell to parse. */
  commandLine: z.string().optional(),
  /** A command pane that was opened to wait for Enter. */
  hold: z.boolean().optional(),
  /** A command pane that never closes itself, as its status is waited for. */
  stays: z.boolean().optional(),
  /** Nothing that it shows or says is stored. */
  private: z.boolean().optional(),
  /** A private pane whose command or variables ended with the keeper. It never starts unasked. */
  isIncomplete: z.boolean().optional(),
  env: z.record(z.string(), z.string()),
  /** Where it runs; of several, the first that was chosen. */
  environment: z.string(),
  /** A Codex pane's environments, in order. Without it, `environment` and `cwd` are the only one. */
  selection: z.array(choiceSchema).optional(),
  /** A name in `agents.profiles`. Without it, the default profile of the pane's kind. */
  profile: z.string().optional(),
  /** Opened by something that has no access to the `gh` login, so it has none either. */
  github: z.literal(false).optional(),
  /** The pane of the agent that opened it, and may drive it. */
  openedBy: z.string().optional(),
  /** The folders of skills that a Codex pane's new threads get. */
  capabilityRoots: z.array(capabilityRootSchema).optional(),
  /** Pixels added to the font's size in this pane. */
  textZoom: z.number().optional(),
  /** An agent's settings, as chosen in this pane. */
  choices: choicesSchema.optional(),
  /** The thread that an agent's pane copies, until it has one of its own. */
  forkOf: z.string().optional(),
});

/** An agent's first message. `from` is the pane that gave it. */
const firstPromptSchema = z.object({ text: z.string(), from: z.string().optional() });
export type FirstPrompt = z.infer<typeof firstPromptSchema>;

/** What a pane was asked to run. What it is doing now is its `PaneStatus`. */
export const paneSchema = plainPaneSchema.extend({
  /** For a worktree's set-up: the pane that takes its place once it succeeds. */
  successor: z.object({ pane: plainPaneSchema, prompt: firstPromptSchema.optional() }).optional(),
});
export type Pane = z.infer<typeof paneSchema>;

/** Why a pane that `isIncomplete` has not come back by itself. */
export const NOT_STORED =
  'This pane is private, so its command and variables were not stored. It ended with Muntin’s other processes.';

/** Such a pane can never be run again. */
export function hasLostCommand({ kind, isIncomplete }: Pane): boolean {
  return kind === 'command' && isIncomplete === true;
}

export function isTerminal(pane: Pick<Pane, 'kind'>): boolean {
  return pane.kind !== 'codex' && pane.kind !== 'review';
}

export function isAgentKind(kind: PaneKind): boolean {
  return kind === 'codex' || isTerminalAgent(kind);
}

/** A terminal that is opened for an agent, and is a shell once that has exited. */
export function isTerminalAgent(kind: PaneKind): boolean {
  return kind === 'claude' || kind === 'agent';
}
