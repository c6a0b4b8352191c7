import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { marked, type Token } from 'marked';
import { expect, test } from 'vitest';
import { inRoot } from './paths.mjs';

const README = inRoot('README.md');
const PAGES = readdirSync(inRoot('docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => inRoot('docs', name));

function tokensOf(page: string): Token[] {
  const tokens: Token[] = [];
  void marked.walkTokens(marked.lexer(readFileSync(page, 'utf8')), (token) => {
    tokens.push(token);
  });
  return tokens;
}

/** As GitHub makes them from headings. */
function anchorsOf(page: string): string[] {
  return tokensOf(page)
    .filter((token) => token.type === 'heading')
    .map(({ text }) =>
      text
        .toLowerCase()
        .replaceAll(/[^\p{L}\p{N}_ -]/gu, '')
        .replaceAll(' ', '-'),
    );
}

function linksOf(page: string) {
  return tokensOf(page)
    .filter((token) => token.type === 'link' || token.type === 'image')
    .filter(({ href }) => !URL.canParse(href))
    .map(({ href }) => {
      const [file, anchor] = href.split('#');
      const target = file ? path.resolve(path.dirname(page), file) : page;
      return { label: `${path.basename(page)}: ${href}`, target, anchor };
    });
}

test('every relative link in the manual leads to a file, and to a heading of it', () => {
  const broken = [README, ...PAGES]
    .flatMap(linksOf)
    .filter(
      ({ target, anchor }) =>
        !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor)),
    );
  expect(broken.map(({ label }) => label)).toEqual([]);
});

test('every page of the manual can be reached from the README', () => {
  const reached = new Set([README]);
  for (const page of reached) {
    for (const { target } of linksOf(page)) if (PAGES.includes(target)) reached.add(target);
  }
  expect(PAGES.filter((page) => !reached.has(page))).toEqual([]);
});
