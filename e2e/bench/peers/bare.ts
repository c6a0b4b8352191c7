import { join } from 'node:path';
import { CONFIG_VARIABLE, type BareConfig } from '../bare/config';
import { launchElectron, SCROLLBACK, SHELL, type Peer } from './peer';

export const bare: Peer = {
  name: 'Bare xterm.js',
  async open(host, folder, look) {
    const config: BareConfig = { ...look, shell: SHELL, scrollback: SCROLLBACK };
    const app = await launchElectron(
      host,
      [join(host.root, 'out', 'bench', 'bare.js'), `--user-data-dir=${folder}`],
      { [CONFIG_VARIABLE]: JSON.stringify(config) },
    );
    return { page: await app.firstWindow(), close: () => app.close() };
  },
};
