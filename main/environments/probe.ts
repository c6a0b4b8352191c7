import type { EnvironmentInfo } from '../../shared/environments/state';
import { UserError } from '../../shared/errors';
import { connectExecutor } from '../exec-server/connect';
import type { Environment } from './environment';

/** A login script may print before this, so the answer starts at a mark. */
const MARK = 'muntin-probe';
const SCRIPT = `printf '\\000%s' ${MARK} "\${SHELL:-/bin/sh}" "$HOME" "$(uname -s)" "$TMPDIR"`;

/** Reaches an environment and asks what it is. Rejects with the reason. */
export async function probe(environment: Environment): Promise<EnvironmentInfo> {
  if (environment.definition.kind === 'execServer') {
    const executor = await connectExecutor(environment);
    executor.close();
    return executor.info;
  }
  const { code, stdout, stderr } = await environment.run({ argv: ['sh', '-c', SCRIPT] });
  const fields = stdout.toString().split('\0');
  const [mark, shell = '', home = '', os = '', temp = ''] = fields.slice(-5);
  if (code !== 0 || mark !== MARK) {
    throw new UserError(stderr.trim().split(/\r?\n/).at(-1) || `it ended with code ${code}`);
  }
  const tempFolders = [...new Set([temp || '/tmp', '/tmp'])];
  return { shell, home, os: os === 'Darwin' ? 'macos' : os.toLowerCase(), tempFolders };
}
