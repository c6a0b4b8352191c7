import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, ROOT, test } from '../fixtures/app';
import {
  buildPackages,
  exec,
  expectWorkingShell,
  handOver,
  installWithNpm,
  offline,
  ordinaryUser,
  useCommand,
} from '../fixtures/installed';

test('offline, the tar.gz is built and works, and the rest is named as skipped', async ({
  muntin,
}) => {
  const dist = path.join(muntin.folder, 'dist');
  const printed = await buildPackages(dist, []);
  expect(printed).toContain('Built tar.gz');
  expect(printed).toContain('Skipped AppImage: its tools could not be downloaded');
  expect(printed).toContain('Skipped deb: its tools could not be downloaded');

  const archive = fs.readdirSync(dist).find((name) => name.endsWith('.tar.gz'))!;
  await exec('tar', ['-xzf', path.join(dist, archive), '-C', muntin.userHome]);
  const root = path.join(muntin.userHome, path.basename(archive, '.tar.gz'));
  expect(fs.readdirSync(path.join(root, 'share'), { recursive: true })).toEqual(
    expect.arrayContaining([
      'applications/muntin.desktop',
      'icons/hicolor/scalable/apps/muntin.svg',
    ]),
  );
  muntin.writeSettings({});
  handOver(muntin, muntin.userHome, muntin.env.MUNTIN_HOME);
  useCommand(muntin, path.join(root, 'bin', 'muntin'), ordinaryUser());
  await expectWorkingShell(muntin, 'shell');
});

test('npm installs the last commit from a git URL, and its first use finds Electron', async ({
  muntin,
}) => {
  const command = await installWithNpm(
    muntin,
    '--install-links',
    `git+${pathToFileURL(ROOT).href}`,
  );
  // With the user's own npm settings and PATH, but an empty cache.
  const own = { ...muntin.env, XDG_CACHE_HOME: path.join(muntin.folder, 'cache') };
  const { HOME, PATH } = process.env;
  const env = { ...process.env, ...own, HOME, PATH, MUNTIN_RUNTIME: undefined };
  const { stdout, stderr } = await offline((mirrors) =>
    exec(command, ['ls', '--json'], { env: { ...env, ...mirrors } }),
  );
  expect(JSON.parse(stdout)).toEqual([]);
  expect(stderr).toContain('downloading Electron');

  useCommand(muntin, command);
  muntin.env.XDG_CACHE_HOME = own.XDG_CACHE_HOME;
  delete muntin.env.MUNTIN_RUNTIME;
  await muntin.cli('quit', '--all');
  await expectWorkingShell(muntin, 'shell');
});
