import type { paletteViewCommands } from '../../shared/commands/palette';
import { openLauncher } from '../palette/launcher';
import { openPalette } from '../palette/palette';
import type { PageHandlers } from './page-handlers';

export const paletteHandlers: PageHandlers<keyof typeof paletteViewCommands> = {
  'palette.open': () => openPalette(),
  'launcher.open': () => openLauncher(),
};
