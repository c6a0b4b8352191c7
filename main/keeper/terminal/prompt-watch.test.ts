import { expect, test } from 'vitest';
import { PromptWatch } from './prompt-watch';

function shell() {
  const screen = { isRunning: false, showsInput: null as boolean | null, now: 1000 };
  const watch = new PromptWatch({
    isRunning: () => screen.isRunning,
    showsInput: () => screen.showsInput,
    now: () => screen.now,
  });
  return {
    screen,
    watch,
    type: (keys: string) => watch.noteInput(Buffer.from(keys)),
    prompt() {
      watch.notePrompt();
      if (screen.isRunning) watch.noteEnd();
      Object.assign(screen, { isRunning: false, showsInput: false });
    },
    begin() {
      Object.assign(screen, { isRunning: true, showsInput: null });
      watch.takeLine();
    },
  };
}

test('lines sent ahead of the first prompt stay entered until the last has begun', () => {
  const sh = shell();
  expect(sh.watch.state).toBe('absent');
  sh.type('a\rb\r');
  for (let line = 0; line < 2; line++) {
    sh.prompt();
    expect(sh.watch.state).toBe('entered');
    sh.begin();
    expect(sh.watch.state).toBe('running');
  }
  sh.prompt();
  expect(sh.watch.state).toBe('ready');
});

test('a line that a command read is given up, and an open quote keeps the prompt taken', () => {
  const sh = shell();
  sh.prompt();
  sh.type('cat\r');
  sh.begin();
  sh.type('for cat\r');
  sh.prompt();
  sh.screen.now += 1000;
  expect(sh.watch.state).toBe('ready');
  sh.type('echo "\r');
  sh.screen.now += 6000;
  expect(sh.watch.state).toBe('entered');
  sh.watch.noteOutput();
  expect(sh.watch.state).toBe('typed');
  sh.type('\x03');
  sh.watch.noteOutput();
  sh.prompt();
  expect(sh.watch.state).toBe('ready');
});

test('typing counts before its echo, and not once it is erased', () => {
  const sh = shell();
  sh.prompt();
  sh.type('\x1b[I');
  expect(sh.watch.state).toBe('ready');
  sh.type('x');
  expect(sh.watch.state).toBe('typed');
  sh.type('\x7f');
  sh.watch.noteOutput();
  expect(sh.watch.state).toBe('ready');
});
