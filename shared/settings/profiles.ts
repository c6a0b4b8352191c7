import { z } from 'zod';
import type { PaneKind } from '../workspace/pane';
import { processText, variables } from './values';

const AGENT_KINDS = ['codex', 'claude', 'other'] as const;
export type AgentKind = (typeof AGENT_KINDS)[number];

/** What every profile has. `agents.codex` and `agents.claude` are the profiles used by default. */
export function profileShape(name: string): typeof SHAPE {
  const description = `The ${name} to run. Without it, the one on your PATH.`;
  return { ...SHAPE, program: SHAPE.program.describe(description) };
}

/** Panes start in many folders, so a relative path would mean a different thing in each. */
const fullPath = processText.regex(
  /^(~$|~?[\\/]|[a-z]:[\\/])/i,
  'must be a full path, or start with ~/',
);

export const profileName = z
  .string()
  .min(1)
  .regex(/^(?!(codex|claude)$)/, 'is the name of a built-in profile; choose another');

const SHAPE = {
  program: processText.min(1).optional().describe('What to run.'),
  args: z.array(processText).optional().describe('Its arguments.'),
  env: variables.optional().describe('Variables to set.'),
  unset: z.array(z.string()).optional().describe('Variables to remove.'),
  configFolder: fullPath
    .optional()
    .describe('The folder of a second account. An inherited API key is then dropped.'),
  instructions: fullPath.optional().describe('A file of instructions for the model.'),
  github: z.boolean().optional().describe('With false, it cannot use your `gh` login.'),
};

export const profileSchema = z
  .object({
    agent: z.enum(AGENT_KINDS).default('other'),
    ...SHAPE,
    /** For an agent of the kind `other`: what is added to `args` to go on with its conversation. */
    resumeArgs: z.array(processText).optional(),
  })
  .superRefine(({ agent, program, configFolder, resumeArgs }, context) => {
    if (agent !== 'other') {
      if (resumeArgs) context.addIssue(`cannot have "resumeArgs": Muntin resumes ${agent} itself`);
    } else if (program === undefined) {
      context.addIssue('needs a "program", or an "agent" of "codex" or "claude"');
    } else if (configFolder !== undefined) {
      context.addIssue(
        'cannot have "configFolder"; set the variable that its program reads in "env"',
      );
    }
  });
export type Profile = z.infer<typeof profileSchema>;

export function paneKindOf({ agent }: Pick<Profile, 'agent'>): PaneKind {
  return agent === 'other' ? 'agent' : agent;
}
