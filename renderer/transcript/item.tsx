import { memo, useState, type JSX } from 'react';
import type { AgentItem } from '../../shared/agent/events';
import { outcomeOf, plain, visible } from '../../shared/agent/text';
import { headingOf } from '../../shared/agent/work-items';
import { Changes } from './changes';
import { Markdown } from './markdown';

/** The end of an output tells how it went; the rest is a click away. */
const TAIL_LINES = 12;

export const Item = memo(function Item({ item }: { item: AgentItem }): JSX.Element | null {
  switch (item.kind) {
    case 'user':
      return (
        <p className="item-user">
          {item.text}
          <Outcome item={item} />
        </p>
      );
    case 'answer':
      return item.text ? <Markdown text={item.text} streaming={item.state === 'running'} /> : null;
    case 'reasoning':
      return item.text ? (
        <details className="item-reasoning">
          <summary>Reasoning</summary>
          <Markdown text={item.text} streaming={false} />
        </details>
      ) : null;
    case 'command':
      return (
        <section className="item-card" aria-label="Command">
          <header title={`In ${item.cwd}`}>
            <code className="item-command">{visible(item.command)}</code>
            <Outcome item={item} />
          </header>
          <Output text={item.output} />
        </section>
      );
    case 'files':
      return <Changes changes={item.changes} outcome={<Outcome item={item} />} />;
    case 'plan':
    case 'checklist':
    case 'tool':
    case 'search':
    case 'image':
    case 'turn-diff':
    case 'compaction':
    case 'review':
      return <p className="agent-notice">{headingOf(item)}</p>;
    case 'notice':
      return <p className={`agent-notice ${item.level}`}>{item.text}</p>;
  }
});

function Outcome({ item }: { item: AgentItem }): JSX.Element | null {
  const text = outcomeOf(item) ?? (item.state === 'running' ? 'running' : null);
  return text === null ? null : <span className={`item-outcome ${item.state}`}>{text}</span>;
}

function Output({ text }: { text: string }): JSX.Element | null {
  const [whole, setWhole] = useState(false);
  if (text.trim() === '') return null;
  const lines = text.trimEnd().split('\n');
  const hidden = whole ? 0 : Math.max(0, lines.length - TAIL_LINES);
  return (
    <>
      {hidden > 0 && (
        <button type="button" className="item-more" onClick={() => setWhole(true)}>
          Show {hidden} earlier {hidden === 1 ? 'line' : 'lines'}
        </button>
      )}
      <pre className="item-output">{plain(lines.slice(hidden).join('\n'))}</pre>
    </>
  );
}
