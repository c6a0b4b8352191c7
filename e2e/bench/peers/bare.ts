import { join } from 'node:path';
import { CONFIG_VARIABLE, type BareConfig } from '../bare/config';
import { SCROLLBACK, type Launch, type Peer } from './peer';
import { openElectron, startElectron } from './programs';

export const bare = {
  name: 'Bare',
  start(launch) {
    const main = startElectron(launch, argsOf(launch), variablesOf(launch));
    return { roots: () => Promise.resolve({ main }) };
  },
  open: (launch) => openElectron(launch, argsOf(launch), variablesOf(launch)),
} satisfies Peer;

function argsOf({ host, folder }: Launch): string[] {
  return [join(host.root, 'out', 'bench', 'bare.js'), `--user-data-dir=${join(folder, 'browser')}`];
}

function variablesOf({ look, shell }: Launch): Record<string, string> {
  const config: BareConfig = { ...look, shell, scrollback: SCROLLBACK };
  return { [CONFIG_VARIABLE]: JSON.stringify(config) };
}
