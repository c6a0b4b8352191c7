import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    // The tests mostly wait for real processes, so one worker would leave a core idle.
    maxWorkers: 2,
    include: ['{shared,main,renderer,scripts}/**/*.test.ts'],
    // Many tests start real processes, which a busy machine slows.
    testTimeout: 90_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
