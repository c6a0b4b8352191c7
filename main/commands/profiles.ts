import type { profileCommands } from '../../shared/commands/profiles';
import { memoryShortage } from '../agents/memory';
import type { Handlers } from './context';

export const profileHandlers: Handlers<typeof profileCommands> = {
  'memory.shortage': ({ app }) => memoryShortage(app.settings.current()),
};
