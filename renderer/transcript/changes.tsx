import type { JSX, ReactNode } from 'react';
import type { FileChange } from '../../shared/agent/events';
import { changeTitle, visible } from '../../shared/agent/text';

const LINE_KINDS: Record<string, string> = { '+': 'added', '-': 'removed', '@': 'hunk' };

interface Props {
  changes: FileChange[];
  outcome?: ReactNode;
}

export function Changes({ changes, outcome }: Props): ReactNode {
  return changes.map((change) => (
    <section key={change.path} className="item-card" aria-label="File change">
      <header>
        <code>{changeTitle(change)}</code>
        {outcome}
      </header>
      {change.diff !== '' && <Diff text={change.diff} />}
    </section>
  ));
}

function Diff({ text }: { text: string }): JSX.Element {
  return (
    <pre className="item-diff">
      {text.split(/\r?\n/).map((line, index) => (
        <span key={index} className={LINE_KINDS[line.charAt(0)]}>
          {visible(line)}
          {'\n'}
        </span>
      ))}
    </pre>
  );
}
