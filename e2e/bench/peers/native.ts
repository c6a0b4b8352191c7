import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SCROLLBACK, type Launch, type Peer, type Session } from './peer';
import { startProgram } from './programs';

const POINTS_A_PIXEL = 0.75;

export const alacritty: Peer = {
  name: 'Alacritty',
  needs: 'alacritty',
  start(launch) {
    const { cols, rows, fontSize } = launch.look;
    const options = [
      `window.dimensions.columns=${cols}`,
      `window.dimensions.lines=${rows}`,
      `scrolling.history=${SCROLLBACK}`,
      `font.size=${fontSize * POINTS_A_PIXEL}`,
    ];
    const args = [...options.flatMap((option) => ['-o', option]), '-e', launch.shell];
    return start(launch, 'alacritty', args);
  },
};

export const kitty: Peer = {
  name: 'kitty',
  needs: 'kitty',
  start(launch) {
    const { cols, rows, fontSize } = launch.look;
    const file = join(launch.folder, 'kitty.conf');
    const options = [
      'remember_window_size no',
      `initial_window_width ${cols}c`,
      `initial_window_height ${rows}c`,
      `scrollback_lines ${SCROLLBACK}`,
      `font_size ${fontSize * POINTS_A_PIXEL}`,
      'update_check_interval 0',
    ];
    writeFileSync(file, options.join('\n'));
    return start(launch, 'kitty', ['--config', file, launch.shell]);
  },
};

function start(launch: Launch, program: string, args: string[]): Session {
  const env = { LIBGL_ALWAYS_SOFTWARE: '1', WINIT_X11_SCALE_FACTOR: '1' };
  const main = startProgram(launch, program, args, env);
  return { roots: () => Promise.resolve({ main }) };
}
