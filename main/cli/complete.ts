import type { Argument, Command, Option } from 'commander';

export interface Candidate {
  word: string;
  description: string;
}

/** `files` leaves it to the shell. The other kinds are known only to a running app. */
export type Completion = Candidate[] | 'files' | 'panes' | 'environments' | 'inbox';

const BY_PLACEHOLDER: Record<string, Completion> = {
  PANE: 'panes',
  ENV: 'environments',
  DIR: 'files',
  ARGV: 'files',
  COMMAND: 'files',
  LAYOUT: 'files',
};

export function visibleVerbs(command: Command): Command[] {
  const verbs = command.createHelp().visibleCommands(command);
  return verbs.filter((verb) => verb.name() !== 'help');
}

function valuesOf(owner: Command, slot: Argument | Option, placeholder = ''): Completion {
  if (slot.argChoices) return slot.argChoices.map((word) => ({ word, description: '' }));
  return owner.name() === 'answer' && placeholder === 'ID'
    ? 'inbox'
    : (BY_PLACEHOLDER[placeholder] ?? []);
}

/** What may stand at the last of these words, which is the one being typed. */
export function complete(program: Command, words: string[]): Completion {
  let command = program;
  let given = 0;
  let awaited: Option | undefined;
  let hasOptions = true;
  for (const word of words.slice(0, -1)) {
    const verb = given === 0 ? command.commands.find((each) => each.name() === word) : undefined;
    if (awaited) awaited = undefined;
    else if (hasOptions && word === '--') hasOptions = false;
    else if (hasOptions && word.startsWith('-')) {
      awaited = command.options.find(
        ({ long, short, required }) => required && [long, short].includes(word),
      );
    } else if (verb) command = verb;
    else given++;
  }

  const typed = words.at(-1) ?? '';
  if (awaited) return valuesOf(command, awaited, /<(.*)>/.exec(awaited.flags)?.[1]);
  if (hasOptions && typed.startsWith('-')) {
    const options = command.createHelp().visibleOptions(command);
    return options.flatMap(({ long, description }) => (long ? [{ word: long, description }] : []));
  }
  if (given === 0 && command.commands.length > 0 && !/^[.~]|\//.test(typed)) {
    return visibleVerbs(command).map((verb) => ({
      word: verb.name(),
      description: verb.description(),
    }));
  }
  const slots = command.registeredArguments;
  const slot = slots[given] ?? slots.find(({ variadic }) => variadic);
  return slot ? valuesOf(command, slot, /^\w+/.exec(slot.name())?.[0]) : [];
}
