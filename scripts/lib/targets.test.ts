import { expect, test } from 'vitest';
import { chooseTargets, downloadFailure } from './targets.mjs';

test("a platform builds its own targets, and refuses another's", () => {
  expect(chooseTargets('linux', []).targets).toEqual(['dir', 'tar.gz', 'AppImage', 'deb']);
  expect(chooseTargets('darwin', [])).toEqual({ flag: '--mac', targets: ['dir', 'dmg'] });
  expect(chooseTargets('win32', ['nsis', 'dir']).targets).toEqual(['dir', 'nsis']);
  expect(() => chooseTargets('linux', ['dmg'])).toThrow('Choose from dir, tar.gz, AppImage, deb');
  expect(() => chooseTargets('aix', [])).toThrow('no packages for aix');
});

test('only a failed download is a reason to skip', () => {
  expect(downloadFailure('⨯ getaddrinfo EAI_AGAIN example.invalid')).toBe('EAI_AGAIN');
  expect(downloadFailure('⨯ socket disconnected stackTrace=RequestError: …')).toBe('RequestError');
  expect(downloadFailure('• retrying ECONNRESET\n⨯ ENOSPC: no space left')).toBeNull();
});
