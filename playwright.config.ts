import { defineConfig } from '@playwright/test';

export default defineConfig({
  globalSetup: './tests/e2e/support/setup.ts',
  timeout: 120_000,
  expect: { timeout: 20_000 },
  fullyParallel: true,
  // A test spends much of its time waiting, so two cores are kept busy only by more than two.
  workers: 3,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: { actionTimeout: 20_000 },
  projects: [
    // These put a file where every browser on the machine reads it, so they run first and alone.
    { name: 'policy', testDir: 'tests/e2e', testMatch: 'policy.spec.ts', workers: 1 },
    { name: 'browser', testDir: 'tests/e2e', testIgnore: 'policy.spec.ts', dependencies: ['policy'] },
    { name: 'long', testDir: 'tests/long', timeout: 900_000 },
  ],
});
