import type { JSX, ReactNode } from 'react';
// This entry has no HTML parser, so a model's HTML shows as the text that it is.
import { Streamdown, type Components } from 'streamdown/core';
import './markdown.css';

/** Streamdown's own elements need Tailwind. Plain ones take our styles. */
const PLAIN_TAGS = 'h1 h2 h3 h4 h5 h6 p ul ol li blockquote hr strong sub sup pre code'
  .concat(' table thead tbody tr th td')
  .split(' ');

/** A model's link is shown with its real address, and leads nowhere by itself. */
function Link({ to, children }: { to: unknown; children: ReactNode }): JSX.Element {
  const address = typeof to === 'string' && to !== children ? to : '';
  const isWeb = /^https?:\/\//i.test(address);
  return (
    <span title={address}>
      {children}
      {isWeb && <span className="markdown-address"> ({address})</span>}
    </span>
  );
}

const COMPONENTS: Components = {
  ...Object.fromEntries(PLAIN_TAGS.map((tag) => [tag, tag])),
  a: ({ href, children }) => <Link to={href}>{children}</Link>,
  // Loading an image would tell its server whatever the model put in the address.
  img: ({ src, alt }) => <Link to={src}>[{alt || 'image'}]</Link>,
};

/** The default plugins would mark every link to a file as "[blocked]". `Link` is the guard. */
const NO_PLUGINS: [] = [];

export function Markdown({ text, streaming }: { text: string; streaming: boolean }): JSX.Element {
  return (
    <Streamdown
      className="markdown"
      components={COMPONENTS}
      rehypePlugins={NO_PLUGINS}
      mode={streaming ? 'streaming' : 'static'}
      parseIncompleteMarkdown={streaming}
    >
      {text}
    </Streamdown>
  );
}
