import type { Command } from 'commander';
import { allVerbs } from './reference';

/** Each is shown in the help of the verb that it starts with, and of that verb's group. */
const EXAMPLES = [
  'muntin new --name tests --cwd ~/shop',
  'muntin new --kind codex --name fixer --right tests',
  'muntin new --on build -- make -j8',
  'muntin ls --json',
  "muntin send tests 'npm test' --enter",
  'muntin send fixer < task.md',
  "muntin ask fixer 'Which test fails, and why?'",
  'muntin keys tests C-c Up Enter',
  'muntin read tests --last-command',
  "muntin wait server --text 'listening on \\d+' --timeout 30",
  'muntin wait fixer --until done',
  'muntin run tests -- npm test',
  "muntin run tests --timeout 60 -- 'make 2>&1 | tail'",
  'muntin search ECONNRESET --since 2h --folder ~/shop',
  'muntin search --in commands --json -- --force',
  'muntin forget tests',
  'muntin forget --all',
  'muntin attach fixer',
  'muntin events',
  'muntin events fixer | jq -r .activity',
  'muntin focus fixer',
  'muntin stop server',
  'muntin close tests',
  'muntin interrupt fixer',
  'muntin release fixer',
  'muntin restart server',
  'muntin relaunch writer',
  'muntin rename . tests',
  'muntin layout save dev',
  'muntin layout open dev --yes',
  'muntin skills ls fixer',
  'muntin skills add fixer team=build:/srv/skills',
  'muntin skills rm fixer team',
  'muntin inbox --json',
  'muntin answer "$id" allow',
  'muntin env ls',
  'muntin env select fixer build=/srv/shop local',
  'muntin env show fixer',
  'muntin env confirm fixer local',
  'muntin completions fish > ~/.config/fish/completions/muntin.fish',
  'muntin worktree ls',
  'muntin worktree trust',
  'muntin worktree rm fix-login',
  'muntin mcp',
  'muntin access ls',
  'muntin access revoke "$id"',
  'muntin access clear fixer',
  'muntin access take tests',
  'muntin status --json',
  'muntin doctor',
  'muntin quit --all',
];

const FIRST_STEPS = ['muntin ~/shop', 'muntin new --name tests', 'muntin run tests -- npm test'];

export function examplesOf(path: string): string[] {
  if (path === 'muntin') return FIRST_STEPS;
  return EXAMPLES.filter((example) => `${example} `.startsWith(`${path} `));
}

export function addExamples(program: Command): void {
  for (const [path, verb] of allVerbs(program)) {
    const lines = examplesOf(path).map((example) => `  ${example}`);
    if (lines.length > 0) verb.addHelpText('after', ['\nExamples:', ...lines].join('\n'));
  }
}
