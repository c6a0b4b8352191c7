import { expect, test } from 'vitest';
import { appearanceSchema } from '../terminal/appearance';
import { contrast, mix } from './color';
import { interfaceColors } from './interface-colors';
import { DARK_PALETTES, LIGHT_PALETTES } from './palettes';

test('contrast is measured as WCAG does', () => {
  expect(contrast('#000000', '#ffffff')).toBe(21);
  expect(contrast('#ffffff', '#767676')).toBeCloseTo(4.54, 2);
});

const palettes = [
  ...Object.entries(DARK_PALETTES).map(([name, palette]) => [`${name} dark`, palette]),
  ...Object.entries(LIGHT_PALETTES).map(([name, palette]) => [`${name} light`, palette]),
];

test.each(palettes)('all text keeps 4.5:1 in %s', (_, palette) => {
  appearanceSchema.parse({ ...palette, cellWidth: 1, cellHeight: 1 });
  const colors = interfaceColors(palette);
  const hovered = (ground) =>
    mix(ground, colors.hover.slice(0, 7), Number.parseInt(colors.hover.slice(7), 16) / 255);
  for (const ink of ['text', 'text-muted', 'accent', 'blocked', 'done', 'error']) {
    for (const ground of ['chrome', 'surface', 'raised', 'overlay']) {
      for (const behind of [colors[ground], hovered(colors[ground])]) {
        expect(contrast(colors[ink], behind), `${ink} on ${ground}`).toBeGreaterThanOrEqual(4.5);
      }
    }
  }
  for (const tint of [colors.done, colors.error]) {
    expect(contrast(colors.text, mix(colors.raised, tint, 0.14))).toBeGreaterThanOrEqual(4.5);
  }
  expect(contrast(colors['on-accent'], colors.accent)).toBeGreaterThanOrEqual(4.5);
  expect(contrast(palette.foreground, palette.background)).toBeGreaterThanOrEqual(4.5);
});
